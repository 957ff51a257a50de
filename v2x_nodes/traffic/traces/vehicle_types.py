"""The size of each vehicle type that a trace names, from SUMO's files and SUMO's defaults."""

import math
from collections.abc import Iterable
from pathlib import Path

from v2x_nodes.scenario.file_kinds import reading
from v2x_nodes.traffic.maps.sumo_files import elements
from v2x_nodes.traffic.state import CAR_SIZE_M
from v2x_nodes.traffic.traces.reader import Sample

Size = tuple[float, float, float]  # Length, width and height, in metres

_PASSENGER_M = (5.0, 1.8, 1.5)  # Also that of each class that is not listed
_DEFAULTS_M = {
    "DEFAULT_VEHTYPE DEFAULT_TAXITYPE": _PASSENGER_M,
    "DEFAULT_BIKETYPE bicycle": (1.6, 0.65, 1.7),
    "DEFAULT_RAILTYPE rail rail_slow": (135.0, 2.84, 3.75),
    "DEFAULT_PEDTYPE pedestrian": (0.215, 0.478, 1.719),
    "DEFAULT_CONTAINERTYPE container": (6.096, 2.438, 2.591),
    "aircraft": (72.7, 79.8, 1.5),
    "bus public_transport": (12.0, 2.5, 3.4),
    "coach": (14.0, 2.6, 4.0),
    "delivery emergency public_emergency": (6.5, 2.16, 2.86),
    "drone": (0.5, 0.5, 1.5),
    "moped": (2.1, 0.78, 1.7),
    "motorcycle": (2.2, 0.9, 1.5),
    "rail_electric rail_fast": (200.0, 2.95, 3.89),
    "rail_urban subway cityrail": (109.5, 3.0, 3.6),
    "scooter": (1.2, 0.5, 1.7),
    "ship": (17.0, 4.0, 4.0),
    "trailer": (16.5, 2.55, 4.0),
    "tram lightrail": (22.0, 2.4, 3.2),
    "truck transport": (7.1, 2.4, 2.4),
    "wheelchair": (1.2, 0.72, 1.2),
}
_DEFAULT_OF = {name: size_m for names, size_m in _DEFAULTS_M.items() for name in names.split()}


class VehicleTypes:
    """A type that no file defines is a car, unless it is one of SUMO's own.

    Args:
        paths: SUMO's route files and additional files. A later one wins.
    """

    def __init__(self, paths: Iterable[Path]) -> None:
        self._sizes_m: dict[str, Size] = {
            name: size_m for name, size_m in _DEFAULT_OF.items() if name.startswith("DEFAULT_")
        }
        for path in paths:
            with reading(path):
                for _, element in elements(path, []):
                    if element.tag == "vType":
                        self._define(element.attrib)

    def __contains__(self, vehicle_type: str) -> bool:
        return _original(vehicle_type) in self._sizes_m

    def size_of(self, sample: Sample) -> Size:
        """What the trace itself gives takes precedence."""
        of_type_m = self._sizes_m.get(_original(sample.vehicle_type), CAR_SIZE_M)
        return _filled(sample.size_m, of_type_m)

    def _define(self, given: dict[str, str]) -> None:
        of_class_m = _DEFAULT_OF.get(given.get("vClass", ""), _PASSENGER_M)
        own_m = (float(given.get(key, "nan")) for key in ("length", "width", "height"))
        inherited_m = self._sizes_m.get(given.get("refId", ""), of_class_m)
        self._sizes_m[given["id"]] = _filled(own_m, inherited_m)


def _original(vehicle_type: str) -> str:
    """A vehicle whose type was changed in mid-run has the copy "TYPE@id"."""
    return vehicle_type.partition("@")[0]


def _filled(given_m: Iterable[float], default_m: Size) -> Size:
    length_m, width_m, height_m = (
        default if math.isnan(given) else given
        for given, default in zip(given_m, default_m, strict=True)
    )
    return length_m, width_m, height_m
