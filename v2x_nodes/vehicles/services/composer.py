"""Put together what the stations send in a step, from each of their services."""

from collections import deque
from dataclasses import replace

import numpy as np

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.radio import SMALLEST_BLOCK_BITS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Beacons, Outbox, Receptions, Service
from v2x_nodes.vehicles.services.payloads import new_payloads
from v2x_nodes.vehicles.services.releases import Releases, ReleaseTimer
from v2x_nodes.vehicles.services.roadside import RoadsideServices

MOST_WAITING = 10


class Composer:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario = scenario
        self._seed = seed
        self._user_data: dict[str, deque[bytes]] = {}  # By ego
        self._sequence = 0
        self._timer = ReleaseTimer(scenario.messages.traffic_pattern, scenario.radio, seed)
        self._roadside = RoadsideServices(scenario, seed) if scenario.units_send else None
        self._etsi = None
        if scenario.messages.etsi:
            from v2x_nodes.vehicles.services.etsi import EtsiServices  # It takes a second to load.

            self._etsi = EtsiServices(scenario, seed)

    def attach(self, name: str, data: bytes) -> None:
        """Queue a user's bytes. One such goes out beside each of the vehicle's next messages.

        It is a packet of its own, with the state that the smallest block holds.
        """
        if self._etsi:
            raise BadInput("with messages.etsi, a vehicle sends only CAMs and DENMs")
        room = (self._scenario.pool.largest_bits - SMALLEST_BLOCK_BITS) // 8
        if not 0 < len(data) <= room:
            raise BadInput(f"it has {len(data)} bytes, and from 1 to {room} fit a block")
        if len(waiting := self._user_data.setdefault(name, deque())) >= MOST_WAITING:
            raise BadInput(f"{MOST_WAITING} are already waiting to be sent")
        waiting.append(data)

    def hear(self, receptions: Receptions) -> None:
        if self._etsi:
            self._etsi.hear(receptions)

    def compose(self, traffic: Traffic, own: Beacons) -> Outbox:
        releases = Releases.empty()
        if self._scenario.messages.enabled:
            releases = self._timer.releases(traffic.vehicle, traffic.step)
        row, slot = releases.row, releases.slot
        if self._etsi and len(row):
            beacons, data, bits = self._etsi.messages(own, traffic.step)
            slot = slot[own.sender.searchsorted(beacons.sender)]
        else:
            beacons, data = own.take(row), [b""] * len(row)
            bits = 8 * releases.bytes

        for name in filter(self._user_data.get, sorted(self._user_data.keys() & traffic.name)):
            for beacon in np.flatnonzero(row == traffic.name.index(name))[:1]:
                data.append(self._user_data[name].popleft())
                header = replace(own.take(row[[beacon]]), service=np.array([Service.USER_DATA]))
                beacons = Beacons.joined([beacons, header])
                slot = np.append(slot, slot[beacon])
                bits = np.append(bits, SMALLEST_BLOCK_BITS + 8 * len(data[-1]))

        if self._roadside:
            of_units = self._roadside.messages(traffic)
            beacons = Beacons.joined([beacons, of_units.beacons])
            slot = np.append(slot, of_units.slot)
            data += of_units.data
            bits = np.append(bits, of_units.bits)

        beacons.sequence = self._sequence + np.arange(len(slot))
        self._sequence += len(slot)
        return Outbox(
            step=traffic.step,
            vehicle=own.sender,
            x_m=own.x_m,
            y_m=own.y_m,
            behaviours=own.behaviours,
            beacons=beacons,
            beacon_slot=slot,
            beacon_bits=bits,
            beacon_data=np.frombuffer(b"".join(data), np.uint8),
            beacon_data_end=np.cumsum(list(map(len, data)), dtype=np.int64),
            payloads=new_payloads(traffic, self._scenario, self._seed),
        )
