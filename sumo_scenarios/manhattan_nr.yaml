# The same streets on an NR sidelink pool: 20 MHz at 5.9 GHz, in 10 sub-channels of 10 PRBs.
format: 1
extends: manhattan
radio: {pool: nr, path_loss: tr37885, carrier_ghz: 5.9, subchannels: 10, slot_ms: 1}
v2i: {uplinks: 0}
payloads: {links: 0}
allocator: sps
training: {episodes: 60, episode_s: 1, vehicles: [100, 300, 60, 200]}
