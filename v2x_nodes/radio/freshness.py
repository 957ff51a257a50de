"""Packet inter-reception time and age of information, between vehicles in addressee range."""

import numpy as np

from v2x_nodes.core.arrays import Ints, Ints2D
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.records import NEVER
from v2x_nodes.radio.tally import GAP_BIN_MS, GAP_BINS, Tally

# The columns of a pair's state: its two numbers, when it last decoded, and that message's release
PAIR, DECODED, RELEASED = range(3)


@kernel
def pairs_in_range(before: Ints2D, links: Links, range_m: float, slot: int) -> Ints2D:
    """Return the state of each pair, ascending. One that has just come into range has age 0."""
    state, count, old = np.empty(((links.distance_m <= range_m).sum(), 3), np.int64), 0, 0
    for row, sender in enumerate(links.vehicle):
        for k in range(np.uint64(links.start[row]), np.uint64(links.start[row + 1])):
            if links.distance_m[k] <= range_m and links.receiver[k] != sender:
                state[count, PAIR] = pair = sender << 32 | links.receiver[k]
                while old < len(before) and before[old, PAIR] < pair:
                    old += 1
                known = old < len(before) and before[old, PAIR] == pair
                state[count, DECODED] = before[old, DECODED] if known else NEVER
                state[count, RELEASED] = before[old, RELEASED] if known else slot
                count += 1
    return state[:count]


@kernel
def count_freshness(
    tally: Tally, state: Ints2D, sender: Ints, release_slot: Ints,
    message: Ints, receiver: Ints, slot: Ints, next_slot: int, slot_ms: float,
) -> None:  # fmt: skip
    """Take a step's receptions, by message and then by receiver, and sample each age at its end."""
    sums, pairs, row = tally[0], state[:, PAIR].copy(), 0
    for i in range(len(message)):
        pair = sender[message[i]] << 32 | receiver[i]
        if i == 0 or message[i] != message[i - 1]:
            row = np.searchsorted(pairs, pair)
        while row < len(pairs) and pairs[row] < pair:
            row += 1
        if row < len(pairs) and pairs[row] == pair:
            if state[row, DECODED] != NEVER:
                gap_ms = (slot[i] - state[row, DECODED]) * slot_ms
                sums.gaps[min(int(gap_ms / GAP_BIN_MS + 0.5), GAP_BINS - 1)] += 1
                sums.gap_ms += gap_ms
            state[row, DECODED], state[row, RELEASED] = slot[i], release_slot[message[i]]
    sums.ages += len(state)
    sums.age_ms += (next_slot - state[:, RELEASED]).sum() * slot_ms
