"""The slots in which stations release their safety messages, by a traffic pattern."""

from dataclasses import dataclass

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, Table, carried_over, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.patterns import Pattern
from v2x_nodes.scenario.radio import RadioSettings

_OUTCOME, _EXPONENTIAL, _JITTER, _FIRST_SIZE = range(4)  # What a draw is for
_NEXT = np.dtype([("count", "i8"), ("slot", "f8"), ("bytes", "i8")])  # A station's next message


@dataclass
class Releases(Table):
    """One step's messages, by station and then by time."""

    row: Ints
    slot: Ints
    bytes: Ints


class ReleaseTimer:
    """Each station begins at a random phase. Its draws depend on no other station."""

    def __init__(self, pattern: Pattern, radio: RadioSettings, seed: int) -> None:
        self._pattern = pattern
        self._radio = radio
        self._seed = seed
        self._station = np.empty(0, np.int64)
        self._next = np.zeros(0, _NEXT)

    def releases(self, station: Ints, step: int) -> Releases:
        """Call it for each step in turn. `station` ascends."""
        first_slot = step * self._radio.slots_per_step
        if not np.array_equal(station, self._station):
            self._follow(station, first_slot)
        coming, parts = self._next, [Releases.empty()]
        while len(rows := np.flatnonzero(coming["slot"] < first_slot + self._radio.slots_per_step)):
            parts.append(Releases(rows, coming["slot"][rows].astype(int), coming["bytes"][rows]))
            coming["count"][rows] += 1
            interval_slots, coming["bytes"][rows] = self._draw(station[rows], coming["count"][rows])
            coming["slot"][rows] += interval_slots
        released = Releases.joined(parts)
        return released.take(released.row.argsort(kind="stable"))

    def _follow(self, station: Ints, first_slot: int) -> None:
        before = rows_of(station, self._station)
        self._station = station
        self._next = carried_over(self._next, before, np.zeros(1, _NEXT))
        new = np.flatnonzero(before < 0)
        interval_slots, self._next["bytes"][new] = self._draw(station[new], np.zeros_like(new))
        share = draws.uniform(draws.key_of(self._seed, Stream.BEACON_PHASE), station[new])
        phase = np.floor(share * interval_slots)
        self._next["slot"][new] = first_slot + (phase - first_slot) % interval_slots

    def _draw(self, station: Ints, count: Ints) -> tuple[Floats, Ints]:
        """Return the interval, in slots, and the size of each station's message of that count."""
        pattern, message = self._pattern, draws.pair(station, count)
        if pattern.weights:
            cumulative = np.cumsum(pattern.weights)
            draw = draws.uniform(self._key(_OUTCOME), message)
            outcome = cumulative.searchsorted(draw * cumulative[-1])
            size, interval = np.divmod(outcome, len(pattern.intervals_ms))
        else:
            size = count + draws.below(len(pattern.sizes_bytes), self._key(_FIRST_SIZE), station)
            interval = np.zeros_like(size)
        interval_ms = np.take(pattern.intervals_ms, interval).astype(float)
        if pattern.exponential_ms:
            draw = draws.uniform(self._key(_EXPONENTIAL), message)
            interval_ms -= pattern.exponential_ms * np.log(draw)
        if pattern.jitter_ms:
            interval_ms += pattern.jitter_ms * draws.normal(self._key(_JITTER), message)
        sizes_bytes = np.array(pattern.sizes_bytes)
        return interval_ms / self._radio.slot_ms, sizes_bytes[size % len(sizes_bytes)]

    def _key(self, purpose: int) -> int:
        return draws.key_of(self._seed, Stream.PATTERN, purpose)
