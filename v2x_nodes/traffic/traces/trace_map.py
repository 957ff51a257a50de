"""The files that give a trace its streets, buildings and vehicle types."""

import functools
from pathlib import Path

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.file_kinds import Stamp, stamp_of
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.fcd_header import header_of
from v2x_nodes.traffic.maps.network import CACHED_MAPS, GRID_CONFIG, files_of, map_of
from v2x_nodes.traffic.maps.sumo_files import ADDITIONAL, NETWORK, ROUTES, Configuration
from v2x_nodes.traffic.traces.vehicle_types import VehicleTypes


def map_inputs(settings: TrafficSettings) -> list[Path]:
    """Return the user's files that are read besides the trace."""
    own = [files for files in _configurations(settings) if files.path != GRID_CONFIG]
    paths = dict.fromkeys(path for files in own for path in files.inputs())
    return [path for path in paths if path != Path(settings.source)]


def vehicle_types_of(settings: TrafficSettings) -> VehicleTypes:
    paths = [path for one in _configurations(settings) for path in one.files(*ADDITIONAL, *ROUTES)]
    return _vehicle_types(tuple((path, stamp_of(path)) for path in paths))


def require_portable_map(settings: TrafficSettings) -> None:
    """A sweep's worker gets the files, but has another working directory."""
    if not _map_has_routes(settings) and header_of(Path(settings.source)).needs_working_directory:
        raise BadInput(
            f"{settings.source}: the files that its header names are found only from the working "
            "directory; for a sweep, set traffic.map to their SUMO configuration"
        )


def _map_has_routes(settings: TrafficSettings) -> bool:
    """Say whether `traffic.map` is a whole scenario, so that the header's files are not needed."""
    return settings.map.startswith("/") and bool(files_of(Path(settings.map)).files(*ROUTES))


def _configurations(settings: TrafficSettings) -> list[Configuration]:
    """Return the map's files, and then the header's, which can still give the vehicle types."""
    trace = Path(settings.source)
    map_file = map_of(settings)
    if map_file and settings.map == "auto":
        return [files_of(trace)]
    of_map = [files_of(map_file)] if map_file else []
    if _map_has_routes(settings):
        return of_map
    return [*of_map, Configuration(trace, {**header_of(trace).found, NETWORK[0]: []})]


@functools.lru_cache(maxsize=CACHED_MAPS)
def _vehicle_types(stamped: tuple[tuple[Path, Stamp | None], ...]) -> VehicleTypes:
    return VehicleTypes(path for path, _ in stamped)
