"""Tell what a file is from its contents, because users' files have any ending or none."""

import bz2
import contextlib
import enum
import functools
import gzip
import io
import itertools
import lzma
import os
import re
import xml.etree.ElementTree as ET
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.sax import SAXException

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.trace_columns import as_text, layout_of

NETWORK = ("net-file", "net", "n")  # The names of SUMO's option
_HEAD_BYTES = 1_000_000
_HEAD_LINES = 500
_NS2_COMMAND = re.compile(r"\s*(\$ns_?\s+at\s|\$node_\(|\$god_\s)")
DAMAGE = (
    EOFError,
    zlib.error,
    lzma.LZMAError,
    ET.ParseError,
    SAXException,
    ValueError,
    LookupError,
)
_UNPACKERS: dict[bytes, Callable[[Path], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}


class Kind(enum.Enum):
    """The value completes the sentence "it is ..."."""

    SUMO_CONFIGURATION = "a SUMO configuration"
    PACKED_CONFIGURATION = "a compressed SUMO configuration, which SUMO reads only unpacked"
    NETCONVERT_CONFIGURATION = "a netconvert configuration, which builds a network"
    TOOL_CONFIGURATION = "the configuration of one of SUMO's tools, such as duarouter"
    NETWORK = "a SUMO network"
    ROUTES = "a SUMO route file"
    ADDITIONAL = "a SUMO additional file"
    NETCONVERT_INPUT = "an input file of netconvert"
    VEINS_LAUNCH = "a Veins launch file"
    OSM = "an OpenStreetMap extract"
    OSM_BINARY = "an OpenStreetMap extract in a binary format"
    FCD = "SUMO's FCD output"
    NS2 = "an ns-2 movement file"
    CSV = "a mobility trace in CSV"
    PARQUET = "a Parquet file"
    ARCHIVE = "an archive, which must be unpacked first"
    OTHER_XML = "an XML file of another kind"
    OTHER = "not XML"


TRACES = (Kind.FCD, Kind.NS2, Kind.CSV)
_BY_ROOT = {
    "configuration": Kind.SUMO_CONFIGURATION,
    "sumoConfiguration": Kind.SUMO_CONFIGURATION,
    "netconvertConfiguration": Kind.NETCONVERT_CONFIGURATION,
    "net": Kind.NETWORK,
    "routes": Kind.ROUTES,
    "trips": Kind.ROUTES,
    "flows": Kind.ROUTES,
    "additional": Kind.ADDITIONAL,
    "additionals": Kind.ADDITIONAL,
    "add": Kind.ADDITIONAL,
    "shapes": Kind.ADDITIONAL,
    "nodes": Kind.NETCONVERT_INPUT,
    "edges": Kind.NETCONVERT_INPUT,
    "connections": Kind.NETCONVERT_INPUT,
    "launch": Kind.VEINS_LAUNCH,
    "osm": Kind.OSM,
    "fcd-export": Kind.FCD,
}
_NETCONVERT_OPTIONS = {"node-files", "edge-files", "osm-files", "sumo-net-file", "opendrive-files"}
_BY_SIGNATURE = {
    rb".{6}OSMHeader|\xff\xe0\x04o5m": Kind.OSM_BINARY,
    rb"PK\x03\x04|.{257}ustar[ \x00]{1,2}[0\x00]": Kind.ARCHIVE,
    rb"PAR1": Kind.PARQUET,
}


class Stamp(NamedTuple):
    """It changes when a file does."""

    size_bytes: int
    modified_ns: int


def stamp_of(path: str | Path) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return Stamp(status.st_size, status.st_mtime_ns)


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn any error in reading or parsing into a BadInput that names the file."""
    try:
        yield
    except BadInput:
        raise
    except (OSError, *DAMAGE) as error:
        cause = getattr(error, "strerror", None) or f"cut off or damaged: {error}"
        raise BadInput(f"{path}: {cause}") from None


def open_unpacked(path: Path) -> io.BufferedIOBase:
    """Open a file that may be compressed with gzip, bzip2 or xz."""
    unpacker = _unpacker_of(path)
    return unpacker(path) if unpacker else path.open("rb")


def kind_of(path: Path) -> Kind:
    with reading(path):
        head = head_of(path)
        tags = _xml_tags(head)
    for signature, kind in _BY_SIGNATURE.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    kind = _kind_of_xml(tags) if tags else _kind_of_text(first_lines(head))
    if kind is Kind.SUMO_CONFIGURATION and _unpacker_of(path):
        return Kind.PACKED_CONFIGURATION
    return kind


def is_trace(path: str) -> bool:
    """A file that cannot be read is none. Loading a scenario reports it."""
    return _is_trace(path, stamp_of(path))


@functools.lru_cache(maxsize=256)
def _is_trace(path: str, stamp: Stamp | None) -> bool:
    with contextlib.suppress(BadInput):
        return stamp is not None and kind_of(Path(path)) in TRACES
    return False


def head_of(path: Path) -> bytes:
    """Return a file's start, unpacked. If it is cut off there, its reader can name the line."""
    head = b""
    with open_unpacked(path) as file:
        try:
            while len(head) < _HEAD_BYTES and (block := file.read1(_HEAD_BYTES - len(head))):
                head += block
        except EOFError:
            if b"\n" not in head:
                raise
    return head


def first_lines(head: bytes) -> list[str]:
    return list(itertools.islice(as_text(io.BytesIO(head), head), _HEAD_LINES))


def _kind_of_text(lines: list[str]) -> Kind:
    if any(map(_NS2_COMMAND.match, lines)):
        return Kind.NS2
    return Kind.CSV if layout_of(lines) else Kind.OTHER


def _unpacker_of(path: Path) -> Callable[[Path], io.BufferedIOBase] | None:
    with path.open("rb") as file:
        head = file.read(8)
    return next((one for magic, one in _UNPACKERS.items() if head.startswith(magic)), None)


def _xml_tags(head: bytes) -> list[str]:
    """Return the tags up to the first fault. Whoever reads the whole file reports that."""
    tags: list[str] = []
    try:
        for _, element in ET.iterparse(io.BytesIO(head), ["start"]):
            tags.append(element.tag.rpartition("}")[2])
    except ET.ParseError:
        if not tags and re.match(rb"\s*<[?!\w]", head):
            raise
    return tags


def _kind_of_xml(tags: list[str]) -> Kind:
    """SUMO takes a configuration with any root, and its older tools all wrote <configuration>."""
    root, *options = tags
    kind = _BY_ROOT.get(root, Kind.OTHER_XML)
    if kind not in (Kind.SUMO_CONFIGURATION, Kind.OTHER_XML):
        return kind
    if kind is Kind.OTHER_XML and root.endswith("Configuration"):
        return Kind.TOOL_CONFIGURATION
    names_network = not set(NETWORK).isdisjoint(options)
    if not names_network and _NETCONVERT_OPTIONS.intersection(options):
        return Kind.NETCONVERT_CONFIGURATION
    if "output-file" in options:
        return Kind.TOOL_CONFIGURATION
    return Kind.SUMO_CONFIGURATION if names_network else kind
