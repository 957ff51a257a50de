"""The papers' bulk traffic: in each step, a payload on each of a vehicle's links."""

import numpy as np
from scipy.spatial import KDTree

from v2x_nodes.core import draws
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Payloads


def new_payloads(traffic: Traffic, scenario: Scenario, seed: int) -> Payloads:
    """Each vehicle draws distinct partners from its nearest."""
    settings, vehicle = scenario.payloads, traffic.vehicle
    nearest = settings.candidates(len(vehicle))
    if (links := min(settings.links, nearest)) <= 0:
        return Payloads.empty()
    tree = KDTree(traffic.position_m)
    if scenario.traffic.wraps:
        periods_m = site_of(scenario.traffic).wrap
        tree = KDTree(traffic.position_m % periods_m, boxsize=periods_m)
    rows = tree.query(tree.data, nearest + 1)[1]
    # Two vehicles in a crash can be at one point, so a vehicle need not come first in its own list.
    others_first = np.argsort(rows == np.arange(len(vehicle))[:, None], axis=1, kind="stable")
    candidates = vehicle[np.take_along_axis(rows, others_first[:, :nearest], axis=1)]
    # With the same draws in every step, a partner stays for as long as it is among the nearest.
    key = draws.key_of(seed, Stream.PARTNER, traffic.step if settings.redraw else 0)
    ranking = np.argsort(draws.uniform(key, draws.pair(vehicle[:, None], candidates)), axis=1)
    partner = np.take_along_axis(candidates, ranking[:, :links], axis=1).ravel()

    sender = np.repeat(vehicle, links)
    link = np.tile(np.arange(links), len(vehicle))
    slots = scenario.radio.slots_per_step
    phase = draws.below(slots, draws.key_of(seed, Stream.PAYLOAD_PHASE), draws.pair(sender, link))
    bits = np.full(len(sender), settings.bits)
    return Payloads(sender, partner, link, bits, traffic.step * slots + phase)
