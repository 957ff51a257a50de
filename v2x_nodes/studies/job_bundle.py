"""The files that a scenario names, bundled so that a worker needs no shared disk."""

import ast
import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.agents import names_a_class
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.file_settings import Settings, file_settings, input_files
from v2x_nodes.studies.code_versions import code_below
from v2x_nodes.traffic.maps.network import load_network
from v2x_nodes.traffic.maps.sumo_files import Configuration
from v2x_nodes.traffic.traces.trace_map import require_portable_map

MOST_BYTES = 1_000_000_000


@dataclass(frozen=True)
class JobBundle:
    """The contents of every file that a run needs."""

    inputs: dict[Path, bytes]  # By absolute path, in the order of `input_files`
    output_folders: set[Path]  # SUMO needs them to exist.
    modules: dict[Path, bytes]  # By their path in the working directory

    def unpack(self, settings: Settings, root: Path, modules_folder: Path) -> Scenario:
        """Write the inputs below `root`, and return the scenario that names them there."""
        for folder in self.output_folders:
            _below(root, folder).mkdir(parents=True, exist_ok=True)
        files = {_below(root, path): contents for path, contents in self.inputs.items()}
        files |= {modules_folder / path: contents for path, contents in self.modules.items()}
        for path, contents in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
        for group, key in file_settings(settings):
            group[key] = str(_below(root, Path(group[key])))
        return Scenario.model_validate(settings)


def named_modules(scenario: Scenario) -> tuple[str, ...]:
    """Return the top-level modules of the user's classes."""
    classes = filter(names_a_class, (scenario.allocator, scenario.tbs, scenario.safety.warner))
    return tuple(name.partition(":")[0].partition(".")[0] for name in classes)


def bundle_of(scenario: Scenario) -> JobBundle:
    """Bundle the inputs and the working directory's modules. The worker must have all others."""
    output_folders: set[Path] = set()
    if scenario.traffic.is_trace:
        require_portable_map(scenario.traffic)
    elif scenario.traffic.is_users:
        config = Path(scenario.traffic.source)
        load_network(config)  # Refuse a bad network before any job is sent.
        output_folders = Configuration(config).output_folders()
    inputs = dict.fromkeys(input_files(scenario))
    try:
        modules = list(_local_sources(named_modules(scenario)))
        if sum(path.stat().st_size for path in [*inputs, *modules]) > MOST_BYTES:
            raise BadInput(f"a run's files are over the limit of {MOST_BYTES:,} bytes")
        return JobBundle(_contents(inputs), output_folders, _contents(modules))
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from None


def _contents(paths: Iterable[Path]) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in paths}


def _below(root: Path, path: Path) -> Path:
    return root / os.path.normpath(path).lstrip("/")


def _local_sources(modules: tuple[str, ...]) -> Iterator[Path]:
    """Follow imports within the working directory. A syntax error is left for the worker."""
    names = list(modules)
    for name in names:
        package = code_below(Path(name)) if Path(name).is_dir() else []
        for path in [*Path().glob(f"{name}.py"), *package]:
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
