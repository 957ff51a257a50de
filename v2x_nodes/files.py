"""Write files so that an interruption never leaves half of one."""

import csv
import io
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any


def write_whole(path: Path, contents: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(contents)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cut_to_whole_lines(path: Path) -> None:
    with path.open("r+b") as file:
        start = file.seek(max(0, path.stat().st_size - 2**16))
        file.truncate(start + file.read().rfind(b"\n") + 1)


def as_cell(value: Any) -> Any:
    """Keep text from being a formula in a spreadsheet, by the apostrophe that marks it as text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def write_table(path: Path, rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> None:
    """Write CSV, by default with the columns of the first row."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: as_cell(value) for key, value in row.items()} for row in rows)
    write_whole(path, text.getvalue().encode())
