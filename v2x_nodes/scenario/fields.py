"""The kinds of value that settings hold, and how their faults are worded."""

import reprlib
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from v2x_nodes.core.errors import unknown


class Section(BaseModel):
    """A group of settings. Its keys are fixed, and its numbers finite.

    The docstring under a field is the setting's description in `v2x settings`. After changing one,
    run `make docs`.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for key in given:
                if key not in cls.model_fields:
                    raise unknown("key", key, cls.model_fields)
        return given


def _no_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"{str(value).lower()} is not a number")
    return value


def _whole_steps(seconds: float) -> float:
    if abs((nearest := round(seconds, 1)) - seconds) > 1e-9:
        raise ValueError(
            f"{seconds} s is not a whole number of steps; the nearest valid value is {nearest}"
        )
    return nearest


def _ascending(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if list(values) != sorted(set(values)):
        raise ValueError(f"{list(values)} must ascend, with no value twice")
    return values


Ascending = AfterValidator(_ascending)
Whole = Annotated[int, BeforeValidator(_no_boolean)]
Real = Annotated[float, BeforeValidator(_no_boolean)]
Share = Annotated[Real, Field(ge=0, le=1)]
Decibels = Annotated[Real, Field(ge=-200, le=100)]
PerClass = Field(min_length=5, max_length=5)
Instant = Annotated[Real, Field(ge=0, le=86_400), AfterValidator(_whole_steps)]
Seconds = Annotated[Real, Field(ge=0.1, le=86_400), AfterValidator(_whole_steps)]


def looks_like_path(value: Any) -> bool:
    """No built-in name has a dot or a slash."""
    return isinstance(value, str) and ("." in value or "/" in value)


def choose(what: str, value: Any, valid: Iterable[str]) -> str:
    """Return the valid name that `value` spells, in any letter case."""
    if not isinstance(value, str):
        raise ValueError(f"{reprlib.repr(value)} is not a name; choose from {', '.join(valid)}")
    if (name := value.strip().lower()) not in valid:
        raise unknown(what, value, valid)
    return name


def one_of(what: str, valid: Iterable[str]) -> BeforeValidator:
    """Accept only these names. `what` is their noun in an error message."""
    return BeforeValidator(lambda value: choose(what, value, valid))


def among(*valid: float) -> AfterValidator:
    """Accept only these numbers."""

    def check(value: float) -> float:
        if value not in valid:
            nearest = min(valid, key=lambda one: abs(one - value))
            listed = f" (all: {', '.join(map(str, valid))})" if len(valid) <= 16 else ""
            raise ValueError(
                f"{value} is not allowed; the nearest valid value is {nearest}{listed}"
            )
        return value

    return AfterValidator(check)


def faults(error: ValidationError) -> list[tuple[tuple[int | str, ...], str]]:
    """Return the key and the cause of each fault."""
    found = []
    for fault in error.errors(include_url=False):
        context = fault.get("ctx", {})
        value = reprlib.repr(fault["input"])
        if "error" in context:
            cause = str(context["error"])
        elif (limit := context.get("ge", context.get("le"))) is not None:
            cause = f"{value} is out of range; the nearest valid value is {limit}"
        elif fault["type"] == "missing":
            cause = "a value is needed"
        elif fault["type"] == "model_type":
            cause = f"{value} is not a group of keys and values"
        elif fault["type"] == "too_short" and len(error.errors()) > 1:
            continue  # Only because its entries were refused, and those are listed.
        else:
            cause = f"{value}: {fault['msg']}".replace("Input", "it").replace("tuple", "list")
        found.append((fault["loc"], cause))
    return found


def describe_faults(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, key))}: {cause}".removeprefix(": ") for key, cause in faults(error)
    )
