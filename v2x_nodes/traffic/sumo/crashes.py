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
    MOTION_COLUMNS,
    POSITION,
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
# A vehicle that moves this much faster than its speed was repositioned, by its ego stack or by one
# of SUMO's instant lane changes in plain motion. A teleported body arrives here as a new vehicle.
REPOSITIONED_MPS = 15.0
# In junctions, SUMO's paths can run closer than vehicles are wide. Two careful drivers would steer
# round such a graze, so they are taken to be this narrow.
CAREFUL_WIDTH_M = 0.5
_SHARES = np.linspace(0, 1, 11)  # Of a step, at which two bodies that come close are compared


@dataclass
class Roles(Table):
    """What decides whether a vehicle's contacts count as crashes, by row of the traffic."""

    parked: Bools  # Off the lane
    off_lane: Bools  # An ego, or one that has strayed
    approximate: Bools  # Its pose is rough: a train, or one that jumps across junctions
    watched: Bools  # An ego, or one that is not driven with care
    never_wrecked: Bools  # It drives on after a crash: an ego, or any in plain motion
    interpolated: Bools  # Its pose is a guess, between SUMO's steps in a bend or a lane change

    def can_meet(self, first: Ints | int, second: Ints | int) -> Bools:
        """Parked and roughly placed vehicles obstruct only one that leaves its own path.

        SUMO draws a parked car at its space, even in a lane, a train straight in a curve, and a
        jump across a junction as a sweep through the queues there.
        """
        parked = self.parked[first] | self.parked[second]
        approximate = self.approximate[first] | self.approximate[second]
        off_lane = self.off_lane[first] | self.off_lane[second]
        watched = self.watched[first] | self.watched[second]
        return (off_lane | ~parked) & (watched | ~approximate)


class Crashes:
    """Finds the crashes of each step. `levels` tells a bridge from a junction."""

    def __init__(self, levels: Levels) -> None:
        self._levels = levels
        self._vehicle = np.empty(0, np.int64)
        self._motions = np.empty((0, MOTION_COLUMNS))
        self._counted: set[tuple[int, int]] = set()
        self._exempt: set[tuple[int, int]] = set()  # Pairs that touch, but not by a crash
        self.wrecks: dict[int, int] = {}  # The step in which each is cleared, by number

    def find(self, traffic: Traffic, roles: Roles) -> list[Collision]:
        """Return the crashes since the last step."""
        now = motions_of(traffic)
        before, repositioned = self._last_motions(traffic, now)
        self._vehicle = traffic.vehicle
        self._motions = now
        exempt_before = self._exempt
        self._exempt = set()
        collisions = []
        for rows in map(sorted, _candidate_pairs(before, now, now[:, X].argsort())):
            low, high = traffic.vehicle[rows].tolist()
            pair = low, high
            was_exempt = pair in exempt_before
            # An interpolated pose is no evidence of a new contact.
            if pair in self._counted or (roles.interpolated[rows].any() and not was_exempt):
                continue
            was_put_there = was_exempt or bool(repositioned[rows].any())
            pair_now = now[rows]
            was_graze = not was_put_there and touch(*before[rows])  # Even if a driver is now risky
            if was_graze or not (roles.watched[rows].any() or _cross_straight(pair_now)):
                pair_now[:, WIDTH] = pair_now[:, WIDTH].clip(max=CAREFUL_WIDTH_M)
            if (at_contact := self._first_contact(before[rows], pair_now)) is None:
                continue
            if self._is_exempt(traffic, roles, rows, was_put_there):
                self._exempt.add(pair)
                continue
            self._counted.add(pair)
            striker, struck = pair if first_strikes(*at_contact) else pair[::-1]
            collisions.append(Collision(striker, struck, traffic.closing_mps(rows)))
            for number in traffic.vehicle[rows][~roles.never_wrecked[rows]].tolist():
                self.wrecks.setdefault(number, traffic.step + CLEARED_AFTER_STEPS)
        if self._counted:
            present = set(traffic.vehicle.tolist())
            self._counted = set(filter(present.issuperset, self._counted))
        self._clear_before_striking(traffic)
        return collisions

    def cleared(self, step: int) -> list[int]:
        """Return the numbers of the wrecks whose time is up."""
        return [number for number, end in self.wrecks.items() if end <= step]

    def take_away(self, step: int) -> list[int]:
        """Return the same as `cleared`, and forget those wrecks."""
        cleared = self.cleared(step)
        for number in cleared:
            del self.wrecks[number]
        return cleared

    @staticmethod
    def _is_exempt(traffic: Traffic, roles: Roles, rows: list[int], was_put_there: bool) -> bool:
        """Say whether a contact is an artefact of the simulation. It stays so while it lasts."""
        if was_put_there or not roles.can_meet(*rows):
            return True
        # Two that stand touch only if SUMO's lane change or a shuffle slid one of them sideways.
        # That does not hold for an ego, whose stack may report a speed of 0 while it moves.
        both_stand = (np.abs(traffic.speed_mps[rows]) < STANDING_MPS).all()
        has_ego = roles.watched[rows].any() and roles.never_wrecked[rows].any()
        return bool(both_stand and not has_ego)

    def _clear_before_striking(self, traffic: Traffic) -> None:
        """Clear a wreck early if it is about to hit a third vehicle.

        A crash has no physics here, so a wreck slides further than a real one would.
        """
        for row in rows_of(np.array(list(self.wrecks), np.int64), traffic.vehicle):
            if row < 0 or traffic.speed_mps[row] < STANDING_MPS:
                continue
            number = int(traffic.vehicle[row])
            motions = steady_motions_of(traffic)
            own = np.repeat(motions[row : row + 1], len(motions), axis=0)
            for other in np.flatnonzero(contact_within(own, motions, STEP_S, DENT_M) < np.inf):
                low, high = sorted((number, int(traffic.vehicle[other])))
                is_third = other != row and (low, high) not in self._counted
                if is_third and first_strikes(motions[row], motions[other]):
                    self.wrecks[number] = traffic.step + 1

    def _last_motions(self, traffic: Traffic, now: Floats2D) -> tuple[Floats2D, Bools]:
        """Return where each was a step ago, and which did not drive here from there."""
        rows = rows_of(traffic.vehicle, self._vehicle)
        before = now.copy()
        before[rows >= 0] = self._motions[rows[rows >= 0]]
        moved_mps = np.hypot(now[:, X] - before[:, X], now[:, Y] - before[:, Y]) / STEP_S
        repositioned = (rows < 0) | (moved_mps > np.abs(traffic.speed_mps) + REPOSITIONED_MPS)
        before[repositioned] = now[repositioned]
        return before, repositioned

    def _first_contact(self, before: Floats2D, now: Floats2D) -> tuple[Floats, Floats] | None:
        """Return two motions as they were when they first touched in this step, if they did."""
        change = np.zeros_like(now)
        change[:, POSITION] = now[:, POSITION] - before[:, POSITION]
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
def _candidate_pairs(before: Floats2D, now: Floats2D, west_to_east: Ints) -> list[tuple[int, int]]:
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
