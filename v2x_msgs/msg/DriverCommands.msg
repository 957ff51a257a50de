# What the vehicles ask of their drivers for the next step. Sent in every step, even when empty.
int64 step
int64[] vehicle
float64[] accel_mps2  # Negative to brake
Warnings warnings
