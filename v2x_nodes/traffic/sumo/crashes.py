"""Find crashes, count each once, and clear the wrecks away.

A crash is two bodies on one level that touch. What SUMO makes of a collision plays no part.
"""

from dataclasses import dataclass

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Floats2D, Ints, Table, rows_of
from v2x_nodes.core.kernel import kernel
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.traffic.conflict import (
    ALIGNED_COS,
    LENGTH,
    SPEED,
    WIDTH,
    YAW,
    YAW_RATE,
    X,
    Y,
    contact_within,
    motions_of,
    sliding_touch,
    steady_motions_of,
)
from v2x_nodes.traffic.maps.levels import Levels
from v2x_nodes.traffic.state import Collision, Traffic
from v2x_nodes.traffic.sumo.contact import DENT_M, first_strikes, touch
from v2x_nodes.traffic.sumo.reader import wrapped

CLEARED_AFTER_STEPS = steps_in(5)
STANDING_MPS = 0.1
STRAIGHT_RADPS = 0.05
JUMP_MPS = 15.0  # A body that moves this much faster than its speed has been put there.
# In junctions, SUMO's paths can run closer than vehicles are wide. Two careful drivers would steer
# round such a graze, so they are taken to be this narrow.
CAREFUL_WIDTH_M = 0.5
_SHARES = np.linspace(0, 1, 11)  # Of a step, at which two bodies that come close are compared


@dataclass
class Roles(Table):
    """By row of the traffic."""

    parked: Bools  # Off the lane
    off_lane: Bools  # An ego, or one that has strayed
    misdrawn: Bools  # A train, or a vehicle that jumps across junctions
    watched: Bools  # An ego, or one that is not driven with care
    stays: Bools  # It never becomes a wreck.
    guessed: Bools  # Its pose is interpolated across a bend or a lane change.

    def can_meet(self, first: Ints | int, second: Ints | int) -> Bools:
        """Parked and misdrawn vehicles are in the way only of one that leaves its own path.

        SUMO draws a parked car at its space, even in a lane, a train straight in a curve, and a
        jump across a junction as a sweep through the queues there.
        """
        parked = self.parked[first] | self.parked[second]
        misdrawn = self.misdrawn[first] | self.misdrawn[second]
        off_lane = self.off_lane[first] | self.off_lane[second]
        watched = self.watched[first] | self.watched[second]
        return (off_lane | ~parked) & (watched | ~misdrawn)


class Crashes:
    def __init__(self, levels: Levels) -> None:
        self._levels = levels
        self._vehicle, self._motions = np.empty(0, np.int64), np.empty((0, 10))
        self._counted: set[tuple[int, int]] = set()
        self._placed_together: set[tuple[int, int]] = set()
        self.wrecks: dict[int, int] = {}  # The step in which each is cleared, by number

    def find(self, traffic: Traffic, roles: Roles) -> list[Collision]:
        """Return the crashes since the last step."""
        now = motions_of(traffic)
        before, placed = self._last_motions(traffic, now)
        self._vehicle, self._motions = traffic.vehicle, now
        together, self._placed_together = self._placed_together, set()
        collisions = []
        for rows in map(sorted, _brushing(before, now, now[:, X].argsort())):
            pair = int(traffic.vehicle[rows[0]]), int(traffic.vehicle[rows[1]])
            if pair in self._counted or (roles.guessed[rows].any() and pair not in together):
                continue
            pair_now = now[rows]
            are_careful = not roles.watched[rows].any()
            was_put_there = pair in together or placed[rows].any()
            was_graze = not was_put_there and touch(*before[rows])  # Even if a driver is now risky
            if was_graze or (are_careful and not _cross_straight(pair_now)):
                pair_now[:, WIDTH] = pair_now[:, WIDTH].clip(max=CAREFUL_WIDTH_M)
            if (met := self._meeting(before[rows], pair_now)) is None:
                continue
            # One that stands can be moved by SUMO's lane change or a shuffle, but an ego means it.
            both_stand = (np.abs(traffic.speed_mps[rows]) < STANDING_MPS).all()
            both_stand &= are_careful or not roles.stays[rows].any()
            if was_put_there or both_stand or not roles.can_meet(*rows):
                self._placed_together.add(pair)
                continue
            self._counted.add(pair)
            striker, struck = pair if first_strikes(*met) else pair[::-1]
            collisions.append(Collision(striker, struck, traffic.closing_mps(rows)))
            for number in traffic.vehicle[rows][~roles.stays[rows]].tolist():
                self.wrecks.setdefault(number, traffic.step + CLEARED_AFTER_STEPS)
        if self._counted:
            present = set(traffic.vehicle.tolist())
            self._counted = set(filter(present.issuperset, self._counted))
        self._clear_before_striking(traffic)
        return collisions

    def cleared(self, step: int) -> list[int]:
        return [number for number, end in self.wrecks.items() if end <= step]

    def take_away(self, step: int) -> list[int]:
        """The same, and forget them."""
        cleared = self.cleared(step)
        for number in cleared:
            del self.wrecks[number]
        return cleared

    def _clear_before_striking(self, traffic: Traffic) -> None:
        """A crash has no physics, so a wreck slides further than a real one would."""
        for row in rows_of(np.array(list(self.wrecks), np.int64), traffic.vehicle):
            if row < 0 or traffic.speed_mps[row] < STANDING_MPS:
                continue
            number, motions = int(traffic.vehicle[row]), steady_motions_of(traffic)
            own = np.repeat(motions[row : row + 1], len(motions), axis=0)
            for other in np.flatnonzero(contact_within(own, motions, STEP_S, DENT_M) < np.inf):
                low, high = sorted((number, int(traffic.vehicle[other])))
                is_third = other != row and (low, high) not in self._counted
                if is_third and first_strikes(motions[row], motions[other]):
                    self.wrecks[number] = traffic.step + 1

    def _last_motions(self, traffic: Traffic, now: Floats2D) -> tuple[Floats2D, Bools]:
        """Return where each was a step ago, and which did not drive here from there."""
        rows, before = rows_of(traffic.vehicle, self._vehicle), now.copy()
        before[rows >= 0] = self._motions[rows[rows >= 0]]
        moved_mps = np.hypot(now[:, X] - before[:, X], now[:, Y] - before[:, Y]) / STEP_S
        placed = (rows < 0) | (moved_mps > np.abs(traffic.speed_mps) + JUMP_MPS)
        before[placed] = now[placed]
        return before, placed

    def _meeting(self, before: Floats2D, now: Floats2D) -> tuple[Floats, Floats] | None:
        """Return two motions as they were when they first touched in this step, if they did."""
        change = np.zeros_like(now)
        change[:, [X, Y]] = now[:, [X, Y]] - before[:, [X, Y]]
        change[:, YAW] = wrapped(now[:, YAW] - before[:, YAW])
        for share in _SHARES if change.any() else [1]:
            first, second = now - (1 - share) * change
            if touch(first, second):
                at_once = np.zeros(1)
                apart = self._levels.apart(first[None], second[None], at_once, at_once)
                return None if apart[0] else (first, second)
        return None


def _cross_straight(pair: Floats2D) -> bool:
    """Say whether two drive straight across each other, which no flaw of the paths explains."""
    straight = (pair[:, SPEED] > STANDING_MPS) & (np.abs(pair[:, YAW_RATE]) < STRAIGHT_RADPS)
    return bool(straight.all()) and abs(np.cos(pair[0, YAW] - pair[1, YAW])) < ALIGNED_COS


@kernel
def _brushing(before: Floats2D, now: Floats2D, west_to_east: Ints) -> list[tuple[int, int]]:
    """Return the pairs of rows whose rectangles may have overlapped between the two states."""
    start_m, end_m = before[:, X] + 1j * before[:, Y], now[:, X] + 1j * now[:, Y]
    reach_m = (now[:, LENGTH] + now[:, WIDTH]) / 2 + np.abs(end_m - start_m)
    widest_m = reach_m.max() if len(now) else 0.0
    pairs = []
    for index, a in enumerate(west_to_east):
        for b in west_to_east[index + 1 :]:
            if now[b, X] - now[a, X] > reach_m[a] + widest_m:
                break
            if abs(now[b, Y] - now[a, Y]) > reach_m[a] + reach_m[b]:
                continue
            box_a = now[a, LENGTH], now[a, WIDTH], now[a, YAW]
            box_b = now[b, LENGTH], now[b, WIDTH], now[b, YAW]
            apart_m = start_m[b] - start_m[a]
            slide_m = end_m[b] - end_m[a] - apart_m
            if sliding_touch(box_a, box_b, apart_m, slide_m, -DENT_M) <= 1:
                pairs.append((a, b))
    return pairs
