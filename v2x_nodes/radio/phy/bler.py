"""The chance that a block is lost, read from a table. docs/link-level.md gives the format."""

import csv
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.core.errors import BadInput

TABLES_DIR = Path(__file__).parents[1] / "tables"
MAX_FILE_BYTES = 2_000_000
QUANTILES = 2**14
# The columns that identify a curve. The first of these three that a header names decides.
_KEY_COLUMNS = {
    "mcs": ("mcs", "transmissions"),
    "bits": ("bits", "prbs", "transmissions"),
    "rate_mbps": ("rate_mbps", "bytes", "transmissions"),
}
_SNR_COLUMNS = ("sinr_db", "mean_snr_db")
_DELIMITERS = ",;\t"
# A block has from 152 to 100,000 bits. So 1,000 and 1.000 are a thousand, and 152.000 is 152.
_THOUSANDS = dict.fromkeys(("bits", "blocks"), re.compile(r"(\d\d?|100)([,.'\s]\d{3})+"))
# An 802.11p frame has at most 4,095 bytes. So 2.400 is 2,400, and 50.000 is 50.
_THOUSANDS["bytes"] = re.compile(r"[1-4][,.'\s]\d{3}")


@dataclass
class Curve:
    """BLER against SNR. Each array has one entry per measured point."""

    snr_db: Floats  # Ascending
    bler: Floats
    blocks: Floats  # The blocks sent to measure the point, or NaN if not given

    def at(self, snr_db: Floats | float) -> Floats:
        """Interpolate linearly. The BLER is 1 below the first point and constant above the last."""
        return np.asarray(np.interp(snr_db, self.snr_db, self.bler, left=1))

    def needed_sinrs(self) -> Floats:
        """Return evenly spaced quantiles of the linear SINR that one block needs."""
        snr_db = np.linspace(self.snr_db[0], self.snr_db[-1], 4001)
        falling = np.minimum.accumulate(self.at(snr_db))
        first_enough = np.searchsorted(-falling, -(np.arange(QUANTILES) + 0.5) / QUANTILES)
        return 10 ** (np.append(snr_db, np.inf)[first_enough] / 10)


class BlerTable:
    """A family of BLER curves, checked as it is read.

    Args:
        name: The name of a shipped table, or the path of a CSV file.
    """

    def __init__(self, name: str) -> None:
        self._path = Path(name) if Path(name).suffix else TABLES_DIR / f"{name}.csv"
        self._points: dict[tuple[float, ...], dict[float, tuple[float, float]]] = defaultdict(dict)
        for line, row in self._rows():
            points = self._points[tuple(row[column] for column in self._keys)]
            if not 0 <= row["bler"] <= 1:
                raise self._fault(f"bler {row['bler']:g} is outside 0 to 1", line)
            if not -100 <= (snr_db := row[self._snr]) <= 100:
                raise self._fault(f"{self._snr} {snr_db:g} is outside -100 to 100", line)
            if snr_db in points:
                raise self._fault(f"its curve already has a point at {snr_db:g} dB", line)
            points[snr_db] = row["bler"], row.get("blocks", math.nan)

    @property
    def holds_fading(self) -> bool:
        return self._snr == "mean_snr_db"

    def listed(self, column: str) -> list[float]:
        """Return a key column's distinct values in ascending order, or none if it is not a key."""
        if column not in self._keys:
            return []
        return sorted({key[self._keys.index(column)] for key in self._points})

    def curve(self, transmissions: int = 1, **wanted: float) -> Curve:
        """Look a curve up by its key columns, ignoring any that the table lacks.

        They are `mcs`, or `bits` and `prbs`, or `rate_mbps` and `bytes`.
        """
        wanted["transmissions"] = transmissions
        if unusable := [column for column in self._keys if column not in wanted]:
            raise self._fault(
                f"its curves go by {unusable[0]}, which this radio's blocks do not; "
                "null takes the shipped table that suits them"
            )
        named = " and ".join(f"{column} {wanted[column]:g}" for column in self._keys)
        points = self._points.get(tuple(wanted[column] for column in self._keys), {})
        if len(points) < 2:
            raise self._fault(f"it has a gap: the curve for {named} needs two points or more")
        curve = Curve(*np.array([(snr_db, *points[snr_db]) for snr_db in sorted(points)]).T)
        if curve.bler[-1] > curve.bler[0]:
            raise self._fault(f"the curve for {named} rises with the SNR, so it is not a BLER")
        return curve

    def _rows(self) -> Iterator[tuple[int, dict[str, float]]]:
        lines = self._text().splitlines()
        header_line, delimiter, header = self._find_header(lines)
        keys = next(keys for column, keys in _KEY_COLUMNS.items() if column in header)
        self._keys = [column for column in keys if column in header]
        self._snr = next(column for column in header if column in _SNR_COLUMNS)
        for line, row in enumerate(self._cells(lines[header_line:], delimiter), header_line + 1):
            if not any(row):
                continue
            if any(row[len(header) :]):
                raise self._fault("it has more cells than the header has names", line)
            given = dict(zip(header, row, strict=False))
            columns = [*self._keys, self._snr, "bler"]
            if given.get("blocks"):
                columns.append("blocks")
            yield line, {name: self._number(given.get(name, ""), name, line) for name in columns}

    def _find_header(self, lines: list[str]) -> tuple[int, str, list[str]]:
        """Return the first line that names the columns: its number, delimiter and names."""
        for line, text in enumerate(lines, start=1):
            for delimiter in _DELIMITERS:
                names = self._cells([text.lower()], delimiter)[0]
                snr_columns = sum(name in _SNR_COLUMNS for name in names)
                if snr_columns == names.count("bler") == 1 and _KEY_COLUMNS.keys() & names:
                    return line, delimiter, names
        raise self._fault(
            "a header must name the columns: "
            "mcs, bits or rate_mbps; sinr_db or mean_snr_db; and bler"
        )

    def _cells(self, lines: list[str], delimiter: str) -> list[list[str]]:
        try:
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            return [[cell.strip() for cell in row] for row in rows]
        except csv.Error as error:
            raise self._fault(f"it is not CSV: {error}") from None

    def _text(self) -> str:
        try:
            with self._path.open(encoding="utf-8-sig") as file:
                text = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise self._fault(str(error.strerror)) from None
        except UnicodeError:
            raise self._fault("it is not text in UTF-8; save it as 'CSV UTF-8'") from None
        if len(text) > MAX_FILE_BYTES:
            raise self._fault(f"larger than the limit of {MAX_FILE_BYTES:,} bytes")
        return text

    def _number(self, cell: str, column: str, line: int) -> float:
        if not cell:
            raise self._fault(f"it has a gap: {column} is empty", line)
        if column in _THOUSANDS and _THOUSANDS[column].fullmatch(cell):
            return float(re.sub(r"\D", "", cell))
        in_percent = column == "bler" and cell.endswith("%")
        digits = cell.removesuffix("%") if in_percent else cell
        try:
            number = float(digits.replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self._fault(f"{column} '{cell[:30]}' is not a finite number", line)
        if column in self._keys and column != "rate_mbps" and not number.is_integer():
            raise self._fault(f"{column} '{cell[:30]}' is not a whole number", line)
        if column in ("rate_mbps", "bytes") and number <= 0:
            raise self._fault(f"{column} '{cell[:30]}' is not above 0", line)
        if column == "bler" and not in_percent and 1 < number <= 100:
            raise self._fault(
                f"bler {number:g} is outside 0 to 1; "
                f"a percentage needs a % after each value, as in {number:g}%",
                line,
            )
        return number / 100 if in_percent else number

    def _fault(self, cause: str, line: int = 0) -> BadInput:
        return BadInput(
            f"radio.bler_table: {self._path}{f', line {line}' if line else ''}: {cause}"
        )
