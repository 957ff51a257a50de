# The answer to the observation of the same slot, one entry for each pending transmission.
int64 WAIT=-1

int64 slot
int64[] subchannel   # The first of its run, from 0, or WAIT
float64[] power_dbm  # At most radio.tx_power_dbm

# On a sidelink pool, what each transmission's SCI reserves. Leave all three empty for nothing.
int64[] period_slots     # A period that the pool allows if the resources come again, or else 0
int64[] next_slots       # Until the block's next attempt, or 0
int64[] next_subchannel
