# manhattan_nr's pool on a highway that wraps around. Its length is the vehicles over the density.
format: 1
extends: manhattan_nr
duration_s: 28
warm_up_s: 25   # In which grants settle at any keep probability
traffic: {source: highway, vehicles: 1000, density_per_km: 100, speed_kmh: 70}
drivers: {risky_per_hour: 0}
radio: {path_loss: tr37885_highway}
safety: {warner: none}   # These vehicles have no drivers.
