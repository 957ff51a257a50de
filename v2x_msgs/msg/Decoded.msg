# One entry for each SCI of a slot and each vehicle that decoded it.
int64[] reservation    # Its entry in Observations.reservations
int64[] listener_row   # The vehicle's entry in Observations.listener
float32[] rsrp_mw      # Its power in one sub-carrier
