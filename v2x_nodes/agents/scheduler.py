"""The contract of a policy that picks a sidelink's grants."""

import functools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Bools, Floats, Floats2D, Floats3D, Ints, Table
from v2x_nodes.core.draws import Stream, extend, unit
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import Grants, ResourceRequests
from v2x_nodes.radio.propagation.line_of_sight import radio_site
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.sight import Walls, in_sight


@dataclass
class RequestTracks(Table):
    """What each request's vehicle knows of others: the last message that it decoded from each.

    A position has its sender's error, and is `age_s` old.
    """

    request: Ints
    sender: Ints
    x_m: Floats
    y_m: Floats
    yaw_rad: Floats
    speed_mps: Floats
    risk_class: Ints
    age_s: Floats


@dataclass
class Requests(ResourceRequests):
    """`ResourceRequests`, with what the vehicles know above their radios.

    Attributes:
        x_m: Each vehicle's position, as it estimates it.
        y_m: The same.
        tracks: Empty unless the scheduler sets `track_range_m`.
    """

    x_m: Floats
    y_m: Floats
    tracks: RequestTracks


class Scheduler(ABC):
    """Picks the resources of a flow's grant. The MAC then reserves, uses and reviews them.

    One instance serves all vehicles for one episode, and keeps any state by vehicle number.

    Args:
        scenario: All settings. A subclass also gets `allocator_options`, as keyword arguments.
        seed: That of the episode.

    Attributes:
        track_range_m: Set it to get `requests.tracks` of the vehicles within this range. Keeping
            them takes time, so by default there are none.
    """

    track_range_m = 0.0

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.seed = seed

    @abstractmethod
    def select(self, requests: Requests) -> Grants:
        """Answer all flows that need resources now."""

    def uniform(self, requests: Requests) -> Floats3D:
        """Return a grid of draws from (0, 1). A request's do not depend on the other requests."""
        return _uniform_grids(
            self._key, _rows(requests), requests.window_slots, requests.subchannels
        )

    def cheapest(
        self,
        requests: Requests,
        cost: ArrayLike,
        power_dbm: ArrayLike | None = None,
        length: ArrayLike | None = None,
    ) -> Grants:
        """Grant each request its resources of least cost, one after another.

        Each keeps the gap that HARQ needs from the others, and lies within an SCI's reach of one.
        Two requests of one vehicle never get the same slot.

        Args:
            cost: A grid, by the slot and the sub-channel at which a resource begins. A resource
                of infinite cost, or outside the window or the pool, is never taken.
            power_dbm: One for all, or one for each request. The default is full power.
            length: The same. The default is the standard's counter, with `sps.keep`.
        """
        count, radio = len(requests), self.scenario.radio
        costs = broadcast("cost", cost, requests.candidates.shape)
        if np.isnan(costs.min(initial=0)):
            raise ValueError("a cost is NaN")
        rows = _rows(requests)
        gaps = _Gaps(requests.least_gap, requests.furthest_gap)
        request, slot, subchannel = _pick(
            costs, rows, requests.kept.request, requests.kept.slot, gaps
        )
        if length is None:
            keep = float(self.scenario.sps.keep)
            length = _standard_lengths(
                self._key, rows, np.multiply(requests.period_slots, radio.slot_ms), keep
            )
        power_dbm = radio.tx_power_dbm if power_dbm is None else power_dbm
        powers_dbm = broadcast("power_dbm", power_dbm, (count,))
        return Grants(
            request, slot, subchannel, powers_dbm, broadcast("length", length, (count,), None)
        )

    def in_sight(self, start_m: ArrayLike, end_m: ArrayLike) -> Bools:
        """Say by the map whether no obstacle stands between points of the shape (..., 2)."""
        start, end = np.broadcast_arrays(np.asarray(start_m, float), np.asarray(end_m, float))
        if not (np.abs(start) + np.abs(end) < 1e8).all():
            raise ValueError("a point is not on the Earth")
        clear = in_sight(self._walls, start.reshape(-1, 2).copy(), end.reshape(-1, 2).copy())
        return clear.reshape(start.shape[:-1])

    @functools.cached_property
    def _key(self) -> int:
        return draws.key_of(self.seed, Stream.ALLOCATOR)

    @functools.cached_property
    def _walls(self) -> Walls:
        return radio_site(self.scenario).walls


def broadcast(name: str, values: ArrayLike, shape: tuple[int, ...], dtype: Any = float) -> Any:
    given = np.asarray(values, dtype)
    try:
        return np.full(shape, given)
    except ValueError:
        raise ValueError(f"{name} has the shape {given.shape}, and must fit {shape}") from None


class _Rows(NamedTuple):
    vehicle: Ints
    flow: Ints
    first_slot: Ints
    slots: Ints
    width: Ints
    wanted: Ints


class _Gaps(NamedTuple):
    least: int
    furthest: int


def _rows(requests: Requests) -> _Rows:
    return _Rows(*(getattr(requests, name) for name in _Rows._fields))


@helper
def _request_key(key: int, rows: _Rows, i: int) -> int:
    return extend(extend(extend(key, rows.first_slot[i]), rows.vehicle[i]), rows.flow[i])


@kernel
def _uniform_grids(key: int, rows: _Rows, slots: int, subchannels: int) -> Floats3D:
    grids = np.empty((len(rows.vehicle), slots * subchannels))
    for i in range(len(grids)):
        own_key = _request_key(key, rows, i)
        for k in range(np.uint64(grids.shape[1])):
            grids[i, k] = unit(extend(own_key, k))
    return grids.reshape(len(grids), slots, subchannels)


@kernel
def _standard_lengths(key: int, rows: _Rows, period_ms: Floats, keep: float) -> Ints:
    """Add up reselection counters for as long as the grant is kept (TS 38.321 5.22.1.1)."""
    lengths = np.zeros(len(period_ms), np.int64)
    for i in range(len(lengths)):
        scale = math.ceil(100 / max(20, period_ms[i]))
        draw = extend(_request_key(key, rows, i), -1)
        while lengths[i] == 0 or unit(extend(draw, 1)) < keep:
            draw = extend(draw, 0)
            lengths[i] += 5 * scale + int(unit(draw) * (10 * scale + 1))
    return lengths


@helper
def _best_in_each_slot(cost: Floats2D, width: int) -> tuple[Ints, Floats]:
    best = np.zeros(len(cost), np.int64)
    best_cost = np.full(len(cost), np.inf)
    for s in range(len(cost)):
        for first in range(cost.shape[1] + 1 - width):
            if cost[s, first] < best_cost[s]:
                best[s] = first
                best_cost[s] = cost[s, first]
    return best, best_cost


@helper
def _cheapest_slot(cost: Floats, taken: list[int], gaps: _Gaps) -> int:
    cheapest, least = -1, np.inf
    for s in range(len(cost)):
        if cost[s] < least:
            nearest = 2**62
            for other in taken:
                nearest = min(nearest, abs(s - other))
            if len(taken) == 0 or gaps.least <= nearest <= gaps.furthest:
                cheapest, least = s, cost[s]
    return cheapest


@kernel
def _pick(
    costs: Floats3D, rows: _Rows, kept_request: Ints, kept_slot: Ints, gaps: _Gaps
) -> tuple[Ints, Ints, Ints]:
    request = np.empty(rows.wanted.sum(), np.int64)
    slot = np.empty_like(request)
    subchannel = np.empty_like(request)
    count = 0
    for i in range(len(costs)):
        best, best_cost = _best_in_each_slot(costs[i, : rows.slots[i]], rows.width[i])
        for k in range(count):
            s = slot[k] - rows.first_slot[i]
            if rows.vehicle[request[k]] == rows.vehicle[i] and 0 <= s < len(best_cost):
                best_cost[s] = np.inf
        taken = [kept_slot[k] - rows.first_slot[i] for k in np.flatnonzero(kept_request == i)]
        for _ in range(rows.wanted[i]):
            s = _cheapest_slot(best_cost, taken, gaps)
            if s < 0:
                break
            taken.append(s)
            request[count] = i
            slot[count] = rows.first_slot[i] + s
            subchannel[count] = best[s]
            count += 1
    return request[:count], slot[:count], subchannel[:count]
