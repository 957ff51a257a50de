# The transport block size of each vehicle's safety message in one step.
int64 step
int64[] vehicle
int64[] bits
