# A distracted driver comes up behind a car that waits at red.
format: 1
extends: crossing
duration_s: 8
traffic: {source: rear_end}
events:
  - {at_s: 0, vehicle: veh0, behaviour: distracted, severity: 1}
