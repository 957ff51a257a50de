# The true state of the road in one step of 100 ms. Arrays have one entry per vehicle, by number.
int64 step
int64[] vehicle         # A vehicle's number: stable, and never used again in the run
string[] name           # Its id in SUMO
float64[] x_m           # Centre of its footprint in the frame map, east
float64[] y_m           # North
float64[] yaw_rad       # Counter-clockwise from east
float64[] speed_mps
float64[] accel_mps2
float64[] length_m
float64[] width_m
float64[] height_m
int64[] behaviours      # Bit i is set while the driver shows row i + 1 of Table II (docs/traffic.md)
Signals signals
string lights           # r, y, g or another SUMO state, for each lane that ends at a signal
Encounters encounters
DriverEvent[] events    # Those that began in this step, or never will
Collision[] collisions  # Those that began in this step
SignalGroups signal_groups
