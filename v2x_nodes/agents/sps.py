"""Sensing-based semi-persistent scheduling: NR mode 2 and LTE mode 4."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.agents.congestion import WINDOW_SLOTS
from v2x_nodes.agents.grants import GRANT, MAX_RESOURCES, RESOURCE, Policy, schedule
from v2x_nodes.agents.sensing import Forecast, note_slot
from v2x_nodes.core import draws
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.index_pool import IndexPool
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.answers import FURTHEST_NEXT_SLOTS
from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.scenario import nr
from v2x_nodes.scenario.settings import Scenario

LTE_PREPARING_SLOTS, LTE_SENSING_SLOTS = 1, 1000


def policy_of(scenario: Scenario, seed: int) -> Policy:
    radio, sidelink, messages, sps = (
        scenario.radio,
        scenario.sidelink,
        scenario.messages,
        scenario.sps,
    )
    on_nr = radio.pool == "nr"
    preparing = nr.PREPARING_SLOTS[scenario.pool.spacing_khz] if on_nr else LTE_PREPARING_SLOTS
    round_trip = sidelink.psfch_gap + sidelink.psfch_period + preparing
    return Policy(
        period=radio.slots_in(messages.period_ms),
        preparing=preparing,
        window=radio.slots_in(sps.window_ms),
        least_gap=1 if messages.harq == "blind" else round_trip,
        furthest=FURTHEST_NEXT_SLOTS[radio.pool],
        idle=radio.slots_in(max(1000, messages.period_ms) + 1),
        rssi_spacing=0 if on_nr else min(messages.period_ms, 100),
        counter_unit=math.ceil(100 / max(20, messages.period_ms)),
        share=float(sps.share),
        keep=float(sps.keep),
        reevaluation=on_nr and sps.reevaluation,
        preemption=on_nr and sps.preemption,
        congestion_control=sps.congestion_control,
        thresholds_mw=np.float32(10 ** (sps.rsrp_dbm / 10)) * _weights(scenario),
        attempts=np.array([0, *messages.attempts]),
        key=draws.key_of(seed, Stream.ALLOCATOR),
    )


def _weights(scenario: Scenario) -> NDArray[np.float32]:
    """By priority. A threshold rises by a step for each level that the rival is less urgent."""
    return (10 ** (-scenario.sps.priority_step_db * np.arange(9) / 10)).astype(np.float32)


def _seated(old: NDArray[Any], axis: int, count: int, fresh: NDArray[np.int64]) -> NDArray[Any]:
    """Return the array with room for `count` seats along an axis, and the fresh ones zeroed."""
    if (lacking := count - old.shape[axis]) > 0:
        shape = [lacking + count // 16 if k == axis else size for k, size in enumerate(old.shape)]
        old = np.concatenate([old, np.zeros(shape, old.dtype)], axis, dtype=old.dtype)
    np.moveaxis(old, axis, 0)[fresh] = 0
    return old


class SpsAllocator(Allocator):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        radio, self._policy = scenario.radio, policy_of(scenario, seed)
        self._weights, self._seats = _weights(scenario), IndexPool()
        self._grants, self._resources = np.zeros(0, GRANT), np.zeros((0, MAX_RESOURCES), RESOURCE)
        shape = (self._policy.period + self._policy.furthest + 2, 0, radio.subchannels)
        self.forecast = Forecast(
            np.zeros(shape[:2], bool),
            np.zeros(shape, np.float32),
            np.zeros((LTE_SENSING_SLOTS * (radio.pool == "lte"), *shape[1:]), np.float32),
        )
        self._lag = nr.SENSING_LAG_SLOTS[scenario.pool.spacing_khz] if radio.pool == "nr" else 0
        self._unread: deque[Observations] = deque()
        self._used = np.zeros((0, WINDOW_SLOTS), np.int8)
        self._slots_per_step, self._step = radio.slots_per_step, 0
        self._await_sensing: Callable[[], None] | None = None

    def allocate(self, seen: Observations) -> Allocations:
        self._catch_up()
        if seen.slot % self._slots_per_step == 0:
            self._seat(seen)
        if seen.slot > 0:
            self._unread.append(seen)
        self._sense(seen.slot)
        self._catch_up()
        answer = schedule(
            self._grants, self._resources, self._used, self.forecast, self._policy,
            seen.listener, self._seats.taken, seen.cbr, seen.vehicle, seen.message, seen.slots_left,
            seen.width, seen.priority, seen.slot,
        )  # fmt: skip
        self._sense(seen.slot + 1)  # While the channel runs this slot
        power_dbm = self.powers_dbm[-1:].repeat(len(seen))
        return Allocations(seen.slot, answer[0], power_dbm, answer[1], answer[2], answer[3])

    def _seat(self, seen: Observations) -> None:
        self._step = seen.slot // self._slots_per_step
        fresh, count = self._seats.update(seen.listener), self._seats.count
        if len(fresh):
            self._grants = _seated(self._grants, 0, count, fresh)
            self._resources = _seated(self._resources, 0, count, fresh)
            self._used = _seated(self._used, 0, count, fresh)
            self.forecast = Forecast(*(_seated(ring, 1, count, fresh) for ring in self.forecast))

    def _sense(self, now: int) -> None:
        """An observation tells of the slot before it, and takes T_proc,0 slots more to process."""
        if self._unread and self._unread[0].slot + self._lag <= now:
            old = self._unread.popleft()
            in_this_step = old.slot // self._slots_per_step == self._step
            self._await_sensing = submit(
                len(old.listener), note_slot, self.forecast,
                self._seats.taken if in_this_step else self._seats.of(old.listener),
                self._weights, old.slot - 1, now, self._policy.period, old.heard, old.sensed_mw,
                *vars(old.reservations).values(), *vars(old.decoded).values(),
            )  # fmt: skip

    def _catch_up(self) -> None:
        wait, self._await_sensing = self._await_sensing, None
        if wait:
            wait()
