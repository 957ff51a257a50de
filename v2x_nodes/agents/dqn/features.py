"""The inputs of our Q-network, scaled to about ±1."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, Singles, Singles2D
from v2x_nodes.core.kernel import checked_once, kernel
from v2x_nodes.radio.contract import PAYLOAD, Observations
from v2x_nodes.radio.propagation.fading import log_single
from v2x_nodes.scenario.settings import Scenario

SCALARS = 8
PER_SUBCHANNEL = 5


class Scales(NamedTuple):
    power_mw: np.float32
    noise_mw: np.float32
    symbols_per_slot: float
    slots_per_step: int


class _Inputs(NamedTuple):
    """The fields of `Observations` that the features use."""

    kind: Ints
    bits: Floats
    slots_left: Ints
    priority: Ints
    attempt: Ints
    partner_heard: Bools
    gain: Singles2D
    interference_mw: Singles2D
    v2i_gain: Singles2D
    v2i_signal_mw: Singles
    v2i_interference_mw: Singles


_inputs_of = attrgetter(*_Inputs._fields)


def scales_of(scenario: Scenario) -> Scales:
    radio, pool = scenario.radio, scenario.pool
    return Scales(
        power_mw=np.float32(10 ** (radio.tx_power_dbm / 10)),
        noise_mw=np.float32(10 ** (pool.noise_dbm / 10)),
        symbols_per_slot=pool.nominal_subchannel_mhz * radio.slot_ms * 1000.0,
        slots_per_step=radio.slots_per_step,
    )


def encode(seen: Observations, scales: Scales) -> Singles2D:
    """Return a row for each pending transmission: its scalars, then each sub-channel's features."""
    return _features(_Inputs._make(_inputs_of(seen)), scales)


@kernel
def _encode(seen: _Inputs, scales: Scales) -> Singles2D:
    count, subchannels = seen.gain.shape
    features = np.zeros((count, SCALARS + PER_SUBCHANNEL * subchannels), np.float32)
    one = np.float32(1)
    floor = np.float32(0.01)
    for i in range(count):
        row = features[i]
        is_payload = seen.kind[i] == PAYLOAD
        # The bits per symbol that would finish the message in one slot
        needed = np.float32(seen.bits[i] / scales.symbols_per_slot)
        mean_snr = scales.power_mw * seen.gain[i].mean() / scales.noise_mw
        scalars = (
            1.0 if is_payload else 0.0,
            seen.slots_left[i] / scales.slots_per_step,
            1.0 if seen.partner_heard[i] else 0.0,
            log_single(floor + needed) / 3,
            log_single(floor + needed / np.float32(seen.slots_left[i])) / 2,
            log_single(floor + mean_snr) / 5,
            0.0 if is_payload else seen.priority[i] / 5,
            0.0 if is_payload else seen.attempt[i] / 3,
        )
        for k in range(SCALARS):
            row[k] = scalars[k]
        for b in range(subchannels):
            sinr = scales.power_mw * seen.gain[i, b] / seen.interference_mw[i, b]
            at_station = scales.power_mw * seen.v2i_gain[i, b] / seen.v2i_interference_mw[b]
            v2i_sinr = seen.v2i_signal_mw[b] / seen.v2i_interference_mw[b]
            own = (
                log_single(floor + sinr) / 4,
                log_single(one + sinr) / 4,
                log_single(max(one, seen.interference_mw[i, b] / scales.noise_mw)) / 5,
                log_single(one + at_station) / 4,
                log_single((one + v2i_sinr) / (one + v2i_sinr / (one + at_station))) / 3,
            )
            for k in range(PER_SUBCHANNEL):
                row[SCALARS + PER_SUBCHANNEL * b + k] = own[k]
    return features


_features = checked_once(_encode)
