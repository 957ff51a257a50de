"""Resolve a scenario: a built-in name or a file, what it extends, and overrides."""

import contextlib
import copy
import itertools
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from v2x_nodes.core.errors import BadInput, unknown
from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.fields import Seconds, Section, faults, looks_like_path
from v2x_nodes.scenario.file_kinds import TRACES, Kind, is_trace, kind_of
from v2x_nodes.scenario.settings import FORMAT, Scenario
from v2x_nodes.scenario.traffic import MAPS, SOURCES
from v2x_nodes.scenario.yaml_text import MAX_NESTING, parse_yaml, read_yaml

BUILTIN_DIR = (Path(__file__).parent / "builtin").resolve()
MAX_EXTENDS = 16
DIGESTS_KEY = "sha256"  # In a run's scenario.yaml, next to the settings
# A user's own traffic drives as it would in SUMO alone, unless they ask for more.
UNDISTURBED = {"drivers": {"risky_per_hour": 0}, "safety": {"warner": "none"}}
# The settings that can name a file, and the ending that it must have
FILE_SETTINGS = {
    ("allocator",): CHECKPOINT_SUFFIX,
    ("radio", "bler_table"): ".csv",
    ("traffic", "source"): "",
    ("traffic", "map"): "",
    ("bandit", "load"): "",
}
_BUILT_IN_NAMES = {"source": SOURCES, "map": MAPS}
# A trace has its own vehicles and no drivers, so it inherits neither of these.
_NOT_FOR_TRACES = (("traffic", "vehicles"), ("drivers", "risky_per_hour"))
_ADVICE = {
    Kind.OSM: "`v2x import` makes a scenario of it",
    Kind.OSM_BINARY: "convert it to XML with `osmium cat`, and give that to `v2x import`",
    Kind.PARQUET: "have SUMO write its FCD output as XML or CSV",
    Kind.OTHER: "give a SUMO configuration or a mobility trace: FCD output, an ns-2 movement "
    "file, or a CSV whose header names time, id, x and y",
}

# For the value of each setting that names a file or a class: the SHA-256 of each of its files
Digests = dict[str, dict[str, str]]


class Layer(NamedTuple):
    """Settings from one place. Later layers win."""

    origin: str
    values: dict[str, Any]
    digests: Digests | None = None


def load_scenario(source: str | Path, overrides: Sequence[str] = ()) -> Scenario:
    """Load a built-in scenario or a file, and apply overrides of the form `KEY=VALUE`."""
    return ScenarioSource(str(source), Path()).with_overrides(overrides)


def load(
    scenario: str | os.PathLike[str] | Scenario, settings: Mapping[str, Any] | None = None
) -> Scenario:
    """Return a scenario, checked as `v2x run` checks it.

    Args:
        scenario: A built-in name, a YAML file, a SUMO configuration, a mobility trace or a loaded
            scenario.
        settings: Changes to it, by dotted keys such as `{"traffic.vehicles": 300}`, or nested.

    Raises:
        BadInput: With the key and the cause.
    """
    if not isinstance(settings, Mapping | None):
        raise BadInput("settings: expected a dict, such as {'traffic.vehicles': 100}")
    if isinstance(scenario, Scenario):
        layers = [Layer("scenario", scenario.model_dump(mode="json"))]
    elif isinstance(scenario, str | os.PathLike):
        layers = ScenarioSource(os.fspath(scenario), Path()).layers
    else:
        raise BadInput(f"scenario: expected a name, a path or a Scenario, not {scenario!r:.50}")
    for key, value in (settings or {}).items():
        layers.append(_layer("settings", _nested(str(key), _plain(key, value)), Path()))
    return _resolve(layers)


def with_parameters(scenario: Scenario, parameters: Sequence[str]) -> Scenario:
    """Apply ROS parameters of the form `KEY=VALUE` to a loaded scenario."""
    own = Layer("scenario", scenario.model_dump(mode="json"))
    return _resolve([own, *map(_parameter, parameters)])


def _plain(key: str, value: Any) -> Any:
    """Return a value as a file would give it, whether it holds paths, tuples or numpy's types."""
    try:
        return to_jsonable_python(value, fallback=_as_plain)
    except (AttributeError, TypeError, ValueError):
        raise BadInput(
            f"settings: {key}: {value!r:.50} is not a number, a text, a list or a dict. "
            "To use an object of your own, give `run` a class or a factory as the policy."
        ) from None


def _as_plain(value: Any) -> Any:
    """A class that can be imported stands for its name."""
    if isinstance(value, type) and value.__qualname__.isidentifier():
        return f"{value.__module__}:{value.__qualname__}"
    return value.tolist()


class ScenarioSource:
    """A scenario that is read once, and can then be resolved with different overrides.

    Args:
        source: A built-in name, a YAML file, a SUMO configuration or a mobility trace.
        folder: The folder against which a relative path is resolved.
    """

    def __init__(self, source: str, folder: Path) -> None:
        self.layers = _file_layers(_locate(source, folder), ())

    @property
    def digests(self) -> Digests:
        """The input digests that a run stored in this file, or in one that it extends."""
        stored = [layer.digests for layer in self.layers if layer.digests]
        return {value: files for digests in stored for value, files in digests.items()}

    def with_overrides(self, overrides: Sequence[str], parameters: Sequence[str] = ()) -> Scenario:
        """Both are of the form `KEY=VALUE`, and the overrides win over the ROS parameters."""
        return _resolve([*self.layers, *map(_parameter, parameters), *map(_override, overrides)])

    def with_changes(self, origin: str, folder: Path, *changes: tuple[str, Any]) -> Scenario:
        """A change is a dotted key and a value."""
        layers = [
            _layer(origin, _nested(key, copy.deepcopy(value)), folder) for key, value in changes
        ]
        return _resolve(self.layers + layers)


def _resolve(layers: list[Layer]) -> Scenario:
    layers = _without_what_a_trace_replaces(layers)
    merged: dict[str, Any] = {}
    for layer in layers:
        traffic = layer.values.get("traffic")
        if isinstance(traffic, dict) and traffic.keys() & {"vehicles", "source"}:
            merged = _merge(merged, {"training": {"vehicles": []}})  # They suit other traffic.
        merged = _merge(merged, layer.values)
    source = merged["traffic"].get("source") if isinstance(merged.get("traffic"), dict) else ""
    if looks_like_path(source):
        merged = _merge(UNDISTURBED, merged)
    try:
        scenario = Scenario.model_validate(_with_warm_up_that_fits(merged, layers))
    except ValidationError as error:
        lines = [_describe(key, cause, layers) for key, cause in faults(error)[:10]]
        raise BadInput("\n".join(lines)) from None
    for key, require in (("source", _require_traffic), ("map", _require_map)):
        if looks_like_path(name := getattr(scenario.traffic, key)):
            try:
                require(Path(name))
            except BadInput as error:
                raise BadInput(
                    f"{_setting(key, layers)[-1].origin}: traffic.{key}: {error}"
                ) from None
    return scenario


def _without_what_a_trace_replaces(layers: list[Layer]) -> list[Layer]:
    """What is given in the same place as the trace, or after it, stays and is refused."""
    if not (naming := _setting("source", layers)):
        return layers
    source = naming[-1].values["traffic"]["source"]
    if not (looks_like_path(source) and is_trace(source)):
        return layers
    first_own = [layer.origin for layer in layers].index(naming[-1].origin)
    inherited = copy.deepcopy(layers[:first_own])
    for layer, (group, key) in itertools.product(inherited, _NOT_FOR_TRACES):
        if isinstance(layer.values.get(group), dict):
            layer.values[group].pop(key, None)
    return inherited + layers[first_own:]


def _with_warm_up_that_fits(merged: dict[str, Any], layers: list[Layer]) -> dict[str, Any]:
    """A duration that ends within a built-in scenario's warm-up gives half its time to that."""
    origins = [layer.origin for layer in layers if "warm_up_s" in layer.values]
    if not origins or Path(origins[-1]).parent != BUILTIN_DIR:
        return merged
    with contextlib.suppress(ValidationError):  # The scenario's own check reports it.
        duration_s = TypeAdapter(Seconds).validate_python(merged["duration_s"])
        if duration_s <= merged["warm_up_s"]:
            return merged | {"warm_up_s": steps_in(duration_s) // 2 * STEP_S}
    return merged


def _setting(key: str, layers: list[Layer]) -> list[Layer]:
    """Return the layers that set this key of `traffic`."""
    return [
        layer
        for layer in layers
        if isinstance(traffic := layer.values.get("traffic"), dict) and key in traffic
    ]


def _require_map(path: Path) -> None:
    if (kind := kind_of(path)) not in (Kind.SUMO_CONFIGURATION, Kind.NETWORK):
        raise BadInput(f"{path}: it is {kind.value}; give a SUMO configuration or network")


def _require_traffic(path: Path) -> None:
    if (kind := kind_of(path)) not in (Kind.SUMO_CONFIGURATION, *TRACES):
        advice = _ADVICE.get(kind, "give the SUMO configuration that `sumo -c` takes")
        raise BadInput(f"{path}: it is {kind.value}; {advice}")


def _locate(source: str, folder: Path) -> Path:
    builtin = {path.stem: path for path in sorted(BUILTIN_DIR.glob("*.yaml"))}
    if source.lower() in builtin:
        return builtin[source.lower()]
    path = _from(folder, source)
    if looks_like_path(source) or _is_file(path):
        return path
    raise unknown("scenario", source, builtin)


def _from(folder: Path, name: str) -> Path:
    return folder / os.path.expanduser(name)  # noqa: PTH111  # pathlib's fails on an unknown user.


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  # pathlib's fails on a name that is too long.


def _file_layers(path: Path, children: tuple[Path, ...]) -> list[Layer]:
    if path.resolve() in children:
        raise BadInput(f"{path}: extends: the file extends itself, directly or through others")
    if len(children) > MAX_EXTENDS:
        raise BadInput(
            f"{path}: extends: the chain is longer than the limit of {MAX_EXTENDS} files"
        )
    if _is_file(path) and kind_of(path) is not Kind.OTHER:  # A pipe can be read only once.
        _require_traffic(path)
        return [Layer(str(path), {"traffic": {"source": str(path.absolute())}})]
    values = read_yaml(path)
    if not isinstance(values, dict):
        raise BadInput(f"{path}: expected settings of the form 'key: value'")
    if values.get("format", FORMAT) != FORMAT:
        raise BadInput(f"{path}: format: this release reads only format {FORMAT}")
    try:
        digests = TypeAdapter(Digests).validate_python(values.pop(DIGESTS_KEY, None) or {})
    except ValidationError:
        raise BadInput(f"{path}: {DIGESTS_KEY}: not as a run wrote it; delete this key") from None
    for key in values.keys() - {"extends", *Scenario.model_fields}:
        raise BadInput(f"{path}: {unknown('key', key, ['extends', *Scenario.model_fields])}")
    parent = values.pop("extends", None)
    layers = [_layer(str(path), values, path.parent)._replace(digests=digests)]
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


def _parameter(text: str) -> Layer:
    return _override(text)._replace(origin="parameter")


def _override(text: str) -> Layer:
    key, _, value = text.partition("=")
    if not key.strip() or not value.strip():
        raise BadInput(f"'{text}': expected KEY=VALUE, such as traffic.vehicles=100")
    return _layer("command line", _nested(key, parse_yaml(value, text, key)), Path())


def _nested(key: str, value: Any) -> Any:
    for part in reversed(key.strip().split(".", MAX_NESTING)):
        value = {part: value}
    return value


def _layer(origin: str, values: dict[str, Any], folder: Path) -> Layer:
    """Make a layer, resolving its relative paths against `folder`."""
    for (*groups, key), suffix in FILE_SETTINGS.items():
        group = values.get(groups[0]) if groups else values
        name = group.get(key) if isinstance(group, dict) else None
        if not (group and isinstance(name, str) and name.lower().endswith(suffix)):
            continue
        if key not in _BUILT_IN_NAMES or _names_a_file(name, folder, _BUILT_IN_NAMES[key]):
            group[key] = str(_from(folder, name).absolute())
    return Layer(origin, values)


def _names_a_file(name: str, folder: Path, built_in: Sequence[str]) -> bool:
    """A built-in name takes precedence over a file of the same name."""
    if name.strip().lower() in built_in:
        return False
    return looks_like_path(name) or _is_file(_from(folder, name))


def _merge(
    base: dict[str, Any], changes: dict[str, Any], group: type[Section] = Scenario
) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        default = group.model_fields[key].default if key in group.model_fields else None
        if value is None and (isinstance(default, Section) or default in ((), {})):
            continue  # A heading whose lines are all commented out
        earlier = base[key] if isinstance(base.get(key), dict) else {}
        if isinstance(value, dict) and isinstance(default, Section):
            value = _merge(earlier, value, type(default))
        elif isinstance(value, dict) and isinstance(default, dict):
            value = earlier | value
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
