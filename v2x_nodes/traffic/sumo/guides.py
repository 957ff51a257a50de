"""Make SUMO's poses into guides: poses on a lane's centre that move without a jump."""

import cmath

import numpy as np

from v2x_nodes.core.arrays import rows_of
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.reader import Snapshot, wrapped

LEAST_JUMP_M = 1.0


class Guides:
    """SUMO is told each body's offset, for its GUI. This removes it from what SUMO reports.

    `oncoming_side` is 1 where traffic keeps right, and -1 where it keeps left.
    """

    def __init__(self, sumo: Sumo, oncoming_side: int) -> None:
        self._sumo = sumo
        self._side = oncoming_side
        # With either option, SUMO moves its vehicles sideways itself.
        self._sumo_steers = any(
            float(sumo.simulation.getOption(option)) > 0
            for option in ("lateral-resolution", "lanechange.duration")
        )
        self._shown: set[str] = set()
        # SUMO's angle for these is wrong, because an offset or a lane change still turns it.
        self._skewed: set[str] = set()

    def show(self, offsets_m: dict[str, float], in_lanes: set[str]) -> None:
        """Before SUMO's step, give it the offsets of those that are off their lane's centre."""
        if self._sumo_steers:
            return
        for name in (self._shown | offsets_m.keys()) & in_lanes:
            self._sumo.vehicle.setLateralLanePosition(name, self._side * offsets_m.get(name, 0))
        self._shown = offsets_m.keys() & in_lanes
        self._skewed = (self._skewed | self._shown) & in_lanes

    def join(self, last: Snapshot, now: Snapshot, placed: set[str]) -> dict[int, complex]:
        """After SUMO's step, correct both snapshots so that each guide rolls from one to the other.

        Return how far SUMO moved each vehicle sideways into another lane, by number.
        """
        self._skewed &= now.rows.keys() - now.parked
        old, new = last.traffic, now.traffic
        front_m = new.place_m + new.length_m / 2 * np.exp(1j * new.yaw_rad)
        for name in self._skewed:
            front_m[now.rows[name]] = self._on_centre_line(now, now.rows[name])

        before = rows_of(new.vehicle, old.vehicle).tolist()
        jumps_m = {}
        for row, old_row in enumerate(before):
            if old_row < 0 or now.lane[row] == last.lane[old_row] or new.name[row] in placed:
                continue
            old_front_m = complex(old.x_m[old_row], old.y_m[old_row])
            old_front_m += cmath.rect(old.length_m[old_row] / 2, old.yaw_rad[old_row])
            turn_rad = wrapped(new.yaw_rad[row] - old.yaw_rad[old_row])
            half_turn_rad = turn_rad / 2 if new.speed_mps[row] > 0 else 0
            heading = cmath.rect(1, old.yaw_rad[old_row] + half_turn_rad)
            moved_m = (front_m[row] - old_front_m) / heading
            if abs(moved_m.imag) > LEAST_JUMP_M + abs(moved_m.real * turn_rad) / 2:
                jumps_m[int(new.vehicle[row])] = jump_m = 1j * moved_m.imag * heading
                if now.lane[row]:  # SUMO may have left its back in the old lane.
                    self._skewed.add(new.name[row])
                old.x_m[old_row] += jump_m.real
                old.y_m[old_row] += jump_m.imag

        for name in list(self._skewed):
            row = now.rows[name]
            jumped = new.vehicle[row] in jumps_m
            if not (jumped or name in self._shown) and now.along_m[row] > new.length_m[row]:
                self._skewed.remove(name)
            elif (old_row := before[row]) >= 0:  # Its centre trails its front.
                old_centre_m = complex(old.x_m[old_row], old.y_m[old_row])
                new.yaw_rad[row] = cmath.phase(front_m[row] - old_centre_m)
            centre_m = front_m[row] - cmath.rect(new.length_m[row] / 2, new.yaw_rad[row])
            new.x_m[row], new.y_m[row] = centre_m.real, centre_m.imag
        return jumps_m

    def _on_centre_line(self, now: Snapshot, row: int) -> complex:
        edge, _, index = now.lane[row].rpartition("_")
        along_m = min(max(now.along_m[row], 0), self._sumo.lane.getLength(now.lane[row]))
        return complex(*self._sumo.simulation.convert2D(edge, along_m, int(index)))
