# The answer to the observation of the same slot, one entry for each pending transmission.
int64 WAIT=-1

int64 slot
int64[] subchannel   # From 0, or WAIT
float64[] power_dbm  # At most radio.tx_power_dbm
