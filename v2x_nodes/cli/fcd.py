"""`v2x fcd`."""

import shlex
from pathlib import Path

from v2x_nodes.cli.terminal import progress
from v2x_nodes.core.draws import episode_seed
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.plan import check_scenario
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands


def write_fcd(scenario: Scenario, out: Path) -> None:
    """Drive the first episode's traffic alone. The grid has no route file that `sumo` could run."""
    if not scenario.traffic.has_drivers:
        raise BadInput(
            f"SUMO writes FCD output, and {scenario.traffic.source_name} runs without it"
        )
    if out.exists() or not out.parent.is_dir():
        raise BadInput(f"--out: {out}: give a new file in a folder that exists")
    check_scenario(scenario, over_ros=False)
    with (
        open_road(scenario, episode_seed(scenario.seed, 0), fcd_file=out) as road,
        progress("Simulating", scenario.duration_s) as show,
    ):
        for step in range(scenario.steps):
            road.advance(DriverCommands(step - 1))
            show((step + 1) * STEP_S)
    print(f"To run on it, give: --set traffic.source={shlex.quote(str(out))}")
