# What one vehicle knows of its driver.
int64 step
int64 vehicle
string name
int64 risk_class     # 1 (worst) to 4, or 5 for a driver who shows no risky behaviour
string[] behaviours
