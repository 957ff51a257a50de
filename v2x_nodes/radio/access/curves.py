"""Which BLER curve each block size has."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Floats2D
from v2x_nodes.radio.phy.bler import QUANTILES, BlerTable
from v2x_nodes.scenario.settings import Scenario


class ErrorCurves(NamedTuple):
    needed_sinrs: Floats2D  # Quantiles for each arm
    hold_fading: bool


def error_curves(scenario: Scenario) -> ErrorCurves:
    """NR's curves go by the MCS, and the others' by the size. A faulty table is refused."""
    messages = scenario.messages
    if not messages.enabled:
        return ErrorCurves(np.empty((0, QUANTILES)), hold_fading=False)
    if scenario.radio.pool == "nr":
        table = BlerTable(scenario.radio.bler_table or "nr_mcs")
        curves = [table.curve(mcs=mcs) for mcs in scenario.sidelink.mcs]
    else:
        table = BlerTable(scenario.radio.bler_table or "sizes")
        curves = [table.curve(bits=bits, prbs=messages.prbs) for bits in messages.sizes_bits]
    return ErrorCurves(np.array([curve.needed_sinrs() for curve in curves]), table.holds_fading)
