# The flows that need a grant, or a part of one anew, and what their vehicles know. Times are in slots.
int64 slot                # In which it is asked. No window begins before it.
int64 window_slots
int64 subchannels
int64 least_gap           # Between two resources of a grant
int64 furthest_gap        # That an SCI can reserve ahead. A resource further on is used unannounced.

# One entry for each request
int64[] vehicle
int64[] flow
int64[] priority          # 1 is the most urgent
int64[] width             # Adjacent sub-channels in each resource
int64[] period_slots      # 0 if the resources are used once
int64[] first_slot        # Of its selection window
int64[] slots             # That window's length
int64[] wanted            # The most resources to give
bool[] is_replacement     # After re-evaluation or pre-emption
int64[] acks              # Summed over the flow's last grant, as in Feedback; 0 with blind HARQ
int64[] nacks
float64[] cbr             # NaN before the first measurement

# Row-major grids of requests by window_slots by subchannels. Slots count from first_slot.
bool[] candidates         # Where a resource may begin, by the standard's exclusion
float32[] rsrp_mw         # Of the strongest decoded reservation, or 0
float32[] rssi_mw         # The mean sensed in earlier periods, or 0

ReservedResources reserved
KeptResources kept
float64[] x_m             # One entry for each request: its vehicle's own estimate
float64[] y_m
RequestTracks tracks
