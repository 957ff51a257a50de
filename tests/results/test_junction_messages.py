"""SPATEMs and MAPEMs as tshark decodes them, against what SUMO itself says."""

import json
import shutil
import subprocess

import libsumo
import numpy as np
import pyproj
import pytest

import v2x_nodes as v2x
from support import own_scenario
from v2x_nodes.results.capture import Capture

pytestmark = pytest.mark.skipif(not shutil.which("tshark"), reason="tshark is not installed")

# The numbers of MovementPhaseState, and the bits of AllowedManeuvers
EVENT_STATES = {"r": 3, "g": 5, "G": 6, "y": 7}
MANEUVERS = {"s": "80:00", "l": "40:00", "r": "20:00"}
QUIET = {"radio.pool": "dsrc", "radio.subchannels": 1, "allocator": "edca", "tbs": "fixed"}
QUIET |= {"v2i.uplinks": 0, "payloads.links": 0}


def found(tree, key):
    """Yield each value of a field, in the order of the message."""
    for name, value in tree.items():
        if name == key:
            yield value
        elif isinstance(value, dict):
            yield from found(value, key)


def numbers(tree, key):
    return [int(value) for value in found(tree, f"dsrc.{key}")]


def decoded(path):
    """Return the frames by their BTP port. None may be malformed."""
    command = ["tshark", "-n", "-r", path, "-T", "json"]
    frames = {}
    for frame in json.loads(subprocess.check_output(command)):
        layers = frame["_source"]["layers"]
        assert "its" in layers
        assert not list(found(layers, "_ws.malformed"))
        assert set(found(layers, "_ws.expert.message")) <= {'"Remain Hop Limit" only 1'}
        frames.setdefault(int(layers["btpb"]["btpb.dstport"]), []).append(layers["its"])
    return frames


def captured(path, scenario, junction):
    """Return SUMO's state in each step but the last, and its links with their lanes' shapes."""
    capture, states = Capture(path, scenario), []
    with v2x.Simulation(scenario) as simulation:
        links = []
        for [(ingress, egress, _)] in libsumo.trafficlight.getControlledLinks(junction):
            [direction] = [link[6] for link in libsumo.lane.getLinks(ingress) if link[0] == egress]
            links.append((libsumo.lane.getShape(ingress), libsumo.lane.getShape(egress), direction))
        for _ in range(scenario.steps - 1):
            capture.add(simulation.step())
            states.append(libsumo.trafficlight.getRedYellowGreenState(junction))
    capture.close()
    return states, links


def lanes_of(mapem):
    """Return each lane's element and its points as x + iy on the map, by its id."""
    [longitude], [latitude] = numbers(mapem, "long"), numbers(mapem, "lat")
    at_origin = pyproj.Proj(proj="tmerc", lat_0=40.75, lon_0=-73.99, datum="WGS84")
    reference = complex(*at_origin(longitude / 1e7, latitude / 1e7))
    lanes = {}
    for lane in found(mapem, "dsrc.GenericLane_element"):
        offsets_m = (np.array(numbers(lane, "x")) + 1j * np.array(numbers(lane, "y"))) / 100
        lanes[numbers(lane, "laneID")[0]] = lane, reference + offsets_m.cumsum()
    return lanes


def test_the_mapem_has_sumos_links_and_the_spatem_their_states_and_changes(tmp_path):
    unit = {"position_m": [258, 441], "messages": ["spatem", "mapem", "periodic"]}
    settings = {"roadside_units": [unit], "traffic.vehicles": 1, "duration_s": 15.2}
    states, links = captured(tmp_path / "etsi.pcap", v2x.load("manhattan_dsrc", settings), "B1")
    frames = decoded(tmp_path / "etsi.pcap")
    assert (frames.keys(), len(frames[2004])) == ({2003, 2004}, 151)
    assert len(frames[2003]) in (15, 16)

    lanes, groups = lanes_of(frames[2003][0]), []
    for lane, points in lanes.values():
        for connection in found(lane, "dsrc.Connection_element"):
            [group], [egress_id] = numbers(connection, "signalGroup"), numbers(connection, "lane")
            ingress, egress, direction = links[group - 1]
            egress_lane, egress_points = lanes[egress_id]
            assert abs(points[0] - complex(*ingress[-1])) < 0.03  # The stop line
            assert abs(egress_points[0] - complex(*egress[0])) < 0.03
            for ours, sumos in [(points, ingress[::-1]), (egress_points, egress)]:
                along = (ours[-1] - ours[0]) / complex(*np.subtract(sumos[-1], sumos[0]))
                assert abs(np.angle(along)) < 1e-3
            uses = [next(found(one, "dsrc.directionalUse")) for one in (lane, egress_lane)]
            assert uses == ["80", "40"]
            assert list(found(connection, "dsrc.maneuver")) == [MANEUVERS[direction]]
            groups.append(group)
    assert (len(lanes), sorted(groups)) == (16, list(range(1, 17)))

    assert len(set(states)) == 4
    for step, (spatem, state) in enumerate(zip(frames[2004], states, strict=True)):
        assert numbers(spatem, "id") == numbers(frames[2003][0], "id")
        assert numbers(spatem, "timeStamp") == [100 * step]
        assert numbers(spatem, "signalGroup") == list(range(1, 17))
        assert numbers(spatem, "eventState") == [EVENT_STATES[letter] for letter in state]
        ends = numbers(spatem, "minEndTime")
        assert numbers(spatem, "maxEndTime") == ends
        for link, end in enumerate(ends):
            assert {later[link] for later in states[step:end]} == {state[link]}
            assert end >= len(states) or states[end][link] != state[link]


def test_a_signal_that_follows_the_traffic_tells_only_its_earliest_change(tmp_path):
    config = own_scenario(tmp_path, step_s=0.1)
    (tmp_path / "extra.add.xml").write_text(
        """<additional><tlLogic id="centre" type="actuated" programID="own" offset="0">
            <phase duration="5" minDur="1" maxDur="9" state="GGgrrrGGgrrr"/>
            <phase duration="1" state="yyyrrryyyrrr"/>
            <phase duration="5" minDur="1" maxDur="9" state="rrrGGgrrrGGg"/>
            <phase duration="1" state="rrryyyrrryyy"/>
        </tlLogic></additional>"""
    )
    unit = {"junction": "centre", "messages": "spatem"}
    scenario = v2x.load(config, QUIET | {"roadside_units": [unit], "duration_s": 3})
    states, _ = captured(tmp_path / "etsi.pcap", scenario, "centre")
    assert len(set(states)) >= 3
    for step, spatem in enumerate(decoded(tmp_path / "etsi.pcap")[2004]):
        assert numbers(spatem, "eventState") == [EVENT_STATES[letter] for letter in states[step]]
        [end] = set(numbers(spatem, "minEndTime"))
        assert (set(states[step:end]), numbers(spatem, "maxEndTime")) == ({states[step]}, [])
