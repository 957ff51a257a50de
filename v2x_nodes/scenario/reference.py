"""The reference of all settings, made from the docstrings of their fields."""

import ast
import functools
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from v2x_nodes.core.errors import unknown
from v2x_nodes.scenario.fields import Section
from v2x_nodes.scenario.roadside import RoadsideUnit
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import Event

# The settings that are lists of groups, and the kind of their entries
LISTS: dict[str, type[Section]] = {"events": Event, "roadside_units": RoadsideUnit}


class Setting(NamedTuple):
    """One key, with its default as `--set` would take it, or None if a value is required."""

    key: str
    default: str | None
    description: str


class Group(NamedTuple):
    """The settings under one top-level key."""

    title: str
    description: str
    settings: list[Setting]


def all_groups() -> list[Group]:
    general = Group("General", _description_of(Scenario), [])
    groups = [general]
    for name, field in Scenario.model_fields.items():
        settings = list(_settings_under(Scenario, name))
        if isinstance(field.default, Section):
            groups.append(Group(f"`{name}`", _description_of(type(field.default)), settings))
        else:
            general.settings.extend(settings)
    for key, entry in LISTS.items():
        settings = [
            one for name in entry.model_fields for one in _settings_under(entry, name, f"{key}[].")
        ]
        groups.append(Group(f"`{key}`", _description_of(entry), settings))
    return groups


@functools.cache
def descriptions() -> dict[str, str]:
    """Return the description of each key that `--set` takes."""
    settings = [one for name in Scenario.model_fields for one in _settings_under(Scenario, name)]
    return {one.key: one.description for one in settings}


def groups_matching(prefix: str) -> list[Group]:
    """Keep the settings whose keys begin with `prefix`, in any letter case."""
    groups = all_groups()
    wanted = prefix.strip().lower()
    found = []
    for group in groups:
        if settings := [one for one in group.settings if one.key.startswith(wanted)]:
            found.append(group._replace(settings=settings))
    if not found:
        keys = {one.key for group in groups for one in group.settings}
        parents = {key.rpartition(".")[0] for key in keys} - {""}
        raise unknown("setting", prefix, sorted({*keys, *parents, *Scenario.model_fields}))
    return found


def _settings_under(section: type[Section], name: str, prefix: str = "") -> Iterator[Setting]:
    """Yield a field as a setting, or all the settings in it if it is a group."""
    field = section.model_fields[name]
    if isinstance(field.default, Section):
        inner = type(field.default)
        for inner_name in inner.model_fields:
            yield from _settings_under(inner, inner_name, f"{prefix}{name}.")
    else:
        default = None if field.is_required() else _as_yaml(field.default)
        yield Setting(prefix + name, default, _field_description(section, name))


def _field_description(section: type[Section], name: str) -> str:
    """A field that a subclass repeats to change its default keeps the base class's description."""
    bases = [base for base in section.__mro__ if issubclass(base, Section)]
    return next(filter(None, (_field_docstrings(base).get(name) for base in bases)), "")


@functools.cache
def _field_docstrings(section: type[Section]) -> dict[str, str]:
    """pydantic's use_attribute_docstrings would parse the source at the start of every command."""
    [definition] = ast.parse(inspect.getsource(section)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(text))):
                found[name] = " ".join(text.split())
    return found


def _description_of(section: type[Section]) -> str:
    return " ".join((section.__doc__ or "").split())


def _as_yaml(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
