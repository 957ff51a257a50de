# The setting of figure 7 in Todisco et al., "Performance Analysis of Sidelink 5G-V2X Mode 2 Through
# an Open-Source Simulator" (2021). As there, the road has two ends, and the start-up is measured.
format: 1
duration_s: 10
episodes: 8   # One alone is off by up to 0.03 in a bin of 10 m.
traffic:
  source: highway
  length_m: 2000
  wrap: false
  density_per_km: 100
  speed_kmh: 70
  speed_sd_kmh: 7
drivers: {risky_per_hour: 0}
safety: {warner: none, monitor: {false_alarms_per_hour: 0}}
radio:
  pool: nr
  bler_table: mode2_highway
  carrier_ghz: 5.9
  subchannels: 5
  slot_ms: 1
  noise_figure_db: 6
sidelink: {bandwidth_mhz: 10, mcs: [21], fixed_density: true, control_sinr_db: 0, wide_control: true}
v2i: {uplinks: 0}
payloads: {links: 0}
messages: {bytes: 350, harq: blind, attempts: [1, 1, 1, 1, 1]}
allocator: sps
sps:
  rsrp_dbm: -126
  keep: 0.4
  aligned: true
  reevaluation: false
  preemption: false
  congestion_control: false
tbs: fixed
