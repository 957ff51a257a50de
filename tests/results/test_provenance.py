"""A run's scenario.yaml knows its files, and its summary and report keep their folders private."""

import shutil

import pytest

from support import ROOT, own_scenario, summary_of
from v2x_nodes.cli.main import app
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.results.provenance import changed_inputs, input_digests
from v2x_nodes.results.redaction import without_directories
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.loading import ScenarioSource, load_scenario

FILES = {
    "net.safetensors": "",
    "bler.csv": "",
    "bandit.jsonl": "",
    "own_policies/warner.py": "import json, numpy, own_helper\nfrom .limits import near",
    "own_policies/limits/__init__.py": "",
    "own_policies/limits/near.py": "",
    "own_helper.py": "",
}
SETTINGS = [
    "allocator=net.safetensors",
    "radio.bler_table=bler.csv",
    "bandit.load=bandit.jsonl",
    "safety.warner=own_policies.warner:Mine",
]
SUMO_FILES = ["own.sumocfg", "net.net.xml.gz", "routes.rou.xml", "extra.add.xml"]


def run(*arguments):
    app(["run", *map(str, arguments)], standalone_mode=False)


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """The scenario.yaml of a run that names a file of every kind."""
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    scenario = load_scenario(own_scenario(tmp_path), SETTINGS)
    RunFolder(tmp_path).write_scenario(scenario, input_digests(scenario))
    return tmp_path / "scenario.yaml"


def changes_in(path, *overrides):
    source = ScenarioSource(str(path), path.parent)
    return changed_inputs(source.with_overrides(overrides), source.digests)


def edit(path):
    path.write_bytes(path.read_bytes() + b"\n")


@pytest.mark.parametrize("name", [*FILES, *SUMO_FILES])
def test_the_file_that_has_changed_is_named(stored, name):
    assert changes_in(stored) == []
    edit(stored.parent / name)
    (change,) = changes_in(stored)
    assert change.endswith(f"{name} has changed since the stored run")


def test_only_the_users_own_files_are_stored(stored):
    digests = ScenarioSource(str(stored), stored.parent).digests
    assert {name for files in digests.values() for name in files} == {*FILES, *SUMO_FILES}


def test_a_file_is_checked_through_extends_and_only_while_it_is_used(stored, tmp_path):
    other = own_scenario(tmp_path / "other")
    (child := tmp_path / "other" / "child.yaml").write_text("extends: ../scenario.yaml\nseed: 2")
    edit(tmp_path / "routes.rou.xml")
    assert changes_in(child) == [f"{tmp_path}/routes.rou.xml has changed since the stored run"]
    assert changes_in(child, f"traffic.source={other}") == []
    assert changes_in(child, "traffic.source=grid") == []


def test_a_file_that_is_no_longer_read_or_newly_read_is_named(stored, tmp_path):
    (tmp_path / "own_helper.py").unlink()
    (tmp_path / "extra.add.xml").write_text("<additional><include href='more'/></additional>")
    (tmp_path / "more").write_text("<additional/>")
    assert changes_in(stored)[1:] == [
        f"{tmp_path}/more was not read by the stored run",
        "own_helper.py was read by the stored run, and is not now",
    ]


def test_a_file_without_digests_loads_and_one_with_damaged_ones_is_refused(stored):
    scenario = load_scenario(stored)
    settings = stored.read_text().partition("sha256:")[0]
    stored.write_text(settings)
    assert (load_scenario(stored), changes_in(stored)) == (scenario, [])
    stored.write_text(settings + "sha256: [1]")
    with pytest.raises(BadInput, match=r"scenario\.yaml: sha256: not as a run wrote it"):
        load_scenario(stored)


def assert_private(out, tmp_path):
    for name in ("summary.json", "report.html"):
        text = (out / name).read_text()
        assert "secret" not in text
        assert tmp_path.name not in text


def test_a_run_names_no_folder_and_is_repeated_from_anywhere(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "a secret, 100%20"
    own_scenario(folder).rename(folder / "own")
    checkpoint = ROOT / "v2x_nodes" / "agents" / "checkpoints" / "dqn_half_duplex.safetensors"
    shutil.copy(checkpoint, folder / "net.safetensors")
    monkeypatch.chdir(folder)
    run("own", "--set=allocator=net.safetensors", "--duration=4", "--out", tmp_path / "first")
    assert_private(tmp_path / "first", tmp_path)
    first = summary_of(tmp_path / "first")
    assert first["scenario"]["traffic"]["source"] == ".../own"
    assert first["notes"] == []

    monkeypatch.chdir("/")
    edit(folder / "routes.rou.xml")
    assert "has changed" not in capsys.readouterr().err
    run(tmp_path / "first" / "scenario.yaml", "--out", tmp_path / "again")
    assert f"{folder}/routes.rou.xml has changed" in capsys.readouterr().err
    assert summary_of(tmp_path / "again")["kpis"] == first["kpis"]


def test_an_error_is_stored_without_its_folders(tmp_path, monkeypatch):
    (folder := tmp_path / "a secret").mkdir()
    (folder / "failing_sizes.py").write_text(
        "from v2x_nodes.agents.block_size import BlockSizePolicy\n"
        "class Mine(BlockSizePolicy):\n"
        "    def choose(self, channel, driver): return 152\n"
        "    def learn(self, feedback): feedback.step < 3 or open(__file__ + '.gone')\n"
    )
    monkeypatch.syspath_prepend(folder)
    with pytest.raises(RunFailed, match="a secret"):
        run("manhattan", "--set=tbs=failing_sizes:Mine", "--out", tmp_path / "out")
    assert_private(tmp_path / "out", tmp_path)
    error = summary_of(tmp_path / "out")["error"]
    assert error.endswith("'.../failing_sizes.py.gone' (.../failing_sizes.py, line 4)")


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("in {0}: '{0}/a.py', {0}/b.py.", "in ...: '.../a.py', .../b.py."),
        ("file://{0}/gone/a.py", "file:.../gone/a.py"),
        ("nothing on /v2x/traffic at 3 m/s, 1 / 2", "nothing on /v2x/traffic at 3 m/s, 1 / 2"),
    ],
)
def test_directories_leave_a_text_and_ros_names_stay(tmp_path, text, redacted):
    (folder := tmp_path / "Jo's (own) maps, v1.2").mkdir()
    assert without_directories(text.format(folder)) == redacted


def test_a_run_that_no_vehicle_entered_says_so(tmp_path, capsys):
    run(own_scenario(tmp_path), "--duration=1", "--out", tmp_path / "out")
    assert "No vehicle ever entered" in capsys.readouterr().out
    assert "No vehicle ever entered" in (tmp_path / "out" / "report.html").read_text()
