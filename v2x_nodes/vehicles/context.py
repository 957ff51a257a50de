"""On-board detection of risky behaviour, from the car's motion and an imperfect driver monitor."""

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Bools, Ints, carried_over, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.behaviours import BEHAVIOURS, shown_in
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.conflict import COMFORTABLE_MPS2
from v2x_nodes.traffic.state import Traffic

COLUMN = {name: behaviour.table_row - 1 for name, behaviour in BEHAVIOURS.items()}
MONITORED = [COLUMN[name] for name in ("impaired", "distracted", "vision_obscured", "drowsy")]
HOLD_STEPS = steps_in(2)  # A behaviour stays detected for this long after the motion showed it.
FALSE_ALARM_STEPS = steps_in(3)
SPEEDING_FACTOR = 1.1  # Times the speed limit
OFF_LANE_M = 1.0  # From the lane's centre
SWERVE_MPS = 2.0  # Lateral speed
SURGE_MPS2 = 3.5
MISSED_ALARM_STEP = 2**40  # Later than any run ends, so that the alarm never comes

_STATE = np.dtype(
    [
        ("until_step", "i8", len(BEHAVIOURS)),  # A behaviour counts as detected before this step.
        ("lapsing", "?", len(MONITORED)),  # The driver's true state in the last step
        ("alarm_step", "i8", len(MONITORED)),  # When the monitor notices the present lapse
        ("offset_m", "f8"),  # From the lane's centre, in the last step
        ("off_centre_until", "i8", 2),  # As `until_step`, for straying to the right and to the left
    ]
)


class Detector:
    """Detects each driver's risky behaviours, as that driver's own car could.

    Args:
        scenario: Gives `safety.monitor` and the egos, which report their own behaviours.
        seed: The episode's seed, for the monitor's misses and false alarms.
    """

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._monitor = scenario.safety.monitor
        self._egos = scenario.traffic.egos
        self._seed = seed
        self._vehicle = np.empty(0, np.int64)
        self._state = np.zeros(0, _STATE)

    def update(self, traffic: Traffic) -> Ints:
        """Return the behaviours detected in each vehicle, as bits."""
        if not np.array_equal(traffic.vehicle, self._vehicle):
            before = rows_of(traffic.vehicle, self._vehicle)
            self._vehicle = traffic.vehicle
            self._state = carried_over(self._state, before, np.zeros(1, _STATE))
        until_step = self._state["until_step"]
        for name, shown in self._detect_from_motion(traffic).items():
            until_step[shown, COLUMN[name]] = traffic.step + HOLD_STEPS
        alarmed = self._monitor_alarms(traffic)
        detected = until_step > traffic.step
        detected[:, MONITORED] |= alarmed
        masks = detected @ (1 << np.arange(len(BEHAVIOURS)))
        for name in set(self._egos).intersection(traffic.name):  # An ego reports for itself.
            row = traffic.name.index(name)
            masks[row] = traffic.behaviours[row]
        return masks

    def _detect_from_motion(self, traffic: Traffic) -> dict[str, Bools]:
        """Use only what the car senses of itself, its lane and the stop line ahead."""
        state = self._state
        signals = traffic.signals
        speed_mps = traffic.speed_mps
        offset_m = signals.lane_offset_m
        sideways_mps = (offset_m - state["offset_m"]) / STEP_S
        state["offset_m"] = offset_m
        off_centre_until = state["off_centre_until"]
        for column, sign in enumerate((-1, 1)):
            off_centre_until[sign * offset_m > OFF_LANE_M / 2, column] = traffic.step + HOLD_STEPS
        both_sides = (off_centre_until > traffic.step).all(axis=1)
        side = np.where(offset_m < 0, -1, 1)
        is_across = np.abs(sideways_mps) > 0.6 * speed_mps
        u_turn = (
            (side * signals.yaw_rate_radps > 0.5) & (side * offset_m > 2 * OFF_LANE_M) & is_across
        )
        sharp = (np.abs(sideways_mps) > SWERVE_MPS) & ~is_across
        needed_mps2 = speed_mps**2 / (2 * signals.stop_m + 1e-9)  # To stop at the line
        overruns = needed_mps2 > np.maximum(COMFORTABLE_MPS2, 1 - traffic.accel_mps2)
        pulls_out = (traffic.accel_mps2 > 1) & (speed_mps < 4) & overruns
        over_line_m = np.sign(signals.centre_line_m) * (offset_m - signals.centre_line_m)
        oncoming_side = over_line_m > traffic.width_m / 2
        return {
            "speeding": (speed_mps > SPEEDING_FACTOR * signals.limit_mps)
            & (traffic.accel_mps2 > -1.5),
            "lane_departure": (np.abs(offset_m) > OFF_LANE_M)
            & (np.abs(sideways_mps) < 0.7)
            & ~oncoming_side,
            "overcorrecting": sharp & both_sides,
            "swerving": sharp & ~both_sides,
            "wrong_way": oncoming_side & (side * sideways_mps < 0.4 * speed_mps),
            "improper_turn": u_turn,
            "ignoring_signals": overruns & signals.at_signal & ~pulls_out,
            "failure_to_yield": overruns & (~signals.at_signal | pulls_out),
            "reckless": (traffic.accel_mps2 > SURGE_MPS2) & (signals.trend_mps2 > SURGE_MPS2 - 1),
        }

    def _monitor_alarms(self, traffic: Traffic) -> Bools:
        """The monitor notices a lapse after its delay, or misses the whole of it."""
        state = self._state
        monitor = self._monitor
        step = traffic.step
        counters = draws.pair(traffic.vehicle[:, None], np.array(MONITORED))
        draw = draws.uniform(draws.key_of(self._seed, Stream.MONITOR, step), counters)
        lapsing = shown_in(traffic.behaviours)[:, MONITORED]
        begins = lapsing & ~state["lapsing"]
        state["lapsing"] = lapsing
        missed = draw < monitor.miss_rate
        alarm_step = np.where(missed, MISSED_ALARM_STEP, step + steps_in(monitor.delay_s))
        state["alarm_step"][begins] = alarm_step[begins]
        false_alarm_chance = monitor.false_alarms_per_hour * STEP_S / 3600 / len(MONITORED)
        for row, column in np.argwhere((draw < false_alarm_chance) & ~lapsing):
            state["until_step"][row, MONITORED[column]] = step + FALSE_ALARM_STEPS
        return lapsing & (state["alarm_step"] <= step)
