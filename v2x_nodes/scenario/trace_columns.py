"""Find the header, the delimiter and the decimal mark of a mobility trace in CSV."""

import codecs
import csv
import io
import re
from typing import Any, NamedTuple, TextIO

REQUIRED = ("time", "id", "x", "y")
_NAMES = {
    "time": "time t time_s t_s time_sec seconds timestamp timestep_time",
    "id": "id vehicle vehicle_id vehicleid veh_id node node_id name",
    "x": "x x_m pos_x vehicle_x lon longitude",
    "y": "y y_m pos_y vehicle_y lat latitude",
    "z": "z z_m pos_z vehicle_z",
    "speed": "speed speed_mps speed_m_s vehicle_speed",
    "heading": "heading heading_deg angle angle_deg vehicle_angle",
    "yaw_rad": "yaw_rad",
    "length": "length length_m",
    "width": "width width_m",
    "height": "height height_m",
    "type": "type vehicle_type",
    "lane": "vehicle_lane",
    "edge": "vehicle_edge",
}
_COLUMN_OF = {name: column for column, names in _NAMES.items() for name in names.split()}
_PREFERENCE = list(_COLUMN_OF)
_DELIMITERS = ",;\t| "
_TITLE_LINES = 20
_LONGEST_LINE = 10_000
_NUMBER = re.compile(r"[-+]?[\d.,]+([eE][-+]?\d+)?")
_DECIMAL_COMMA = re.compile(r"[^,]*\d,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class Layout(NamedTuple):
    """How a CSV is written."""

    delimiter: str
    lines_above_rows: int
    header: list[str]  # In lower case, with _ between words. It is empty if the file has none.
    columns: dict[str, int]  # The index of each that we know
    has_decimal_commas: bool


def as_text(file: Any, head: bytes) -> TextIO:
    """A byte that is not UTF-8 becomes an escape, so that two ids stay distinct."""
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8-sig", "backslashreplace")


def layout_of(lines: list[str]) -> Layout | None:
    """Return None unless the first lines hold a header, or rows of time, id, x and y."""
    lines = [line[:_LONGEST_LINE] for line in lines]
    for index, line in enumerate(lines[:_TITLE_LINES]):
        below = lines[index + 1 :]
        if _is_yaml(line, below):
            continue
        for delimiter in _DELIMITERS:
            header = [_name_of(cell) for cell in _cells(line.lstrip("# "), delimiter)]
            columns = _columns_of(header)
            # Half a header is enough, so that the reader can name the column that is missing.
            if len(columns.keys() & REQUIRED) >= (3 if delimiter == " " else 2):
                commas = _has_decimal_commas(below, delimiter, columns)
                return Layout(delimiter, index + 1, header, columns, commas)
    return _layout_without_header(lines)


def _layout_without_header(lines: list[str]) -> Layout | None:
    columns = {column: index for index, column in enumerate(REQUIRED)}
    for delimiter in _DELIMITERS:
        cells = _cells(lines[0], delimiter) if lines else []
        numbers = cells[:1] + cells[2:4]
        if len(cells) >= len(REQUIRED) and all(map(_NUMBER.fullmatch, numbers)):
            return Layout(delimiter, 0, [], columns, _has_decimal_commas(lines, delimiter, columns))
    return None


def _is_yaml(line: str, below: list[str]) -> bool:
    """A comment counts as a header only right above a row, where numpy's savetxt puts it."""
    if line.lstrip().startswith("#"):
        return not (below and re.match(r"\s*[-+]?\d", below[0]))
    return re.search(r":(\s|$)", line) is not None


def _cells(line: str, delimiter: str) -> list[str]:
    rows = csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(rows)]


def _name_of(cell: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", cell.lower()))


def _columns_of(header: list[str]) -> dict[str, int]:
    """Of two names for a column, such as id and name, the one that is listed first counts."""
    columns: dict[str, int] = {}
    for name in filter(header.__contains__, _PREFERENCE):
        columns.setdefault(_COLUMN_OF[name], header.index(name))
    return columns


def _has_decimal_commas(rows: list[str], delimiter: str, columns: dict[str, int]) -> bool:
    """1,234 could be a thousand, so it decides only between semicolons and where no point does."""
    indices = {columns[name] for name in ("time", "x", "y", "speed", "heading") if name in columns}
    numbers = [
        cell
        for row in rows
        for index, cell in enumerate(_cells(row, delimiter))
        if index in indices
    ]
    with_comma = list(filter(_DECIMAL_COMMA.fullmatch, numbers))
    if not all(map(_THOUSANDS.fullmatch, with_comma)):
        return True
    return delimiter == ";" and not any("." in number for number in numbers)
