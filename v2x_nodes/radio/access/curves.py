"""Which BLER curve each block or frame has."""

import numpy as np

from v2x_nodes.radio.phy.bler import QUANTILES, BlerTable
from v2x_nodes.radio.queue import ErrorCurves
from v2x_nodes.scenario.settings import Scenario


def error_curves(scenario: Scenario) -> ErrorCurves:
    """A faulty table is refused."""
    messages, name = scenario.messages, scenario.radio.bler_table
    if not scenario.has_groupcasts:
        return ErrorCurves(np.empty((0, QUANTILES)), hold_fading=False)
    edges_bits = None
    if scenario.radio.pool == "dsrc":  # A frame takes the nearest size on a logarithmic scale.
        table = BlerTable(name or "dsrc")
        sizes = np.array(table.listed("bytes") or [0])
        curves = [table.curve(rate_mbps=scenario.dsrc.rate_mbps, bytes=size) for size in sizes]
        edges_bits = 8 * (np.sqrt(sizes[:-1] * sizes[1:]) - scenario.dsrc.overhead_bytes)
    elif scenario.pool.mcs:
        table = BlerTable(name or "nr_mcs")
        curves = [table.curve(mcs=mcs) for mcs in scenario.pool.mcs]
    else:
        table = BlerTable(name or "sizes")
        curves = [table.curve(bits=bits, prbs=messages.prbs) for bits in messages.sizes_bits]
    needed_sinrs = np.array([curve.needed_sinrs() for curve in curves])
    return ErrorCurves(needed_sinrs, table.holds_fading, edges_bits)
