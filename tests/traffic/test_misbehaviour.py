"""Each behaviour's mark in the real SUMO, against the same seed without it, and the recovery."""

import functools
from dataclasses import dataclass

import numpy as np
import pytest

from support import manhattan
from v2x_nodes.scenario.behaviours import BEHAVIOURS, shown_in
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.vehicles.context import Detector

LIMIT_MPS, VEHICLES, STEPS = 13.89, 16, 1000


@dataclass
class Track:
    """One vehicle's steps, as SUMO itself gives them. `lateral` leaves out lane changes."""

    speed: np.ndarray
    lateral: np.ndarray
    angle: np.ndarray
    in_junction: np.ndarray
    red_m: np.ndarray  # To a red signal, or infinity
    shown: np.ndarray
    detected: np.ndarray

    def __getitem__(self, steps):
        return Track(**{name: column[steps] for name, column in vars(self).items()})

    @property
    def accel(self):
        return np.diff(self.speed, prepend=self.speed[:1]) * 10

    @property
    def entries_at_red(self):
        """Return the speeds at which it entered a junction."""
        return self.speed[1:][self.in_junction[1:] & ~self.in_junction[:-1] & (self.red_m[:-1] < 5)]


@functools.cache
def drive(behaviour=None):
    events = [
        f"{{at_s: 0, vehicle: veh{n}, behaviour: {behaviour}, duration_s: 20}}"
        for n in range(VEHICLES)
    ]
    settings = [
        f"traffic.vehicles={VEHICLES}",
        "drivers.risky_per_hour=0",
        f"duration_s={STEPS / 10}",
    ]
    settings += ["safety.monitor={miss_rate: 0, false_alarms_per_hour: 0}"]
    scenario = manhattan(*settings, f"events=[{','.join(events if behaviour else [])}]")
    rows, detector, crashed = {f"veh{n}": [] for n in range(VEHICLES)}, Detector(scenario, 3), set()
    with open_road(scenario, 3) as road:
        vehicle = road.sumo.vehicle
        for step in range(STEPS):
            state = road.advance(DriverCommands(step))
            crashed |= {f"veh{n}" for hit in state.collisions for n in (hit.first, hit.second)}
            detected = detector.update(state)
            for row, name in enumerate(state.name):
                if name in rows:
                    lights = vehicle.getNextTLS(name)[:1]
                    red_m = [way for _, _, way, light in lights if light == "r"]
                    rows[name].append(
                        (
                            vehicle.getSpeed(name),
                            state.signals.lane_offset_m[row],
                            vehicle.getAngle(name),
                            vehicle.getLaneID(name).startswith(":"),
                            [*red_m, np.inf][0],
                            state.behaviours[row] != 0,
                            detected[row],
                        )
                    )
    return {
        name: Track(*map(np.array, zip(*steps, strict=True)))
        for name, steps in rows.items()
        if name not in crashed
    }


def sideways_mps(track):
    return np.diff(track.lateral, prepend=track.lateral[:1]) * 10


def held_s(track):
    """Return the longest time for which it kept exactly one speed, on the move."""
    changes = np.flatnonzero((track.accel != 0) | (track.speed < 1))
    return np.diff(changes, prepend=0, append=len(track.speed)).max() / 10


def reversals(track):
    moves = np.sign(sideways_mps(track))
    return (np.diff(moves[moves != 0]) != 0).sum()


def turns_about(track):
    on_street = ~track.in_junction[1:] & ~track.in_junction[:-1]
    return abs(((np.diff(track.angle) + 180) % 360 - 180)[on_street].sum())


def late_braking(track):
    """The deceleration that it would have needed for a red signal, at the worst."""
    return np.where(track.red_m > 5, track.speed**2 / (2 * track.red_m), 0).max()


# A measure of a stretch of trajectory. The marked reach the first value, and no other the second.
MARKS = {
    "speeding": (lambda t: t.speed.max(), 1.45 * LIMIT_MPS, LIMIT_MPS + 0.01),
    "impaired": (lambda t: reversals(t) * (abs(t.lateral).max() < 1), 4, 1),
    "lane_departure": (lambda t: (abs(t.lateral) > 1.7).sum() / 10, 10, 0.1),
    "failure_to_yield": (lambda t: (t.entries_at_red < 4).sum(), 1, 1),
    "distracted": (held_s, 2, 0.8),
    "overcorrecting": (lambda t: reversals(t) * (np.ptp(t.lateral) > 2.5), 10, 1),
    "ignoring_signals": (lambda t: (t.entries_at_red > 8).sum(), 1, 1),
    "reckless": (lambda t: (t.accel > 3.5).sum(), 10, 1),
    "swerving": (lambda t: (abs(sideways_mps(t)) > 2.9).sum(), 15, 1),
    "vision_obscured": (late_braking, 4, 3.2),
    "wrong_way": (lambda t: (t.lateral > 3.4).sum() / 10, 5, 0.1),
    "drowsy": (lambda t: held_s(t) * (abs(t.lateral).max() > 0.8), 3.4, 0.1),
    "improper_turn": (turns_about, 150, 60),
}


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
def test_a_behaviour_leaves_its_mark_is_detected_and_passes(behaviour):
    measure, marked, unmarked = MARKS[behaviour]
    tracks = [track for track in drive(behaviour).values() if track.shown.any()]
    assert max(measure(track) for track in drive().values()) < unmarked
    assert sum(measure(track[track.shown]) >= marked for track in tracks) >= 2

    # A car returns to its lane's centre only while it moves, so the recovery is counted so too.
    afters = [track[np.flatnonzero(track.shown)[-1] :] for track in tracks]
    afters = [after[np.cumsum(after.speed > 4) > 80] for after in afters]
    afters = [after for after in afters if len(after.speed) > 30]
    assert len(afters) >= 2
    assert max(map(measure, afters)) < unmarked
    assert not any(after.lateral.any() or after.detected[30:].any() for after in afters)

    column = BEHAVIOURS[behaviour].table_row - 1
    assert sum(shown_in(track.detected)[:, column].any() for track in tracks) >= 2
    assert min(track.accel.min() for track in tracks) > -7.01
    if behaviour != "improper_turn":  # Whose offset is from the lane that it leaves
        assert max(abs(sideways_mps(track)).max() for track in tracks) < 5


def test_careful_drivers_are_never_detected_as_risky():
    assert not any(track.detected.any() for track in drive().values())
