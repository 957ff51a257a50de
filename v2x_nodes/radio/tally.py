"""The sums from which every KPI follows. Tallies of steps and of episodes simply add up."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats, Layout
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import PAYLOAD
from v2x_nodes.radio.records import NEVER, Listeners, Packets
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.radio import MAX_PRR_RANGE_M

PRR_BAND_M = 20.0
BANDS = round(MAX_PRR_RANGE_M / PRR_BAND_M)
GAP_BIN_MS, GAP_BINS = 10, 301
# What became of a safety message at one listener
DECODED, UNSENT, HALF_DUPLEX, WEAK_SIGNAL, INTERFERENCE = range(5)
LOSSES = {
    "unsent": UNSENT,
    "half_duplex": HALF_DUPLEX,
    "weak_signal": WEAK_SIGNAL,
    "interference": INTERFERENCE,
}

TALLY = np.dtype(
    [
        ("steps", "f8"),
        ("vehicle_steps", "f8"),
        ("radio_steps", "f8"),
        ("collisions", "f8"),
        ("impact_mps", "f8"),
        ("near_misses", "f8"),
        ("warnings", "f8"),
        ("false_warnings", "f8"),
        ("missed_warnings", "f8"),
        ("timely_warnings", "f8"),
        ("lead_s", "f8"),
        ("transmissions", "f8"),
        ("power_mw", "f8"),
        ("v2i_bits", "f8"),
        ("v2v_bits", "f8"),
        ("offered", "f8"),  # Sub-channel slots, summed over the radios
        ("occupied", "f8"),
        ("sensed", "f8"),
        ("busy", "f8"),
        ("payloads_due", "f8"),
        ("payloads_delivered", "f8"),
        ("payload_energy_mj", "f8"),
        ("class_fates", "f8", (len(RISK_CLASSES), 1 + len(LOSSES))),  # Of addressees
        ("band_fates", "f8", (BANDS, 1 + len(LOSSES))),  # Of all listeners
        ("safety_bits", "f8", len(RISK_CLASSES)),
        ("latency_ms", "f8", STEP_MS + 1),  # A histogram
        ("gaps", "f8", GAP_BINS),  # Between receptions on a link: a histogram
        ("gap_ms", "f8"),
        ("ages", "f8"),
        ("age_ms", "f8"),
    ]
)

Tally = Annotated[NDArray[Any], Layout(TALLY)]  # Of one record


def new_tally() -> Tally:
    return np.zeros(1, TALLY)


def as_numbers(tally: Tally) -> Floats:
    """Return a flat view, for arithmetic."""
    return tally.view(np.float64)


@helper
def _fate(packet: Any, listener: Any) -> int:
    if listener.decoded_slot != NEVER:
        return DECODED
    if not listener.listened:
        return HALF_DUPLEX if packet.attempts else UNSENT
    return WEAK_SIGNAL if listener.snr < listener.needed else INTERFERENCE


@kernel
def count_due(
    tally: Tally, packets: Packets, listeners: Listeners, next_slot: int, slot_ms: float
) -> None:
    """Add the packets that have reached their deadline. Counting none earlier avoids a bias."""
    sums = tally[0]
    class_fates, band_fates, latency_ms = sums.class_fates, sums.band_fates, sums.latency_ms
    for packet in packets:
        if packet.deadline_slot > next_slot:
            continue
        if packet.kind == PAYLOAD:
            sums.payloads_due += 1
            sums.payloads_delivered += packet.missing == 0
            sums.payload_energy_mj += packet.energy_mj
            continue
        sums.safety_bits[packet.risk_class - 1] += packet.bits * (
            packet.addressees - packet.missing
        )
        for k in range(packet.first_listener, packet.end_listener):
            listener = listeners[k]
            fate = _fate(packet, listener)
            band_fates[listener.band, fate] += 1
            if listener.addressee:
                class_fates[packet.risk_class - 1, fate] += 1
                if fate == DECODED:
                    slots = listener.decoded_slot + 1 - packet.release_slot
                    latency_ms[math.ceil(slots * slot_ms)] += 1
