# What each vehicle senses of itself and its lane, with one entry per vehicle. Infinity stands for none.
float64[] trend_mps2      # Its acceleration, smoothed
float64[] yaw_rate_radps
float64[] lane_offset_m   # To the left of the lane's centre. A lane change is meant, and counts as 0.
float64[] elevation_m     # Of the road; 0 in a network without heights
float64[] centre_line_m   # The offset at which the oncoming half of the street begins; negative where traffic keeps left
float64[] limit_mps
float64[] stop_m          # From its front to a line at which it must stop or give way
bool[] at_signal          # That line is a red signal's.
bool[] evading            # Its driver is braking for a threat.
