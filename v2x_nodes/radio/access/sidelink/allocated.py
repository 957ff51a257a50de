"""The sidelink under an `Allocator`, which decides slot by slot.

A choice takes T_proc,1 to carry out, and sensing takes T_proc,0 to process. So the allocator is
asked about a packet no sooner than T_proc,1 after its release or its feedback, and sees what was
sensed that much earlier still.
"""

from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, Singles, Singles2D, carried_over
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import checked_once, kernel
from v2x_nodes.radio.access.base import Questions, RadioStep
from v2x_nodes.radio.access.medium import Medium, OnAir
from v2x_nodes.radio.access.per_slot import (
    OUTCOME,
    Choices,
    LastHeard,
    Outcomes,
    PendingColumns,
    chosen_transmissions,
    conclude,
    find_pending,
    note_heard,
    pending_columns,
)
from v2x_nodes.radio.access.sidelink.mac import Mac, Sidelink, transmit_within_limits
from v2x_nodes.radio.contract import Decoded, Observations, Reservations
from v2x_nodes.radio.phy.air import signal_of
from v2x_nodes.radio.phy.busy import all_cbrs
from v2x_nodes.radio.phy.decoding import decode_sci
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.scenario.settings import Scenario


@dataclass
class _Sensed:
    """What the stations made of one slot."""

    heard: Bools
    power_mw: Singles2D
    cbr: Floats
    reservations: Reservations
    decoded: Decoded

    def carried(self, links: Links, noise_mw: float) -> "_Sensed":
        row = links.row_now[self.decoded.listener_row]
        return _Sensed(
            heard=carried_over(self.heard, links.row_before, True),
            power_mw=carried_over(self.power_mw, links.row_before, noise_mw),
            cbr=carried_over(self.cbr, links.row_before, np.nan),
            reservations=self.reservations,
            decoded=replace(self.decoded, listener_row=row).take(row >= 0),
        )


class _Scis(NamedTuple):
    """The fields of `Reservations`, in their order."""

    subchannel: Ints
    width: Ints
    priority: Ints
    period_slots: Ints
    next_slots: Ints
    next_subchannel: Ints


class _Decoders(NamedTuple):
    """The fields of `Decoded`, in their order."""

    reservation: Ints
    listener_row: Ints
    rsrp_mw: Singles


class AllocatedSidelink(Sidelink):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._last_heard = LastHeard(np.empty(0, np.int64), np.empty((0, self._subchannels)))
        nothing = _Sensed(
            heard=np.empty(0, bool),
            power_mw=np.empty((0, self._subchannels), np.float32),
            cbr=np.empty(0),
            reservations=Reservations.empty(),
            decoded=Decoded.empty(),
        )
        self._delay = 1 + self._standard.sensing_lag + self._standard.preparing
        self._in_processing = deque([nothing] * self._delay)  # The oldest first

    def _run_slots(self, step: RadioStep, slots: range) -> Questions:
        self._begin_step(step)
        medium, noise_mw = self._medium, self._phy.noise_mw
        self._last_heard = self._last_heard.carried(step.links.row_before, noise_mw)
        self._in_processing = deque(
            one.carried(step.links, noise_mw) for one in self._in_processing
        )
        find, run_slot, sense = checked_once(_find), checked_once(_run_slot), checked_once(_sense)
        for slot in slots:
            pending, rows, columns = find(medium, slot)
            answer = yield self._observations(slot, rows, columns)
            choices = self._checked(answer, pending, slot)
            self.outcomes, on_air = run_slot(medium, self._mac, self._last_heard, choices, slot)
            cbr, scis, decoders = sense(medium, on_air, self._mac.subcarriers)
            self._in_processing.append(
                _Sensed(
                    heard=~medium.air.deaf,
                    power_mw=self._last_heard.power_mw.astype(np.float32),
                    cbr=cbr,
                    reservations=Reservations(*scis),
                    decoded=Decoded(*decoders),
                )
            )
            if step.tracer:
                step.tracer.note_slot(medium, on_air, slot)

    def _observations(self, slot: int, rows: Ints, columns: PendingColumns) -> Observations:
        """A sidelink has no partners and no base station, so their fields are neutral."""
        sensed = self._in_processing.popleft()
        shape = (len(rows), self._subchannels)
        return Observations(
            slot=slot,
            sensed_slot=slot - self._delay,
            subchannels=self._subchannels,
            **columns._asdict(),
            partner_heard=np.ones(len(rows), bool),
            gain=np.zeros(shape, np.float32),
            interference_mw=sensed.power_mw[rows],
            v2i_gain=np.zeros(shape, np.float32),
            v2i_signal_mw=np.zeros(self._subchannels, np.float32),
            v2i_interference_mw=np.full(self._subchannels, self._phy.noise_mw, np.float32),
            listener=self._medium.links.station.copy(),
            heard=sensed.heard,
            sensed_mw=sensed.power_mw,
            cbr=sensed.cbr,
            reservations=sensed.reservations,
            decoded=sensed.decoded,
        )


@kernel
def _find(medium: Medium, slot: int) -> tuple[Ints, Ints, PendingColumns]:
    """Return the pending packets' indices, their senders' rows, and their columns."""
    medium = borrowed(medium)
    pending = find_pending(medium, slot)
    rows = np.array([medium.packets[index].source_row for index in pending])
    return pending, rows, pending_columns(medium.packets, pending, slot)


@kernel
def _run_slot(
    medium: Medium, mac: Mac, last_heard: LastHeard, choices: Choices, slot: int
) -> tuple[Outcomes, OnAir]:
    medium, mac, last_heard, choices = borrowed((medium, mac, last_heard, choices))
    wanted = chosen_transmissions(medium.packets, choices, 0)
    on_air = transmit_within_limits(medium, mac, wanted, slot)
    note_heard(last_heard, medium.air, slot)
    outcomes = np.zeros(len(choices.packet), OUTCOME)
    conclude(medium, choices, outcomes, slot)
    return outcomes, on_air


@kernel
def _sense(medium: Medium, on_air: OnAir, subcarriers: int) -> tuple[Floats, _Scis, _Decoders]:
    medium = borrowed(medium)
    links, transmissions = medium.links, on_air.transmissions
    scis = _Scis(
        subchannel=transmissions["subchannel"].copy(),
        width=transmissions["width"].copy(),
        priority=np.array([medium.packets[sent.packet].priority for sent in transmissions]),
        period_slots=transmissions["period_slots"].copy(),
        next_slots=transmissions["next_slots"].copy(),
        next_subchannel=transmissions["next_subchannel"].copy(),
    )
    entries = np.empty(len(on_air.gains), np.int64)
    rows = np.empty_like(entries)
    rsrp_mw = np.empty_like(on_air.gains)
    count = 0
    for entry, sent in enumerate(transmissions):
        neighbours = links.receiver_row[links.start[sent.row] : links.start[sent.row + 1]]
        decoders = decode_sci(medium.air, signal_of(sent, links, on_air.gains), neighbours)
        for k, row in enumerate(decoders.row):
            entries[count] = entry
            rows[count] = row
            rsrp_mw[count] = decoders.power_mw[k] / subcarriers
            count += 1
    return all_cbrs(medium.window), scis, _Decoders(entries[:count], rows[:count], rsrp_mw[:count])
