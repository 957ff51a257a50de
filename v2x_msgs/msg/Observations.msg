# What the vehicles know at the start of a slot. Gains are linear, with antennas and noise figure.
# A matrix is row-major, and has one column a sub-channel.
int64 SAFETY=0
int64 PAYLOAD=1

int64 slot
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
float32[] gain             # Matrix: to the partner in this slot; 0 for a safety message
float32[] interference_mw  # Matrix: noise and interference as last heard by the partner, or by the
                           # sender of a safety message
float32[] v2i_gain         # Matrix: to the base station in this slot

# One entry a sub-channel, as the base station heard it in the last slot.
float32[] v2i_signal_mw
float32[] v2i_interference_mw

# One entry or row for each vehicle.
int64[] listener
bool[] heard               # False if it was deaf in the last slot
float32[] sensed_mw        # Matrix: total power in the last slot that it heard
float64[] cbr              # In the last step; NaN before the first measurement

# On a sidelink pool, the SCIs of the last slot. A vehicle knows only those that it decoded.
Reservations reservations
Decoded decoded
