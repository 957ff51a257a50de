"""What is taken for an obstacle, and that none ever helps a link."""

import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import sumo
from hypothesis import given
from hypothesis import strategies as st

from bench import gain_matrix, stations_of
from support import parked
from v2x_nodes.cli.notes import print_notes
from v2x_nodes.radio.propagation.gains import Propagation
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.radio import PATH_LOSSES
from v2x_nodes.traffic.maps.sight import in_sight
from v2x_nodes.traffic.maps.site import site_of

TOWN_MPS, MOTORWAY_MPS = 13.9, 33
FAR_SHED = (0, 9000, 3, 9003)
# Three blocks in a row, each 300 m wide and 200 m deep
TOWN = [[(x, y) for x in (0, 300, 600, 900)] for y in (0, 200)] + [
    [(x, 0), (x, 200)] for x in (0, 300, 600, 900)
]
ACROSS_EACH_BLOCK = [((x, 0), (x, 200)) for x in (150, 450, 750)]


def map_of(folder, roads, speed_mps=TOWN_MPS, buildings=()):
    """Write a scenario. A road is its points, and a building is west, south, east and north."""
    folder.mkdir(exist_ok=True)
    points = {point for road in roads for point in road}
    nodes = "".join(f'<node id="{x}/{y}" x="{x}" y="{y}"/>' for x, y in sorted(points))
    edges = "".join(
        f'<edge id="{a}/{b}/{c}/{d}" from="{a}/{b}" to="{c}/{d}" numLanes="2" speed="{speed_mps}"/>'
        for road in roads
        for (a, b), (c, d) in pairwise(road)
    )
    polygons = "".join(
        f'<poly id="{n}" type="building" shape="{w},{s} {e},{s} {e},{north} {w},{north}"/>'
        for n, (w, s, e, north) in enumerate(buildings)
    )
    (folder / "n.xml").write_text(f"<nodes>{nodes}</nodes>")
    (folder / "e.xml").write_text(f"<edges>{edges}</edges>")
    (folder / "a.xml").write_text(f"<additional>{polygons}</additional>")
    netconvert = Path(sumo.SUMO_HOME, "bin", "netconvert")
    options = ["-n", "n.xml", "-e", "e.xml", "-o", "net.xml", "--offset.disable-normalization"]
    subprocess.run([netconvert, *options], cwd=folder, check=True, capture_output=True)
    (config := folder / "map.sumocfg").write_text(
        '<configuration><net-file value="net.xml"/>'
        '<additional-files value="a.xml"/></configuration>'
    )
    return config


def gains_db(source, traffic, *overrides, seed=1):
    links = Propagation(load_scenario(source, overrides), seed).update(stations_of(traffic), 0)
    return 10 * np.log10(gain_matrix(links))


def sight(config, pairs, *overrides):
    start, end = np.array(pairs, float).swapaxes(0, 1).copy()
    return in_sight(site_of(load_scenario(config, overrides).traffic).walls, start, end).tolist()


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return map_of(tmp_path_factory.mktemp("town"), TOWN)


@given(
    seed=st.integers(0, 2**31 - 1),
    path_loss=st.sampled_from(PATH_LOSSES),
    carrier_ghz=st.sampled_from([0.7, 2, 5.9]),
    reach_m=st.sampled_from([20, 100, 600]),
    on_grid=st.booleans(),
)
def test_no_link_is_better_for_an_obstacle(town, seed, path_loss, carrier_ghz, reach_m, on_grid):
    rng = np.random.default_rng(seed)
    source, junction_m = ("manhattan", (250, 433)) if on_grid else (town, (300, 200))
    traffic = parked(junction_m + rng.uniform(-reach_m, reach_m, (30, 2)))
    traffic.yaw_rad = rng.uniform(-np.pi, np.pi, 30)
    traffic.height_m = rng.choice([1.6, 3], 30)
    radio = f"radio={{path_loss: {path_loss}, carrier_ghz: {carrier_ghz}}}"
    walled, in_the_open = (
        gains_db(source, traffic, radio, f"traffic.obstacles={choice}", seed=seed)
        for choice in ("street_walls", "none")
    )
    assert (walled <= in_the_open + 1e-3).all()
    assert reach_m < 100 or (walled < in_the_open - 1).any()


def test_a_building_between_parallel_streets_costs_at_least_a_knife_edge(tmp_path):
    streets, cars = [[(0, 0), (300, 0)], [(0, 120), (300, 120)]], parked([(150, 0), (150, 120)])
    behind = map_of(tmp_path / "behind", streets, buildings=[(10, 10, 290, 110)])
    beside = map_of(tmp_path / "beside", streets, buildings=[(0, 900, 3, 903)])
    assert gains_db(behind, cars)[0, 1] == pytest.approx(gains_db(beside, cars)[0, 1] - 6, abs=1e-3)


@pytest.mark.parametrize("buildings", [[], [FAR_SHED]])
def test_a_motorway_is_open_under_every_model_with_or_without_a_far_shed(tmp_path, buildings):
    bend = [(0, 0), (750, 0), (1500, 300), (1500, 360), (750, 60), (0, 60), (0, 0)]
    config, cars = map_of(tmp_path, [bend], MOTORWAY_MPS, buildings), parked([(200, 0), (600, 60)])
    for model in (f"radio.path_loss={name}" for name in PATH_LOSSES):
        in_the_open = gains_db(config, cars, model, "traffic.obstacles=none")
        assert (gains_db(config, cars, model) == in_the_open).all()
    assert sight(config, [cars.position_m], "traffic.obstacles=street_walls") == [False]


@pytest.mark.parametrize(("apart_m", "is_open"), [(20, True), (26, True), (60, False)])
def test_the_median_of_a_town_street_is_open_and_a_block_is_not(tmp_path, apart_m, is_open):
    loop = [(0, 0), (800, 0), (800, apart_m), (0, apart_m), (0, 0)]
    assert sight(map_of(tmp_path, [loop]), [((200, 0), (600, apart_m))]) == [is_open]


@pytest.mark.parametrize(
    ("buildings", "choice", "clear"),
    [
        ([], "auto", [False, False, False]),
        ([FAR_SHED], "auto", [False, False, False]),
        ([(0, 5e6, 3, 5e6 + 3), (5e6, 0, 5e6 + 3, 3)], "auto", [False, False, False]),
        ([(20, 20, 60, 60)], "auto", [True, False, False]),  # Mapped in one part only
        ([(120, 20, 180, 60)], "buildings", [False, True, True]),
        ([(20, 20, 60, 60)], "street_walls", [False, False, False]),
        ([(120, 20, 180, 60)], "none", [True, True, True]),
    ],
)
def test_blocks_are_made_up_where_a_town_has_no_buildings(tmp_path, buildings, choice, clear):
    config, along_a_street = map_of(tmp_path, TOWN, buildings=buildings), ((10, -2), (890, -5))
    found = sight(config, [*ACROSS_EACH_BLOCK, along_a_street], f"traffic.obstacles={choice}")
    assert found == [*clear, True]


def test_a_highway_model_gets_no_made_up_walls_unless_they_are_asked_for(town):
    cars, model = parked(ACROSS_EACH_BLOCK[0]), "radio.path_loss=tr37885_highway"
    auto, none, walled = (
        gains_db(town, cars, model, f"traffic.obstacles={choice}")[0, 1]
        for choice in ("auto", "none", "street_walls")
    )
    assert auto == none > walled


@pytest.mark.parametrize(
    ("override", "line"),
    [
        ("seed=1", "3 made-up city blocks (traffic.obstacles: auto)"),
        ("traffic.obstacles=buildings", "none (traffic.obstacles: buildings)"),
        (
            "radio.path_loss=winner_b1_highway",
            "none for the radio's highway model, and 3 made-up city blocks for drivers "
            "(traffic.obstacles: auto)",
        ),
    ],
)
def test_one_line_says_what_was_taken(town, capsys, override, line):
    print_notes([load_scenario(town, [override])], Use.EMBEDDED)
    assert capsys.readouterr().err == f"Obstacles: {line}\n"
