"""Write files so that an interruption never leaves half of one."""

import contextlib
import csv
import errno
import io
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Add `path` to the error of a full disk, which comes without one."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM and not error.filename:
            error.filename = str(path)
        raise


@contextlib.contextmanager
def reserving(folder: Path, size_bytes: int) -> Iterator[None]:
    """Hold some of the folder's disk, so that there is room afterwards even if the disk fills."""
    with tempfile.TemporaryFile(dir=folder, buffering=0) as reserve:
        try:
            with writing_to(folder):
                os.posix_fallocate(reserve.fileno(), 0, size_bytes)
            yield
        finally:
            reserve.truncate(0)  # A forked process may still have it open.


class GrowingFile(io.BytesIO):
    """A new file that is written only at each `commit`, so that it ends on a whole record.

    Args:
        path: The file, which must not exist yet.
        trailer: What the format needs at the end. Each commit overwrites the previous trailer.
    """

    def __init__(self, path: Path, trailer: bytes = b"") -> None:
        super().__init__()
        path.touch(exist_ok=False)
        self._path = path
        self._trailer = trailer
        self._committed_bytes = 0

    def tell(self) -> int:
        return self._committed_bytes + super().tell()

    def commit(self, last: bool = False) -> None:
        """Write all pending records or, on a full disk, none. The last commit adds no trailer."""
        records = self.getvalue()
        try:
            self._write_at_end(records if last else records + self._trailer)
        except OSError:
            self._write_at_end(self._trailer if self._committed_bytes else b"")
            raise
        self._committed_bytes += len(records)
        self.seek(0)
        self.truncate()

    def _write_at_end(self, contents: bytes) -> None:
        with writing_to(self._path), self._path.open("r+b") as file:
            file.seek(self._committed_bytes)
            file.write(contents)
            file.truncate()


def write_whole(path: Path, contents: bytes) -> None:
    """Replace a file atomically."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with writing_to(path):
            partial.write_bytes(contents)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cut_to_whole_lines(path: Path) -> None:
    """Drop an unfinished last line."""
    with path.open("r+b") as file:
        start = file.seek(max(0, path.stat().st_size - 2**16))
        file.truncate(start + file.read().rfind(b"\n") + 1)


def as_cell(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def quoted_cell(name: str) -> str:
    """Return a name as it stands in a line of CSV, for the tables that format their own lines."""
    cell = as_cell(name)
    return '"{}"'.format(cell.replace('"', '""')) if set(cell) & set(',"\r\n') else cell


def write_table(path: Path, rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> None:
    """Write CSV, by default with the columns of the first row."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: as_cell(value) for key, value in row.items()} for row in rows)
    write_whole(path, text.getvalue().encode())
