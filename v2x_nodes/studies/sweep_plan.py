"""A sweep's file, and the runs that it stands for."""

import itertools
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.fields import Section, Whole, describe_faults
from v2x_nodes.scenario.loading import ScenarioSource
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.yaml_text import read_yaml
from v2x_nodes.sim.plan import check_roadside_units

FORMAT = 1
MOST_RUNS = 100_000

Values = Annotated[list[Any], Field(min_length=1)]
Seed = Annotated[Whole, Field(ge=0, le=2**31 - 1)]


class _File(Section):
    format: Annotated[Whole, Field(ge=FORMAT, le=FORMAT)] = FORMAT
    scenario: str | None = None
    set: dict[str, Any] | None = None
    grid: dict[str, Values] | None = None
    seeds: list[Seed] = Field([1], min_length=1)


@dataclass
class Run:
    """One point of the grid, with one seed."""

    point: dict[str, str]  # The grid's values, as text
    scenario: Scenario


def read_plan(path: Path) -> list[Run]:
    """Every run's settings are checked before any starts."""
    try:
        plan = _File.model_validate(read_yaml(path))
    except ValidationError as error:
        raise BadInput(f"{path}: {describe_faults(error)}") from None
    grid = plan.grid or {}
    if (count := len(plan.seeds) * math.prod(map(len, grid.values()))) > MOST_RUNS:
        raise BadInput(f"{path}: its {count:,} runs are over the limit of {MOST_RUNS:,}")
    if "seed" in {*grid, *(plan.set or {})}:
        raise BadInput(f"{path}: seed: list the seeds under `seeds`")
    if len(set(plan.seeds)) < len(plan.seeds):
        raise BadInput(f"{path}: seeds: a value is listed twice")
    if (plan.scenario is None) == ("scenario" not in grid):
        raise BadInput(f"{path}: scenario: a value is needed, either here or as a list in the grid")
    try:
        sources = {
            str(name): ScenarioSource(str(name), path.parent)
            for name in grid.get("scenario", [plan.scenario])
        }
    except BadInput as error:
        raise BadInput(f"{path}: scenario: {error}") from None
    short_paths = _short_paths(grid)
    runs = []
    for chosen in itertools.product(*grid.values()):
        point = dict(zip(grid, chosen, strict=True))
        changes = [change for change in point.items() if change[0] != "scenario"]
        scenario = sources[str(point.get("scenario", plan.scenario))].with_changes(
            str(path), path.parent, *(plan.set or {}).items(), *changes
        )
        if scenario.traffic.egos or "external" in (scenario.allocator, scenario.tbs):
            raise BadInput(f"{path}: a sweep runs embedded, so it takes no egos or external agents")
        try:
            check_roadside_units(scenario)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from None
        labels = {
            key: _label(scenario, key, _replaced(value, short_paths))
            for key, value in point.items()
        }
        runs += [Run(labels, scenario.model_copy(update={"seed": seed})) for seed in plan.seeds]
    for key, values in grid.items():
        if len({run.point[key] for run in runs}) < len(values):
            raise BadInput(f"{path}: {key}: a value is listed twice")
    return runs


def _label(scenario: Scenario, key: str, given: Any) -> str:
    """A number or a name is spelt as the settings have it. A path or a group stays as given."""
    if key == "scenario":
        return str(given)
    value: Any = scenario
    for name in key.strip().split("."):
        value = dict(value)[name]  # A group of settings, or a policy's options
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if not isinstance(value, int | str) or str(value).startswith("/"):
        value = given
    return value if isinstance(value, str) else json.dumps(value, default=str)


def _short_paths(grid: dict[str, Any]) -> dict[str, str]:
    """Shorten each absolute path in the grid to as many of its last parts as tell them apart."""
    parts = {text: Path(text).parts[1:] for text in _texts(grid) if text.startswith("/")}
    distinct = len(set(parts.values()))
    depth = next(
        depth
        for depth in itertools.count(1)
        if len({one[-depth:] for one in parts.values()}) == distinct
    )
    return {text: "/".join(["...", *one[-depth:]]) for text, one in parts.items()}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _replaced(value: Any, texts: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, texts) for key, item in value.items()}
    return texts.get(value, value) if isinstance(value, str) else value
