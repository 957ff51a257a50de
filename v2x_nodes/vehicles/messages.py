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
    row, slot = _beacon_slots(traffic, scenario, seed)
    own_bits = np.full(len(row), 8 * (scenario.messages.bytes or 0))
    return Outbox(
        traffic.step,
        traffic.vehicle,
        beacons.take(row),
        slot,
        own_bits,
        _payloads(traffic, scenario, seed),
    )


def _beacon_slots(traffic: Traffic, scenario: Scenario, seed: int) -> tuple[Ints, Ints]:
    """Return the row and the slot of each beacon. A vehicle keeps one random phase."""
    messages, slots = scenario.messages, scenario.radio.slots_per_step
    period, first = scenario.radio.slots_in(messages.period_ms), traffic.step * slots
    phase = draws.below(period, draws.key_of(seed, Stream.BEACON_PHASE), traffic.vehicle)
    offset = ((phase - first) % period)[:, None] + np.arange(0, slots, period)
    due = (offset < slots) & messages.enabled
    return due.nonzero()[0].copy(), first + offset[due]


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
    slots, key = scenario.radio.slots_per_step, draws.key_of(seed, Stream.PAYLOAD_PHASE)
    slot = traffic.step * slots + draws.below(slots, key, draws.pair(sender, link))
    return Payloads(sender, partner, link, np.full(len(sender), settings.bits), slot)
