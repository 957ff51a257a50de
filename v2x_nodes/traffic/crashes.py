"""Find crashes, count each once, and clear the wrecks away."""

import numpy as np

from v2x_nodes.arrays import Ints
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.traffic.conflict import contact_within, motions_of
from v2x_nodes.traffic.state import Collision, Traffic

CLEARED_AFTER_STEPS = steps_in(5)
DENT_M = 0.1  # Footprints are rectangles, and cars are rounder.


class Crashes:
    """SUMO reports those within a lane or a junction. It misses those off a lane's centre."""

    def __init__(self) -> None:
        self._counted: set[tuple[int, int]] = set()
        self.wrecks: dict[str, int] = {}  # When each is cleared

    def find(
        self, traffic: Traffic, first: Ints, second: Ints, reported: list[tuple[str, str]]
    ) -> list[Collision]:
        """Take the pairs of rows to check, and the pairs of names that SUMO reported."""
        pairs = []
        if len(first):
            motions = motions_of(traffic)
            touching = np.isfinite(contact_within(motions[first], motions[second], 0, -DENT_M))
            pairs = list(zip(first[touching].tolist(), second[touching].tolist(), strict=True))
        names = traffic.name
        pairs += [
            (names.index(a), names.index(b)) for a, b in reported if a in names and b in names
        ]
        collisions = []
        for rows in map(sorted, pairs):
            numbers = int(traffic.vehicle[rows[0]]), int(traffic.vehicle[rows[1]])
            if numbers not in self._counted:
                self._counted.add(numbers)
                collisions.append(Collision(*numbers, traffic.closing_mps(rows)))
                for row in rows:
                    self.wrecks.setdefault(names[row], traffic.step + CLEARED_AFTER_STEPS)
        if self._counted and not self.wrecks:
            present = set(traffic.vehicle.tolist())
            self._counted = {pair for pair in self._counted if present.issuperset(pair)}
        return collisions

    def to_clear(self, step: int) -> list[str]:
        due = [name for name, when in self.wrecks.items() if when <= step]
        for name in due:
            del self.wrecks[name]
        return due
