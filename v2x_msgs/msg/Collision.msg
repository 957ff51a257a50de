# Two vehicles that touched, by number. The order does not say who caused it.
int64 first
int64 second
float64 impact_mps  # The size of the difference of their velocities
