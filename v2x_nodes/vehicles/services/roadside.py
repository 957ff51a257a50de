"""What the roadside units send: each of their messages is a periodic flow."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.behaviours import SAFE_CLASS
from v2x_nodes.scenario.roadside import check_size
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.roadside import PlacedUnit, placed_units
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.envelope import CertificateTimer, bits_on_air
from v2x_nodes.vehicles.services.messages import UNIT_SERVICES, Beacons, Service


class UnitMessages(NamedTuple):
    beacons: Beacons
    slot: Ints
    data: list[bytes]
    bits: Ints  # On the air


class _Source(ABC):
    @abstractmethod
    def message(self, traffic: Traffic) -> tuple[bytes, int]:
        """Return the bytes of the next message, and its bits on the air."""


class _Unchanging(_Source):
    def __init__(self, data: bytes, bits: int) -> None:
        self._message = data, bits

    def message(self, traffic: Traffic) -> tuple[bytes, int]:
        return self._message


class _Spatems(_Source):
    def __init__(self, unit: PlacedUnit) -> None:
        from v2x_nodes.vehicles.services.spatem import SpatemEncoder  # pycrate is slow to load.

        assert unit.intersection
        self._encoder = SpatemEncoder(unit.number, unit.intersection)
        self._certificate = CertificateTimer()
        self.most_bits = bits_on_air(Service.SPATEM, self._encoder.largest(), has_certificate=True)

    def message(self, traffic: Traffic) -> tuple[bytes, int]:
        data = self._encoder.encoded(traffic.signal_groups, traffic.step)
        return data, bits_on_air(Service.SPATEM, data, self._certificate.take(traffic.step))


class _Flow(NamedTuple):
    unit: PlacedUnit
    service: Service
    period_slots: int
    source: _Source


class RoadsideServices:
    """Each flow begins at a random phase. A message that fits no block is refused."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._slots = scenario.radio.slots_per_step
        self._flows = []
        for index, unit in enumerate(placed_units(scenario)):
            for name, period_ms in unit.settings.periods_ms.items():
                service = UNIT_SERVICES[name]
                try:
                    source = _source_of(service, unit, scenario)
                except BadInput as cause:
                    raise BadInput(f"roadside_units.{index}.messages: {cause}") from None
                self._flows.append(_Flow(unit, service, scenario.radio.slots_in(period_ms), source))
        key = draws.key_of(seed, Stream.BEACON_PHASE)
        self._phases = [
            int(draws.below(flow.period_slots, key, flow.unit.number << 32 | flow.service))
            for flow in self._flows
        ]

    def messages(self, traffic: Traffic) -> UnitMessages:
        first_slot = traffic.step * self._slots
        flows, slots, data, bits = [], [], [], []
        for flow, phase in zip(self._flows, self._phases, strict=True):
            next_slot = first_slot + (phase - first_slot) % flow.period_slots
            for slot in range(next_slot, first_slot + self._slots, flow.period_slots):
                message, message_bits = flow.source.message(traffic)
                flows.append(flow)
                slots.append(slot)
                data.append(message)
                bits.append(message_bits)
        beacons = _beacons(flows, traffic.step)
        return UnitMessages(beacons, np.array(slots, np.int64), data, np.array(bits, np.int64))


def _source_of(service: Service, unit: PlacedUnit, scenario: Scenario) -> _Source:
    if service == Service.ROADSIDE:
        return _Unchanging(b"", 8 * unit.settings.bytes)
    # These load libraries that other runs are spared.
    from v2x_nodes.traffic.maps.geography import Geography
    from v2x_nodes.vehicles.services.mapem import encoded_mapem

    assert unit.intersection
    what = f"the {service.name} of '{unit.intersection.junction}'"
    if service == Service.SPATEM:
        spatems = _Spatems(unit)
        check_size(what, spatems.most_bits // 8, scenario.pool)
        return spatems
    data = encoded_mapem(unit.number, unit.intersection, Geography(scenario.traffic))
    bits = bits_on_air(service, data, has_certificate=True)
    check_size(what, bits // 8, scenario.pool)
    return _Unchanging(data, bits)


def _beacons(flows: list[_Flow], step: int) -> Beacons:
    """A unit's message tells its position, and nothing that only a vehicle has."""
    count = len(flows)
    return Beacons(
        sequence=np.zeros(count, np.int64),
        service=np.array([flow.service for flow in flows], np.int64),
        sender=np.array([flow.unit.number for flow in flows], np.int64),
        step=np.full(count, step),
        risk_class=np.full(count, SAFE_CLASS),
        x_m=np.array([flow.unit.x_m for flow in flows], float),
        y_m=np.array([flow.unit.y_m for flow in flows], float),
        z_m=np.zeros(count),
        yaw_rad=np.zeros(count),
        speed_mps=np.zeros(count),
        accel_mps2=np.full(count, math.nan),
        length_m=np.full(count, math.nan),
        width_m=np.full(count, math.nan),
        behaviours=np.full(count, -1),
        yaw_rate_radps=np.full(count, math.nan),
        stop_m=np.full(count, math.nan),
    )
