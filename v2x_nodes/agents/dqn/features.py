"""The inputs of our Q-network, scaled to about ±1."""

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, Singles, Singles2D
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import PAYLOAD, Observations
from v2x_nodes.radio.propagation.fading import log_single
from v2x_nodes.scenario.pool import Pool
from v2x_nodes.scenario.radio import RadioSettings

SCALARS = 8
PER_SUBCHANNEL = 5
SIDELINK_SCALE_MHZ = 1.5  # On a sidelink, a message's size is scaled by this nominal sub-channel.


def encode(seen: Observations, radio: RadioSettings, pool: Pool) -> Singles2D:
    """Return a row for each pending transmission: its scalars, then each sub-channel's features."""
    subchannel_mhz = radio.subchannel_mhz if radio.pool == "shared" else SIDELINK_SCALE_MHZ
    return _encode(
        seen.kind, seen.bits, seen.slots_left, seen.priority, seen.attempt, seen.partner_heard,
        seen.gain, seen.interference_mw, seen.v2i_gain,
        seen.v2i_signal_mw, seen.v2i_interference_mw,
        np.float32(10 ** (radio.tx_power_dbm / 10)),
        np.float32(10 ** (pool.noise_dbm / 10)),
        subchannel_mhz * radio.slot_ms * 1000, radio.slots_per_step,
    )  # fmt: skip


@kernel
def _encode(
    kind: Ints, bits: Floats, slots_left: Ints, priority: Ints, attempt: Ints, partner_heard: Bools,
    gain: Singles2D, interference_mw: Singles2D, v2i_gain: Singles2D,
    v2i_signal_mw: Singles, v2i_interference_mw: Singles,
    power_mw: np.float32, noise_mw: np.float32, symbols_per_slot: float, slots_per_step: int,
) -> Singles2D:  # fmt: skip
    count, subchannels = gain.shape
    features = np.zeros((count, SCALARS + PER_SUBCHANNEL * subchannels), np.float32)
    one, floor = np.float32(1), np.float32(0.01)
    for i in range(count):
        row, payload = features[i], kind[i] == PAYLOAD
        # The bits a symbol that would finish the message in one slot
        needed = np.float32(bits[i] / symbols_per_slot)
        row[0], row[1], row[2] = payload, slots_left[i] / slots_per_step, partner_heard[i]
        row[3] = log_single(floor + needed) / 3
        row[4] = log_single(floor + needed / np.float32(slots_left[i])) / 2
        row[5] = log_single(floor + power_mw * gain[i].mean() / noise_mw) / 5
        row[6], row[7] = (0, 0) if payload else (priority[i] / 5, attempt[i] / 3)
        for b in range(subchannels):
            sinr = power_mw * gain[i, b] / interference_mw[i, b]
            at_station = power_mw * v2i_gain[i, b] / v2i_interference_mw[b]
            v2i_sinr = v2i_signal_mw[b] / v2i_interference_mw[b]
            first = SCALARS + PER_SUBCHANNEL * b
            row[first] = log_single(floor + sinr) / 4
            row[first + 1] = log_single(one + sinr) / 4
            row[first + 2] = log_single(max(one, interference_mw[i, b] / noise_mw)) / 5
            row[first + 3] = log_single(one + at_station) / 4
            row[first + 4] = (
                log_single((one + v2i_sinr) / (one + v2i_sinr / (one + at_station))) / 3
            )
    return features
