# What the channel must know of our allocator node's policy. It is sent once, before the first step.
int64 by_grants        # 1 for a Scheduler, which gets Requests; 0 for an Allocator, which gets Observations
float64 track_range_m  # Within which Requests hold tracks; 0 for none
