"""Users' own policies, named as package.module:Class."""

import contextlib
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.agents.block_size import BlockSizePolicy, ChannelState, DriverContext, SizeAgent
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.errors import BadInput, RunFailed, V2xError
from v2x_nodes.radio.contract import Allocations, BlockSizes, Feedback, Observations
from v2x_nodes.scenario.settings import Scenario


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


def build_plugin(key: str, name: str, base: type[Any], scenario: Scenario, seed: int) -> Any:
    """Import the class, from the working directory if it is not installed, and make one."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    with blaming(f"{key} '{name}'", BadInput):
        kind = pkgutil.resolve_name(name)
        if not (isinstance(kind, type) and issubclass(kind, base)):
            raise TypeError(f"it must be a subclass of {base.__module__}.{base.__name__}")
        return kind(scenario, seed)


def _whole(values: ArrayLike, what: str) -> Ints:
    numbers = np.array(values, float)
    if numbers.ndim != 1:
        raise ValueError(f"it gave {what}s of the shape {numbers.shape}")
    if not (whole := (np.abs(numbers) < 2**31) & (numbers == numbers.round())).all():
        raise ValueError(f"{numbers[~whole][0]} is no {what}")
    return numbers.astype(np.int64)


class PluginAllocator(Allocator):
    """Brings a user's answer into the types that the channel takes, which checks the values."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._theirs = build_plugin("allocator", scenario.allocator, Allocator, scenario, seed)

    def allocate(self, seen: Observations) -> Allocations:
        with blaming(f"allocator '{self.scenario.allocator}' in slot {seen.slot}", RunFailed):
            answer = self._theirs.allocate(seen)
            if not isinstance(answer, Allocations):
                raise TypeError(f"it returned a {type(answer).__name__}, not Allocations")
            shapes = np.shape(answer.subchannel), np.shape(answer.power_dbm)
            if set(shapes) != {(len(seen),)}:
                raise ValueError(
                    f"it gave the shapes {shapes[0]} and {shapes[1]}, not ({len(seen)},)"
                )
            return Allocations(
                answer.slot,
                _whole(answer.subchannel, "sub-channel"),
                np.array(answer.power_dbm, float),
                _whole(answer.period_slots, "period"),
                _whole(answer.next_slots, "count of slots"),
                _whole(answer.next_subchannel, "sub-channel"),
            )


class PluginSizes(SizeAgent):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._theirs = build_plugin("tbs", scenario.tbs, BlockSizePolicy, scenario, seed)

    def choose_all(
        self, step: int, channels: list[ChannelState], drivers: list[DriverContext]
    ) -> BlockSizes:
        vehicle = np.array([driver.vehicle for driver in drivers], np.int64)
        with blaming(f"tbs '{self.scenario.tbs}' in step {step}", RunFailed):
            bits = list(map(self._theirs.choose, channels, drivers))
            return BlockSizes(step, vehicle, _whole(bits, "block size"))

    def learn(self, feedback: Feedback) -> None:
        with blaming(f"tbs '{self.scenario.tbs}' in step {feedback.step}", RunFailed):
            self._theirs.learn(feedback)
