# What the vehicles and the roadside units hand to their radios in one step.
int64 step
int64[] vehicle      # All vehicles that have a radio
float64[] x_m        # Each one's position, as it estimates it
float64[] y_m
int64[] behaviours   # What each of them has detected, as in Traffic
Beacons beacons
int64[] beacon_slot  # For each beacon, the slot from which it may be sent
int64[] beacon_bits  # Its own size on the air, or 0 if it fills whichever block it gets
uint8[] beacon_data  # The bytes that beacons carry beside their fields, end to end
int64[] beacon_data_end
Payloads payloads
