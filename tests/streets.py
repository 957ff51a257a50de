"""Small SUMO scenarios as a user would write them, and measures of the motion in them."""

import itertools
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np
import sumo

from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands

TWO_WAY = {"a": (0, 0), "b": (600, 0)}, ["ab", "ba"]
JUNCTION = (
    {"w": (-200, 0), "e": (200, 0), "s": (0, -200), "n": (0, 200), "c": (0, 0)},
    ["wc", "ce", "sc", "cn"],
)
STEADY = '<vType id="DEFAULT_VEHTYPE" sigma="0" speedDev="0"/>'


def write_scenario(folder, routes, streets=TWO_WAY, lanes=1, build=(), additional="", **options):
    """Return the configuration. An edge is named by its two nodes, and `_` in an option is `-`."""
    nodes, edges = streets
    files = {
        "nodes": "".join(
            f'<node id="{name}" x="{x}" y="{y}" z="{sum(z)}"/>'
            for name, (x, y, *z) in nodes.items()
        ),
        "edges": "".join(
            f'<edge id="{a}{b}" from="{a}" to="{b}" numLanes="{lanes}" speed="13.9"/>'
            for a, b in edges
        ),
        "routes": routes,
        "additional": additional,
    }
    folder.mkdir(exist_ok=True)
    for tag, text in files.items():
        (folder / f"{tag}.xml").write_text(f"<{tag}>{text}</{tag}>")
    netconvert = Path(sumo.SUMO_HOME, "bin", "netconvert")
    command = [netconvert, "-n", "nodes.xml", "-e", "edges.xml", "-o", "net.xml", *build]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    options = {
        "net_file": "net.xml",
        "route_files": "routes.xml",
        "additional_files": "additional.xml",
        "step_length": 0.1,
        **options,
    }
    lines = [f'<{key.replace("_", "-")} value="{value}"/>' for key, value in options.items()]
    (folder / "s.sumocfg").write_text(f"<configuration>{''.join(lines)}</configuration>")
    return folder / "s.sumocfg"


def car(name, edges, position_m, speed_mps=0, depart_s=0, inside="", **more):
    attributes = " ".join(f'{key}="{value}"' for key, value in more.items())
    return (
        f'<vehicle id="{name}" depart="{depart_s}" departPos="{position_m}" '
        f'departSpeed="{speed_mps}" {attributes}><route edges="{edges}"/>{inside}</vehicle>'
    )


def standing_car(name, edge, position_m, **more):
    stop = f'<stop lane="{edge}_0" endPos="{position_m}" duration="999"/>'
    return car(name, edge, position_m, inside=stop, **more)


def events(*rows, severity=1, duration_s=8):
    """Return the setting for events that are given as (time, vehicle, behaviour)."""
    rest = f"severity: {severity}, duration_s: {duration_s}"
    listed = [f"{{at_s: {t}, vehicle: {who}, behaviour: {what}, {rest}}}" for t, who, what in rows]
    return f"events=[{', '.join(listed)}]"


def drive(source, seconds, *settings, seed=1):
    """Return the traffic of each step, with no radio."""
    scenario = load_scenario(source, [f"duration_s={seconds}", *settings])
    with open_road(scenario, seed) as road:
        return [road.advance(DriverCommands(step)) for step in range(scenario.steps)]


def crashes(states):
    """Return who ran into whom, and how fast."""
    return [
        (
            *(state.name[state.vehicle.searchsorted(n)] for n in (hit.first, hit.second)),
            hit.impact_mps,
        )
        for state in states
        for hit in state.collisions
    ]


def track(states, name):
    """Return a vehicle's x, y, yaw and speed in the steps that have it."""
    return np.array([one.pose(one.name.index(name)) for one in states if name in one.name]).T


class Moves(NamedTuple):
    """By vehicle and step, from the poses and speeds alone."""

    sideways_m: np.ndarray  # Against the heading at either end of the step
    braking_mps2: np.ndarray
    speed_error_mps: np.ndarray
    yaw_rate_radps: np.ndarray
    lateral_mps2: np.ndarray


def moves(states):
    columns = []
    for old, new in itertools.pairwise(states):
        _, a, b = np.intersect1d(old.vehicle, new.vehicle, return_indices=True)
        way_m = new.place_m[b] - old.place_m[a]
        headings = np.exp(1j * np.array([old.yaw_rad[a], new.yaw_rad[b]]))
        speeds_mps = np.array([old.speed_mps[a], new.speed_mps[b]])
        yaw_rate_radps = np.abs(np.angle(headings[1] / headings[0])) / 0.1
        columns.append(
            Moves(
                np.abs((way_m / headings).imag).max(axis=0),
                (speeds_mps[0] - speeds_mps[1]) / 0.1,
                np.abs(np.abs(way_m) / 0.1 - speeds_mps).max(axis=0),
                yaw_rate_radps,
                yaw_rate_radps * speeds_mps.max(axis=0),
            )
        )
    return Moves(*np.concatenate(columns, axis=1))


def assert_cars_could_move_so(states):
    made = moves(states)
    assert made.sideways_m.max() <= 0.7
    assert made.braking_mps2.max() <= 10
    assert made.speed_error_mps.max() <= 2.5
    assert ((made.yaw_rate_radps > 1.5) | (made.lateral_mps2 > 12)).mean() < 1 / 2000
