"""What the readers of mobility traces share: their frames, their limits and their faults."""

import contextlib
import math
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple, TextIO

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.file_kinds import DAMAGE, head_of, open_unpacked, reading
from v2x_nodes.scenario.trace_columns import as_text
from v2x_nodes.scenario.traffic import MOST_DROPPED

MOST_BYTES = 4_000_000_000  # Unpacked
MOST_VEHICLES = MOST_DROPPED  # At one time
LARGEST_NUMBER = 1e8  # Of metres, degrees or metres per second
LATEST_S = 1e10
SAME_TIME_S = 1e-5  # Times that are closer are one, also as seconds since 1970.
BLOCK_BYTES = 2**20
_TAIL_BYTES = 4096
_CLOCK_UNITS_S = (1, 60, 3600, 86_400)


class Sample(NamedTuple):
    """One vehicle at one time. NaN stands for what the trace does not give."""

    place_m: complex  # x + iy
    elevation_m: float = 0.0
    yaw_rad: float = math.nan
    speed_mps: float = math.nan
    vehicle_type: str = ""
    size_m: tuple[float, float, float] = (math.nan,) * 3  # Length, width and height


class Frame(NamedTuple):
    time_s: float  # The trace's own
    samples: dict[str, Sample]  # By id


Frames = Generator[Frame, None, None]


class Ending(NamedTuple):
    last_line: int
    tail: bytes


class TraceReader(ABC):
    """Streams one format. Each fault is a BadInput with the file, the line and the cause.

    Args:
        path: The trace, which may be compressed.
    """

    gives_front_bumpers = False  # Otherwise its positions are of centres.
    lists_everyone = True  # A vehicle that is not in a frame has left.
    makes_steps = False  # Its frames are at our steps, and not at times of the file's.
    says_degrees = False
    has_short_lines = True

    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path):
            self.head = head_of(path)

    @abstractmethod
    def frames(self, from_s: float | None = None) -> Frames:
        """Yield frames in order of time. Those before `from_s` may be left out."""

    @abstractmethod
    def check_whole(self) -> None:
        """Refuse the faults that would falsify a run which ends before them."""

    def notes(self) -> list[str]:
        """Return what had to be assumed about the file."""
        return []

    def fault(self, line: int, cause: str) -> BadInput:
        return BadInput(f"{self.path}, line {line}: {cause}")

    def ending(self) -> Ending:
        """Go through the file without parsing it, and hold it to the limits."""
        too_large = BadInput(f"{self.path}: larger than the limit of {MOST_BYTES:,} bytes unpacked")
        newlines = size_bytes = unbroken_bytes = 0
        tail = b""
        with reading(self.path), open_unpacked(self.path) as file:
            if self.path.stat().st_size > MOST_BYTES:
                raise too_large
            try:
                while block := file.read1(BLOCK_BYTES):
                    breaks = block.count(b"\n") or block.count(b"\r")
                    newlines += breaks
                    size_bytes += len(block)
                    unbroken_bytes = 0 if breaks else unbroken_bytes + len(block)
                    tail = (tail + block[-_TAIL_BYTES:])[-_TAIL_BYTES:]
                    if size_bytes > MOST_BYTES:
                        raise too_large
                    if self.has_short_lines and unbroken_bytes >= BLOCK_BYTES:
                        raise self.fault(newlines + 1, f"it is longer than {BLOCK_BYTES:,} bytes")
            except (OSError, *DAMAGE) as error:
                if isinstance(error, BadInput):
                    raise
                raise self.fault(newlines + 1, f"cut off or damaged: {error}") from None
        return Ending(newlines + (not tail.endswith(b"\n")), tail)

    @contextlib.contextmanager
    def text(self) -> Iterator[TextIO]:
        with reading(self.path), as_text(open_unpacked(self.path), self.head) as file:
            yield file

    def number(self, text: str, name: str, line: int, largest: float = LARGEST_NUMBER) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if abs(value) <= largest:
            return value
        if not text.strip():
            raise self.fault(line, f"{name} has no value")
        cause = f"beyond ±{largest:g}" if math.isfinite(value) else "not a finite number"
        raise self.fault(line, f"{name} '{text.strip()[:30]}' is {cause}")

    def seconds(self, text: str, line: int) -> float:
        """Read seconds, a clock's [[days:]hours:]minutes:seconds, or an ISO 8601 date and time."""
        if ":" not in text:
            return self.number(text, "time", line, LATEST_S)
        with contextlib.suppress(ValueError):
            moment = datetime.fromisoformat(text.strip())
            return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
        with contextlib.suppress(ValueError):
            parts = [self.number(part, "time", line) for part in reversed(text.split(":"))]
            units_s = _CLOCK_UNITS_S[: len(parts)]
            return sum(part * unit_s for part, unit_s in zip(parts, units_s, strict=True))
        raise self.fault(line, f"time '{text[:30]}' is not in seconds, HH:MM:SS or ISO 8601")

    def out_of_order(self, line: int, time_s: float, last_s: float, remedy: str = "") -> BadInput:
        cause = f"times are out of order: {time_s:.15g} s comes after {last_s:.15g} s"
        return self.fault(line, f"{cause}; {remedy}" if remedy else cause)

    def add(self, frame: Frame, name: str, sample: Sample, line: int) -> None:
        if not name:
            raise self.fault(line, "id has no value")
        if name in frame.samples:
            raise self.fault(line, f"'{name[:50]}' is listed twice at {frame.time_s:.15g} s")
        if len(frame.samples) >= MOST_VEHICLES:
            raise self.fault(line, f"over the limit of {MOST_VEHICLES:,} vehicles at one time")
        frame.samples[name] = sample


def yaw_of(heading_deg: float) -> float:
    """A heading is clockwise from north, and a yaw counter-clockwise from east."""
    return math.radians(90 - heading_deg)
