# What the SCIs of one slot said, with one entry per transmission. Allocations describes the last three.
int64[] subchannel
int64[] width
int64[] priority
int64[] period_slots
int64[] next_slots
int64[] next_subchannel
