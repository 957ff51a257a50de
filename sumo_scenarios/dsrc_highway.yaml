# The setting of Sepulcre et al., "Analytical Models of the Performance of IEEE 802.11p Vehicle to
# Vehicle Communications" (2022).
format: 1
duration_s: 5.5
warm_up_s: 0.5
traffic:
  source: highway
  length_m: 5000
  density_per_km: 60
  spacing: even
  speed_kmh: 70   # The source gives no speeds. With a spread, every distance comes up.
  speed_sd_kmh: 7
drivers: {risky_per_hour: 0}
safety: {warner: none}
radio:
  pool: dsrc
  path_loss: winner_b1_highway
  effective_height_m: 1
  bler_table: dsrc_highway
  carrier_ghz: 5.89
  subchannels: 1
  slot_ms: 1
  antenna_dbi: 0
dsrc:
  overhead_bytes: 30
  whole_symbols: false
  access_category: voice   # The source gives none. This is that of beacons in Veins.
  congestion_control: none
  # A frame under -85 dBm is neither sensed nor decoded. Any other takes a receiver that is idle.
  sensitivity_dbm: -85
  energy_dbm: -85
  preamble_sinr_db: -200
  capture_db: null
v2i: {uplinks: 0}
payloads: {links: 0}
messages: {bytes: 190, range_m: 520}
allocator: edca
tbs: fixed
