# A red-light runner at a blind junction. The other vehicles are parked, and load a narrow NR pool.
format: 1
extends: manhattan_nr
duration_s: 7
traffic: {source: crossing, vehicles: 40}
drivers: {risky_per_hour: 0}
radio: {subchannels: 2}
events:
  - {at_s: 0, vehicle: veh0, behaviour: ignoring_signals}
