"""Users' own policies: how they are made, and how their errors and answers are taken."""

import contextlib
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.agents.block_size import BlockSizes, ChannelState, DriverContext, SizeAgent
from v2x_nodes.agents.scheduler import Requests, Scheduler, broadcast
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.errors import BadInput, RunFailed, V2xError
from v2x_nodes.radio.contract import Allocations, Feedback, Grants, Observations
from v2x_nodes.scenario.settings import Scenario

Factory = Callable[..., Any]  # A policy's class, or anything that is called as that is


@contextlib.contextmanager
def blaming(culprit: str, failure: type[V2xError]) -> Iterator[None]:
    """Report any error as the culprit's, with the last line of the user's own code."""
    try:
        yield
    except (Exception, SystemExit) as error:
        libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parent.parent), "<")
        own = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith(libraries)
        ]
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise failure(f"{culprit}: {type(error).__name__}: {error}{where}") from error


def importing(name: str) -> Factory:
    """Return a factory that imports module:Name, from the working directory if need be."""

    def make(scenario: Scenario, seed: int, /, **options: Any) -> Any:
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        factory = pkgutil.resolve_name(name)
        return factory(scenario, seed, **options)

    return make


def build_plugin(
    culprit: str,
    factory: Factory,
    bases: tuple[type[Any], ...],
    scenario: Scenario,
    seed: int,
    options: Mapping[str, Any] | None = None,
) -> Any:
    with blaming(culprit, BadInput):
        made = factory(scenario, seed, **(options or {}))
        if not isinstance(made, bases):
            names = " or ".join(f"{base.__module__}.{base.__name__}" for base in bases)
            raise TypeError(f"it must be a subclass of {names}")
        return made


def _whole(values: ArrayLike, what: str) -> Ints:
    numbers = np.array(values, float)
    if numbers.ndim != 1:
        raise ValueError(f"it gave {what}s of the shape {numbers.shape}")
    if not (whole := (np.abs(numbers) < 2**31) & (numbers == numbers.round())).all():
        raise ValueError(f"{numbers[~whole][0]} is no {what}")
    return numbers.astype(np.int64)


def typed_allocations(answer: object, count: int) -> Allocations:
    """Bring an answer into the types that the channel takes, which checks the values."""
    if not isinstance(answer, Allocations):
        raise TypeError(f"it returned a {type(answer).__name__}, not Allocations")
    shapes = np.shape(answer.subchannel), np.shape(answer.power_dbm)
    if set(shapes) != {(count,)}:
        raise ValueError(f"it gave the shapes {shapes[0]} and {shapes[1]}, not ({count},)")
    return Allocations(
        slot=answer.slot,
        subchannel=_whole(answer.subchannel, "sub-channel"),
        power_dbm=np.array(answer.power_dbm, float),
        period_slots=_whole(answer.period_slots, "period"),
        next_slots=_whole(answer.next_slots, "count of slots"),
        next_subchannel=_whole(answer.next_subchannel, "sub-channel"),
    )


def typed_grants(answer: object, count: int) -> Grants:
    """The same. One power or length stands for all requests."""
    if not isinstance(answer, Grants):
        raise TypeError(f"it returned a {type(answer).__name__}, not Grants")
    return Grants(
        request=_whole(answer.request, "request"),
        slot=_whole(answer.slot, "slot"),
        subchannel=_whole(answer.subchannel, "sub-channel"),
        power_dbm=broadcast("power_dbm", answer.power_dbm, (count,)),
        length=_whole(broadcast("length", answer.length, (count,)), "length"),
    )


class PluginAllocator(Allocator):
    def __init__(self, scenario: Scenario, seed: int, theirs: Allocator) -> None:
        super().__init__(scenario, seed)
        self._theirs = theirs

    def allocate(self, seen: Observations) -> Allocations:
        count = len(seen)
        with blaming(f"allocator '{self.scenario.allocator}' in slot {seen.slot}", RunFailed):
            return typed_allocations(self._theirs.allocate(seen), count)


class PluginScheduler(Scheduler):
    def __init__(self, scenario: Scenario, seed: int, theirs: Scheduler) -> None:
        super().__init__(scenario, seed)
        self._theirs = theirs
        with blaming(f"allocator '{scenario.allocator}'", BadInput):
            if not hasattr(theirs, "scenario"):
                raise TypeError("its __init__ must call super().__init__(scenario, seed)")
            self.track_range_m = float(theirs.track_range_m)
            if not self.track_range_m >= 0:
                raise ValueError(f"track_range_m is {self.track_range_m:g}, and must be 0 or more")

    def select(self, requests: Requests) -> Grants:
        count = len(requests)
        with blaming(f"allocator '{self.scenario.allocator}' in slot {requests.slot}", RunFailed):
            return typed_grants(self._theirs.select(requests), count)


class PluginSizes(SizeAgent):
    def __init__(self, scenario: Scenario, seed: int, theirs: SizeAgent) -> None:
        super().__init__(scenario, seed)
        self._theirs = theirs

    def choose_all(
        self, step: int, channels: list[ChannelState], drivers: list[DriverContext]
    ) -> BlockSizes:
        with blaming(f"tbs '{self.scenario.tbs}' in step {step}", RunFailed):
            sizes = self._theirs.choose_all(step, channels, drivers)
            vehicle = _whole(sizes.vehicle, "vehicle")
            return BlockSizes(sizes.step, vehicle, _whole(sizes.bits, "block size"))

    def learn(self, feedback: Feedback) -> None:
        with blaming(f"tbs '{self.scenario.tbs}' in step {feedback.step}", RunFailed):
            self._theirs.learn(feedback)
