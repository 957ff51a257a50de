# What the vehicles hand to their radios in one step.
int64 step
Beacons beacons
int64[] beacon_slot  # For each beacon, the slot from which it may be sent
Payloads payloads
