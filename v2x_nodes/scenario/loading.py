"""Resolve a scenario: a built-in name or a YAML file, what it extends, and overrides."""

import copy
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from v2x_nodes.errors import BadInput, unknown
from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX
from v2x_nodes.scenario.fields import Section, faults
from v2x_nodes.scenario.settings import FORMAT, Scenario
from v2x_nodes.scenario.traffic import SUMOCFG_SUFFIX
from v2x_nodes.scenario.yaml_text import MAX_NESTING, parse_yaml, read_yaml

BUILTIN_DIR = (Path(__file__).parent / "builtin").resolve()
MAX_EXTENDS = 16
# A user's own traffic drives as it would in SUMO alone, unless they ask for more.
UNDISTURBED = {"drivers": {"risky_per_hour": 0}, "safety": {"warner": "none"}}
# The settings that name a file if they end so
FILE_SETTINGS = {
    ("allocator",): CHECKPOINT_SUFFIX,
    ("radio", "bler_table"): ".csv",
    ("traffic", "source"): SUMOCFG_SUFFIX,
    ("bandit", "load"): "",
}


class Layer(NamedTuple):
    """Settings from one place. Later layers win."""

    origin: str
    values: dict[str, Any]


def load_scenario(source: str | Path, overrides: Sequence[str] = ()) -> Scenario:
    """Load a built-in scenario or a file, and apply overrides of the form `KEY=VALUE`."""
    return _resolve([*ScenarioSource(str(source), Path()).layers, *map(_override, overrides)])


class ScenarioSource:
    """A scenario that is read once, to be changed in many ways."""

    def __init__(self, source: str, folder: Path) -> None:
        self.layers = _file_layers(_locate(source, folder), ())

    def with_changes(self, origin: str, folder: Path, *changes: tuple[str, Any]) -> Scenario:
        """A change is a dotted key and a value."""
        layers = [
            _layer(origin, _nested(key, copy.deepcopy(value)), folder) for key, value in changes
        ]
        return _resolve(self.layers + layers)


def _resolve(layers: list[Layer]) -> Scenario:
    merged: dict[str, Any] = {}
    for layer in layers:
        traffic = layer.values.get("traffic")
        if isinstance(traffic, dict) and traffic.keys() & {"vehicles", "source"}:
            merged = _merge(merged, {"training": {"vehicles": []}})  # They were for other traffic.
        merged = _merge(merged, layer.values)
    source = merged["traffic"].get("source") if isinstance(merged.get("traffic"), dict) else ""
    if str(source).lower().endswith(SUMOCFG_SUFFIX):
        merged = _merge(UNDISTURBED, merged)
    try:
        return Scenario.model_validate(merged)
    except ValidationError as error:
        lines = [_describe(key, cause, layers) for key, cause in faults(error)[:10]]
        raise BadInput("\n".join(lines)) from None


def _locate(source: str, folder: Path) -> Path:
    builtin = {path.stem: path for path in sorted(BUILTIN_DIR.glob("*.yaml"))}
    if source.lower() in builtin:
        return builtin[source.lower()]
    path = _from(folder, source)
    if path.suffix or "/" in source or path.is_file():
        return path
    raise unknown("scenario", source, builtin)


def _from(folder: Path, name: str) -> Path:
    return folder / os.path.expanduser(name)  # noqa: PTH111  # pathlib's fails on an unknown user.


def _file_layers(path: Path, children: tuple[Path, ...]) -> list[Layer]:
    if path.resolve() in children:
        raise BadInput(f"{path}: extends: the file extends itself, directly or through others")
    if len(children) > MAX_EXTENDS:
        raise BadInput(
            f"{path}: extends: the chain is longer than the limit of {MAX_EXTENDS} files"
        )
    if path.suffix.lower() == SUMOCFG_SUFFIX:
        return [_layer(str(path), {"traffic": {"source": path.name}}, path.parent)]
    values = read_yaml(path)
    if not isinstance(values, dict):
        raise BadInput(f"{path}: expected settings of the form 'key: value'")
    if values.get("format", FORMAT) != FORMAT:
        raise BadInput(f"{path}: format: this release reads only format {FORMAT}")
    for key in values.keys() - {"extends", *Scenario.model_fields}:
        raise BadInput(f"{path}: {unknown('key', key, ['extends', *Scenario.model_fields])}")
    parent = values.pop("extends", None)
    layers = [_layer(str(path), values, path.parent)]
    if parent is None:
        return layers
    if not isinstance(parent, str):
        raise BadInput(f"{path}: extends: expected the name of a scenario or of a file")
    try:
        if not (parent_path := _locate(parent, path.parent)).exists():
            raise BadInput(f"{parent_path}: no such file")
    except BadInput as error:
        raise BadInput(f"{path}: extends: {error}") from None
    return _file_layers(parent_path, (*children, path.resolve())) + layers


def _override(text: str) -> Layer:
    key, _, value = text.partition("=")
    if not key.strip() or not value.strip():
        raise BadInput(f"'{text}': expected KEY=VALUE, such as traffic.vehicles=100")
    return _layer("command line", _nested(key, parse_yaml(value, text)), Path())


def _nested(key: str, value: Any) -> Any:
    for part in reversed(key.strip().split(".", MAX_NESTING)):
        value = {part: value}
    return value


def _layer(origin: str, values: dict[str, Any], folder: Path) -> Layer:
    """A relative path counts from the folder of the file that gives it."""
    for (*groups, key), suffix in FILE_SETTINGS.items():
        group = values.get(groups[0]) if groups else values
        name = group.get(key) if isinstance(group, dict) else None
        if group and isinstance(name, str) and name.lower().endswith(suffix):
            group[key] = str(_from(folder, name).absolute())
    return Layer(origin, values)


def _merge(
    base: dict[str, Any], changes: dict[str, Any], group: type[Section] = Scenario
) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        default = group.model_fields[key].default if key in group.model_fields else None
        if value is None and (isinstance(default, Section) or default == ()):
            continue  # A heading whose lines are all commented out
        if isinstance(value, dict) and isinstance(default, Section):
            value = _merge(
                base[key] if isinstance(base.get(key), dict) else {}, value, type(default)
            )
        merged[key] = value
    return merged


def _describe(key: tuple[int | str, ...], cause: str, layers: list[Layer]) -> str:
    """Blame the last layer that has this fault by itself, or else the combination."""
    blamed = [layer.origin for layer in layers if (key, cause) in _faults_alone(layer)]
    origin = blamed[-1] if blamed else layers[-1].origin
    return ": ".join(filter(None, [origin, ".".join(map(str, key)), cause]))


def _faults_alone(layer: Layer) -> list[tuple[tuple[int | str, ...], str]]:
    try:
        Scenario.model_validate(layer.values)
    except ValidationError as error:
        return faults(error)
    return []
