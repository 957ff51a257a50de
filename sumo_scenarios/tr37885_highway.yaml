# The highway of 3GPP TR 37.885, option A: cars at 140 km/h with its periodic model 1, on NR mode 2
# in 20 MHz. The road is twice radio.range_m long, so its wrapping cuts off no interferer.
format: 1
duration_s: 35
warm_up_s: 25   # In which grants settle at any keep probability
traffic: {source: highway, spacing: tr37885, length_m: 4000, speed_kmh: 140}
drivers: {risky_per_hour: 0}
safety: {warner: none, monitor: {false_alarms_per_hour: 0}}
radio: {pool: nr, path_loss: tr37885_highway, carrier_ghz: 5.9, subchannels: 10, slot_ms: 1}
sidelink: {mcs: [7, 12]}   # The second is for a message that the first cannot hold.
v2i: {uplinks: 0}
payloads: {links: 0}
messages: {pattern: periodic_1, addressee_range_m: 320, harq: blind, attempts: [1, 1, 1, 1, 1]}
allocator: sps
sps: {congestion_control: false}
dsrc: {congestion_control: none}   # Likewise, if you change the radio
tbs: fixed
fixed: {size_index: 1}
