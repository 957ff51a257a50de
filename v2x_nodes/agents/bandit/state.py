"""What vehicles have learned, as JSON lines: a header, and then a line for each vehicle."""

import functools
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.files import write_whole

FORMAT = 1
FILE_NAME = "bandit.jsonl"
MAX_FILE_BYTES = 200_000_000
SAVE_EVERY_S = 1.0  # In wall time
SAVING_SHARE = 0.02  # A large file is saved less often, to take at most this share of wall time.

Count = Annotated[float, Field(ge=0, le=1e12, allow_inf_nan=False)]


class Header(BaseModel):
    format: int = FORMAT
    policy: str
    sizes_bits: tuple[int, ...]


class Line(BaseModel):
    vehicle: str
    learned: dict[str, list[Count]]  # Each field of the learner's record, flattened


def lines_of(names: Sequence[str], learned: np.ndarray) -> Iterator[bytes]:
    """`learned` has a record for each name."""
    columns = {key: learned[key].round(5) for key in learned.dtype.names or ()}
    for row, name in enumerate(names):
        fields = {key: column[row].ravel().tolist() for key, column in columns.items()}
        yield to_json({"vehicle": name, "learned": fields}) + b"\n"


class StateFile:
    """Each save replaces the file atomically, so a killed run leaves one that can be loaded.

    Args:
        path: The file to write.
        header: Its first line.
    """

    def __init__(self, path: Path, header: Header) -> None:
        self._path = path
        self._final_lines = [to_json(header) + b"\n"]
        self._due_at = time.monotonic()

    def add_departed(self, names: Sequence[str], learned: np.ndarray) -> None:
        self._final_lines += lines_of(names, learned)

    def is_due(self) -> bool:
        return time.monotonic() >= self._due_at

    def save(self, names: Sequence[str], learned: np.ndarray) -> None:
        """Write the vehicles that have left, and then these."""
        began = time.monotonic()
        write_whole(self._path, b"".join([*self._final_lines, *lines_of(names, learned)]))
        took_s = time.monotonic() - began
        self._due_at = began + max(SAVE_EVERY_S, took_s / SAVING_SHARE)


def read_state(path: Path, wanted: Header, record: np.dtype[Any]) -> dict[str, np.ndarray]:
    """Return each vehicle's record by name. The file is only ever read."""
    fault = functools.partial(_fault, path)
    lines = _lines(path)
    try:
        number, text = next(lines, (1, ""))
        stated = json.loads(text)
        if isinstance(stated, dict) and stated.get("format") != FORMAT:
            raise fault(f"it has format {stated.get('format')}, and this release reads {FORMAT}")
        if (header := Header.model_validate(stated)) != wanted:
            raise fault(
                f"it was learned by {header.policy} with the sizes {list(header.sizes_bits)}, "
                f"and this scenario has {wanted.policy} with {list(wanted.sizes_bits)}"
            )
        states = {}
        for number, text in lines:  # noqa: B007
            line = Line.model_validate_json(text)
            state = np.zeros((), record)
            for key in record.names or ():
                state[key] = np.reshape(line.learned[key], record[key].shape)
            states[line.vehicle] = state
    except BadInput:
        raise
    except (ValidationError, ValueError, KeyError, RecursionError):
        raise fault(f"line {number} is damaged, or not from a run's {FILE_NAME}") from None
    return states


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise _fault(path, f"larger than the limit of {MAX_FILE_BYTES:,} bytes")
        with path.open(encoding="utf-8-sig") as file:
            yield from ((number, text) for number, text in enumerate(file, start=1) if text.strip())
    except OSError as error:
        raise _fault(path, str(error.strerror)) from None
    except UnicodeError:
        raise _fault(path, "it is not text in UTF-8") from None


def _fault(path: Path, cause: str) -> BadInput:
    return BadInput(f"bandit.load: {path}: {cause}")
