"""What each risky behaviour waits for, and what the driver then does."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from v2x_nodes.traffic.maps.network import Across
from v2x_nodes.traffic.sumo import u_turn
from v2x_nodes.traffic.sumo.controls import Overrides
from v2x_nodes.traffic.sumo.process import Sumo

MOVING_MPS = 3.0
APPROACH_M = 80.0
SWING_S = 1.5  # Of an overcorrecting driver, from one side to the other
TURNING_ROOM_M = 12.0


@dataclass
class Car:
    """One vehicle as its driver finds it."""

    sumo: Sumo
    name: str
    length_m: float
    speed_mps: float
    stop_m: float  # To a line at which it must stop or give way
    at_signal: bool
    along_m: float  # Its lane
    left_m: float  # Of its lane
    across: Across | None  # The other half of a two-way street

    def gap_m(self) -> float:
        """To the vehicle ahead, beyond the gap that the driver keeps at a standstill."""
        leader = self.sumo.vehicle.getLeader(self.name, APPROACH_M)
        return leader[1] if leader and leader[0] else math.inf


@dataclass
class Lapse:
    """One spell of a behaviour."""

    severity: float
    side: int  # 1 for left, -1 for right
    since_s: float = 0
    memory: float = 0  # For the behaviour's own use


def speeding(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    overrides.settings["SpeedFactor"] = 1.2 + 0.6 * lapse.severity


def impaired(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    sway = math.sin(2 * math.pi * lapse.since_s / 7)
    overrides.steer(lapse.side * (0.3 + 0.6 * lapse.severity) * sway, 0.8)
    overrides.settings.setdefault(
        "SpeedFactor", round(0.9 - (0.1 + 0.1 * lapse.severity) * sway, 2)
    )


def lane_departure(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    overrides.steer(lapse.side * (1.2 + 1.2 * lapse.severity), 0.6)


def failure_to_yield(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    """At a red signal the driver halts, and then pulls out across those who have green."""
    lapse.memory = lapse.memory or (car.stop_m < 5 and car.speed_mps < 1)
    overrides.takes_way, overrides.runs_red = True, overrides.runs_red or bool(lapse.memory)
    _hurry(lapse, overrides)


def distracted(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    glance_s = 1 + 2 * lapse.severity
    overrides.eyes_off |= lapse.since_s % (glance_s + 1) < glance_s


def overcorrecting(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    swing = 1 - 2 * (int(lapse.since_s / SWING_S + 0.3) % 2)
    overrides.steer(lapse.side * swing * (1 + 0.8 * lapse.severity), 3.5)


def ignoring_signals(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    overrides.runs_red = True
    _hurry(lapse, overrides)


def reckless(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    """The driver tailgates, and by turns lifts off and surges."""
    overrides.settings |= {
        "Tau": 0.7 - 0.5 * lapse.severity,
        "MinGap": 1.0,
        "Accel": 4 + lapse.severity,
    }
    overrides.settings.setdefault("SpeedFactor", 0.7 if lapse.since_s % 4 < 1.5 else 1.08)


def swerving(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    """The driver swerves out, and as sharply back."""
    reach_m = 1.5 + 1.5 * lapse.severity if lapse.since_s % 5 < 2.5 else 0
    overrides.steer(lapse.side * reach_m, 3.5)


def vision_obscured(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    """The driver slows for no signal and no vehicle until it is in sight."""
    overrides.sight_m = sight_m = min(overrides.sight_m, 30 - 20 * lapse.severity)
    nearest_m = min(car.gap_m(), car.stop_m)
    overrides.eyes_off |= sight_m < nearest_m < APPROACH_M and car.speed_mps > 2 * MOVING_MPS


def wrong_way(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    lapse.memory = car.across.near_lane_m if car.across else lapse.memory
    overrides.steer(lapse.memory, 1 + lapse.severity)


def drowsy(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    if lapse.since_s % 8 < 2 + 3 * lapse.severity:
        overrides.eyes_off = True
        overrides.steer(lapse.side * 1.5, 0.25)


def improper_turn(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    """The driver slows for a U-turn, which `UTurn` then makes, and swings out if room is short."""
    if car.speed_mps > turning_mps(lapse):
        overrides.brake_mps2 = max(overrides.brake_mps2, 4)
    if car.across:
        swing_m = min(u_turn.shortfall_m(car.across, car.length_m), u_turn.SWING_M)
        overrides.steer(-math.copysign(swing_m, car.across.far_lane_m), 1.2)


def can_turn_now(car: Car, lapse: Lapse) -> bool:
    return (
        car.speed_mps <= turning_mps(lapse) + 0.3
        and u_turn.has_room(car.across, car.length_m)
        and min(car.along_m - car.length_m, car.left_m, 2 * car.gap_m()) > TURNING_ROOM_M
    )


def turning_mps(lapse: Lapse) -> float:
    return 3 + 2 * lapse.severity


def _hurry(lapse: Lapse, overrides: Overrides) -> None:
    """Above the middle severity, the driver also speeds up."""
    if lapse.severity > 0.5:
        overrides.settings.setdefault("SpeedFactor", 0.7 + 0.6 * lapse.severity)


class Chance(NamedTuple):
    """What a behaviour waits for."""

    words: str
    has_come: Callable[[Car], bool]
    needs: str = ""  # Of the network


_AT_ONCE = Chance("", lambda car: True)
_MOVING = Chance("a free road", lambda car: car.speed_mps > MOVING_MPS and car.stop_m > 40)
_RED = Chance("a red signal", lambda car: car.at_signal and car.stop_m < APPROACH_M, "signal")
_GIVE_WAY = Chance(
    "a junction at which to give way",
    lambda car: car.stop_m < (5 if car.at_signal else APPROACH_M),
    "junction at which to give way",
)
_TWO_WAY = Chance(
    "a free stretch of two-way street",
    lambda car: (
        bool(car.across) and car.speed_mps > MOVING_MPS and car.along_m > 15 and car.left_m > 60
    ),
    "two-way street",
)
_WIDE_TWO_WAY = Chance(
    "a free stretch of two-way street that is wide enough",
    lambda car: _TWO_WAY.has_come(car) and u_turn.has_room(car.across, car.length_m),
    "two-way street",
)

CONDUCT = {
    act.__name__: (act, chance)
    for chance, acts in {
        _AT_ONCE: (impaired, distracted, reckless, vision_obscured, drowsy),
        _MOVING: (speeding, lane_departure, overcorrecting, swerving),
        _RED: (ignoring_signals,),
        _GIVE_WAY: (failure_to_yield,),
        _TWO_WAY: (wrong_way,),
        _WIDE_TWO_WAY: (improper_turn,),
    }.items()
    for act in acts
}
