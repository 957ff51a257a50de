# The last message that each request's vehicle decoded from each other vehicle nearby, by the end
# of the last step.
int64[] request     # Its entry in Requests
int64[] sender
float64[] x_m       # With the sender's position error
float64[] y_m
float64[] yaw_rad
float64[] speed_mps
int64[] risk_class
float64[] age_s     # At the start of this step
