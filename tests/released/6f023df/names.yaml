# The names that the docs of release 0.1.0 show.
scenarios: [crossing, ego_crossing, highway_nr, manhattan, manhattan_nr, mode4_highway, rear_end,
  underlay, underlay_as_printed, wrong_way]
behaviours: [speeding, impaired, lane_departure, failure_to_yield, distracted, overcorrecting,
  ignoring_signals, reckless, swerving, vision_obscured, wrong_way, drowsy, improper_turn]
launch_files: [ego.launch.py, manhattan.launch.py, manhattan_nr.launch.py]
commands:
  run: [--set, --seed, --duration, --episodes, --out, --ros, --gui, --pace, --record, --namespace,
    --timeout]
  train: [--out, --set, --seed]
  inject: [--duration, --severity, --namespace]
  control: [--namespace]
  autoware: [--ego, --offset, --axle-to-front, --length, --position-error, --namespace]
  import: [--out, --vehicles, --seed]
  sweep: [--out, --scheduler, --workers]
  reproduce: [--out, --set, --seed, --episodes, --train]
  link-tables: [--out, --blocks, --seed]
  bench: [--set, --duration, --scale, --no-scale]
topics:
  clock: rosgraph_msgs/Clock
  v2x/traffic: v2x_msgs/Traffic
  v2x/channel_state: v2x_msgs/ChannelState
  v2x/driver_context: v2x_msgs/DriverContext
  v2x/outbox: v2x_msgs/Outbox
  v2x/block_sizes: v2x_msgs/BlockSizes
  v2x/observations: v2x_msgs/Observations
  v2x/allocations: v2x_msgs/Allocations
  v2x/receptions: v2x_msgs/Receptions
  v2x/measurements: v2x_msgs/Measurements
  v2x/feedback: v2x_msgs/Feedback
  v2x/driver_commands: v2x_msgs/DriverCommands
  v2x/waiting: std_msgs/String
  v2x/kpis: v2x_msgs/Kpis
  v2x/markers: visualization_msgs/MarkerArray
interfaces:
  msg/Allocations.msg: [WAIT, slot, subchannel, power_dbm, period_slots, next_slots,
    next_subchannel]
  msg/Beacons.msg: [sequence, sender, step, risk_class, x_m, y_m, yaw_rad, speed_mps, accel_mps2,
    length_m, width_m, behaviours, yaw_rate_radps, stop_m]
  msg/BlockSizes.msg: [step, vehicle, bits]
  msg/ChannelState.msg: [step, vehicle, name, cbr, weakest_snr_db]
  msg/Collision.msg: [first, second, impact_mps]
  msg/Decoded.msg: [reservation, listener_row, rsrp_mw]
  msg/DriverCommands.msg: [step, vehicle, accel_mps2, warnings]
  msg/DriverContext.msg: [step, vehicle, name, risk_class, behaviours]
  msg/DriverEvent.msg: [asked_s, vehicle, behaviour, duration_s, severity, source, outcome]
  msg/Encounters.msg: [watched, other, ttc_s, threat]
  msg/Feedback.msg: [step, vehicle, sent_step, bits, cost, acks, nacks]
  msg/Inbox.msg: [header, messages, payload_senders]
  msg/Kpis.msg: [step, name, value]
  msg/Measurements.msg: [step, vehicle, cbr, weakest_snr_db]
  msg/Observations.msg: [SAFETY, PAYLOAD, slot, subchannels, message, vehicle, link, kind, partner,
    bits, width, slots_left, priority, attempt, partner_heard, gain, interference_mw, v2i_gain,
    v2i_signal_mw, v2i_interference_mw, listener, heard, sensed_mw, cbr, reservations, decoded]
  msg/Outbox.msg: [step, vehicle, behaviours, beacons, beacon_slot, beacon_bits, beacon_data,
    beacon_data_end, payloads]
  msg/Payloads.msg: [sender, partner, link, bits, slot]
  msg/Receptions.msg: [step, beacons, bits, beacon, receiver, slot, missed_sender, missed_receiver,
    payloads]
  msg/Reservations.msg: [subchannel, width, priority, period_slots, next_slots, next_subchannel]
  msg/SafetyMessage.msg: [header, age_s, sender, bits, risk_class, x_m, y_m, yaw_rad, speed_mps,
    accel_mps2, length_m, width_m, behaviours, yaw_rate_radps, stop_m, data]
  msg/Signals.msg: [trend_mps2, yaw_rate_radps, lane_offset_m, centre_line_m, limit_mps, stop_m,
    at_signal, evading]
  msg/Traffic.msg: [step, vehicle, name, x_m, y_m, yaw_rad, speed_mps, accel_mps2, length_m,
    width_m, height_m, behaviours, signals, lights, encounters, events, collisions]
  msg/Warnings.msg: [CROSSING, REAR_END, ONCOMING, LANE, vehicle, other, kind, ttc_s]
  srv/Inject.srv: [vehicle, behaviour, duration_s, severity, NONE, BAD_REQUEST, TOO_LATE, error,
    message, vehicle, at_s]
