# What each radio measured in one step. ChannelState describes the fields.
int64 step
int64[] vehicle  # The roadside units follow the vehicles.
float64[] cbr
float64[] weakest_snr_db
