"""The packets that are on their way, and who listens for each."""

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Floats2D, Ints, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.audience import (
    Reach,
    carry_over,
    count_nacks,
    decoded_since,
    enrol,
    missed,
    room_for,
)
from v2x_nodes.radio.contract import (
    PAYLOAD,
    SAFETY,
    Beacons,
    Feedback,
    Outbox,
    Payloads,
    Receptions,
)
from v2x_nodes.radio.freshness import count_freshness, pairs_in_range
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.records import LISTENER, NEVER, PACKET, Packets, joined, records
from v2x_nodes.radio.tally import Tally, count_due
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.settings import Scenario

PAYLOAD_PRIORITY = 8  # A safety message's is its risk class


class Backlog:
    """Beacons are in the order of the safety packets."""

    def __init__(self, scenario: Scenario, seed: int, needed_sinrs: Floats2D) -> None:
        self._radio, self._messages, self._pool = scenario.radio, scenario.messages, scenario.pool
        self._reach = Reach(
            float(self._messages.addressee_range_m),
            float(self._messages.range_m),
            needed_sinrs,
            draws.key_of(seed, Stream.DECODING),
        )
        self._made = self._vehicles = self._first_slot = 0
        self._beacons, self._pairs = Beacons.empty(), np.empty((0, 3), np.int64)
        self.packets, self.listeners = np.zeros(0, PACKET), np.zeros(0, LISTENER)
        self._spare = np.zeros(0, LISTENER)

    def admit(self, outbox: Outbox, arm: Ints, links: Links) -> None:
        """Take a step's new packets. What a departed vehicle sent or was sent counts nowhere."""
        self._first_slot = outbox.step * self._radio.slots_per_step
        old, stayed = self.packets, np.flatnonzero(links.row_before >= 0)
        row_now = np.full(self._vehicles, -1)
        row_now[links.row_before[stayed]], self._vehicles = stayed, len(links.vehicle)
        is_safety = old["kind"] == SAFETY
        stays = (old["deadline_slot"] > self._first_slot) & (row_now[old["sender_row"]] >= 0)
        stays &= is_safety | (rows_of(old["partner"], links.vehicle) >= 0)

        safety = self._safety_packets(outbox, arm)
        self._beacons = Beacons.joined(
            [self._beacons.take(stays[is_safety]), self._as_sent(outbox, safety)]
        )
        self.packets = packets = joined(old[stays], safety, self._payload_packets(outbox.payloads))
        packets["sender_row"] = rows_of(packets["sender"], links.vehicle)
        self._list_listeners(packets[: stays.sum()], packets[stays.sum() :], row_now, links)

    def _list_listeners(self, kept: Packets, new: Packets, row_now: Ints, links: Links) -> None:
        carried = int((kept["end_listener"] - kept["first_listener"]).sum())
        room = carried + room_for(new, links, self._reach)
        # Two buffers take turns, because fresh memory costs more than filling it does.
        if len(self._spare) < room:
            self._spare = np.empty(room + room // 8, LISTENER)
        old, self.listeners, self._spare = self.listeners, self._spare, self.listeners
        enrolled = submit(self._vehicles, enrol, new, links, self._reach, self.listeners, carried)
        carry_over(kept, old, row_now, links, self.listeners)
        if self._messages.enabled:
            range_m = self._reach.addressee_m
            self._pairs = pairs_in_range(self._pairs, links, range_m, self._first_slot)
        enrolled()

    def settle(self, step: int, tally: Tally) -> tuple[Receptions, Floats]:
        """Count the step. Return what was decoded, and each receiver's weakest sender's gain."""
        packets, slot_ms = self.packets, self._radio.slot_ms
        next_slot = self._first_slot + self._radio.slots_per_step
        counted = submit(
            self._vehicles, count_due, tally, packets, self.listeners, next_slot, slot_ms
        )
        row, receiver, slot, weakest = decoded_since(
            packets, self.listeners, self._first_slot, self._vehicles
        )
        senders = packets["sender"].copy(), packets["release_slot"].copy()
        count_freshness(tally, self._pairs, *senders, row, receiver, slot, next_slot, slot_ms)

        is_safety, sent = packets["kind"] == SAFETY, packets["sent_slot"] >= self._first_slot
        whole = sent & ~is_safety & (packets["missing"] == 0)
        names = ("sender", "partner", "link", "bits", "release_slot")
        missed_sender, missed_receiver = missed(packets, self.listeners, next_slot)
        receptions = Receptions(
            step=step,
            beacons=self._beacons.take(sent[is_safety]),
            bits=packets["bits"][sent & is_safety],
            beacon=(np.cumsum(sent & is_safety) - 1)[row],
            receiver=receiver,
            slot=slot,
            missed_sender=missed_sender,
            missed_receiver=missed_receiver,
            payloads=Payloads(*(packets[name][whole] for name in names)),
        )
        counted()
        return receptions, weakest

    def feedback(self, step: int) -> Feedback:
        """Report what senders learn of the messages that closed. No answer is lost."""
        packets, harq = self.packets, self._messages.harq
        closed = (packets["kind"] == SAFETY) & (packets["closed_slot"] >= self._first_slot)
        packets = packets[closed & (packets["attempts"] > 0) & (harq != "blind")]
        if harq == "nack_only":  # All NACKs share one resource, and silence counts as success.
            nacks = np.minimum(packets["complaints"], 1)
            acks = 1 - nacks
        else:
            nacks = count_nacks(packets, self.listeners)
            acks = packets["addressees"] - packets["missing"]
        return Feedback(
            step=step,
            vehicle=packets["sender"].copy(),
            sent_step=packets["release_slot"] // self._radio.slots_per_step,
            bits=np.array(self._pool.sizes_bits)[packets["arm"]],
            cost=packets["attempts"] * packets["width"],
            acks=acks,
            nacks=nacks,
        )

    def _safety_packets(self, outbox: Outbox, arm: Ints) -> Packets:
        """A set size takes the narrowest block that holds it, of a larger arm if need be."""
        blocks_bits, own_bits = np.array(self._pool.blocks_bits), outbox.beacon_bits
        arm = np.maximum(arm, np.searchsorted(blocks_bits[:, -1], own_bits))
        bits = np.where(own_bits > 0, own_bits, blocks_bits[arm, self._pool.width - 1])
        risk_class = outbox.beacons.risk_class
        return self._new_packets(
            SAFETY, outbox.beacons.sender, bits, outbox.beacon_slot,
            min(self._messages.period_ms, STEP_MS), partner=-1, link=-1,
            risk_class=risk_class, priority=risk_class,
            arm=arm, width=1 + (blocks_bits[arm] >= bits[:, None]).argmax(axis=1),
            max_attempts=np.array(self._messages.attempts)[risk_class - 1],
        )  # fmt: skip

    def _as_sent(self, outbox: Outbox, safety: Packets) -> Beacons:
        """Return what each message has room for of its sender's state."""
        if self._messages.etsi:
            return outbox.beacons.cut_to_etsi()
        data_bits = 8 * np.diff(outbox.beacon_data_end, prepend=0)
        return outbox.beacons.cut_to(safety["bits"] - data_bits)

    def _payload_packets(self, payloads: Payloads) -> Packets:
        return self._new_packets(
            PAYLOAD, payloads.sender, payloads.bits, payloads.slot, STEP_MS,
            partner=payloads.partner, link=payloads.link, priority=PAYLOAD_PRIORITY, width=1,
        )  # fmt: skip

    def _new_packets(
        self, kind: int, sender: Ints, bits: Ints, slot: Ints, life_ms: int, **columns: Ints | int
    ) -> Packets:
        message = self._made + np.arange(len(sender))
        self._made += len(sender)
        return records(
            PACKET, len(sender), message=message, kind=kind, sender=sender, bits=bits,
            bits_left=bits, release_slot=slot, ready_slot=slot,
            deadline_slot=slot + self._radio.slots_in(life_ms),
            closed_slot=NEVER, sent_slot=NEVER, own_slot=NEVER, **columns,
        )  # fmt: skip
