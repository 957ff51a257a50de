"""packets.csv.gz. Each part is a whole gzip member, so the file can be read however a run ends."""

import gzip
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from v2x_nodes.core.files import GrowingFile, quoted_cell
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.trace import NAME_COLUMNS, TRACE_COLUMNS

if TYPE_CHECKING:
    import pandas as pd


class TraceFile:
    def __init__(self, path: Path) -> None:
        self._file = GrowingFile(path)
        self._write(",".join(TRACE_COLUMNS) + "\n")

    def add(self, record: StepRecord) -> None:
        if (rows := record.packets) is not None and len(rows):
            columns = [_cells(rows[name], name in NAME_COLUMNS) for name in TRACE_COLUMNS]
            self._write("\n".join(map(",".join, zip(*columns, strict=True))) + "\n")

    def flush(self) -> None:
        self._file.commit()

    def close(self) -> None:
        self._file.commit(last=True)

    def _write(self, text: str) -> None:
        self._file.write(gzip.compress(text.encode(), compresslevel=1, mtime=0))


def _cells(column: "pd.Series", holds_names: bool) -> list[str]:
    """Format each distinct value once, which is several times as fast as pandas' own writer."""
    codes, values = column.factorize()
    texts = [*map(quoted_cell if holds_names else str, values.tolist()), ""]  # -1 is a blank.
    return np.array(texts, object)[codes].tolist()
