# The setting of Gonzalez-Martin et al., "Analytical Models of the Performance of C-V2X Mode 4
# Vehicular Communications" (2019). The road's length is traffic.vehicles over the density.
format: 1
duration_s: 4.5
warm_up_s: 3
traffic: {source: highway, vehicles: 3000, density_per_km: 100, speed_kmh: 70}
drivers: {risky_per_hour: 0}
radio:
  pool: lte
  path_loss: winner_b1_highway
  bler_table: mode4_highway
  carrier_ghz: 5.91
  subchannels: 4
  slot_ms: 1
  tx_power_dbm: 20
  antenna_dbi: 0
  noise_figure_db: 9.46   # Which makes -95 dBm in 50 PRBs
  busy_dbm: -90.5
  range_m: 1500
sidelink: {bandwidth_mhz: 10, sensitivity_dbm: -90.5, emissions: false}
v2i: {uplinks: 0}
payloads: {links: 0}
messages:
  rate_hz: 10
  sizes_bits: [1520]
  prbs: 10
  range_m: 520
  harq: blind
  attempts: [1, 1, 1, 1, 1]
allocator: sps
sps: {congestion_control: false}
tbs: fixed
