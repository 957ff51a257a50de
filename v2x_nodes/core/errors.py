"""The two ways in which a command fails. Neither is shown with a traceback."""

import difflib
import os
import reprlib
import traceback
from collections.abc import Iterable


class V2xError(Exception):
    """A failure whose message is meant for the user."""

    exit_status = 1


class RunFailed(V2xError):
    """Something broke during a run."""


class BadInput(V2xError, ValueError):
    """The user asked for something invalid. As a ValueError, it passes through pydantic."""

    exit_status = 2


def error_of(exit_status: int, message: str) -> V2xError:
    """Return the error that another of our processes ended with."""
    return (BadInput if exit_status == BadInput.exit_status else RunFailed)(message)


def unknown(what: str, name: object, valid: Iterable[str]) -> BadInput:
    """Return the error for a name that does not exist, with the nearest one that does."""
    choices = list(valid)
    nearest = difflib.get_close_matches(str(name)[:100].lower(), choices, n=1, cutoff=0)
    message = f"unknown {what} {reprlib.repr(name)}; the nearest valid one is '{nearest[0]}'"
    if len(choices) <= 16:
        message += f" (all: {', '.join(choices)})"
    return BadInput(message)


def as_v2x_error(error: Exception) -> V2xError:
    """Turn any error into one for the user. V2X_TRACEBACK=1 also prints its traceback."""
    if os.environ.get("V2X_TRACEBACK"):
        traceback.print_exception(error)
    if isinstance(error, V2xError):
        return error
    if isinstance(error, OSError):
        return RunFailed(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return RunFailed(f"{type(error).__name__}: {error} (V2X_TRACEBACK=1 shows where)")
