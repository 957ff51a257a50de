# The urban grid of 3GPP TR 37.885, option A: cars at 60 km/h on three blocks by three, which wrap.
format: 1
extends: tr37885_highway
traffic: {source: drop, wrap: true, length_m: null, speed_kmh: 60}
radio: {path_loss: tr37885}
messages: {addressee_range_m: 150}
