"""The files that a scenario names, packed so that a worker needs no shared disk."""

import ast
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

from v2x_nodes.errors import BadInput, V2xError
from v2x_nodes.scenario.agents import names_a_class
from v2x_nodes.scenario.loading import FILE_SETTINGS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import SUMOCFG_SUFFIX
from v2x_nodes.traffic.network import load_network
from v2x_nodes.traffic.sumo_files import Configuration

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
            except V2xError as error:  # The user knows the files by their own paths.
                raise type(error)(
                    str(error).replace(f"{modules}/", "").replace(scratch, "")
                ) from None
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
    paths, empty = list(map(Path, files)), dict[str, bytes]()
    for config in [Configuration(path) for path in paths if path.suffix.lower() == SUMOCFG_SUFFIX]:
        load_network(config.path)  # It says what is wrong with the network.
        paths += config.inputs()
        empty |= {_below_root(folder / ".keep"): b"" for folder in config.output_folders()}
    packed = {_below_root(path): path for path in paths}
    try:
        packed |= {f"{_MODULES}/{path}": path for path in _local_sources(modules)}
        if sum(path.stat().st_size for path in packed.values()) > MOST_BYTES:
            raise BadInput(f"a run's files are over the limit of {MOST_BYTES:,} bytes")
        return Luggage(empty | {name: path.read_bytes() for name, path in packed.items()})
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from None


def _below_root(path: Path) -> str:
    return os.path.normpath(path).lstrip("/")


def _local_sources(modules: tuple[str, ...]) -> Iterator[Path]:
    """Follow their imports within the working directory. A worker reports a syntax error."""
    names = list(modules)
    for name in names:
        for path in [*Path().glob(f"{name}.py"), *Path().glob(f"{name}/**/*.py")]:
            yield path
            with contextlib.suppress(SyntaxError, ValueError):
                names += sorted(_imported(ast.parse(path.read_bytes())) - {*names, "v2x_nodes"})


def _imported(source: ast.AST) -> set[str]:
    found = set()
    for node in ast.walk(source):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found.add(node.module)
    return {name.partition(".")[0] for name in found}


def _file_settings(settings: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    for *groups, key in FILE_SETTINGS:
        group = settings[groups[0]] if groups else settings
        if str(group[key]).startswith("/"):
            yield group, key
