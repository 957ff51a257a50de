# The KPIs of the run so far (docs/results.md), once a simulated second.
int64 step
string[] name
float64[] value  # NaN where undefined
