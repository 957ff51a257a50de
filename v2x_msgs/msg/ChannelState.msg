# What one vehicle's radio measured during the step before.
int64 step
int64 vehicle
string name
float64 cbr                # Share of sub-channel slots sensed busy; NaN before the first measurement
float64 weakest_snr_db     # Mean SNR at full power of the weakest sender that it decoded as an
                           # addressee; NaN if there was none
