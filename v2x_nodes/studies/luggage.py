"""The files that a scenario names, packed so that a worker needs no shared disk."""

import contextlib
import functools
import hashlib
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from v2x_nodes.errors import BadInput
from v2x_nodes.scenario.agents import names_a_class
from v2x_nodes.scenario.loading import FILE_SETTINGS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.network import input_files

MOST_BYTES = 1_000_000_000
_MODULES = "modules"


@dataclass(frozen=True)
class Luggage:
    files: dict[str, bytes]  # By their path below a worker's temporary folder

    @functools.cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for name, contents in sorted(self.files.items()):
            digest.update(name.encode() + contents)
        return digest.hexdigest()

    @contextlib.contextmanager
    def unpacked(self, settings: dict[str, Any]) -> Iterator[Scenario]:
        """Yield the scenario, with its paths in a temporary folder."""
        with tempfile.TemporaryDirectory(prefix="v2x-sweep-") as scratch:
            for name, contents in self.files.items():
                (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(contents)
            for group, key in _file_settings(settings):
                group[key] = scratch + os.path.normpath(group[key])
            modules = str(Path(scratch, _MODULES))
            sys.path.insert(0, modules)
            try:
                yield Scenario.model_validate(settings)
            finally:
                sys.path.remove(modules)
                for name, module in list(sys.modules.items()):
                    if str(getattr(module, "__file__", "")).startswith(modules):
                        del sys.modules[name]


def needs_of(scenario: Scenario) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the files and the top-level modules that the settings name."""
    classes = filter(names_a_class, (scenario.allocator, scenario.tbs, scenario.safety.warner))
    return (
        tuple(group[key] for group, key in _file_settings(scenario.model_dump(mode="json"))),
        tuple(name.partition(":")[0].partition(".")[0] for name in classes),
    )


def pack(files: tuple[str, ...], modules: tuple[str, ...]) -> Luggage:
    """A module goes along if it is in the working directory. Others must be installed there."""
    paths = [path for name in files for path in _with_inputs(Path(name))]
    packed = {os.path.normpath(path).lstrip("/"): path for path in paths}
    for name in modules:
        for path in [*Path().glob(f"{name}.py"), *Path().glob(f"{name}/**/*.py")]:
            packed[f"{_MODULES}/{path}"] = path
    try:
        if sum(path.stat().st_size for path in packed.values()) > MOST_BYTES:
            raise BadInput(f"a run's files are over the limit of {MOST_BYTES:,} bytes")
        return Luggage({name: path.read_bytes() for name, path in packed.items()})
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from None


def _with_inputs(path: Path) -> list[Path]:
    return [path, *input_files(path)] if path.suffix.lower() == ".sumocfg" else [path]


def _file_settings(settings: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    for *groups, key in FILE_SETTINGS:
        group = settings[groups[0]] if groups else settings
        if str(group[key]).startswith("/"):
            yield group, key
