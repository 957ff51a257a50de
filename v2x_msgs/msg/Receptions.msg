# Everything that was decoded in one step.
int64 step

# One entry for each safety message and vehicle that decoded it.
int64[] receiver
int64[] slot
int64[] bits
Beacons beacons

Payloads payloads  # Those that reached their partner whole
