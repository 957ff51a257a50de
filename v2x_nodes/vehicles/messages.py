"""What vehicles send in a step: a safety message, and a payload on each link."""

import numpy as np
from scipy.spatial import KDTree

from v2x_nodes import draws
from v2x_nodes.arrays import Ints
from v2x_nodes.draws import Stream
from v2x_nodes.radio.contract import Beacons, Outbox, Payloads
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic


def compose_outbox(traffic: Traffic, risk_class: Ints, scenario: Scenario, seed: int) -> Outbox:
    beacons = Beacons(
        sender=traffic.vehicle,
        step=np.full(len(traffic.vehicle), traffic.step),
        risk_class=risk_class,
        x_m=traffic.x_m,
        y_m=traffic.y_m,
        yaw_rad=traffic.yaw_rad,
        speed_mps=traffic.speed_mps,
        accel_mps2=traffic.accel_mps2,
        length_m=traffic.length_m,
        width_m=traffic.width_m,
        behaviours=traffic.behaviours,
    )
    beacons = beacons if scenario.messages.enabled else Beacons.empty()
    slot = _release_slots(
        traffic.step, scenario, draws.key_of(seed, Stream.BEACON_PHASE), beacons.sender
    )
    return Outbox(traffic.step, beacons, slot, _payloads(traffic, scenario, seed))


def _release_slots(step: int, scenario: Scenario, key: int, sources: Ints) -> Ints:
    """Each source keeps one random phase within the step."""
    slots = scenario.radio.slots_per_step
    return step * slots + draws.below(slots, key, sources)


def _payloads(traffic: Traffic, scenario: Scenario, seed: int) -> Payloads:
    """Each vehicle draws distinct partners from its nearest."""
    settings, vehicle = scenario.payloads, traffic.vehicle
    nearest = settings.candidates(len(vehicle))
    if (links := min(settings.links, nearest)) <= 0:
        return Payloads.empty()
    rows = KDTree(traffic.position_m).query(traffic.position_m, nearest + 1)[1]
    # Two vehicles in a crash can be at one point, so a vehicle need not come first in its own list.
    others_first = np.argsort(rows == np.arange(len(vehicle))[:, None], axis=1, kind="stable")
    candidates = vehicle[np.take_along_axis(rows, others_first[:, :nearest], axis=1)]
    # With the same lots in every step, a partner stays for as long as it is among the nearest.
    lots = draws.uniform(
        draws.key_of(seed, Stream.PARTNER, traffic.step * settings.redraw),
        draws.pair(vehicle[:, None], candidates),
    )
    partner = np.take_along_axis(candidates, np.argsort(lots, axis=1)[:, :links], axis=1).ravel()
    sender, link = np.repeat(vehicle, links), np.tile(np.arange(links), len(vehicle))
    slot = _release_slots(
        traffic.step, scenario, draws.key_of(seed, Stream.PAYLOAD_PHASE), draws.pair(sender, link)
    )
    return Payloads(sender, partner, link, np.full(len(sender), settings.bits), slot)
