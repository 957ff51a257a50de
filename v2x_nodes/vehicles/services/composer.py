"""What vehicles send in a step: safety messages, and a payload on each link."""

from collections import deque
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.contract import Beacons, Outbox, Payloads
from v2x_nodes.scenario.radio import SMALLEST_BLOCK_BITS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic

MOST_WAITING = 10


class Composer:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._seed = scenario, seed
        self._waiting: dict[str, deque[bytes]] = {}  # By ego
        self._made, self._stations = 0, None
        if scenario.messages.etsi:
            from v2x_nodes.vehicles.services.etsi import (
                Stations,  # Its ASN.1 modules take a second to load.
            )

            self._stations = Stations(scenario)

    def attach(self, name: str, data: bytes) -> None:
        """Queue a user's bytes. One such goes with each of the vehicle's next messages."""
        room = (self._scenario.pool.largest_bits - self._state_bits()) // 8
        if not 0 < len(data) <= room:
            raise BadInput(f"it has {len(data)} bytes, and from 1 to {room} fit a block")
        if len(waiting := self._waiting.setdefault(name, deque())) >= MOST_WAITING:
            raise BadInput(f"{MOST_WAITING} are already waiting to be sent")
        waiting.append(data)

    def compose(self, traffic: Traffic, own: Beacons) -> Outbox:
        row, slot = _beacon_slots(traffic, self._scenario, self._seed)
        data, own_bits = (
            [b""] * len(row),
            np.full(len(row), 8 * (self._scenario.messages.bytes or 0)),
        )
        if self._stations:
            packets = self._stations.packets(own, traffic.step) if len(row) else []
            row, data = (
                np.array([one.row for one in packets], np.int64),
                [one.data for one in packets],
            )
            slot, own_bits = slot[row], np.array([8 * len(one) for one in data], np.int64)
        for name in filter(self._waiting.get, self._waiting.keys() & traffic.name):
            for beacon in np.flatnonzero(row == traffic.name.index(name))[:1]:
                data[beacon] = self._waiting[name].popleft()
                own_bits[beacon] = self._state_bits() + 8 * len(data[beacon])
        beacons = replace(own.take(row), sequence=self._made + np.arange(len(row)))
        if self._stations:
            beacons.behaviours = np.array([one.behaviours for one in packets], np.int64)
        self._made += len(row)
        return Outbox(
            traffic.step, traffic.vehicle, own.behaviours, beacons, slot, own_bits,
            np.frombuffer(b"".join(data), np.uint8),
            np.cumsum(list(map(len, data)), dtype=np.int64),
            _payloads(traffic, self._scenario, self._seed),
        )  # fmt: skip

    def _state_bits(self) -> int:
        """Beside a user's bytes, a message keeps at least what the smallest block holds."""
        if self._stations:
            raise BadInput("with messages.etsi, a vehicle sends only CAMs and DENMs")
        return 8 * (self._scenario.messages.bytes or 0) or SMALLEST_BLOCK_BITS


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
