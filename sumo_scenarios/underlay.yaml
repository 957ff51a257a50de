# The world of Han and So's DQN paper (Sensors, 2023): V2V links reuse the V2I uplinks' spectrum.
format: 1
duration_s: 0.4
episodes: 100
traffic: {source: drop, vehicles: 60}
drivers: {risky_per_hour: 0}
radio: {duplex: full}
messages: {enabled: false}
payloads: {links: 3, nearest: null, redraw: false}
allocator: dqn
tbs: fixed
training:
  episodes: 300
  episode_s: 0.4
  warm_up_s: 0
  vehicles: [100, 20, 60, 40, 80]
  validate_every: 20
  validation_episodes: 10
