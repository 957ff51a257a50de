# The answer to Requests.
# One entry for each resource
int64[] request      # Its entry in Requests
int64[] slot         # Counted from the run's start, and within that request's window
int64[] subchannel   # The first of its run

# One entry for each request. A replacement keeps its grant's.
float64[] power_dbm  # At most radio.tx_power_dbm
int64[] length       # How many packets the grant serves
