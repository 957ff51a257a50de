"""Between the services and the radio: messages become opaque packets, and deliveries messages."""

import numpy as np

from v2x_nodes.agents.block_size import BlockSizes
from v2x_nodes.core.arrays import Ints, Ints2D, carried_over, rows_of
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.radio.contract import GROUP, PRIORITIES, Deliveries, Packets, Stations
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.radio import DENM_PERIOD_MS
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.roadside import placed_units
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.hazards import as_decoded
from v2x_nodes.vehicles.services.messages import (
    STATE_SERVICES,
    UNIT_SERVICES,
    Beacons,
    Outbox,
    Payloads,
    Receptions,
    Service,
)
from v2x_nodes.vehicles.services.reservations import ReservationPeriods

FLOWS = {Service.BEACON: 0, Service.CAM: 0, Service.DENM: 1, Service.USER_DATA: 2}
FLOWS |= {Service.ROADSIDE: 0, Service.SPATEM: 1, Service.MAPEM: 2}


def unit_stations(scenario: Scenario) -> Stations:
    units = placed_units(scenario)
    powers_dbm = [unit.settings.power_dbm for unit in units]
    default_dbm = scenario.radio.tx_power_dbm
    return Stations(
        number=np.array([unit.number for unit in units], np.int64),
        x_m=np.array([unit.x_m for unit in units], float),
        y_m=np.array([unit.y_m for unit in units], float),
        yaw_rad=np.zeros(len(units)),
        height_m=np.array([unit.settings.height_m for unit in units], float),
        power_dbm=np.array([default_dbm if one is None else one for one in powers_dbm], float),
    )


def _unit_period_slots(scenario: Scenario) -> Ints2D:
    """Shape (units, services)."""
    periods = np.zeros((len(scenario.roadside_units), len(Service)), np.int64)
    for index, unit in enumerate(scenario.roadside_units):
        for name, period_ms in unit.periods_ms.items():
            periods[index, UNIT_SERVICES[name]] = scenario.radio.slots_in(period_ms)
    return periods


class Transport:
    """It holds the contents of the groupcasts that are under way, by their sequence numbers."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._sizes_bits = np.array(scenario.pool.sizes_bits)
        self._flows = np.array([FLOWS.get(service, 0) for service in Service])
        self._is_safety = np.isin(list(Service), STATE_SERVICES)
        self._units = unit_stations(scenario)
        self._unit_period_slots = _unit_period_slots(scenario)
        unit_arms = [(unit.size_index or 0) - 1 for unit in scenario.roadside_units]
        self._unit_sizes_bits = self._sizes_bits[unit_arms]
        self._periods = ReservationPeriods(scenario)
        self._life_slots = scenario.radio.slots_in(scenario.messages.life_ms)
        self._newest = self._contents = Beacons.empty()

    def stations(self, traffic: Traffic, outbox: Outbox) -> Stations:
        """A vehicle's antenna is on its roof."""
        rows = traffic.vehicle.searchsorted(outbox.vehicle)
        vehicles = Stations(
            number=outbox.vehicle,
            x_m=traffic.x_m[rows],
            y_m=traffic.y_m[rows],
            yaw_rad=traffic.yaw_rad[rows],
            height_m=traffic.height_m[rows],
            power_dbm=np.full(len(rows), float(self._scenario.radio.tx_power_dbm)),
        )
        return Stations.joined([vehicles, self._units]) if len(self._units.number) else vehicles

    def packets(self, outbox: Outbox, sizes: BlockSizes) -> Packets:
        """A message with no size of its own fills the block that was chosen for it."""
        beacons = outbox.beacons
        arm = self._arms(sizes, outbox)
        bits = np.where(outbox.beacon_bits > 0, outbox.beacon_bits, self._sizes_bits[arm])
        if self._scenario.messages.etsi:
            contents = as_decoded(beacons)
        else:
            contents = beacons.cut_to(bits - 8 * np.diff(outbox.beacon_data_end, prepend=0))
        self._contents = Beacons.joined([self._newest, contents])  # None lives longer than a step.
        self._newest = contents

        priority = np.minimum(beacons.risk_class, contents.risk_class)
        period_slots = self._period_slots(outbox)
        life_slots = np.where(
            beacons.sender < FIRST_UNIT,
            self._life_slots,
            np.minimum(period_slots, self._scenario.radio.slots_per_step),
        )
        groupcasts = Packets(
            content=beacons.sequence,
            service=beacons.service,
            is_safety=self._is_safety[beacons.service],
            is_alert=beacons.service == Service.DENM,
            source=beacons.sender,
            flow=self._flows[beacons.service],
            destination=np.full(len(arm), GROUP),
            priority=priority,
            bits=bits,
            arm=arm,
            release_slot=outbox.beacon_slot,
            deadline_slot=outbox.beacon_slot + life_slots,
            period_slots=period_slots,
            max_attempts=np.take(self._scenario.messages.attempts, priority - 1),
        )
        if not len(outbox.payloads.sender):
            return groupcasts
        return Packets.joined([groupcasts, self._unicasts(outbox.payloads)])

    def receptions(self, step: int, deliveries: Deliveries) -> Receptions:
        groupcasts, unicasts = deliveries.groupcasts, deliveries.unicasts
        return Receptions(
            step=step,
            beacons=self._contents.take(self._contents.sequence.searchsorted(groupcasts.content)),
            bits=groupcasts.bits.copy(),
            beacon=deliveries.packet,
            receiver=deliveries.receiver,
            slot=deliveries.slot,
            missed_sender=deliveries.missed_source,
            missed_receiver=deliveries.missed_receiver,
            payloads=Payloads(
                sender=unicasts.source,
                partner=unicasts.destination,
                link=unicasts.flow,
                bits=unicasts.bits,
                slot=unicasts.release_slot,
            ),
        )

    def _period_slots(self, outbox: Outbox) -> Ints:
        service = outbox.beacons.service
        periods = np.where(
            service == Service.DENM, self._scenario.radio.slots_in(DENM_PERIOD_MS), 0
        )
        is_state = (service == Service.BEACON) | (service == Service.CAM)
        periods[is_state] = self._periods.period_slots(
            outbox.vehicle, outbox.beacons.sender[is_state], outbox.beacon_slot[is_state]
        )
        of_unit = outbox.beacons.sender >= FIRST_UNIT
        unit = outbox.beacons.sender[of_unit] - FIRST_UNIT
        periods[of_unit] = self._unit_period_slots[unit, service[of_unit]]
        return periods

    def _unicasts(self, payloads: Payloads) -> Packets:
        slots = self._scenario.radio.slots_in(STEP_MS)
        zeros = np.zeros_like(payloads.sender)
        return Packets(
            content=zeros,
            service=np.full_like(zeros, Service.PAYLOAD),
            is_safety=np.zeros(len(zeros), bool),
            is_alert=np.zeros(len(zeros), bool),
            source=payloads.sender,
            flow=payloads.link,
            destination=payloads.partner,
            priority=np.full_like(zeros, PRIORITIES),
            bits=payloads.bits,
            arm=zeros,
            release_slot=payloads.slot,
            deadline_slot=payloads.slot + slots,
            period_slots=np.full_like(zeros, slots),
            max_attempts=zeros,
        )

    def _arms(self, sizes: BlockSizes, outbox: Outbox) -> Ints:
        """Return the arm of each beacon. A wrong answer stops the run.

        A roadside unit asks no policy, and has the size of its settings.
        """
        sender = outbox.beacons.sender
        if sizes.step != outbox.step:
            fault = f"an answer for step {sizes.step}"
        elif len(sizes.vehicle) != len(sizes.bits):
            fault = f"{len(sizes.bits)} sizes for {len(sizes.vehicle)} vehicles"
        else:
            order = np.argsort(sizes.vehicle)
            bits = carried_over(sizes.bits[order], rows_of(sender, sizes.vehicle[order]), 0)
            of_unit = sender >= FIRST_UNIT
            bits[of_unit] = self._unit_sizes_bits[sender[of_unit] - FIRST_UNIT]
            if ((arm := rows_of(bits, self._sizes_bits)) >= 0).all():
                return arm
            wrong = arm.argmin()
            allowed = self._sizes_bits.tolist()
            fault = f"vehicle {sender[wrong]} {bits[wrong]} bits, but the sizes are {allowed}"
        raise RunFailed(f"tbs '{self._scenario.tbs}' in step {outbox.step}: it gave {fault}")
