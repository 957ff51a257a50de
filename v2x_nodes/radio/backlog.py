"""The packets that are on their way, and who listens for each."""

import numpy as np

from v2x_nodes import draws
from v2x_nodes.arrays import Ints, carried_over, rows_of
from v2x_nodes.draws import Stream
from v2x_nodes.radio.contract import (
    PAYLOAD,
    SAFETY,
    Beacons,
    Feedback,
    Outbox,
    Payloads,
    Receptions,
)
from v2x_nodes.radio.links import Links
from v2x_nodes.radio.records import LISTENER, NEVER, PACKET, Listeners, Packets, joined, records
from v2x_nodes.radio.tally import PRR_RANGE_M, Tally, count_due
from v2x_nodes.scenario.settings import Scenario

PAYLOAD_PRIORITY = 8  # A safety message's is its risk class


class Backlog:
    """Listeners are in the order of their packets, and beacons in that of the safety packets."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._seed = scenario, seed
        self._slots_per_step = scenario.radio.slots_per_step
        self._made = 0
        self._beacons = Beacons.empty()
        self.packets = np.zeros(0, PACKET)
        self.listeners = np.zeros(0, LISTENER)

    def admit(self, outbox: Outbox, beacon_bits: Ints, links: Links) -> None:
        """Take a step's new packets, and tie all packets to that step's links."""
        safety, payloads = (
            self._safety_packets(outbox, beacon_bits),
            self._payload_packets(outbox.payloads),
        )
        partners = records(
            LISTENER,
            len(payloads),
            message=payloads["message"],
            receiver=payloads["partner"],
            addressee=True,
            decoded_slot=NEVER,
        )
        self.packets = joined(self.packets, safety, payloads)
        self.listeners = joined(
            self.listeners, self._audiences(safety, outbox.step, links), partners
        )
        self._beacons = Beacons.joined([self._beacons, outbox.beacons.cut_to(beacon_bits)])
        self._drop_leavers(links.vehicle)
        self._tie(links)

    def receptions(self, step: int) -> Receptions:
        packets = self.packets
        heard = self.listeners[self.listeners["decoded_slot"] >= step * self._slots_per_step]
        row = self._packet_rows(heard)
        is_safety = packets["kind"] == SAFETY
        safety, whole = is_safety[row], row[~is_safety[row]]
        return Receptions(
            step=step,
            receiver=heard["receiver"][safety],
            slot=heard["decoded_slot"][safety],
            bits=packets["bits"][row[safety]],
            beacons=self._beacons.take((np.cumsum(is_safety) - 1)[row[safety]]),
            payloads=Payloads(
                *(
                    packets[name][whole]
                    for name in ("sender", "partner", "link", "bits", "release_slot")
                )
            ),
        )

    def feedback(self, step: int) -> Feedback:
        """Every addressee answers ACK or NACK, as in groupcast option 2, and no answer is lost."""
        packets, listeners = self.packets, self.listeners
        closed = (packets["kind"] == SAFETY) & (
            packets["closed_slot"] >= step * self._slots_per_step
        )
        addressed = listeners["addressee"]
        acked = addressed & (listeners["decoded_slot"] != NEVER)
        row = self._packet_rows(listeners)
        return Feedback(
            step=step,
            vehicle=packets["sender"][closed],
            sent_step=packets["release_slot"][closed] // self._slots_per_step,
            bits=packets["bits"][closed],
            attempts=packets["attempts"][closed],
            addressees=np.bincount(row[addressed], minlength=len(packets))[closed],
            acks=np.bincount(row[acked], minlength=len(packets))[closed],
        )

    def retire(self, next_slot: int, tally: Tally) -> None:
        """Count and forget the packets whose deadline has come."""
        due = self.packets["deadline_slot"] <= next_slot
        of_due = due[self._packet_rows(self.listeners)]
        count_due(tally, self.packets[due], self.listeners[of_due], self._scenario.radio.slot_ms)
        self._keep(~due, ~of_due)

    def _safety_packets(self, outbox: Outbox, bits: Ints) -> Packets:
        settings, risk_class = self._scenario.messages, outbox.beacons.risk_class
        return self._new_packets(
            SAFETY, outbox.beacons.sender, bits, outbox.beacon_slot,
            partner=-1, link=-1, risk_class=risk_class, priority=risk_class,
            curve=np.searchsorted(settings.sizes_bits, bits),
            max_attempts=np.array(settings.attempts)[risk_class - 1],
        )  # fmt: skip

    def _payload_packets(self, payloads: Payloads) -> Packets:
        return self._new_packets(
            PAYLOAD, payloads.sender, payloads.bits, payloads.slot,
            partner=payloads.partner, link=payloads.link, priority=PAYLOAD_PRIORITY,
        )  # fmt: skip

    def _new_packets(
        self, kind: int, sender: Ints, bits: Ints, slot: Ints, **columns: Ints | int
    ) -> Packets:
        message = self._made + np.arange(len(sender))
        self._made += len(sender)
        return records(
            PACKET, len(sender), message=message, kind=kind, sender=sender, bits=bits,
            bits_left=bits, release_slot=slot, deadline_slot=slot + self._slots_per_step,
            closed_slot=NEVER, own_slot=NEVER, **columns,
        )  # fmt: skip

    def _audiences(self, safety: Packets, step: int, links: Links) -> Listeners:
        """List everyone near enough to count in the PRR. A vehicle sends one beacon a step."""
        near = np.flatnonzero(links.distance_m <= PRR_RANGE_M)
        sender, receiver = links.pair[near] >> 32, links.vehicle[links.receiver_row[near]]
        row = rows_of(sender, safety["sender"])
        wanted = (row >= 0) & (sender != receiver)
        near = near[wanted]
        return records(
            LISTENER,
            len(near),
            message=safety["message"][row[wanted]],
            receiver=receiver[wanted],
            distance_m=links.distance_m[near],
            addressee=links.distance_m[near] <= self._scenario.messages.addressee_range_m,
            draw=draws.uniform(draws.key_of(self._seed, Stream.DECODING, step), links.pair[near]),
            decoded_slot=NEVER,
        )

    def _drop_leavers(self, vehicle: Ints) -> None:
        """What a departed vehicle sent or was sent counts nowhere."""
        packets, listeners = self.packets, self.listeners
        packets["sender_row"] = rows_of(packets["sender"], vehicle)
        listeners["receiver_row"] = rows_of(listeners["receiver"], vehicle)
        has_partner = (packets["kind"] == SAFETY) | (rows_of(packets["partner"], vehicle) >= 0)
        stays = (packets["sender_row"] >= 0) & has_partner
        listens = listeners["receiver_row"] >= 0
        if not (stays.all() and listens.all()):
            self._keep(stays, stays[self._packet_rows(listeners)] & listens)

    def _tie(self, links: Links) -> None:
        packets, listeners = self.packets, self.listeners
        packets["first_listener"] = np.searchsorted(listeners["message"], packets["message"])
        packets["end_listener"] = np.searchsorted(
            listeners["message"], packets["message"], side="right"
        )
        link = links.find(packets["sender"][self._packet_rows(listeners)], listeners["receiver"])
        listeners["gain"] = carried_over(links.gain, link, 0)

    def _packet_rows(self, listeners: Listeners) -> Ints:
        return np.searchsorted(self.packets["message"], listeners["message"])

    def _keep(self, packets: np.ndarray, listeners: np.ndarray) -> None:
        self._beacons = self._beacons.take(packets[self.packets["kind"] == SAFETY])
        self.packets, self.listeners = self.packets[packets], self.listeners[listeners]
