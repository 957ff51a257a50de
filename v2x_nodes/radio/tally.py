"""The sums from which every KPI follows. Tallies of steps and of episodes simply add up."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.arrays import Floats, Layout
from v2x_nodes.radio.contract import SAFETY
from v2x_nodes.radio.records import NEVER, Listeners, Packets
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.settings import STEP_MS

PRR_RANGE_M = 500.0
PRR_BAND_M = 20.0
_BANDS = round(PRR_RANGE_M / PRR_BAND_M)
_CLASSES = len(RISK_CLASSES)

TALLY = np.dtype(
    [
        ("steps", "f8"),
        ("vehicle_steps", "f8"),
        ("collisions", "f8"),
        ("transmissions", "f8"),
        ("power_mw", "f8"),
        ("v2i_bits", "f8"),
        ("v2v_bits", "f8"),
        ("sensed", "f8"),
        ("busy", "f8"),
        ("payloads_due", "f8"),
        ("payloads_delivered", "f8"),
        ("payload_energy_mj", "f8"),
        ("addressees", "f8", _CLASSES),
        ("addressees_deaf", "f8", _CLASSES),
        ("addressees_decoded", "f8", _CLASSES),
        ("safety_bits", "f8", _CLASSES),
        ("band_listeners", "f8", _BANDS),
        ("band_decoded", "f8", _BANDS),
        ("latency_ms", "f8", STEP_MS + 1),  # A histogram
    ]
)

Tally = Annotated[NDArray[Any], Layout(TALLY)]  # Of one record


def new_tally() -> Tally:
    return np.zeros(1, TALLY)


def as_numbers(tally: Tally) -> Floats:
    """Return a flat view, for arithmetic."""
    return tally.view(np.float64)


def count_due(tally: Tally, packets: Packets, listeners: Listeners, slot_ms: int) -> None:
    """Add the packets that have reached their deadline. Counting none earlier avoids a bias."""
    sums = tally[0]
    payload = packets["kind"] != SAFETY
    sums["payloads_due"] += payload.sum()
    sums["payloads_delivered"] += (packets["bits_left"][payload] <= 0).sum()
    sums["payload_energy_mj"] += packets["energy_mj"][payload].sum()

    row = np.searchsorted(packets["message"], listeners["message"])
    safety, decoded = ~payload[row], listeners["decoded_slot"] != NEVER
    band = np.minimum(listeners["distance_m"] / PRR_BAND_M, _BANDS - 1).astype(int)
    sums["band_listeners"] += np.bincount(band, safety, _BANDS)
    sums["band_decoded"] += np.bincount(band, safety & decoded, _BANDS)

    addressed = safety & listeners["addressee"]
    row, listeners, decoded = row[addressed], listeners[addressed], decoded[addressed]
    risk = packets["risk_class"][row] - 1
    deaf = (packets["attempts"][row] > 0) & ~listeners["listened"]
    sums["addressees"] += np.bincount(risk, minlength=_CLASSES)
    sums["addressees_deaf"] += np.bincount(risk, deaf, _CLASSES)
    sums["addressees_decoded"] += np.bincount(risk, decoded, _CLASSES)
    sums["safety_bits"] += np.bincount(risk, decoded * packets["bits"][row], _CLASSES)
    slots = (listeners["decoded_slot"] + 1 - packets["release_slot"][row])[decoded]
    sums["latency_ms"] += np.bincount(slots * slot_ms, minlength=STEP_MS + 1)
