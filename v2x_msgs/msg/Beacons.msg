# The contents of safety messages, with one entry per message.
int64 BEACON=0
int64 CAM=1
int64 DENM=2
int64 USER_DATA=3     # An ego's own bytes, with the state that the smallest block holds
# A roadside unit's messages hold its position. Its number is 10,000,000 plus its place in the list.
int64 ROADSIDE=5      # Its periodic message
int64 SPATEM=6
int64 MAPEM=7

int64[] sequence      # Counts all messages of the run
int64[] service       # One of those above
int64[] sender
int64[] step          # When the sender's state was sampled
int64[] risk_class
float64[] x_m         # With the sender's position error
float64[] y_m
float64[] z_m         # The road's elevation
float64[] yaw_rad
float64[] speed_mps
# What a block has no room for arrives as NaN or -1. These need 328 bits:
float64[] accel_mps2
float64[] length_m
float64[] width_m
int64[] behaviours    # As the sender detected them
# This needs 712 bits:
float64[] yaw_rate_radps
# This needs 1032 bits:
float64[] stop_m      # To a line at which it should stop, or infinity
