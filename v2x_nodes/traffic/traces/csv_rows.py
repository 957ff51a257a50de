"""Read a CSV with one row for each vehicle and time, as a program or a spreadsheet saves it."""

import csv
import itertools
import math
import re
from collections.abc import Iterator
from pathlib import Path

from v2x_nodes.scenario.file_kinds import first_lines
from v2x_nodes.scenario.trace_columns import REQUIRED, layout_of
from v2x_nodes.traffic.traces.reader import (
    LARGEST_NUMBER,
    Frame,
    Frames,
    Sample,
    TraceReader,
    yaw_of,
)

_SIZES = ("length", "width", "height")
_OPTIONAL = ("z", "speed", "heading", "yaw_rad", *_SIZES)
_LARGEST_SIZE_M = 1000
# By the decimal mark. 1,234 and 1.234 are not among them, since each could be read in two ways.
_WITH_THOUSANDS = {
    mark: re.compile(rf"[-+]?\d{{1,3}}(([{other}'’\s]\d{{3}})+[{mark}]\d+|(['’\s]\d{{3}})+)")  # noqa: RUF001
    for mark, other in (".,", ",.")
}


class CsvReader(TraceReader):
    """A frame is a run of rows with the same time. Each vehicle may have times of its own."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        layout = layout_of(first_lines(self.head))
        assert layout, "its kind says so"
        self._layout = layout
        self._columns = layout.columns
        if missing := [name for name in REQUIRED if name not in layout.columns]:
            raise self.fault(
                layout.lines_above_rows,
                f"the column {missing[0]} is missing; the header must name time, id, x and y, "
                f"and it names {', '.join(layout.header)[:200]}",
            )
        for name in (layout.header[index] for index in layout.columns.values() if layout.header):
            if layout.header.count(name) > 1:
                raise self.fault(layout.lines_above_rows, f"two columns are named {name}")
        self._optional = {
            name: layout.columns[name] for name in _OPTIONAL if name in layout.columns
        }
        self._has_sizes = not self._optional.keys().isdisjoint(_SIZES)
        self._mark = "," if layout.has_decimal_commas else "."
        self._is_sumos = {"timestep_time", "vehicle_x"} <= set(layout.header)
        self.gives_front_bumpers = self._is_sumos
        self.lists_everyone = self._is_sumos
        self.says_degrees = any(
            name.startswith("lon") for name in layout.header[self._columns["x"] :][:1]
        )

    def notes(self) -> list[str]:
        if self._layout.header:
            return []
        return ["The trace has no header, so its first columns were taken as time, id, x and y."]

    def frames(self, from_s: float | None = None) -> Frames:
        frame = None
        for line, time_s, cells in self._rows():
            if frame is None or time_s > frame.time_s:
                if frame:
                    yield frame
                frame = Frame(time_s, {})
            if not self._is_sumos or self._is_vehicle(cells):
                self.add(frame, cells[self._columns["id"]].strip(), self._sample(cells, line), line)
        if frame:
            yield frame

    def check_whole(self) -> None:
        """A file that is sorted by id looks right for as long as its first vehicle drives."""
        self.ending()
        for _ in self._rows():
            pass

    def _rows(self) -> Iterator[tuple[int, float, list[str]]]:
        """Yield the line, the time and the cells of each row that is not blank."""
        above = self._layout.lines_above_rows
        width = len(self._layout.header)
        time_column = self._columns["time"]
        time_s = -math.inf
        time_text = None
        with self.text() as file:
            lines = itertools.islice(file, above, None)
            rows = csv.reader(lines, delimiter=self._layout.delimiter, skipinitialspace=True)
            try:
                for cells in rows:
                    line = above + rows.line_num
                    if not cells or len(cells) != width or cells[time_column] != time_text:
                        if not any(map(str.strip, cells)):
                            continue
                        width = width or len(cells)  # With no header, the first row sets it.
                        self._check_width(cells, width, line, lines)
                        time_text = cells[time_column]
                        last_s = time_s
                        time_s = self.seconds(time_text, line)
                        if time_s < last_s:
                            raise self.out_of_order(line, time_s, last_s, "sort the rows by time")
                    yield line, time_s, cells
            except csv.Error as error:
                raise self.fault(above + rows.line_num, f"it is not CSV: {error}") from None

    def _check_width(self, cells: list[str], width: int, line: int, rest: Iterator[str]) -> None:
        counts = f"it has {len(cells)} cells, and should have {width}"
        if any(map(str.strip, cells[width:])):
            raise self.fault(line, counts)
        if len(cells) < self._named_width(width):
            is_last = not any(map(str.strip, rest))
            raise self.fault(line, f"cut off: {counts}" if is_last else counts)

    def _named_width(self, width: int) -> int:
        """A delimiter at the end of the header begins no column."""
        return max(
            (index + 1 for index, name in enumerate(self._layout.header) if name), default=width
        )

    def _is_vehicle(self, cells: list[str]) -> bool:
        """SUMO writes a row with no id for an empty step, and a person's with an edge."""
        columns = self._columns
        is_person = (
            {"edge", "lane"} <= columns.keys()
            and not cells[columns["lane"]]
            and cells[columns["edge"]]
        )
        return bool(cells[columns["id"]]) and not is_person

    def _sample(self, cells: list[str], line: int) -> Sample:
        columns = self._columns
        x_m = self.number(cells[columns["x"]], "x", line)
        y_m = self.number(cells[columns["y"]], "y", line)
        given = {
            name: self.number(cells[index], name, line)
            for name, index in self._optional.items()
            if cells[index].strip()
        }
        sample = Sample(
            complex(x_m, y_m),
            given.get("z", 0.0),
            given.get("yaw_rad", yaw_of(given.get("heading", math.nan))),
            given.get("speed", math.nan),
            cells[columns["type"]].strip() if "type" in columns else "",
        )
        if not self._has_sizes:
            return sample
        for name in _SIZES:
            if name in given and not 0 < given[name] <= _LARGEST_SIZE_M:
                raise self.fault(line, f"{name} {given[name]:g} is not a vehicle's, in metres")
        length_m, width_m, height_m = (given.get(name, math.nan) for name in _SIZES)
        return sample._replace(size_m=(length_m, width_m, height_m))

    def number(self, text: str, name: str, line: int, largest: float = LARGEST_NUMBER) -> float:
        """Read a number as a spreadsheet formats it."""
        if self._mark == ".":
            try:
                if abs(value := float(text)) <= largest:
                    return value
            except ValueError:
                pass
        text = text.strip().replace("−", "-")
        if _WITH_THOUSANDS[self._mark].fullmatch(text):
            text = re.sub(rf"[^-\d{self._mark}]", "", text)
        elif ("." if self._mark == "," else ",") in text:
            cause = f"{name} '{text[:30]}' is ambiguous, as the first rows' decimal mark is"
            raise self.fault(line, f"{cause} '{self._mark}'; use only that, and group no digits")
        return super().number(text.replace(",", "."), name, line, largest)
