"""Decentralised congestion control (ETSI TS 102 687 V1.2.1), which keeps a gap between frames.

It only holds frames back, and changes neither their rate of generation nor their power.
"""

from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.kernel import helper
from v2x_nodes.radio.access.dsrc.state import StationStates
from v2x_nodes.scenario.dsrc import CONGESTION_CONTROLS

NO_CONTROL, REACTIVE, ADAPTIVE = range(len(CONGESTION_CONTROLS))

# Annex A: the CBR from which each state holds, and its gap, for long frames and for short ones
SHORT_FRAME_US = 500
STATE_CBRS = np.array([(0.3, 0.4, 0.5, 0.6), (0.3, 0.4, 0.5, 0.65)])
STATE_GAPS_US = 1000 * np.array([(100, 200, 400, 500, 1000), (50, 100, 200, 250, 1000)])

# Clause 5.4, which is LIMERIC
ALPHA = 0.016
BETA = 0.0012
TARGET_CBR = 0.68
OFFSET_LIMITS = (-0.00025, 0.0005)
DUTY_CYCLE_LIMITS = (0.0006, 0.03)
FIRST_DUTY_CYCLE = DUTY_CYCLE_LIMITS[1]  # Where an idle channel leaves it
LEAST_GAP_US = 25_000
LONGEST_GAP_US = 1_000_000


@helper
def gap_us(control: int, station: Any, airtime_us: int) -> int:
    """Return the least time from the start of a station's frame to that of its next."""
    if control == REACTIVE:
        return STATE_GAPS_US[int(airtime_us <= SHORT_FRAME_US), station["state"]]
    if control == ADAPTIVE:
        return min(max(round(airtime_us / station["duty_cycle"]), LEAST_GAP_US), LONGEST_GAP_US)
    return 0


def update(control: int, stations: StationStates, cbr: Floats, step: int) -> None:
    """Take the CBR that each station measured in a step of 100 ms."""
    if control == REACTIVE:
        _move_one_state(stations, cbr)
    elif control == ADAPTIVE and step % 2:
        _adapt_duty_cycle(stations, np.nanmean([stations["last_cbr"], cbr], axis=0))
    stations["last_cbr"] = cbr


def _move_one_state(stations: StationStates, cbr: Floats) -> None:
    is_short = stations["end_us"] - stations["start_us"] <= SHORT_FRAME_US
    wanted = (cbr[:, None] >= STATE_CBRS[is_short.astype(int)]).sum(axis=1)
    stations["state"] += np.sign(wanted - stations["state"])


def _adapt_duty_cycle(stations: StationStates, cbr: Floats) -> None:
    """A newcomer's smoothed CBR begins at its first measure."""
    stations["smoothed_cbr"] = np.nanmean([stations["smoothed_cbr"], cbr], axis=0)
    offset = np.clip(BETA * (TARGET_CBR - stations["smoothed_cbr"]), *OFFSET_LIMITS)
    duty_cycle = (1 - ALPHA) * stations["duty_cycle"] + offset
    stations["duty_cycle"] = np.clip(duty_cycle, *DUTY_CYCLE_LIMITS)
