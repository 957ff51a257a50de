"""What each risky behaviour waits for, and what the driver then does."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from v2x_nodes.traffic.maps.network import OncomingLanes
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
    along_m: float  # From the start of its lane
    remaining_m: float  # To the end of its lane
    oncoming: OncomingLanes | None  # The other half of a two-way street

    def gap_m(self) -> float:
        """To the vehicle ahead, beyond the gap that the driver keeps at a standstill."""
        leader = self.sumo.vehicle.getLeader(self.name, APPROACH_M)
        return leader[1] if leader and leader[0] else math.inf


@dataclass
class Lapse:
    """The state of a behaviour that is under way."""

    severity: float  # From 0 to 1
    side: int  # 1 for left, -1 for right
    since_s: float = 0
    has_halted: bool = False  # For failure_to_yield
    oncoming_offset_m: float = 0  # For wrong_way, which keeps it through a junction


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
    if car.stop_m < 5 and car.speed_mps < 1:
        lapse.has_halted = True
    overrides.takes_right_of_way = True
    overrides.runs_red |= lapse.has_halted
    _hurry(lapse, overrides)


def distracted(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    glance_s = 1 + 2 * lapse.severity
    overrides.eyes_off_road |= lapse.since_s % (glance_s + 1) < glance_s


def overcorrecting(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    swing = -1 if int(lapse.since_s / SWING_S + 0.3) % 2 else 1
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
    overrides.eyes_off_road |= sight_m < nearest_m < APPROACH_M and car.speed_mps > 2 * MOVING_MPS


def wrong_way(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    if car.oncoming:
        lapse.oncoming_offset_m = car.oncoming.near_lane_m
    overrides.steer(lapse.oncoming_offset_m, 1 + lapse.severity)


def drowsy(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    if lapse.since_s % 8 < 2 + 3 * lapse.severity:
        overrides.eyes_off_road = True
        overrides.steer(lapse.side * 1.5, 0.25)


def improper_turn(car: Car, lapse: Lapse, overrides: Overrides) -> None:
    """The driver slows for a U-turn, which `UTurn` then makes, and swings out if room is short."""
    if car.speed_mps > turning_mps(lapse):
        overrides.brake_mps2 = max(overrides.brake_mps2, 4)
    if car.oncoming:
        swing_m = min(u_turn.shortfall_m(car.oncoming, car.length_m), u_turn.SWING_M)
        overrides.steer(-math.copysign(swing_m, car.oncoming.far_lane_m), 1.2)


def can_turn_now(car: Car, lapse: Lapse) -> bool:
    return (
        car.speed_mps <= turning_mps(lapse) + 0.3
        and u_turn.has_room(car.oncoming, car.length_m)
        and min(car.along_m - car.length_m, car.remaining_m, 2 * car.gap_m()) > TURNING_ROOM_M
    )


def turning_mps(lapse: Lapse) -> float:
    return 3 + 2 * lapse.severity


def _hurry(lapse: Lapse, overrides: Overrides) -> None:
    """Above the middle severity, the driver also speeds up."""
    if lapse.severity > 0.5:
        overrides.settings.setdefault("SpeedFactor", 0.7 + 0.6 * lapse.severity)


class Precondition(NamedTuple):
    """What a behaviour waits for."""

    description: str
    is_met: Callable[[Car], bool]
    network_feature: str = ""  # Without this one of `Network.features`, it is never met.


class Misbehaviour(NamedTuple):
    act: Callable[[Car, Lapse, Overrides], None]  # Called before each step of SUMO
    precondition: Precondition


_AT_ONCE = Precondition("", lambda car: True)
_MOVING = Precondition("a free road", lambda car: car.speed_mps > MOVING_MPS and car.stop_m > 40)
_RED = Precondition("a red signal", lambda car: car.at_signal and car.stop_m < APPROACH_M, "signal")
_GIVE_WAY = Precondition(
    "a junction at which to give way",
    lambda car: car.stop_m < (5 if car.at_signal else APPROACH_M),
    "junction at which to give way",
)
_TWO_WAY = Precondition(
    "a free stretch of two-way street",
    lambda car: (
        bool(car.oncoming)
        and car.speed_mps > MOVING_MPS
        and car.along_m > 15
        and car.remaining_m > 60
    ),
    "two-way street",
)
_WIDE_TWO_WAY = Precondition(
    "a free stretch of two-way street that is wide enough",
    lambda car: _TWO_WAY.is_met(car) and u_turn.has_room(car.oncoming, car.length_m),
    "two-way street",
)

MISBEHAVIOURS = {
    act.__name__: Misbehaviour(act, precondition)
    for precondition, acts in {
        _AT_ONCE: (impaired, distracted, reckless, vision_obscured, drowsy),
        _MOVING: (speeding, lane_departure, overcorrecting, swerving),
        _RED: (ignoring_signals,),
        _GIVE_WAY: (failure_to_yield,),
        _TWO_WAY: (wrong_way,),
        _WIDE_TWO_WAY: (improper_turn,),
    }.items()
    for act in acts
}
