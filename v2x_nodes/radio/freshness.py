"""Packet inter-reception time and age of information, between stations in addressee range."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.kernel import kernel
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.packets import NEVER, QueuedPackets
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.receivers import Decodings
from v2x_nodes.radio.tally import RadioTally, time_bin
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.scenario.settings import Scenario


class Pairs(NamedTuple):
    """One entry for each sender and each station in its addressee range."""

    key: Ints  # The two numbers, as `draws.pair` packs them. They ascend.
    decoded_slot: Ints  # Of the last safety packet that arrived
    release_slot: Ints  # Of that packet, or else the slot in which the two came into range


class _Arrivals(NamedTuple):
    pair: Ints
    slot: Ints
    release_slot: Ints


class Freshness:
    def __init__(self, scenario: Scenario) -> None:
        self._radio = scenario.radio
        self._range_m = float(scenario.messages.addressee_range_m)
        self._pairs = Pairs(*np.empty((3, 0), np.int64))
        self._found_pairs: Callable[[], Pairs]

    def begin_step(self, links: Links, first_slot: int) -> None:
        """The pairs are found while the slots run."""
        self._found_pairs = submit(
            len(links.station), _pairs_in_range, self._pairs, links, self._range_m, first_slot
        )

    def count(
        self,
        tally: RadioTally,
        packets: QueuedPackets,
        decoded: Decodings,
        first_slot: int,
    ) -> None:
        """Count the gaps that end in a step, and sample each age at the step's end."""
        self._pairs = pairs = self._found_pairs()
        arrivals = _arrivals(pairs, packets, decoded)
        if packets["flow"].any():  # A packet of one flow can overtake that of another.
            order = arrivals.slot.argsort(kind="stable")
            arrivals = _Arrivals(*(column[order] for column in arrivals))
        _count_gaps(tally, pairs, arrivals, self._radio.slot_ms)
        _count_ages(tally, pairs, first_slot + self._radio.slots_per_step, self._radio.slot_ms)


@kernel
def _pairs_in_range(before: Pairs, links: Links, range_m: float, slot: int) -> Pairs:
    keys = np.empty((links.distance_m <= range_m).sum() + 1, np.int64)
    count = np.uint64(0)
    for row, sender in enumerate(links.station):
        if sender >= FIRST_UNIT:  # A roadside unit sends no safety packets.
            break
        for k in range(np.uint64(links.start[row]), np.uint64(links.start[row + 1])):
            keys[count] = sender << 32 | links.receiver[k]  # A branch-free filter
            count += np.uint64((links.distance_m[k] <= range_m) & (links.receiver[k] != sender))
    pairs = Pairs(keys[:count], np.full(count, NEVER), np.full(count, slot))
    old = 0
    for i, key in enumerate(pairs.key):
        while old < len(before.key) and before.key[old] < key:
            old += 1
        if old < len(before.key) and before.key[old] == key:
            pairs.decoded_slot[i] = before.decoded_slot[old]
            pairs.release_slot[i] = before.release_slot[old]
    return pairs


@kernel
def _arrivals(pairs: Pairs, packets: QueuedPackets, decoded: Decodings) -> _Arrivals:
    """Merge a step's decodings, which ascend by packet and then by receiver, with the pairs."""
    room = len(decoded.slot)
    found = _Arrivals(np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.int64))
    count = 0
    for index, packet in enumerate(packets):
        if not packet.is_safety:
            continue
        i = np.searchsorted(decoded.packet, index)
        end = np.searchsorted(decoded.packet, index + 1)
        first_pair = np.searchsorted(pairs.key, packet.source << 32)
        for pair in range(first_pair, np.searchsorted(pairs.key, packet.source + 1 << 32)):
            receiver = pairs.key[pair] & 0xFFFFFFFF
            while i < end and decoded.receiver[i] < receiver:
                i += 1
            if i < end and decoded.receiver[i] == receiver:
                found.pair[count] = pair
                found.slot[count] = decoded.slot[i]
                found.release_slot[count] = packet.release_slot
                count += 1
    return _Arrivals(found.pair[:count], found.slot[:count], found.release_slot[:count])


@kernel
def _count_gaps(tally: RadioTally, pairs: Pairs, arrivals: _Arrivals, slot_ms: float) -> None:
    gaps = tally[0].gaps
    summed_ms = 0.0
    for i, pair in enumerate(arrivals.pair):
        release_slot = arrivals.release_slot[i]
        if pairs.decoded_slot[pair] != NEVER:
            gap_ms = (arrivals.slot[i] - pairs.decoded_slot[pair]) * slot_ms
            gaps[time_bin(gap_ms)] += 1
            summed_ms += gap_ms
            release_slot = max(release_slot, pairs.release_slot[pair])
        pairs.decoded_slot[pair] = arrivals.slot[i]
        pairs.release_slot[pair] = release_slot
    tally[0].gap_ms += summed_ms


@kernel
def _count_ages(tally: RadioTally, pairs: Pairs, next_slot: int, slot_ms: float) -> None:
    ages = tally[0].ages
    for release_slot in pairs.release_slot:
        ages[time_bin((next_slot - release_slot) * slot_ms)] += 1
    tally[0].age_ms += (next_slot - pairs.release_slot).sum() * slot_ms
