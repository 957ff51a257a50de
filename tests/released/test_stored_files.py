"""Whatever users stored with commit 6f023df still opens, with the values that it holds."""

import base64
import json
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from ruamel.yaml import YAML

from support import manhattan_nr, run_kpis, summary_of, table, underlay
from v2x_nodes.agents.factory import make_allocator, make_block_size_policy
from v2x_nodes.cli.sweep import run_sweep
from v2x_nodes.results.labels import kpi_text
from v2x_nodes.results.replay import replay_of
from v2x_nodes.results.report import write_report
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.simulation import Simulation

RELEASED = Path(__file__).parent / "6f023df"
RUNS = ["run_crossing", "run_manhattan", "run_mode4"]


def restricted(values, stored):
    """Leave out of `values` the keys that were added since `stored` was written."""
    if isinstance(stored, dict):
        return {key: restricted(values[key], stored[key]) for key in stored}
    if isinstance(stored, list):
        return [restricted(*pair) for pair in zip(values, stored, strict=True)]
    return values


@pytest.mark.parametrize("run", RUNS)
def test_a_scenario_file_loads_with_its_values_and_runs(run):
    path = RELEASED / run / "scenario.yaml"
    stored = YAML(typ="safe").load(path)
    scenario = load_scenario(path)
    assert restricted(scenario.model_dump(mode="json"), stored) == stored
    vehicles = [len(record.traffic.vehicle) for record in Simulation(scenario, scenario.seed)]
    assert len(vehicles) == steps_in(stored["duration_s"])
    assert max(vehicles) == stored["traffic"]["vehicles"]


def test_bandit_state_loads_with_its_numbers():
    path = RELEASED / "run_manhattan" / "bandit.jsonl"
    _header, *lines = map(json.loads, path.read_text().splitlines())
    scenario = load_scenario(path.with_name("scenario.yaml"), [f"bandit.load={path}"])
    loaded = make_block_size_policy(scenario, 1)._loaded
    assert loaded["veh0"]["weights"][0] == 4.55462
    assert list(loaded) == [line["vehicle"] for line in lines]
    for line in lines:
        for field, numbers in line["learned"].items():
            assert loaded[line["vehicle"]][field].ravel().tolist() == numbers


@pytest.mark.parametrize("run", ["run_crossing", "run_manhattan"])
def test_a_run_goes_on_from_bandit_state(run):
    settings = [f"bandit.load={RELEASED / run / 'bandit.jsonl'}", "safety.equipped=1"]
    scenario = load_scenario(RELEASED / run / "scenario.yaml", [*settings, "duration_s=1"])
    assert run_kpis(scenario, 1)["cr"] > 0


@pytest.mark.parametrize(("name", "world"), [("underlay", underlay), ("sidelink", manhattan_nr)])
def test_a_checkpoint_loads_with_its_weights_and_acts(name, world):
    path = RELEASED / f"{name}.safetensors"
    scenario = world(f"allocator={path}", "traffic.vehicles=20", "duration_s=1")
    loaded = make_allocator(scenario, 1).tensors
    stored = safetensors.numpy.load_file(path)
    assert loaded.keys() == stored.keys()
    assert all(np.array_equal(loaded[key], stored[key]) for key in stored)
    kpis = run_kpis(scenario, 1)
    delivered = kpis["prr"] if name == "sidelink" else 1 - kpis["outage"]
    assert delivered > 0.5


def test_a_sweep_runs_again_says_so_and_keeps_the_old_results(tmp_path, capsys):
    out = shutil.copytree(RELEASED / "sweep", tmp_path / "sweep")
    run_sweep(RELEASED / "plan.yaml", out, None, None)
    printed = capsys.readouterr().out
    assert "The code has changed" in printed
    assert "Resuming" not in printed

    for name in ("results.csv", "comparisons.csv"):
        assert (out / "earlier/1" / name).read_bytes() == (RELEASED / "sweep" / name).read_bytes()
    assert table(out / "earlier/1", "results")[0]["outage"] == "0.1270718232044199"
    old_runs = list((RELEASED / "sweep" / "runs").iterdir())
    assert len(old_runs) == 4
    assert all((out / "runs" / path.name).read_bytes() == path.read_bytes() for path in old_runs)

    rows = table(out, "results")
    assert [(row["allocator"], row["seed"], row["error"]) for row in rows] == [
        (allocator, seed, "") for allocator in ("greedy", "random") for seed in "12"
    ]
    today = run_kpis(underlay("traffic.vehicles=20", "allocator=greedy"), 1)
    assert float(rows[0]["outage"]) == today["outage"]
    assert rows[0].keys() >= table(RELEASED / "sweep", "results")[0].keys()

    run_sweep(RELEASED / "plan.yaml", out, None, None)
    assert capsys.readouterr().out.startswith("Resuming: 4 of 4")
    assert [path.name for path in (out / "earlier").iterdir()] == ["1"]


@pytest.mark.parametrize("run", RUNS)
def test_a_run_folder_reads_with_its_values(run):
    path = RELEASED / run
    folder = RunFolder(path)
    assert restricted(folder.read_summary(), summary_of(path)) == summary_of(path)
    names = [file.stem for file in path.glob("*.csv")]
    assert len(names) == 10
    for name in names:
        assert restricted(list(folder.read_table(name)), table(path, name)) == table(path, name)


def test_the_stored_crash_is_read_as_it_was():
    folder = RunFolder(RELEASED / "run_crossing")
    [incident] = folder.read_table("incidents")
    crash = {"risky": "veh0", "other": "veh1", "time_s": "4.8", "impact_mps": "17.35"}
    assert restricted(incident, crash) == crash
    assert folder.read_summary()["kpis"]["collisions"] == 1


@pytest.mark.parametrize("run", RUNS)
def test_a_report_is_written_from_a_run_folder(tmp_path, run):
    folder = RunFolder(shutil.copytree(RELEASED / run, tmp_path / run))
    write_report(folder)
    page = folder.report_file.read_text(encoding="utf-8")
    summary = summary_of(RELEASED / run)
    for name in ("vehicles_mean", "prr", "impact_speed_mps"):
        assert summary["kpis"][name] is None or kpi_text(summary, name) in page
    assert ("A timeline of each incident" in page) == (run == "run_crossing")
    assert ("17.35" in page) == (run == "run_crossing")
    for path in (RELEASED / run).iterdir():
        assert (folder.path / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("run", RUNS)
def test_the_replay_has_each_stored_position(run):
    folder = RunFolder(RELEASED / run)
    scenario = load_scenario(folder.scenario_file)
    replay = replay_of(folder, scenario, scenario.steps, scenario.traffic.vehicles)
    rows = table(folder.path, "vehicles")
    samples = np.frombuffer(base64.b64decode(replay["samples"]), "<f4").reshape(len(rows), -1)
    stored = [(float(row["x_m"]), float(row["y_m"])) for row in rows]
    assert samples[:, :2] == pytest.approx(np.array(stored), abs=1e-3)


def test_the_recording_opens():
    with (RELEASED / "run_crossing" / "recording.mcap").open("rb") as file:
        reader = make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()])
        messages = [
            (one.channel.topic, one.decoded_message) for one in reader.iter_decoded_messages()
        ]
    counts = Counter(topic for topic, _ in messages)
    assert (len(counts), set(counts.values())) == (9, {70})
    x_m = [x for topic, message in messages if topic == "/v2x/traffic" for x in message.x_m]
    stored = [float(row["x_m"]) for row in table(RELEASED / "run_crossing", "vehicles")]
    assert x_m == pytest.approx(stored, abs=6e-4)
