"""The files that a SUMO configuration names, read as SUMO reads them."""

import os
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.sumo_packages import import_pinned
from v2x_nodes.scenario.file_kinds import NETWORK, Stamp, open_unpacked, reading, stamp_of
from v2x_nodes.traffic.maps.sumo_tools import scenario_environment

sumolib = import_pinned("sumolib")

MAX_CONFIG_BYTES = 1_000_000
# Each option has several names.
ROUTES = ("route-files", "routes", "r")
ADDITIONAL = ("additional-files", "additional", "a")
_OTHER_INPUTS = (
    *("weight-files", "weights", "w"),
    *("device.fcd-replay.files", "device.fcd-replay.file"),
    *("gui-settings-file", "g"),
    *("edgedata-files", "data-files", "m"),
    *("alternative-net-file", "N"),
    "load-state",
    "astar.all-distances",
    "astar.landmark-distances",
    "fcd-output.filter-edges.input-file",
    "device.ssm.filter-edges.input-file",
    "selection-file",
)
_WRITE_AND_QUIT = ("save-configuration", "save-config", "C", "save-template", "save-schema")
_PRINT_AND_QUIT = ("help", "version", "V")
TRUE = ("1", "yes", "true", "on", "x", "t")
_FALSE = ("0", "no", "false", "off", "-", "f")
# The `file` of these elements is an input, and that of a detector is an output.
_READ_A_FILE = ("variableSpeedSign", "calibrator")
_OUTPUT_ATTRIBUTES = ("file", "output", "dest")
_OUTPUT_OPTION = re.compile(
    r".*(output|dump|log|file)|l|netstate|person-fcd|summary|(trip|person)(info|routes)|vehroutes"
)
_HOST_AND_PORT = re.compile(r"[^/]{2,}:\d+")


def elements(path: Path, read: list[Path]) -> Iterator[tuple[Path, ET.Element]]:
    """Stream a file and those that it includes. Each is added to `read`, and is read once."""
    with reading(path):
        if any(map(path.samefile, read)):
            return
        read.append(path)
        with open_unpacked(path) as file:
            for _, element in ET.iterparse(file):
                if element.tag == "include":
                    yield from elements(path.parent / element.attrib["href"], read)
                elif element.tag in _READ_A_FILE and element.get("file"):
                    yield from elements(path.parent / element.attrib["file"], read)
                yield path, element
                element.clear()


class Configuration:
    """A SUMO configuration. Options under which a run could not give true results are refused.

    Args:
        path: The file, such as a `.sumocfg`.
        inputs: For a file of another kind, the files that it stands for, by option.
    """

    def __init__(self, path: Path, inputs: Mapping[str, Sequence[Path]] | None = None) -> None:
        self.path = path
        self._options: dict[str, str] = {}
        self.variables: dict[str, str | None] = {}  # The environment variables that it refers to
        if inputs is not None:
            for option, paths in inputs.items():
                self._options[option] = ",".join(quote(bytes(one.absolute())) for one in paths)
            return
        with reading(path):
            if path.stat().st_size > MAX_CONFIG_BYTES:
                raise BadInput(f"{path}: larger than the limit of {MAX_CONFIG_BYTES:,} bytes")
            for element in ET.parse(path).iter():
                value = element.get("value") or element.get("v") or (element.text or "").strip()
                if value:
                    self._options[element.tag.rpartition("}")[2]] = self._expanded(value)
        self._check()

    def files(self, *names: str) -> list[Path]:
        """Only commas separate files, and a name may have escapes such as %20."""
        listed = ",".join(self._options.get(name, "") for name in names)
        return [
            self.path.parent / unquote(name.strip(), errors="surrogateescape")
            for name in listed.split(",")
            if name.strip()
        ]

    def named_files(self) -> list[Path]:
        """Return the inputs that the options name, without opening any."""
        return self.files(*NETWORK, *ROUTES, *ADDITIONAL, *_OTHER_INPUTS)

    def is_on(self, name: str) -> bool:
        return self._options.get(name, "").lower() in TRUE

    def inputs(self) -> list[Path]:
        """Return all files that SUMO will read. Routes are checked, as SUMO finds faults late."""
        read = [self.path]
        for path in self.files(*ROUTES, *ADDITIONAL):
            for source, element in elements(path, read):
                for key in element.attrib.keys() & _OUTPUT_ATTRIBUTES:
                    _refuse_socket(source, element.tag, element.attrib[key])
        return read + [path for path in self.files(*NETWORK, *_OTHER_INPUTS) if path.is_file()]

    @property
    def step_s(self) -> float:
        with reading(self.path):
            return sumolib.miscutils.parseTime(self._options.get("step-length", "1"))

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
                for key in element.attrib.keys() & _OUTPUT_ATTRIBUTES
            ]
        return {path.parent for path in outputs if path.parent.is_dir()}

    def _expanded(self, value: str) -> str:
        """SUMO expands `${NAME}` but not `$NAME`, and `~` at the start or right after a comma."""

        def look_up(match: re.Match[str]) -> str:
            name = match[1]
            self.variables[name] = os.environ.get(name)
            return scenario_environment().get(name) or os.environ.get(name, "")

        return re.sub(r"\$\{(.+?)\}", look_up, re.sub(r"(^|,)~", r"\1${HOME}", value))

    def _check(self) -> None:
        mesosim_is_off = self._options.get("mesosim", "").lower() in _FALSE
        for name in ("mesosim", "meso-ltm"):  # The second turns on the first, unless that is off.
            if self.is_on(name) and not mesosim_is_off:
                raise BadInput(
                    f"{self.path}: {name}: a mesoscopic simulation gives vehicles no lane and no "
                    "exact position, which the radio and crashes need; remove this option"
                )
        for name, value in self._options.items():
            if name in _WRITE_AND_QUIT or (name in _PRINT_AND_QUIT and self.is_on(name)):
                raise BadInput(
                    f"{self.path}: {name}: with this, SUMO only writes text and does not simulate"
                )
            if _OUTPUT_OPTION.fullmatch(name):
                _refuse_socket(self.path, name, value)


class Fingerprint:
    """Tells cheaply whether a map has changed, by each file's size and time of modification.

    Args:
        configuration: It is watched with the files that it names, and the variables in their names.
    """

    def __init__(self, configuration: Configuration) -> None:
        self._variables = configuration.variables
        self._stamps: dict[str, Stamp | None] = {}
        self.add([configuration.path, *configuration.named_files()])

    def add(self, paths: list[Path]) -> None:
        for path in map(str, paths):
            self._stamps.setdefault(path, stamp_of(path))

    def is_stale(self) -> bool:
        if any(os.environ.get(name) != value for name, value in self._variables.items()):
            return True
        return any(stamp_of(path) != stamp for path, stamp in self._stamps.items())


def _refuse_socket(path: Path, name: str, output: str) -> None:
    """A file can be diverted to a temporary folder, but a connection cannot."""
    if _HOST_AND_PORT.fullmatch(output):
        raise BadInput(
            f"{path}: {name}: SUMO would send this output over the network to {output}; "
            "remove it, or name a file"
        )
