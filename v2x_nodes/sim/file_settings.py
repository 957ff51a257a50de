"""The settings that name files, and forms of them that do not depend on where the files are."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from v2x_nodes.scenario.file_kinds import reading
from v2x_nodes.scenario.loading import FILE_SETTINGS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.sumo_files import Configuration
from v2x_nodes.traffic.traces.trace_map import map_inputs

Settings = dict[str, Any]  # A scenario, as JSON has it


def file_settings(settings: Settings) -> Iterator[tuple[Settings, str]]:
    """Yield the group and the key of each setting that holds a path."""
    for *groups, key in FILE_SETTINGS:
        group = settings[groups[0]] if groups else settings
        if str(group[key]).startswith("/"):
            yield group, key


def named_files(scenario: Scenario) -> tuple[Path, ...]:
    settings = scenario.model_dump(mode="json")
    return tuple(Path(group[key]) for group, key in file_settings(settings))


def input_files(scenario: Scenario) -> list[Path]:
    """Return the files that the settings name, and those that the traffic's source leads to."""
    return [*named_files(scenario), *source_files(scenario.traffic)]


def source_files(traffic: TrafficSettings) -> list[Path]:
    """Return a SUMO configuration with its inputs, or a trace with those of its map."""
    if traffic.is_trace:
        return [Path(traffic.source), *map_inputs(traffic)]
    return Configuration(Path(traffic.source)).inputs() if traffic.is_users else []


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with reading(path), path.open("rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return digest.hexdigest()


def digest_of(paths: Iterable[Path]) -> str:
    """Hash the contents of files, in order."""
    return hashlib.sha256("".join(map(sha256_of, paths)).encode()).hexdigest()


def with_file_names(scenario: Scenario) -> Scenario:
    """Return a copy that names each file without its folder. It is for storing, not for running."""
    for *groups, key in FILE_SETTINGS:
        group = getattr(scenario, groups[0]) if groups else scenario
        if str(path := getattr(group, key)).startswith("/"):
            group = group.model_copy(update={key: Path(path).name})
            scenario = scenario.model_copy(update={groups[0]: group}) if groups else group
    return scenario
