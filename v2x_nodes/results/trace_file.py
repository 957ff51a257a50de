"""packets.csv.gz. Each part is a whole gzip member, so the file can be read however a run ends."""

import gzip
from pathlib import Path

from v2x_nodes.core.files import GrowingFile, as_cell
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.trace import NAME_COLUMNS, TRACE_COLUMNS


class TraceFile:
    def __init__(self, path: Path) -> None:
        self._file = GrowingFile(path)
        self._write(",".join(TRACE_COLUMNS) + "\n")

    def add(self, record: StepRecord) -> None:
        if (rows := record.packets) is not None and len(rows):
            names = {
                name: rows[name].astype("category").map(as_cell, "ignore") for name in NAME_COLUMNS
            }
            self._write(rows.assign(**names).to_csv(header=False, index=False, lineterminator="\n"))

    def flush(self) -> None:
        self._file.commit()

    def close(self) -> None:
        self._file.commit(last=True)

    def _write(self, text: str) -> None:
        self._file.write(gzip.compress(text.encode(), compresslevel=1, mtime=0))
