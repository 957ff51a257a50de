# The warnings that sound in one step, with one entry per warning.
int64 CROSSING=0
int64 REAR_END=1
int64 ONCOMING=2
int64 LANE=3

int64[] vehicle  # Whose driver is warned
int64[] other
int64[] kind
float64[] ttc_s
