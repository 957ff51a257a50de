"""Read SUMO's floating car data (FCD) in XML."""

import math
import re
from xml.parsers import expat

from v2x_nodes.scenario.file_kinds import open_unpacked, reading
from v2x_nodes.traffic.traces.reader import Frame, Frames, Sample, TraceReader, yaw_of

_CHUNK_BYTES = 2**15


class FcdReader(TraceReader):
    """A frame is a <timestep>. Persons and containers are left out."""

    gives_front_bumpers = True
    has_short_lines = False

    def frames(self, from_s: float | None = None) -> Frames:
        parser = expat.ParserCreate()
        begun: list[Frame] = []  # The last may still grow.

        def start(tag: str, attributes: dict[str, str]) -> None:
            line = parser.CurrentLineNumber
            if tag == "vehicle":
                if not begun:
                    raise self.fault(line, "a vehicle stands outside any timestep")
                self.add(begun[-1], attributes.get("id", ""), self._sample(attributes, line), line)
            elif tag == "timestep":
                time_s = self.seconds(attributes.get("time", ""), line)
                if begun and time_s <= begun[-1].time_s:
                    raise self.out_of_order(line, time_s, begun[-1].time_s)
                begun.append(Frame(time_s, {}))

        parser.StartElementHandler = start
        with reading(self.path), open_unpacked(self.path) as file:
            try:
                while chunk := file.read(_CHUNK_BYTES):
                    parser.Parse(chunk)
                    yield from begun[:-1]
                    del begun[:-1]
                parser.Parse(b"", True)
            except expat.ExpatError as error:
                cause = f"cut off or damaged: {expat.ErrorString(error.code)}"
                raise self.fault(error.lineno, cause) from None
        yield from begun

    def check_whole(self) -> None:
        last_line, tail = self.ending()
        text = tail.replace(b"\0", b"")  # For UTF-16
        if not re.search(rb"</fcd-export\s*>|<fcd-export[^<>]*/>", text):
            raise self.fault(
                last_line, "cut off: it ends without </fcd-export>, as when SUMO has not finished"
            )

    def _sample(self, given: dict[str, str], line: int) -> Sample:
        number = self.number
        return Sample(
            complex(number(given.get("x", ""), "x", line), number(given.get("y", ""), "y", line)),
            number(given["z"], "z", line) if "z" in given else 0.0,
            yaw_of(number(given["angle"], "angle", line)) if "angle" in given else math.nan,
            number(given["speed"], "speed", line) if "speed" in given else math.nan,
            given.get("type", ""),
        )
