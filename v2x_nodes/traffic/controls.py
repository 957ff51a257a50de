"""Turn what drivers do in a step into SUMO's commands, and give each vehicle back afterwards."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from v2x_nodes.traffic.sumo_process import Sumo

# Bits of SUMO's speed mode
REGARD_RIGHT_OF_WAY, REGARD_RED, DISREGARD_CROSSERS = 8, 16, 32
REGARD_NOTHING = DISREGARD_CROSSERS
MAX_DRIFT = 0.3  # Sideways speed over forward speed
SHUFFLE_MPS = 0.5  # Back to its lane, for one who stands in another's way


@dataclass
class Wishes:
    """How one driver departs from SUMO's careful one. Overlapping behaviours write to the same."""

    settings: dict[str, Any] = field(default_factory=dict)  # As in vehicle.setSpeedFactor
    offset_m: float = 0  # To the left of the lane's centre
    sideways_mps: float = 1
    brake_mps2: float = 0
    eyes_off: bool = False  # Holds the speed, and sees nothing
    runs_red: bool = False
    takes_way: bool = False
    sight_m: float = math.inf

    def steer(self, offset_m: float, sideways_mps: float) -> None:
        self.sideways_mps = max(self.sideways_mps, sideways_mps) if self.offset_m else sideways_mps
        self.offset_m += offset_m

    @property
    def unruly(self) -> bool:
        """Whether the driver may enter a junction when others have the right to."""
        return self.runs_red or self.takes_way or self.eyes_off


@dataclass
class _Applied:
    original: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    offset_m: float = 0
    speed_is_set: bool = False


class Controls:
    def __init__(self, sumo: Sumo) -> None:
        self._vehicle = sumo.vehicle
        self._applied: dict[str, _Applied] = {}
        self.wishes: defaultdict[str, Wishes] = defaultdict(Wishes)

    def offsets_m(self) -> dict[str, float]:
        return {
            name: applied.offset_m for name, applied in self._applied.items() if applied.offset_m
        }

    def apply(self, rows: dict[str, int], speeds_mps: list[float], for_s: float) -> None:
        """Carry out the wishes of those on the road, and begin to undo those that have ended."""
        for name in {**self._applied, **self.wishes}:
            if name in rows:
                applied = self._applied.setdefault(name, _Applied())
                self._drive(name, self.wishes[name], applied, speeds_mps[rows[name]], for_s)
            if name not in rows or applied == _Applied():
                self._applied.pop(name, None)

    def _drive(
        self, name: str, wishes: Wishes, applied: _Applied, speed: float, for_s: float
    ) -> None:
        settings = dict(wishes.settings)
        if wishes.eyes_off:
            settings["SpeedMode"] = REGARD_NOTHING
        elif wishes.runs_red or wishes.takes_way:
            mode = 31 - REGARD_RIGHT_OF_WAY + DISREGARD_CROSSERS
            settings["SpeedMode"] = mode - REGARD_RED * wishes.runs_red
        if wishes.brake_mps2:  # SUMO follows a set speed only within `Decel`.
            settings["Decel"] = self._vehicle.getEmergencyDecel(name)
            speed_mps = max(speed - min(wishes.brake_mps2, settings["Decel"]) * for_s, 0)
            self._vehicle.setSpeed(name, speed_mps)
        elif wishes.eyes_off or applied.speed_is_set:
            self._vehicle.setSpeed(name, speed if wishes.eyes_off else -1)
        applied.speed_is_set = bool(wishes.brake_mps2 or wishes.eyes_off)

        if wishes.offset_m or applied.offset_m:
            shuffle_mps = SHUFFLE_MPS * (wishes.brake_mps2 > 0 and not wishes.offset_m)
            most_m = min(wishes.sideways_mps, max(MAX_DRIFT * speed, shuffle_mps)) * for_s
            gap_m = wishes.offset_m - applied.offset_m
            near = abs(gap_m) <= most_m
            applied.offset_m = (
                wishes.offset_m if near else applied.offset_m + math.copysign(most_m, gap_m)
            )
            self._vehicle.setLateralLanePosition(name, applied.offset_m)
        # Off the lane's centre, or unseeing, a driver changes no lane, unless the route needs it.
        if applied.offset_m or wishes.eyes_off:
            settings["LaneChangeMode"] = 0b0010_0000_0001
        self._change(name, settings, applied)

    def _change(self, name: str, settings: dict[str, Any], applied: _Applied) -> None:
        for key in settings.keys() - applied.original.keys():
            applied.original[key] = getattr(self._vehicle, f"get{key}")(name)
        for key, value in sorted((applied.original | settings).items()):
            if value != applied.settings.get(key):
                getattr(self._vehicle, f"set{key}")(name, value)
        applied.settings = settings
        applied.original = {key: applied.original[key] for key in settings}
