# Your stack drives the car that the red-light runner would hit. `v2x_example_stack` is one.
format: 1
extends: crossing
duration_s: 9
traffic: {vehicles: 10, egos: [ego]}
ego: {lockstep: true}
safety: {warner: none}   # So that only your stack can prevent the crash
