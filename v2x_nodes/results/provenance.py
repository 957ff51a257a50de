"""Hash the files that a scenario names, so that a repeat of its run can tell which have changed."""

import ast
import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from pathlib import Path

from v2x_nodes.scenario.agents import names_a_class
from v2x_nodes.scenario.loading import FILE_SETTINGS, Digests
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.file_settings import sha256_of, source_files


def input_digests(scenario: Scenario) -> Digests:
    return {value: _digests_of(scenario, value) for value in _files_and_classes(scenario)}


def changed_inputs(scenario: Scenario, stored: Digests) -> list[str]:
    """Describe each file that differs. A setting that now has another value is not compared."""
    changes = []
    for value in filter(stored.__contains__, _files_and_classes(scenario)):
        before = stored[value]
        now = _digests_of(scenario, value)
        for name in before | now:
            path = os.path.normpath(Path(value).parent / name)
            if name not in now:
                changes.append(f"{path} was read by the stored run, and is not now")
            elif name not in before:
                changes.append(f"{path} was not read by the stored run")
            elif now[name] != before[name]:
                changes.append(f"{path} has changed since the stored run")
    return list(dict.fromkeys(changes))


def _files_and_classes(scenario: Scenario) -> list[str]:
    values = [attrgetter(".".join(keys))(scenario) for keys in FILE_SETTINGS]
    files = [value for value in values if isinstance(value, str) and value.startswith("/")]
    policies = (scenario.allocator, scenario.tbs, scenario.safety.warner)
    return [*files, *filter(names_a_class, policies)]


def _digests_of(scenario: Scenario, value: str) -> dict[str, str]:
    if names_a_class(value):
        files = _source_files(value.partition(":")[0])
    else:
        named = Path(value)
        paths = source_files(scenario.traffic) if value == scenario.traffic.source else [named]
        files = {os.path.relpath(path, named.parent): path for path in paths}
    return {name: sha256_of(path) for name, path in files.items() if path.is_file()}


def _source_files(module: str) -> dict[str, Path]:
    """Follow a module's imports without running it, but not into other installed libraries."""
    files = {}
    names = _with_parents(module)
    own_package = names[0]
    for name in names:
        spec = _find_module(name)
        if not (spec and spec.origin and spec.has_location):
            continue
        path = Path(spec.origin)
        is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
        if is_installed and name.partition(".")[0] != own_package:
            continue
        package = name if spec.submodule_search_locations else name.rpartition(".")[0]
        files[str(Path(*package.split("."), path.name))] = path
        for imported in _imports_of(path, package):
            names += [one for one in _with_parents(imported) if one not in names]
    return files


def _with_parents(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def _find_module(name: str) -> ModuleSpec | None:
    """Look where a policy is imported from: among installed modules, then the working directory."""
    top, *submodules = name.split(".")
    if top in sys.stdlib_module_names or top in ("v2x_nodes", "__main__"):
        return None
    spec = importlib.util.find_spec(top) or PathFinder.find_spec(top, [str(Path.cwd())])
    for submodule in submodules:
        if not (spec and spec.submodule_search_locations):
            return None
        spec = PathFinder.find_spec(submodule, list(spec.submodule_search_locations))
    return spec


def _imports_of(path: Path, package: str) -> Iterator[str]:
    """Yield nothing for a file that cannot be parsed. Importing it reports the error."""
    with contextlib.suppress(OSError, SyntaxError, ValueError):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                with contextlib.suppress(ImportError):
                    relative = "." * node.level + (node.module or "")
                    module = importlib.util.resolve_name(relative, package)
                    yield from (f"{module}.{alias.name}" for alias in node.names)
