"""What a reader of the results must know about how a trace was taken.

Reports get shared, so a note names a file without its folder.
"""

from collections.abc import Iterable
from pathlib import Path

from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.traffic.maps.fcd_header import header_of
from v2x_nodes.traffic.maps.network import GRID_CONFIG, map_of
from v2x_nodes.traffic.traces.opening import opening_of
from v2x_nodes.traffic.traces.survey import survey_of
from v2x_nodes.traffic.traces.trace_map import vehicle_types_of

_MOST_LISTED = 8


def trace_notes(scenario: Scenario) -> list[str]:
    """A trace that cannot run raises BadInput."""
    settings = scenario.traffic
    opening = opening_of(settings)
    survey = survey_of(scenario)
    notes = [*_map_notes(settings), *opening.reader.notes()]
    if opening.projection:
        notes.append("The trace is in degrees, which the map's projection turned into metres.")
    types = vehicle_types_of(settings)
    if undefined := sorted(name for name in survey.vehicle_types if name not in types):
        notes.append(
            f"No file defines these vehicle types, so they have a car's size: "
            f"{_listed(undefined)}. Set traffic.map to the SUMO configuration that has them."
        )
    if (gap_s := opening.gap_s(settings)) and not settings.max_gap_s:
        notes.append(
            f"A vehicle with no row for more than {gap_s:.4g} s counts as having left "
            "(traffic.max_gap_s)."
        )
    if survey.start_s and settings.start_s is None:
        notes.append(f"The run's time 0 is the trace's {survey.start_s:.15g} s.")
    if not survey.has_motion:
        notes.append("No vehicle of the trace moves in this run. traffic.start_s begins it later.")
    if survey.end_s is not None:
        notes.append(
            f"The trace ends {survey.end_s - survey.start_s:.6g} s into a run of "
            f"{scenario.duration_s:g} s, and the road is empty from then on."
        )
    return notes


def _map_notes(settings: TrafficSettings) -> list[str]:
    if settings.map != "auto":
        return []
    header = header_of(Path(settings.source))
    lost = f" Its header names files that were not found: {_listed(header.missing)}."
    if (map_file := map_of(settings)) == GRID_CONFIG:
        return ["The trace's map and vehicle types are the built-in grid's, which it names."]
    if map_file:
        found = _listed(path.name for paths in header.found.values() for path in paths)
        note = f"The trace's map and vehicle types are from the files that it names: {found}."
        return [note + lost if header.missing else note]
    return [
        f"The trace has no map, so no building blocks the radio.{lost if header.missing else ''} "
        "Set traffic.map to grid, or to a SUMO configuration or network, or to none for open land."
    ]


def _listed(names: Iterable[str]) -> str:
    listed = [name[:60] for name in names]
    more = f" and {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
    return ", ".join(listed[:_MOST_LISTED]) + more
