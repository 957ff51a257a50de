"""Mobility traces as their formats define them, as spreadsheets save them, and with faults."""

import gzip
import math
import re
import tracemalloc

import numpy as np
import pytest

from support import manhattan_nr
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.notes import network_notes
from v2x_nodes.traffic.road import open_road
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.traffic.traces import ns2, reader

CSV = "time,id,x,y\n0,007,1000.5,0\n0,=car,0,0\n1,007,1010.5,0\n1,=car,0,5\n"
FCD = """<fcd-export>
<timestep time="500"><vehicle id="a" x="0" y="10" angle="350" speed="2"/></timestep>
<timestep time="502"><person id="p" x="1" y="1"/>
<vehicle id="a" x="0" y="20" angle="10" speed="4"/></timestep>
</fcd-export>
"""
NS2 = """# By node, as BonnMotion writes it
$node_(0) set X_ 0.0
$node_(0) set Y_ 0.0
$ns_ at 1.0 "$node_(0) setdest 100 0 10"
$ns_ at 3.0 "$node_(0) setdest 20 10 5"
$god_ set-dist 0 1 1
$ns_ at 0.0 "$node_(1) setdest 50 90 4"
$ns_ at 2.0 "$node_(1) set X_ 55"
$node_(1) set X_ 50
$node_(1) set Y_ 50
"""


@pytest.fixture
def scenario_of(tmp_path):
    def write(contents, *overrides):
        path = tmp_path / f"trace{len(list(tmp_path.iterdir()))}"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return load_scenario(path, overrides)

    return write


def played(scenario, steps):
    with open_road(scenario, 0) as road:
        return [road.advance(DriverCommands(step)) for step in range(steps)]


@pytest.mark.parametrize(
    "contents",
    [
        CSV,
        CSV.rstrip(),
        gzip.compress(CSV.encode(), mtime=0),
        (CSV + ",,,\n\n").replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", ";").replace(".", ",").replace("1000", "1.000"),
        CSV.replace(",", "\t").encode("utf-16"),
        CSV.replace("1000.5", '"1,000.5"').replace(
            "time,id,x,y", 'Run 1\n\n"Time [s]", ID ,X,y (m)'
        ),
        "y,°,x,id,time\n0,,1000.5,007,0\n0,,0,=car,0\n0,,1010.5,007,1\n5,,0,=car,1".encode(
            "cp1252"
        ),
        CSV.partition("\n")[2].replace(",", "  "),
        CSV.replace("\n0,", "\n08:59:59,").replace("\n1,", "\n09:00:00,"),
    ],
    ids=range(10),
)
def test_a_csv_reads_the_same_however_it_was_saved(scenario_of, contents):
    traffic = played(scenario_of(contents), 5)[4]
    assert traffic.name == ["007", "=car"]
    assert traffic.pose(0) == pytest.approx((1004.5, 0, 0, 10))
    assert traffic.pose(1) == pytest.approx((0, 2, math.pi / 2, 5))


def test_a_csv_may_give_speeds_headings_and_sizes(scenario_of):
    rows = "t,id,x,y,speed,heading,height\n0,a,0,0,3,270,3.5\n1,a,9,0,5,270,\n"
    traffic = played(scenario_of(rows), 6)[5]
    assert traffic.pose(0) == pytest.approx((4.5, 0, -math.pi, 4))
    assert (traffic.length_m[0], traffic.height_m[0]) == (5, 3.5)
    assert traffic.accel_mps2 == pytest.approx([2])


def test_vehicles_have_their_own_times_and_come_back_as_new_ones(scenario_of):
    times_s = {"a": [0, 1, 2, 5, 6], "b": [0.55, 1.55, 2.55]}
    rows = sorted((time_s, name) for name, times in times_s.items() for time_s in times)
    text = "time,id,x,y\n" + "".join(f"{time_s},{name},{10 * time_s},0\n" for time_s, name in rows)
    steps = played(scenario_of(text), 62)
    numbers = {step: steps[step].vehicle.tolist() for step in (5, 6, 20, 21, 26, 50, 60, 61)}
    assert numbers == {5: [0], 6: [0, 1], 20: [0, 1], 21: [1], 26: [], 50: [2], 60: [2], 61: []}
    assert steps[12].x_m == pytest.approx([12, 12])
    bridged = played(scenario_of(text, "traffic.max_gap_s=3", "traffic.start_s=3.5"), 1)[0]
    assert (bridged.name, bridged.x_m.tolist()) == (["a"], [35])


def test_a_jump_is_not_interpolated(scenario_of):
    steps = played(scenario_of("t,id,x,y\n0,a,1990,0\n1,a,5,0\n2,a,20,0\n"), 11)
    assert [steps[step].vehicle.tolist() for step in (0, 5, 10)] == [[0], [], [1]]


def test_fcd_gives_front_bumpers_and_compass_angles(scenario_of):
    scenario = scenario_of(FCD, "duration_s=5")
    traffic = played(scenario, 11)[10]
    assert traffic.name == ["a"]
    behind_m = 2.5 * math.cos(math.radians(10))
    assert traffic.pose(0) == pytest.approx((0, 15 - behind_m, math.pi / 2, 3), abs=1e-9)
    notes = " ".join(network_notes(scenario))
    assert "The trace has no map" in notes
    assert "time 0 is the trace's 500 s" in notes
    assert "The trace ends 2 s into a run of 5 s" in notes


@pytest.mark.parametrize("window_s", [200, 0.25])
def test_ns2_nodes_move_as_in_ns3(scenario_of, monkeypatch, window_s):
    monkeypatch.setattr(ns2, "_FIRST_WINDOW_S", window_s)
    steps = played(scenario_of(NS2), 71)
    first = np.array([steps[step].pose(0) for step in (5, 20, 40, 70)])
    north = math.pi / 2
    expected = [(0, 0, 0, 0), (10, 0, 0, 10), (20, 5, north, 5), (20, 10, north, 0)]
    assert first == pytest.approx(np.array(expected))
    assert [steps[step].place_m[1] for step in (10, 70)] == pytest.approx([50 + 54j, 55 + 58j])


LONG_FCD = "<fcd-export>\n" + "".join(f'<timestep time="{time_s}"/>\n' for time_s in range(3000))
BY_ID = "time,id,x,y\n" + "".join(f"{time_s},a,0,0\n" for time_s in range(500)) + "0,b,0,0\n"


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (CSV + "0.5,a,0,0\n", "line 6: times are out of order: 0.5 s comes after 1 s"),
        (BY_ID, "line 502: times are out of order: 0 s comes after 499 s; sort the rows by time"),
        (CSV.replace("1010.5", "NaN"), "line 4: x 'NaN' is not a finite number"),
        (CSV.replace("1010.5", ""), "line 4: x has no value"),
        (CSV.replace("1010.5", "1010,5"), "line 4: it has 5 cells, and should have 4"),
        (CSV.replace("1010.5", '"1,010"'), "line 4: x '1,010' is ambiguous"),
        (CSV.replace(",y", ",north"), "line 1: the column y is missing"),
        (CSV[:-3], "line 5: cut off: it has 3 cells"),
        (CSV + "1,007,0,0", "line 6: '007' is listed twice at 1 s"),
        (gzip.compress(CSV.encode(), mtime=0)[:-8], "line 6: cut off or damaged"),
        ("time,id,x,y\n", "the trace holds no vehicle"),
        ("t,id,x,y\n0,a,13.4,52.5\n1,a,13.4001,52.5\n", "its positions are degrees"),
        (FCD.replace("502", "499"), "line 3: times are out of order"),
        (FCD.replace('y="20"', 'y="nan"'), "line 4: y 'nan' is not a finite number"),
        (FCD.replace(' y="20"', ""), "line 4: y has no value"),
        (FCD.replace("<person", "<<person"), "line 3: cut off or damaged"),
        (LONG_FCD, "line 3001: cut off: it ends without </fcd-export>"),
        (FCD.replace("<timestep", '<timestep time="0"/><timestep', 1), "no vehicle from 0 to 60 s"),
        (NS2.replace("at 3.0", "at 0.5"), "line 5: times are out of order"),
        (NS2.replace("at 1.0", "at 1000"), "line 5: times are out of order"),
        (NS2.replace("20 10 5", "20 nan 5"), "line 5: y 'nan' is not a finite number"),
        (NS2.replace("20 10 5", "20 10"), "line 5: '$ns_ at 3.0"),
        (NS2 + '$ns_ at 9 "$node_(1) setdest 1 2 3', "line 11: cut off"),
        (NS2.replace("$node_(1) set Y_ 50\n", ""), "line 9: node 1 needs both"),
        (NS2 + '$ns_ at 9 "$node_(2) setdest 1 2 3"', "line 11: node 2 has no position"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) and "\n" not in value else "",
)
def test_a_fault_is_named_with_its_line_before_the_run(scenario_of, contents, message):
    scenario = scenario_of(contents)
    with pytest.raises(BadInput, match=f"^{scenario.traffic.source}.*{re.escape(message)}"):
        network_notes(scenario)


def test_the_size_limit_holds_for_a_file_and_for_what_it_unpacks_to(scenario_of, monkeypatch):
    monkeypatch.setattr(reader, "MOST_BYTES", 2000)
    for contents in (BY_ID, gzip.compress(BY_ID.encode())):
        with pytest.raises(BadInput, match="larger than the limit of 2,000 bytes"):
            network_notes(scenario_of(contents))


def test_memory_does_not_grow_with_the_ids_that_have_left(scenario_of):
    rows = (f"{step / 10},v{step // 2}_{car},{car},0\n" for step in range(300) for car in range(10))
    scenario = scenario_of("time,id,x,y\n" + "".join(rows))
    held_bytes = []
    with open_road(scenario, 0) as road:
        tracemalloc.start()
        for step in range(300):
            traffic = road.advance(DriverCommands(step))
            if step in (40, 290):
                held_bytes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    assert traffic.vehicle[-1] == 1499
    assert held_bytes[1] - held_bytes[0] < 30_000  # Keeping only the names would take 70 kB.


def test_a_trace_inherits_no_drivers_and_refuses_those_that_are_asked_for(scenario_of, tmp_path):
    source = f"traffic.source={scenario_of(CSV).traffic.source}"
    (stored := tmp_path / "stored.yaml").write_text(manhattan_nr().model_dump_json())
    for base in ("manhattan_nr", "highway_nr", stored):
        assert load_scenario(base, [source]).drivers.risky_per_hour == 0
    for setting in (
        "drivers.risky_per_hour=5",
        "events=[{at_s: 1, vehicle: '007', behaviour: speeding}]",
        "traffic.egos=[ego]",
        "traffic.vehicles=9",
    ):
        with pytest.raises(BadInput, match=r"a mobility trace (has no|brings its own)"):
            manhattan_nr(setting, source)
