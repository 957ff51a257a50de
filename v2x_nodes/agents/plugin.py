"""Users' own policies, named as package.module:Class."""

import contextlib
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.errors import BadInput, RunFailed, V2xError
from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.scenario.settings import Scenario

T = TypeVar("T")


@contextlib.contextmanager
def blaming(culprit: str, failure: type[V2xError]) -> Iterator[None]:
    """Report any error as the culprit's, with the last line of the user's own code."""
    try:
        yield
    except Exception as error:
        libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parent.parent), "<")
        own = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith(libraries)
        ]
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise failure(f"{culprit}: {type(error).__name__}: {error}{where}") from error


def build_plugin(key: str, name: str, base: type[T], scenario: Scenario, seed: int) -> T:
    """Import the class, from the working directory if it is not installed, and make one."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    with blaming(f"{key} '{name}'", BadInput):
        kind = pkgutil.resolve_name(name)
        if not (isinstance(kind, type) and issubclass(kind, base)):
            raise TypeError(f"it must be a subclass of {base.__module__}.{base.__name__}")
        return kind(scenario, seed)  # type: ignore[call-arg]


class PluginAllocator(Allocator):
    """Brings a user's answer into the types that the channel takes, which then checks the values."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._theirs = build_plugin("allocator", scenario.allocator, Allocator, scenario, seed)  # type: ignore[type-abstract]

    def allocate(self, seen: Observations) -> Allocations:
        with blaming(f"allocator '{self.scenario.allocator}' in slot {seen.slot}", RunFailed):
            answer = self._theirs.allocate(seen)
            if not isinstance(answer, Allocations):
                raise TypeError(f"it returned a {type(answer).__name__}, not Allocations")
            subchannel, power_dbm = (
                np.array(answer.subchannel, float),
                np.array(answer.power_dbm, float),
            )
            if not subchannel.shape == power_dbm.shape == (len(seen),):
                raise ValueError(
                    f"it gave the shapes {subchannel.shape} and {power_dbm.shape}, not ({len(seen)},)"
                )
            if not (
                whole := (np.abs(subchannel) < 2**31) & (subchannel == subchannel.round())
            ).all():
                raise ValueError(f"{subchannel[~whole][0]} is no sub-channel")
            return Allocations(answer.slot, subchannel.astype(np.int64), power_dbm)
