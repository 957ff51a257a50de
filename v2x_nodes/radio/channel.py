"""The radio as a whole: a step's stations and packets go in, and what arrived comes out."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints2D
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.access.base import RadioStep
from v2x_nodes.radio.access.factory import make_access
from v2x_nodes.radio.contract import (
    GROUP,
    Answer,
    Deliveries,
    Feedback,
    Measurements,
    Packets,
    Question,
    Stations,
)
from v2x_nodes.radio.freshness import Freshness
from v2x_nodes.radio.propagation.gains import Propagation
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.queue import TransmitQueue
from v2x_nodes.radio.receivers import decoded_since, missed_addressees, weakest_gains
from v2x_nodes.radio.tally import RADIO_TALLY, RadioTally, count_due
from v2x_nodes.scenario.settings import Scenario

if TYPE_CHECKING:  # Only a traced run loads its kernels.
    from v2x_nodes.radio.trace import Tracer


@dataclass
class RadioResults:
    """What came of one step."""

    deliveries: Deliveries
    measurements: Measurements
    feedback: Feedback
    usage: Ints2D  # Transmissions, by slot and sub-channel
    tally: RadioTally


class Channel:
    """Propagation, the queues and the measures, around one access technology.

    Args:
        by_grants: Whether the policy is a `Scheduler`, or else an `Allocator`.
    """

    def __init__(self, scenario: Scenario, seed: int, by_grants: bool = False) -> None:
        self._radio = scenario.radio
        self._pool = scenario.pool
        self.access = make_access(scenario, seed, by_grants)
        self._propagation = Propagation(scenario, seed)
        self._queue = TransmitQueue(scenario, seed, self.access.curves)
        self._freshness = Freshness(scenario) if scenario.messages.enabled else None

    @property
    def links(self) -> Links:
        return self._propagation.links

    def run_step(
        self, step: int, stations: Stations, packets: Packets, tracer: "Tracer | None" = None
    ) -> Generator[Question, Answer, RadioResults]:
        """Yield each question for the policy, and take its answer."""
        queue, count = self._queue, len(stations.number)
        first_slot = step * self._radio.slots_per_step
        next_slot = first_slot + self._radio.slots_per_step
        tally = np.zeros(1, RADIO_TALLY)
        tally["radio_steps"] = stations.vehicles
        links = self._propagation.update(stations, step)
        queue.admit(packets, links, first_slot)
        if self._freshness:
            self._freshness.begin_step(links, first_slot)
        radio_step = RadioStep(step, stations, links, queue, tally, tracer)
        load = yield from self.access.run(radio_step)

        due = queue.expire(next_slot)
        counted = submit(count, count_due, tally, due, queue.receivers, self._radio.slot_ms)
        sent = queue.packets.compress(queue.packets["sent_slot"] >= first_slot)
        groupcasts = sent.compress(sent["destination"] == GROUP)
        weakest = submit(count, weakest_gains, groupcasts, links, queue.receivers, first_slot)
        decoded = decoded_since(groupcasts, queue.receivers, first_slot)
        if self._freshness:
            self._freshness.count(tally, groupcasts, decoded, first_slot)
        missed_source, missed_receiver = missed_addressees(
            due.compress(due["is_safety"]), queue.receivers
        )
        deliveries = Deliveries(
            groupcasts=Packets.from_records(groupcasts),
            packet=decoded.packet,
            receiver=decoded.receiver,
            slot=decoded.slot,
            missed_source=missed_source,
            missed_receiver=missed_receiver,
            unicasts=Packets.from_records(
                sent.compress((sent["destination"] != GROUP) & (sent["missing"] == 0))
            ),
        )
        feedback = self.access.feedback(radio_step)
        if tracer:
            tracer.conclude(due, queue.receivers, next_slot)
        counted()
        measurements = Measurements(step, links.station, load.cbr, self._snr_db(weakest()))
        return RadioResults(deliveries, measurements, feedback, load.usage, tally)

    def _snr_db(self, gain: Floats) -> Floats:
        """A receiver learns a sender's mean gain from the reference signals of what it decodes."""
        gain_db = 10 * np.log10(np.where(np.isinf(gain) | (gain == 0), np.nan, gain))
        return self._radio.tx_power_dbm + gain_db - self._pool.noise_dbm
