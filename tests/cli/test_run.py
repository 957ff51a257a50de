import os
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest

from support import V2X, WHY_NO_ROS, finished_run, live_run, summary_of, table, v2x, v2x_in_process
from v2x_nodes import load, run
from v2x_nodes.sim.trace import read_trace

QUICK = ["manhattan", "--set=allocator=greedy", "--duration=2"]
SMALL = ["manhattan", "--set=traffic.vehicles=10"]
SLOW_POLICIES = """
import time
from v2x_nodes import BlockSizePolicy
from v2x_nodes.agents.baselines import GreedyAllocator

class Allocator(GreedyAllocator):
    def allocate(self, seen):
        if seen.slot % self.scenario.radio.slots_per_step == 7:
            time.sleep(0.2)
        return super().allocate(seen)

class Sizes(BlockSizePolicy):
    def choose_all(self, *arguments):
        time.sleep(0.1)
        return super().choose_all(*arguments)

    def choose(self, channel, driver):
        return 328
"""


def test_a_run_writes_the_documented_folder(tmp_path):
    done = v2x("run", "manhattan", "--duration", 2, "--seed", 7, cwd=tmp_path)
    [folder] = (tmp_path / "runs").iterdir()
    summary = summary_of(folder)
    assert f"Report: {folder / 'report.html'}" in done.stdout
    assert "Payload outage" in done.stdout
    assert "100%" in done.stderr
    assert {path.name for path in folder.iterdir()} == {
        "summary.json", "scenario.yaml", "report.html", "prr_by_distance.csv",
        "timeline.csv", "episodes.csv", "vehicles.csv", "events.csv", "collisions.csv",
        "bandit.jsonl", "incidents.csv", "warnings.csv", "block_sizes.csv", "resource_grid.csv",
        "latency.csv", "inter_reception_time.csv", "age.csv", "services.csv",
    }  # fmt: skip
    assert [summary[key] for key in ("format", "complete", "seed", "sim_s")] == [1, True, 7, 2]
    assert summary["kpis"]["vehicles_mean"] == 60
    assert summary["kpis"]["safety_loss_class_4"] is None
    assert summary["ci95"].keys() == summary["kpis"].keys()
    assert len(table(folder, "vehicles")) == 20 * 60
    bands = table(folder, "prr_by_distance")
    assert float(bands[1]["prr"]) > float(bands[-1]["prr"])
    assert not re.search(r"(src|href)=\"(?!data:)", (folder / "report.html").read_text())


@pytest.mark.parametrize("name", ["manhattan", "manhattan_nr"])
def test_the_api_gives_exactly_the_commands_results(tmp_path, name):
    options = ["--duration=1", "--set=traffic.vehicles=20", "--seed=5", "--episodes=2"]
    assert v2x("run", name, *options, "--out", tmp_path).returncode == 0
    result = run(load(name, {"duration_s": 1, "traffic.vehicles": 20}), seed=5, episodes=2)
    summary = summary_of(tmp_path)
    assert result.kpis == summary["kpis"]
    assert {kpi: ends and list(ends) for kpi, ends in result.ci95.items()} == summary["ci95"]


def test_episodes_differ_and_give_intervals(tmp_path):
    summary = finished_run(tmp_path, *QUICK, "--episodes=3")
    low, high = summary["ci95"]["v2i_mbps"]
    assert low < summary["kpis"]["v2i_mbps"] < high
    assert len({row["v2i_mbps"] for row in table(tmp_path, "episodes")}) == 3


def test_the_block_size_follows_an_event_and_recovers(tmp_path):
    events = "events=[{at_s: 0.5, vehicle: veh3, behaviour: distracted, duration_s: 1}]"
    finished_run(
        tmp_path,
        *QUICK,
        "--set=tbs=table",
        "--set=drivers.risky_per_hour=0",
        "--set=safety.monitor={delay_s: 0.2, miss_rate: 0}",
        "--set",
        events,
    )
    sizes = [
        int(row["block_bits"]) for row in table(tmp_path, "vehicles") if row["vehicle"] == "veh3"
    ]
    assert sizes == [1032] * 7 + [328] * 8 + [1032] * 5


def test_a_folders_name_stays_text_in_the_report(tmp_path):
    finished_run(folder := tmp_path / "<blink>x", *QUICK)
    assert "<blink>" not in (folder / "report.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "manhatan"], "the nearest valid one is 'manhattan'"),
        (["run", "manhattan", "--set", "traffic.vehicle=3"], "the nearest valid one is 'vehicles'"),
        (["run", "manhattan", "--seed", "-1"], "seed: -1 is out of range"),
        (
            ["run", "manhattan", "--set", "events=[{at_s: 1, vehicle: car7, behaviour: speeding}]"],
            "unknown vehicle 'car7'; the nearest valid one is 'veh7'",
        ),
        (
            ["run", *QUICK, "--set", "events=[{at_s: 0, vehicle: veh600, behaviour: speeding}]"],
            "unknown vehicle 'veh600'",
        ),
        (["run", "manhattan", "--gui"], "needs a display, but DISPLAY is not set"),
        (["run", "manhattan", "--ros", "--episodes", "2"], "one episode"),
        (["run", "manhattan", "--set", "allocator=none.safetensors"], "no such checkpoint"),
        (["inject", "veh1", "speding"], "the nearest valid one is 'speeding'"),
        (["run", *QUICK, "--trace-vehicles=veh1,,veh2"], "vehicles go by their names"),
        (["run", *QUICK, "--trace-from=-1"], "is no span of time"),
        (["run", *QUICK, "--trace-from=nan"], "is no span of time"),
        (["run", *QUICK, "--trace-from=1", "--trace-to=1"], "1.0 s to 1.0 s is no span of time"),
        (["run", *QUICK, "--trace-to=soon"], "Invalid value for '--trace-to'"),
        (["run", *QUICK, "--trace-from=2"], "released from 0 s to 1.9 s"),
        (["run", *QUICK, "--set=warm_up_s=1", "--trace-to=1"], "released from 1 s to 1.9 s"),
    ],
)
def test_bad_input_exits_2_and_leaves_no_results(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    done = v2x_in_process(*arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert list(tmp_path.glob("runs/*")) == []


def test_a_shell_sees_bad_input_as_status_2_and_one_line(tmp_path):
    done = v2x("run", "manhattan", "--seed", "-1", cwd=tmp_path)
    assert done.returncode == 2
    assert re.fullmatch(r"v2x: error: .*seed: -1 is out of range.*\n", done.stderr)


def test_the_trace_options_narrow_the_whole_trace(tmp_path):
    def traced(name, *options):
        summary = finished_run(tmp_path / name, *QUICK, "--set=traffic.vehicles=15", *options)
        return summary, read_trace(tmp_path / name / "packets.csv.gz")

    plain, whole = traced("whole", "--trace")
    vehicles = ["--trace-vehicles=veh1, veh2", "--trace-vehicles=nobody"]
    summary, narrow = traced("narrow", *vehicles, "--trace-from=0.55", "--trace-to=1.25")
    is_theirs = whole[["sender", "receiver"]].isin(["veh1", "veh2"]).any(axis=1)
    expected = whole[is_theirs & whole["release_s"].between(0.55, 1.25, inclusive="left")]
    assert 0 < len(narrow) < len(whole) / 4
    assert narrow.to_csv(index=False) == expected.to_csv(index=False)
    assert summary["kpis"] == plain["kpis"]
    assert summary["notes"] == ["The trace has no rows of 'nobody', which was never on the road."]


def test_an_existing_folder_is_never_overwritten(tmp_path):
    (tmp_path / "summary.json").write_text("mine")
    done = v2x_in_process("run", *QUICK, "--out", tmp_path)
    assert done.returncode == 2
    assert "never overwritten" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_ctrl_c_leaves_a_readable_incomplete_folder(tmp_path):
    with live_run(tmp_path, *QUICK, "--duration=3600") as process:
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    summary = summary_of(tmp_path)
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert (summary["complete"], summary["error"], summary["kpis"]["vehicles_mean"]) == (
        False,
        "interrupted",
        60,
    )
    assert "Incomplete" in (tmp_path / "report.html").read_text()


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="SUMO-GUI needs xvfb-run for a display")
def test_sumo_gui_over_traci_gives_the_same_results(tmp_path):
    risky = [*QUICK, "--set=drivers.risky_per_hour=900"]
    command = [
        "xvfb-run",
        "--auto-servernum",
        *V2X,
        "run",
        *risky,
        "--gui",
        "--out",
        tmp_path / "gui",
    ]
    subprocess.run(command, check=True, timeout=200)
    assert summary_of(tmp_path / "gui")["kpis"] == finished_run(tmp_path / "plain", *risky)["kpis"]
    assert table(tmp_path / "gui", "vehicles") == table(tmp_path / "plain", "vehicles")


@pytest.fixture
def slow_policies(tmp_path, monkeypatch):
    (tmp_path / "slow_policies.py").write_text(SLOW_POLICIES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def test_wall_time_is_charged_once_and_to_the_part_that_took_it(tmp_path, slow_policies):
    slow = ["--set=allocator=slow_policies:Allocator", "--set=tbs=slow_policies:Sizes"]
    start = time.perf_counter()
    summary = finished_run(tmp_path / "out", *SMALL, *slow, "--duration=0.5")
    elapsed_s = time.perf_counter() - start
    seconds = summary["wall_s_by_part"]
    assert seconds.pop("allocator") >= 5 * 0.2
    assert seconds.pop("tbs_agent") >= 5 * 0.1
    assert all(0 < seconds[part] < 0.5 for part in ("traffic", "vehicles", "channel", "results"))
    assert 1.5 < summary["wall_s"] < elapsed_s


def test_bench_finds_the_slow_part_in_each_host(slow_policies):
    done = v2x("bench", "--no-scale", "--duration=1", SMALL[1], "--set=tbs=slow_policies:Sizes")
    rows = [re.split(r"\s{2,}", line.strip()) for line in done.stdout.splitlines()]
    columns = {row[0]: row[1:] for row in rows}
    shares = {
        label: [int(cell.rstrip("%")) for cell in cells]
        for label, cells in columns.items()
        if label.startswith("Share")
    }
    speeds = list(map(float, columns["Speed, × real time"]))
    assert (len(shares), len(speeds)) == (6, 1 if WHY_NO_ROS else 2)
    for host, speed in enumerate(speeds):
        # The policy sleeps for as long as is simulated.
        assert shares["Share of tbs_agent"][host] >= 100 * speed - 10 > 0
        assert sum(share[host] for share in shares.values()) == pytest.approx(100, abs=3)


@pytest.mark.parametrize("trace", [False, True])
def test_a_full_disk_ends_the_run_with_the_cause_and_a_readable_folder(tmp_path, trace):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    options = ["--duration=60", "--out", tmp_path, *(["--trace"] if trace else [])]
    done = v2x("run", *QUICK, *options, preexec_fn=limit_files)
    summary = summary_of(tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert re.search(f"{tmp_path}.*: File too large", done.stderr)
    assert summary["error"].endswith("File too large")
    assert summary["sim_s"] > 0
    assert table(tmp_path, "vehicles")[-1]["block_bits"]
    assert not summary["complete"]
    if trace:
        assert "packets.csv.gz" in summary["error"]
        assert read_trace(tmp_path / "packets.csv.gz")["time_s"].max() > summary["sim_s"] - 0.2
