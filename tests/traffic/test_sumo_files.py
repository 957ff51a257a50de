"""We read a configuration as SUMO does, and refuse what a run could not simulate."""

import gzip
import subprocess
from pathlib import Path

import pytest
import sumo

from v2x_nodes.core.errors import BadInput
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG
from v2x_nodes.traffic.maps.sumo_files import ROUTES, Configuration

NET = CROSSING_CONFIG.with_suffix(".net.xml")
CAR = b'<routes><vehicle id="car" depart="0"><route edges="west_in"/></vehicle></routes>'


def write_config(folder, options):
    (path := folder / "s.cfg").write_text(f'<input><n value="{NET}"/>{options}</input>')
    return path


def first_step_in_sumo(config):
    command = [
        Path(sumo.SUMO_HOME, "bin", "sumo"),
        "-c",
        config,
        "-e",
        "1",
        "--fcd-output",
        "stdout",
    ]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("value", "file"),
    [
        ("~/r", "home/r"),
        ("~r", "homer"),
        ("empty,~/r", "home/r"),
        ("empty, ~/r", "~/r"),
        ("${NAME}.xml", "cars.xml"),
        ("$NAME", "$NAME"),
        ("${UNSET}r", "r"),
        ("${LIST}", "r"),
        (" a b;c ", "a b;c"),
        ("a%20b%C3%BC+", "a bü+"),
        ("100%.xml", "100%.xml"),
    ],
)
def test_a_path_leads_to_the_file_that_sumo_reads(tmp_path, monkeypatch, value, file):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NAME", "cars")
    monkeypatch.setenv("LIST", "empty,r")
    monkeypatch.delenv("UNSET", raising=False)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_bytes(CAR)
    (tmp_path / "empty").write_text("<routes/>")
    config = write_config(tmp_path, f'<routes value="{value}"/>')
    assert 'id="car"' in first_step_in_sumo(config)
    assert Configuration(config).files(*ROUTES)[-1] == tmp_path / file


def test_the_inputs_are_found_whatever_their_endings_and_no_output_is_among_them(tmp_path):
    files = {
        "packed.xml": gzip.compress(CAR),
        "plain.gz": b"""<additional>
            <variableSpeedSign id="sign" lanes="west_in_0" file="speeds"/>
            <inductionLoop id="loop" lane="west_in_0" pos="5" file="loop"/>
        </additional>""",
        "speeds": b'<vss><step time="0" speed="5"/></vss>',
        "weights": b"<meandata/>",
    }
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    options = '<r v="packed.xml"/><a v="plain.gz"/><w v="weights"/><log-file v="log"/>'
    config = write_config(tmp_path, options)
    assert 'id="car"' in first_step_in_sumo(config)
    assert set(Configuration(config).inputs()) == {config, NET, *(tmp_path / f for f in files)}


@pytest.mark.parametrize(
    ("options", "mesoscopic"),
    [
        *((f'<mesosim value="{on}"/>', True) for on in ("true", "1", "X", "Yes", "on", "t")),
        ('<mesoscopic><mesosim v="${MESO}"/></mesoscopic>', True),
        ("<mesosim>true</mesosim>", True),
        ('<meso-ltm value="true"/>', True),
        ('<meso-ltm value="true"/><mesosim value="false"/>', False),
        ('<meso-junction-control value="true"/>', False),
    ],
)
def test_a_configuration_is_refused_if_sumo_runs_it_mesoscopically(
    tmp_path, monkeypatch, options, mesoscopic
):
    monkeypatch.setenv("MESO", "true")
    (tmp_path / "r").write_bytes(CAR)
    config = write_config(tmp_path, f'<r value="r"/>{options}')
    assert ('lane="west_in_0"' not in first_step_in_sumo(config)) == mesoscopic
    if mesoscopic:
        with pytest.raises(BadInput, match=r"s\.cfg: meso.*: a mesoscopic simulation"):
            Configuration(config)
    else:
        assert tmp_path / "r" in Configuration(config).inputs()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ('<help value="true"/>', "help: .* does not simulate"),
        ('<V value="1"/>', "V: .* does not simulate"),
        ('<save-template value="t.xml"/>', "save-template: .* does not simulate"),
        ('<fcd-output value="localhost:4000"/>', "fcd-output: .* over the network"),
        ('<a value="loop.xml"/>', "inductionLoop: .* over the network"),
    ],
)
def test_a_configuration_that_would_quit_or_connect_is_refused(tmp_path, options, message):
    (tmp_path / "loop.xml").write_text('<add><inductionLoop file="localhost:4000"/></add>')
    with pytest.raises(BadInput, match=message):
        Configuration(write_config(tmp_path, options)).inputs()
