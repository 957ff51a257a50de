"""Turn what drivers do in a step into SUMO's commands, and undo those afterwards."""

import math
from dataclasses import dataclass, field
from typing import Any

from v2x_nodes.core.arrays import Floats
from v2x_nodes.traffic.sumo.process import Sumo
from v2x_nodes.traffic.sumo.steering import LANE_CHANGE_MPS

# Bits of SUMO's speed mode
REGARD_RIGHT_OF_WAY = 8
REGARD_RED = 16
DISREGARD_CROSSERS = 32
DISREGARD_LIMIT = 64
CAREFUL = 31  # SUMO's default
REGARD_NOTHING = DISREGARD_CROSSERS
# SUMO's lane change modes
ONLY_FOR_THE_ROUTE = 0b0010_0000_0001
NO_LANE_CHANGES = 0

LEAST_TOP_MPS = 1e-3  # SUMO takes no top speed of 0.


@dataclass
class Overrides:
    """How one driver departs from SUMO's careful driving. Overlapping behaviours share one."""

    settings: dict[str, Any] = field(default_factory=dict)  # "Tau" for vehicle.setTau, etc.
    offset_m: float = 0  # To the left of the lane's centre
    sideways_mps: float = LANE_CHANGE_MPS
    brake_mps2: float = 0
    top_mps: float = math.inf
    placed_mps: float | None = None  # The speed of a vehicle that is placed, and not driven
    keeps_lane: bool = False  # Unless the route needs another
    eyes_off_road: bool = False  # Holds the speed, and sees nothing
    runs_red: bool = False
    takes_right_of_way: bool = False
    sight_m: float = math.inf

    def steer(self, offset_m: float, sideways_mps: float) -> None:
        """Of several behaviours, the one that strays furthest steers."""
        if abs(offset_m) >= abs(self.offset_m):
            self.offset_m = offset_m
            self.sideways_mps = sideways_mps

    @property
    def steers(self) -> bool:
        return self.offset_m != 0 or self.sideways_mps != LANE_CHANGE_MPS

    @property
    def ignores_priority(self) -> bool:
        """Whether the driver may enter a junction when others have the right to."""
        return self.runs_red or self.takes_right_of_way or self.eyes_off_road

    @property
    def holds_back(self) -> bool:
        return self.brake_mps2 > 0 or self.top_mps < 1


@dataclass
class _Applied:
    original: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    speed_is_set: bool = False


class Controls:
    def __init__(self, sumo: Sumo) -> None:
        self._vehicle = sumo.vehicle
        self._applied: dict[str, _Applied] = {}

    def apply(
        self,
        overrides: dict[str, Overrides],
        driven: dict[str, int],
        speeds_mps: Floats,
        for_s: float,
    ) -> None:
        """Carry out the overrides, and undo those that have ended. `driven` gives each row."""
        for name in {**self._applied, **overrides}:
            applied = self._applied.setdefault(name, _Applied())
            if name in driven:
                override = overrides.get(name) or Overrides()
                self._change(name, self._settings(name, override, applied), applied)
                self._set_speed(name, override, applied, speeds_mps[driven[name]], for_s)
            elif name in self._vehicle.getTeleportingIDList():  # It will be back.
                self._change(name, {}, applied)
                self._set_speed(name, Overrides(), applied, 0, for_s)
            if name not in driven or applied == _Applied():
                del self._applied[name]

    def _settings(self, name: str, override: Overrides, applied: _Applied) -> dict[str, Any]:
        settings = dict(override.settings)
        if override.placed_mps is not None:
            return settings | {"SpeedMode": REGARD_NOTHING, "LaneChangeMode": NO_LANE_CHANGES}
        if override.eyes_off_road:
            settings["SpeedMode"] = REGARD_NOTHING
        elif override.runs_red or override.takes_right_of_way:
            mode = CAREFUL - REGARD_RIGHT_OF_WAY + DISREGARD_CROSSERS
            settings["SpeedMode"] = mode - REGARD_RED if override.runs_red else mode
        if override.brake_mps2:  # SUMO follows a set speed only within `Decel`.
            settings["Decel"] = self._vehicle.getEmergencyDecel(name)
        if override.top_mps < math.inf:
            own_mps = applied.original.get("MaxSpeed") or self._vehicle.getMaxSpeed(name)
            settings["MaxSpeed"] = min(max(override.top_mps, LEAST_TOP_MPS), own_mps)
        if not override.sideways_mps:
            settings["LaneChangeMode"] = NO_LANE_CHANGES
        elif override.keeps_lane or override.offset_m or override.eyes_off_road:
            settings["LaneChangeMode"] = ONLY_FOR_THE_ROUTE
        return settings

    def _set_speed(
        self, name: str, override: Overrides, applied: _Applied, speed_mps: float, for_s: float
    ) -> None:
        wanted_mps = override.placed_mps
        if wanted_mps is None and (override.brake_mps2 or override.eyes_off_road):
            hardest_mps2 = self._vehicle.getEmergencyDecel(name)
            wanted_mps = min(speed_mps - override.brake_mps2 * for_s, override.top_mps)
            wanted_mps = max(wanted_mps, speed_mps - hardest_mps2 * for_s, 0)
        if wanted_mps is not None or applied.speed_is_set:
            self._vehicle.setSpeed(name, -1 if wanted_mps is None else wanted_mps)
        applied.speed_is_set = wanted_mps is not None

    def _change(self, name: str, settings: dict[str, Any], applied: _Applied) -> None:
        for key in settings.keys() - applied.original.keys():
            applied.original[key] = getattr(self._vehicle, f"get{key}")(name)
        for key, value in sorted((applied.original | settings).items()):
            if value != applied.settings.get(key):
                getattr(self._vehicle, f"set{key}")(name, value)
        applied.settings = settings
        applied.original = {key: applied.original[key] for key in settings}
