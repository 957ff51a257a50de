# Pairs with a risky driver or an ego that are close, or on course to touch. One entry per pair.
int64[] watched
int64[] other
float64[] ttc_s  # If both kept their speed and heading; infinity beyond 3.5 s
bool[] threat    # As a driver would judge it, with their turning and braking
