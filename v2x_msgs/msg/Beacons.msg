# The contents of safety messages, one entry a message.
int64[] sender
int64[] step          # When the sender's state was sampled
int64[] risk_class
float64[] x_m
float64[] y_m
float64[] yaw_rad
float64[] speed_mps
# A block of under 328 bits has no room for the rest, which then arrives as NaN or -1.
float64[] accel_mps2
float64[] length_m
float64[] width_m
int64[] behaviours
