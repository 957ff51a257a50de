"""What a command says about its scenarios before it runs them."""

import sys
from collections.abc import Sequence

from v2x_nodes.radio.propagation.line_of_sight import radio_site
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.notes import settings_notes
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.traces.notes import trace_notes


def print_notes(scenarios: Sequence[Scenario], use: Use) -> list[str]:
    """Print each note once, on standard error, and return them.

    A checkpoint or a mobility trace that cannot run raises BadInput.
    """
    distinct = list({one.model_dump_json(exclude={"seed"}): one for one in scenarios}.values())
    notes = settings_notes(distinct, use)
    notes += [note for one in distinct if one.traffic.is_trace for note in trace_notes(one)]
    lines = [*(f"v2x: note: {note}" for note in notes), *map(_obstacles, distinct)]
    for line in dict.fromkeys(lines):
        print(line, file=sys.stderr, flush=True)
    return notes


def _obstacles(scenario: Scenario) -> str:
    for_radio = str(radio_site(scenario).obstacles)
    for_drivers = str(site_of(scenario.traffic).obstacles)
    if for_radio != for_drivers:
        for_radio += f" for the radio's highway model, and {for_drivers} for drivers"
    return f"Obstacles: {for_radio} (traffic.obstacles: {scenario.traffic.obstacles})"
