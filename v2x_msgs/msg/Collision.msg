# Two vehicles that touched, by number. The first ran into the second, but need not be at fault.
int64 first
int64 second
float64 impact_mps  # The size of the difference of their velocities
