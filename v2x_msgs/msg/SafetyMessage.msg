# One decoded safety message.
std_msgs/Header header  # When the sender's state was sampled, and the frame of its position
float64 age_s           # From then until it was decoded
int64 service           # As in Beacons
int64 sender
int64 bits
int64 risk_class
float64 x_m
float64 y_m
float64 z_m             # The road's elevation
float64 yaw_rad
float64 speed_mps
# What a block has no room for is NaN or empty. Beacons says what needs which size.
float64 accel_mps2
float64 length_m
float64 width_m
string[] behaviours
float64 yaw_rate_radps
float64 stop_m
uint8[] data            # An ego's own bytes, or an ETSI message behind its BTP header
