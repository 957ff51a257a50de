"""The files that a SUMO configuration names, read as SUMO reads them."""

import contextlib
import gzip
import os
import xml.etree.ElementTree as ET
import xml.sax
import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from sumolib.miscutils import parseTime

from v2x_nodes.errors import BadInput

MAX_CONFIG_BYTES = 1_000_000
# The names of an option
NETWORK = ("net-file", "net", "n")
ROUTES = ("route-files", "routes", "r")
ADDITIONAL = ("additional-files", "additional", "a")
_NO_SIMULATION = ("save-configuration", "save-config", "C", "save-template", "save-schema")
_DAMAGE = (EOFError, zlib.error, ET.ParseError, xml.sax.SAXException, ValueError, KeyError)


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Blame the file for whatever goes wrong."""
    try:
        yield
    except BadInput:
        raise
    except (OSError, *_DAMAGE) as error:
        cause = getattr(error, "strerror", None) or f"cut off or damaged: {error}"
        raise BadInput(f"{path}: {cause}") from None


def elements(path: Path, read: list[Path]) -> Iterator[tuple[Path, ET.Element]]:
    """Stream a file and those that it includes. Each is added to `read`, and is read once."""
    with reading(path):
        if any(map(path.samefile, read)):
            return
        read.append(path)
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            for _, element in ET.iterparse(file):
                if element.tag == "include":
                    yield from elements(path.parent / element.attrib["href"], read)
                yield path, element
                element.clear()


class Configuration:
    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path):
            if path.stat().st_size > MAX_CONFIG_BYTES:
                raise BadInput(f"{path}: larger than the limit of {MAX_CONFIG_BYTES:,} bytes")
            self._options = {
                element.tag: element.get("value")
                or element.get("v")
                or (element.text or "").strip()
                for element in ET.parse(path).iter()
            }
        for name in filter(self._options.get, _NO_SIMULATION):
            raise BadInput(f"{path}: {name}: with this, SUMO writes a file and does not simulate")

    def files(self, *names: str) -> list[Path]:
        listed = os.path.expandvars(",".join(self._options.get(name, "") for name in names))
        return [self.path.parent / unquote(one.strip()) for one in listed.split(",") if one.strip()]

    def inputs(self) -> list[Path]:
        """Return all files that SUMO will read. Routes are checked, as SUMO finds faults late."""
        read = [self.path]
        for path in self.files(*ROUTES, *ADDITIONAL):
            for _ in elements(path, read):
                pass
        others = [name for name in self._options if name.endswith(("-file", "-files"))]
        return read + [
            path for path in self.files(*NETWORK, "load-state", *others) if path.is_file()
        ]

    @property
    def step_s(self) -> float:
        with reading(self.path):
            return parseTime(self._options.get("step-length", "1"))

    def vehicle_ids(self) -> set[str]:
        """Return the ids of the single vehicles and trips."""
        return {
            element.get("id", "")
            for path in self.files(*ROUTES, *ADDITIONAL)
            for _, element in elements(path, [])
            if element.tag in ("vehicle", "trip")
        }

    def output_folders(self) -> set[Path]:
        """SUMO needs these to exist, although we have it write elsewhere."""
        names = [name for name, value in self._options.items() if "/" in value]
        outputs = self.files(*names)
        for path in self.files(*ADDITIONAL):
            outputs += [
                source.parent / element.attrib[key]
                for source, element in elements(path, [])
                for key in element.attrib.keys() & {"file", "output", "dest"}
            ]
        return {path.parent for path in outputs if path.parent.is_dir()}
