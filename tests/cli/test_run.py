import os
import re
import resource
import shutil
import signal
import subprocess

import pytest

from support import V2X, finished_run, live_run, summary_of, table, v2x

QUICK = ["manhattan", "--set=allocator=greedy", "--duration=2"]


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
    }  # fmt: skip
    assert [summary[key] for key in ("format", "complete", "seed", "sim_s")] == [1, True, 7, 2]
    assert summary["kpis"]["vehicles_mean"] == 60
    assert summary["kpis"]["safety_loss_class_4"] is None
    assert summary["ci95"].keys() == summary["kpis"].keys()
    assert len(table(folder, "vehicles")) == 20 * 60
    bands = table(folder, "prr_by_distance")
    assert float(bands[1]["prr"]) > float(bands[-1]["prr"])
    assert not re.search(r"(src|href)=\"(?!data:)", (folder / "report.html").read_text())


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
    ],
)
def test_bad_input_exits_2_and_leaves_no_results(tmp_path, arguments, message):
    done = v2x(
        *arguments,
        cwd=tmp_path,
        env={key: value for key, value in os.environ.items() if key != "DISPLAY"},
    )
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert list(tmp_path.glob("runs/*")) == []


def test_an_existing_folder_is_never_overwritten(tmp_path):
    (tmp_path / "summary.json").write_text("mine")
    done = v2x("run", *QUICK, "--out", tmp_path)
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


def test_bench_prints_the_speed_and_shares_that_add_up():
    done = v2x("bench", "--no-scale", "--duration=1", "--set=traffic.vehicles=10")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert "Speed, × real time" in done.stdout
    assert sum(int(row[3].rstrip("%")) for row in rows if row[:1] == ["Share"]) == pytest.approx(
        100, abs=3
    )


def test_a_full_disk_ends_the_run_with_the_cause_and_a_readable_folder(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    done = v2x("run", *QUICK, "--duration=60", "--out", tmp_path, preexec_fn=limit_files)
    summary = summary_of(tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert re.search(f"{tmp_path}.*: File too large", done.stderr)
    assert summary["error"].endswith("File too large")
    assert summary["sim_s"] > 0
    assert table(tmp_path, "vehicles")[-1]["block_bits"]
    assert not summary["complete"]
