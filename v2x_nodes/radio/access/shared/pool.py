"""The shared pool. It has no MAC: an allocator decides each slot, with no delay and no limit."""

import numpy as np

from v2x_nodes.core.arrays import Ints, records, rows_of
from v2x_nodes.core.kernel import checked_once
from v2x_nodes.radio.access.base import Questions, RadioStep, SlottedAccess
from v2x_nodes.radio.access.harq import HARQ_MODES, Harq
from v2x_nodes.radio.access.per_slot import LastHeard
from v2x_nodes.radio.access.shared.slot import UPLINK_STATE, Cell, observe, run_slot
from v2x_nodes.radio.contract import Decoded, Observations, Reservations
from v2x_nodes.radio.propagation.base_station import UplinkPropagation
from v2x_nodes.radio.propagation.links import from_db
from v2x_nodes.scenario.settings import Scenario


class SharedPool(SlottedAccess):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        harq = Harq(HARQ_MODES.index(scenario.messages.harq))
        super().__init__(scenario, seed, harq)
        self._uplink_count = scenario.v2i.uplinks
        self._propagation = UplinkPropagation(scenario, seed)
        self._cell = Cell(
            bandwidth_hz=scenario.radio.subchannel_mhz * 1e6,
            uplink_mw=float(from_db(scenario.v2i.power_dbm)),
            uplinks=records(
                UPLINK_STATE, self._subchannels, station=-1, interference_mw=self._phy.noise_mw
            ),
            v2i_gain=np.empty(0, np.float32),
            last_heard=LastHeard(np.empty(0, np.int64), np.empty((0, self._subchannels))),
        )

    def _run_slots(self, step: RadioStep, slots: range) -> Questions:
        medium = self._medium
        self._cell = cell = self._cell._replace(
            v2i_gain=self._propagation.update(step.stations, step.links, step.number),
            last_heard=self._cell.last_heard.carried(step.links.row_before, self._phy.noise_mw),
        )
        self._hand_over_uplinks(step.links.station[: step.stations.vehicles])
        reservations, decoded = Reservations.empty(), Decoded.empty()  # It has no SCIs.
        observe_slot, send_slot = checked_once(observe), checked_once(run_slot)
        for slot in slots:
            pending, columns, soundings = observe_slot(medium, cell, slot)
            answer = yield Observations(
                slot, slot - 1, self._subchannels, *columns, *soundings, reservations, decoded
            )
            choices = self._checked(answer, pending, slot)
            self.outcomes, on_air = send_slot(medium, cell, choices, slot)
            if step.tracer:
                step.tracer.note_slot(medium, on_air, slot)

    def _hand_over_uplinks(self, station: Ints) -> None:
        """A vehicle keeps its uplink until it leaves. Then the oldest without one takes it."""
        uplinks = self._cell.uplinks
        holder = uplinks["station"][: self._uplink_count]
        if len(vacant := np.flatnonzero(rows_of(holder, station) < 0)):
            waiting = np.setdiff1d(station, holder)[: len(vacant)]
            holder[vacant[: len(waiting)]] = waiting
        uplinks["row"] = rows_of(uplinks["station"], station)
