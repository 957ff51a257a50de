# What the vehicles know when a slot is decided. Gains are linear, with antennas and noise figure.
# A matrix is row-major, and has one column per sub-channel.
int64 SAFETY=0
int64 PAYLOAD=1

int64 slot
int64 sensed_slot          # The last whose sensing has been processed. On a sidelink it lags.
int64 subchannels

# One entry or row for each pending transmission.
int64[] message            # Stable across the slots of one message
int64[] vehicle
int64[] link               # Which of the vehicle's payload links; -1 for a safety message
int64[] kind               # SAFETY or PAYLOAD
int64[] partner            # -1 for a safety message
float64[] bits             # Still to be delivered
int64[] width              # Adjacent sub-channels that it takes
int64[] slots_left         # This one included
int64[] priority           # 1 is the most urgent
int64[] attempt            # Transmissions so far
bool[] partner_heard       # False if the partner was deaf in the last slot
float32[] gain             # Matrix: to the partner in this slot, with its exact fading; 0 for a safety message
float32[] interference_mw  # Matrix: noise and interference as last heard by the partner, or by the
                           # sender of a safety message
float32[] v2i_gain         # Matrix: to the base station in this slot

# One entry per sub-channel, as the base station heard it in the last slot.
float32[] v2i_signal_mw
float32[] v2i_interference_mw

# One entry or row for each vehicle.
int64[] listener
bool[] heard               # False if it was deaf in sensed_slot
float32[] sensed_mw        # Matrix: total power in the last slot up to then that it heard
float64[] cbr              # Over the 100 ms up to then; NaN before the first measurement

# On a sidelink pool, the SCIs of sensed_slot. A vehicle knows only those that it decoded.
Reservations reservations
Decoded decoded
