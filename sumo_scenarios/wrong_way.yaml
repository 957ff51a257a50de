# In fog, a driver takes the oncoming lane.
format: 1
extends: crossing
duration_s: 10
traffic: {source: wrong_way}
drivers: {sight_m: 50}
events:
  - {at_s: 0, vehicle: veh0, behaviour: wrong_way, duration_s: 10}
