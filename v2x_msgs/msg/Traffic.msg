# The true state of the road in one step of 100 ms. Arrays have one entry a vehicle, by number.
int64 step
int64[] vehicle         # A vehicle's number: stable, and never used again in the run
string[] name           # Its id in SUMO and in ROS names
float64[] x_m           # Centre of its footprint in the frame map, east
float64[] y_m           # North
float64[] yaw_rad       # Counter-clockwise from east
float64[] speed_mps
float64[] accel_mps2
float64[] length_m
float64[] width_m
float64[] height_m
int64[] behaviours      # Bit i is set while the driver shows row i + 1 of Table II (docs/traffic.md)
DriverEvent[] events    # Those that fell due in this step
Collision[] collisions  # Those that began in this step
