"""Open a trace, and learn from its first positions how to read the rest."""

import contextlib
import functools
import itertools
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.file_kinds import Kind, Stamp, kind_of, stamp_of
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.fcd_header import header_of
from v2x_nodes.traffic.maps.network import Network, Polyline, load_network, map_of
from v2x_nodes.traffic.maps.projection import Projection, projection_of
from v2x_nodes.traffic.traces.csv_rows import CsvReader
from v2x_nodes.traffic.traces.fcd import FcdReader
from v2x_nodes.traffic.traces.ns2 import Ns2Reader
from v2x_nodes.traffic.traces.reader import Frame, Frames, TraceReader

OPENING_POSITIONS = 30_000  # Three frames of the most vehicles
OPENING_STEPS = 600  # Of a reader that makes its own frames, which may never end
GAP_PERIODS = 1.5
CACHED_TRACES = 64
_FASTEST_DEG_PER_S = 0.002  # 200 m/s along a meridian, and a crawl if it were metres
_OFF_MAP_M = 500.0
_READERS: dict[Kind, type[TraceReader]] = {
    Kind.FCD: FcdReader,
    Kind.NS2: Ns2Reader,
    Kind.CSV: CsvReader,
}


@dataclass(frozen=True)
class _FirstPositions:
    """In the trace's own units."""

    time_s: float  # Of the very first
    corners: tuple[complex, complex]
    period_s: float  # The usual time between the samples of the vehicle that has the longest
    speed: float  # The median, among those that move

    @property
    def could_be_degrees(self) -> bool:
        return all(abs(one.real) <= 180 and abs(one.imag) <= 90 for one in self.corners)


@dataclass(frozen=True, eq=False)
class Opening:
    """A trace that is ready to be streamed, in the map's metres."""

    reader: TraceReader
    first: _FirstPositions
    projection: Projection | None  # If the trace is in degrees
    offset_m: complex

    @property
    def corners_m(self) -> Polyline:
        """The south-western corner of the first positions, and the north-eastern."""
        return [(one.real, one.imag) for one in map(self._on_map, self.first.corners)]

    def gap_s(self, settings: TrafficSettings) -> float:
        """Return how long a vehicle may go unlisted. With 0, it must be in every frame."""
        if settings.max_gap_s and not self.reader.makes_steps:
            return settings.max_gap_s
        return 0 if self.reader.lists_everyone else GAP_PERIODS * self.first.period_s

    def frames(self, from_s: float | None) -> Frames:
        with contextlib.closing(self.reader.frames(from_s)) as frames:
            for frame in frames:
                if self.projection or self.offset_m:
                    for name, sample in frame.samples.items():
                        frame.samples[name] = sample._replace(place_m=self._on_map(sample.place_m))
                yield frame

    def _on_map(self, place: complex) -> complex:
        if self.projection:
            return complex(*self.projection.metres(place.real, place.imag))
        return place + self.offset_m


def opening_of(settings: TrafficSettings) -> Opening:
    """The same object is returned until the trace or its map changes."""
    path = Path(settings.source)
    map_file = map_of(settings)
    return _opening(path, stamp_of(path), load_network(map_file) if map_file else None)


@functools.lru_cache(maxsize=CACHED_TRACES)
def _opening(path: Path, stamp: Stamp | None, network: Network | None) -> Opening:
    reader = _READERS[kind_of(path)](path)
    reader.check_whole()
    first = _first_positions(reader)
    header = header_of(path)
    projection = projection_of(network.net) if network else Projection({})
    # Asked for degrees, SUMO still writes metres if the network has no projection.
    says_degrees = reader.says_degrees or (
        header.in_degrees and (projection.is_geographic or not network)
    )
    in_degrees = first.could_be_degrees and (says_degrees or 0 < first.speed < _FASTEST_DEG_PER_S)
    if in_degrees and not projection.is_geographic:
        raise BadInput(
            f"{path}: its positions are degrees, as from --fcd-output.geo, and there is no map "
            "with a projection to turn them into metres; set traffic.map to the SUMO network, or "
            "write the trace in metres"
        )
    offset_m = projection.offset_m if header.is_unshifted else 0j
    opening = Opening(reader, first, projection if in_degrees else None, offset_m)
    if network:
        _require_overlap(opening, network)
    return opening


def _first_positions(reader: TraceReader) -> _FirstPositions:
    frames = _first_frames(reader)
    tracks = defaultdict(list)
    for frame in frames:
        for name, sample in frame.samples.items():
            tracks[name].append((frame.time_s, sample.place_m))
    if not tracks:
        raise BadInput(f"{reader.path}: the trace holds no vehicle")
    periods_s = []
    speeds = []
    for track in tracks.values():
        times_s, places = map(np.diff, zip(*track, strict=True))
        if len(times_s):
            periods_s.append(statistics.median_low(times_s))
            speeds += (np.abs(places) / times_s)[places != 0].tolist()
    places = np.array([place for track in tracks.values() for _, place in track])
    south_west = complex(places.real.min(), places.imag.min())
    north_east = complex(places.real.max(), places.imag.max())
    return _FirstPositions(
        time_s=frames[0].time_s,
        corners=(south_west, north_east),
        period_s=float(max(periods_s, default=0)),
        speed=statistics.median(speeds or [0]),
    )


def _first_frames(reader: TraceReader) -> list[Frame]:
    first = []
    positions = 0
    with contextlib.closing(reader.frames()) as frames:
        most = OPENING_STEPS if reader.makes_steps else None
        for frame in itertools.islice(frames, most):
            if frame.samples:
                first.append(frame)
            if (positions := positions + len(frame.samples)) >= OPENING_POSITIONS:
                break
    return first


def _require_overlap(opening: Opening, network: Network) -> None:
    points_m = np.vstack([lane.shape for lane in network.lanes])
    low_m, high_m = points_m.min(axis=0), points_m.max(axis=0)
    first_low_m, first_high_m = np.array(opening.corners_m)
    if ((first_high_m > low_m - _OFF_MAP_M) & (first_low_m < high_m + _OFF_MAP_M)).all():
        return
    raise BadInput(
        f"{opening.reader.path}: its vehicles are off the map: they begin between "
        f"{_point(first_low_m)} and {_point(first_high_m)}, and the streets lie between "
        f"{_point(low_m)} and {_point(high_m)}; set traffic.map to the right map, or to none"
    )


def _point(point_m: np.ndarray) -> str:
    return "({:.0f}, {:.0f})".format(*point_m)
