# Everything that was decoded in one step.
int64 step

# The safety messages that were sent, and the size of each
Beacons beacons
int64[] bits

# One entry for each of them and each station that decoded it
int64[] beacon     # Its entry above
int64[] receiver
int64[] slot

# For viewers: one entry for each addressee that a message had not reached by its deadline
int64[] missed_sender
int64[] missed_receiver

Payloads payloads  # Those that reached their partner whole
