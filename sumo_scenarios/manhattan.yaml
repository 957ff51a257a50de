# SUMO drives the 3GPP urban grid. Safety messages, payloads and V2I uplinks share one pool.
# Every setting not named here has its default, which docs/scenarios.md lists.
format: 1
duration_s: 60
traffic: {vehicles: 60}
allocator: dqn
tbs: bandit
training: {vehicles: [60, 130, 30, 90]}
