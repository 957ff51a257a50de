# Everything that was decoded in one step.
int64 step

# The safety messages that were sent, and the size of each
Beacons beacons
int64[] bits

# One entry for each of them and each vehicle that decoded it
int64[] beacon     # Its entry above
int64[] receiver
int64[] slot

Payloads payloads  # Those that reached their partner whole
