"""What an access technology is, and the part that those with slots and sub-channels share."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, Ints2D, carried_over
from v2x_nodes.core.draws import Stream
from v2x_nodes.radio.access.curves import error_curves
from v2x_nodes.radio.access.harq import BLIND, Harq, feedback_on
from v2x_nodes.radio.access.medium import Medium
from v2x_nodes.radio.access.per_slot import OUTCOME, Choices, Outcomes
from v2x_nodes.radio.access.validation import Limits, allocation_fault, refusal
from v2x_nodes.radio.contract import Allocations, Answer, Feedback, Question, Stations
from v2x_nodes.radio.packets import NEVER
from v2x_nodes.radio.phy.air import Air, Phy
from v2x_nodes.radio.phy.busy import carried_window, new_window
from v2x_nodes.radio.phy.emissions import NO_LEAKAGE
from v2x_nodes.radio.propagation.links import Links, from_db
from v2x_nodes.radio.queue import ErrorCurves, TransmitQueue
from v2x_nodes.radio.tally import RadioTally
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.scenario.settings import Scenario

if TYPE_CHECKING:  # Only a traced run loads its kernels.
    from v2x_nodes.radio.trace import Tracer

Questions = Generator[Question, Answer, None]


class RadioStep(NamedTuple):
    """What an access technology gets for one step. It writes to the queue and the tally."""

    number: int
    stations: Stations
    links: Links
    queue: TransmitQueue
    tally: RadioTally
    tracer: "Tracer | None"


class Load(NamedTuple):
    """What a step put on the channel."""

    cbr: Floats  # As each station measures it at the step's end
    usage: Ints2D  # Transmissions, by slot and sub-channel


class Access(ABC):
    """One instance carries all stations' packets for one episode."""

    curves: ErrorCurves
    outcomes: Outcomes = np.zeros(0, OUTCOME)  # Of the last `Allocations`

    @abstractmethod
    def run(self, step: RadioStep) -> Generator[Question, Answer, Load]:
        """Send the queued packets for one step. Yield whenever the policy must decide."""

    @abstractmethod
    def feedback(self, step: RadioStep) -> Feedback:
        """Return what senders learned in a step, once its overdue packets are closed."""


class SlottedAccess(Access):
    _medium: Medium

    def __init__(self, scenario: Scenario, seed: int, harq: Harq) -> None:
        radio = scenario.radio
        self.curves = error_curves(scenario)
        self.harq = harq
        self._policy = scenario.allocator
        self._sizes_bits = np.array(scenario.pool.sizes_bits)
        self._slots = radio.slots_per_step
        self._subchannels = radio.subchannels
        self._phy = Phy(
            slot_s=radio.slot_ms / 1000,
            fading_key=draws.key_of(seed, Stream.FADING),
            fades=not self.curves.hold_fading,
            interference=radio.interference,
            half_duplex=radio.duplex == "half",
            noise_mw=float(from_db(scenario.pool.noise_dbm)),
            control_sinr=0.0,
            wide_control=False,
            sensitivity_mw=0.0,
            leakage=NO_LEAKAGE,
        )
        self._limits = Limits(radio.subchannels, np.empty(0), np.empty(0, np.int64), 0)
        self._window = new_window(self._slots, float(from_db(radio.busy_dbm)))
        self._has_units = bool(scenario.roadside_units)
        self._deaf = np.zeros(0, bool)

    def run(self, step: RadioStep) -> Generator[Question, Answer, Load]:
        links = step.links
        self._limits = self._limits._replace(power_dbm=step.stations.power_dbm)
        self._window = window = carried_window(self._window, links.row_before)
        self._deaf = carried_over(self._deaf, links.row_before, False)
        self._medium = Medium(
            air=Air(self._phy, np.empty((self._subchannels, len(links.station))), self._deaf),
            window=window,
            links=links,
            packets=step.queue.packets,
            receivers=step.queue.receivers,
            harq=self.harq,
            tally=step.tally,
            usage=np.zeros((self._slots, self._subchannels), np.int64),
        )
        first_slot = step.number * self._slots
        yield from self._run_slots(step, range(first_slot, first_slot + self._slots))

        step.tally["offered"] = len(links.station) * self._subchannels * self._slots
        step.tally["sensed"] = window.sensed_sum.sum()  # The window is as long as a step.
        step.tally["busy"] = window.busy_sum.sum()
        cbr = window.busy_sum / np.where(window.sensed_sum > 0, window.sensed_sum, np.nan)
        return Load(cbr, self._medium.usage)

    def feedback(self, step: RadioStep) -> Feedback:
        packets = step.queue.packets
        ended = packets["is_safety"] & (packets["closed_slot"] >= step.number * self._slots)
        was_sent = packets["sent_slot"] != NEVER
        packets = packets.compress(ended & was_sent & (self.harq.mode != BLIND))
        acks, nacks = feedback_on(self.harq, packets, step.queue.receivers)
        return Feedback(
            step=step.number,
            vehicle=packets["source"].copy(),
            sent_step=packets["release_slot"] // self._slots,
            bits=self._sizes_bits[packets["arm"]],
            cost=packets["attempts"] * packets["width"],
            acks=acks,
            nacks=nacks,
        )

    @abstractmethod
    def _run_slots(self, step: RadioStep, slots: range) -> Questions: ...

    def _checked(self, answer: Answer, pending: Ints, slot: int) -> Choices:
        if not isinstance(answer, Allocations):
            raise refusal(self._policy, slot, f"a {type(answer).__name__}, not Allocations")
        if answer.slot != slot:
            raise refusal(self._policy, slot, f"an answer for slot {answer.slot}")
        choices = Choices.of(pending, answer)
        if self._has_units:
            choices = choices._replace(power_dbm=self._with_units_own(choices.power_dbm, pending))
        if fault := allocation_fault(choices, self._medium.packets, self._limits):
            raise refusal(self._policy, slot, fault)
        return choices

    def _with_units_own(self, power_dbm: Floats, packet: Ints) -> Floats:
        """Return a policy's powers for these packets, but a roadside unit's own for its packets."""
        if len(power_dbm) != len(packet):  # The answer's check reports it.
            return power_dbm
        packets = self._medium.packets
        own_dbm = self._limits.power_dbm[packets["source_row"][packet]]
        return np.where(packets["source"][packet] >= FIRST_UNIT, own_dbm, power_dbm)
