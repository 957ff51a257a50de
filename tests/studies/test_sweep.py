import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from support import (
    ROOT,
    finished_run,
    own_scenario,
    started,
    survivors,
    table,
    underlay,
    v2x,
    v2x_in_process,
    wait_until,
)
from v2x_nodes.agents.factory import shipped_checkpoint
from v2x_nodes.cli.sweep import run_sweep
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.core.interrupts import Interrupted, interruptible
from v2x_nodes.results.report import render
from v2x_nodes.sim.tables import POOLED_TABLES
from v2x_nodes.studies import code_versions, sweep_report
from v2x_nodes.studies.forked_calls import call_each
from v2x_nodes.studies.job_bundle import bundle_of
from v2x_nodes.studies.parallel import run_all
from v2x_nodes.studies.sweep_plan import read_plan

PLAN = """
scenario: manhattan
set: {duration_s: 6, traffic: {vehicles: 12}}
grid:
  allocator: [random, Greedy]
  radio.tx_power_dbm: [23, -5]
seeds: [1, 2, 3]
"""
TINY = "scenario: underlay\nset: {episodes: 1, duration_s: 0.2, traffic.vehicles: 4}\n"
CRASHES = """
import ctypes, os, signal, sys
from v2x_nodes.agents.baselines import GreedyAllocator as Healthy

class Segfault(Healthy):
    def allocate(self, seen):
        ctypes.string_at(0)

class Killed(Healthy):
    def allocate(self, seen):
        os.kill(os.getpid(), signal.SIGKILL)

class Exit0(Healthy):
    def allocate(self, seen):
        os._exit(0)

class Exit3(Healthy):
    def allocate(self, seen):
        os._exit(3)
"""
CAUSES = {
    "Segfault": "the run's process was ended by SIGSEGV (Segmentation fault)",
    "Healthy": "",
    "Killed": "the run's process was ended by SIGKILL (Killed)",
    "Exit0": "the run's process ended with status 0",
    "Exit3": "the run's process ended with status 3",
}


def plan(folder, text=PLAN):
    (folder / "sweep.yaml").write_text(text)
    return folder / "sweep.yaml"


def kept(out):
    return {path: path.stat().st_mtime_ns for path in out.glob("runs/*.json")}


def crashing_plan(folder):
    (folder / "crashes.py").write_text(CRASHES)
    return plan(folder, f"{TINY}grid: {{allocator: {[f'crashes:{name}' for name in CAUSES]}}}")


def sockets_of(processes):
    """A process may end while it is looked at. Standard input is whatever the test was given."""
    found = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            found += [one for one in process.net_connections("all") if one.fd > 2]
    return found


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    done = v2x("sweep", plan(folder), "--out", folder / "out")
    assert done.returncode == 0, done.stderr
    return folder / "out"


def test_a_sweep_gives_the_numbers_of_single_runs_and_pairs_them(tmp_path, local):
    rows = table(local, "results")
    settings = [
        "allocator=greedy",
        "radio.tx_power_dbm=-5",
        "traffic.vehicles=12",
        "duration_s=6",
        "seed=3",
    ]
    single = finished_run(tmp_path, "manhattan", *(f"--set={text}" for text in settings))["kpis"]
    assert len(rows) == 12
    assert {name: float(rows[-1][name]) if rows[-1][name] else None for name in single} == single
    gaps = [row for row in table(local, "comparisons") if row["kpi"] == "tx_power_mw"]
    assert len(gaps) == 4
    assert float(gaps[-1]["difference"]) == pytest.approx(10**-0.5 - 10**2.3)
    assert "Paired differences" in (local / "report.html").read_text()


def test_a_sweep_has_no_socket_keeps_others_out_and_resumes_when_killed(tmp_path, local):
    command = ["sweep", plan(tmp_path), "--out", out := tmp_path / "out"]
    with started(*command) as process:
        wait_until(lambda: len(kept(out)) >= 2)
        family = process.children(recursive=True)
        sockets = sockets_of([process, *family])
        with pytest.raises(BadInput, match="another sweep is writing"):
            run_sweep(plan(tmp_path), out, None, None)
        process.kill()
        wait_until(lambda: not survivors(family), timeout_s=60)
    before = kept(out)
    done = v2x_in_process(*command)
    assert sockets == []
    assert f"Resuming: {len(before)} of 12" in done.stdout
    assert before.items() < kept(out).items()
    for name in ("results", *POOLED_TABLES):
        assert table(out, name) == table(local, name)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A dask scheduler on loopback, and two workers. Those have a module `theirs` of their own."""
    folder = tmp_path_factory.mktemp("cluster")
    shutil.copy(ROOT / "examples" / "thrifty.py", folder / "theirs.py")
    file = folder / "dask.json"
    search_path = os.pathsep.join(map(str, [folder, ROOT, os.environ.get("PYTHONPATH", ROOT)]))
    members = []

    def start(*arguments):
        loopback = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        members.append(
            psutil.Popen(
                [sys.executable, "-m", "dask", *arguments, *loopback],
                stderr=subprocess.DEVNULL,
                cwd="/",
                env=os.environ | {"PYTHONPATH": search_path},
            )
        )

    try:
        start("scheduler", "--port=0", f"--scheduler-file={file}")
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--no-nanny", "--nthreads=2")
        yield SimpleNamespace(address=address, workers=members[1:], folder=folder)
    finally:
        for member in members:
            member.kill()
            member.wait()


def test_a_policys_option_can_be_an_axis(tmp_path):
    grid = "grid: {allocator: ['mine:Mine'], allocator_options.depth.most: [1.0, two]}"
    (plan := tmp_path / "plan.yaml").write_text(TINY + grid)
    assert [
        (run.point["allocator_options.depth.most"], run.scenario.allocator_options)
        for run in read_plan(plan)
    ] == [("1", {"depth": {"most": 1}}), ("two", {"depth": {"most": "two"}})]


def test_a_grid_takes_scenarios_and_each_gets_the_other_settings(tmp_path):
    text = "set: {duration_s: 2}\ngrid: {scenario: [manhattan_nr, manhattan_dsrc]}"
    assert [
        (run.point["scenario"], run.scenario.allocator, run.scenario.duration_s)
        for run in read_plan(plan(tmp_path, text))
    ] == [("manhattan_nr", "sps", 2), ("manhattan_dsrc", "edca", 2)]
    with pytest.raises(BadInput, match="either here or as a list in the grid"):
        read_plan(plan(tmp_path, f"scenario: manhattan\n{text}"))


def test_a_scheduler_gives_the_same_though_a_worker_is_killed(tmp_path, local, cluster):
    out = tmp_path / "out"
    with started("sweep", plan(tmp_path), "--out", out, "--scheduler", cluster.address) as process:
        wait_until(lambda: len(kept(out)) >= 2)
        cluster.workers[0].kill()
        errors = process.communicate(timeout=200)[1]
    assert process.returncode == 0, errors
    assert table(out, "results") == table(local, "results")


@pytest.mark.parametrize("remote", [False, True])
def test_a_run_that_kills_its_process_fails_alone_and_says_how(
    tmp_path, monkeypatch, request, remote
):
    monkeypatch.chdir(tmp_path)
    scheduler = request.getfixturevalue("cluster").address if remote else None
    with pytest.raises(RunFailed, match=r"4 of 5 runs failed.*SIGSEGV"):
        run_sweep(crashing_plan(tmp_path), tmp_path / "out", scheduler, None)
    errors = [row["error"] for row in table(tmp_path / "out", "results")]
    assert [error.partition(" in string_at")[0] for error in errors] == list(CAUSES.values())


def test_a_module_on_the_workers_is_followed_and_must_agree_with_ours(
    tmp_path, monkeypatch, capsys, cluster
):
    def power_mw():
        file = plan(tmp_path, TINY + "grid: {allocator: ['theirs:Thrifty']}")
        run_sweep(file, tmp_path / "out", cluster.address, None)
        return float(table(tmp_path / "out", "results")[0]["tx_power_mw"])

    module = cluster.folder / "theirs.py"
    original = module.read_text()
    assert power_mw() == power_mw() > 10**0.5
    assert "Resuming: 1 of 1" in capsys.readouterr().out

    module.write_text(original.replace("clip(5, 23)", "clip(5, 5)"))
    assert power_mw() == pytest.approx(10**0.5)
    assert "The code has changed (theirs.py)" in capsys.readouterr().out

    (tmp_path / "theirs.py").write_text(original)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BadInput, match=r"the workers' theirs\.py and this machine's differ"):
        power_mw()


def test_workers_with_another_v2x_nodes_are_refused(tmp_path, monkeypatch, cluster):
    monkeypatch.setitem(code_versions._LOADED, "v2x_nodes", "of another commit")
    with pytest.raises(BadInput, match="the workers' v2x_nodes and this machine's differ"):
        run_sweep(plan(tmp_path, TINY), tmp_path / "out", cluster.address, None)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_the_whole_job_leaves_a_report_and_no_traceback(tmp_path, number):
    out = tmp_path / "out"
    endless = plan(tmp_path, "scenario: manhattan\nset: {duration_s: 3000}\nseeds: [1, 2]")
    with started("sweep", endless, "--out", out, "--workers=2") as process:
        family = wait_until(lambda: (out / "code.json").exists() and process.children())
        os.killpg(process.pid, number)
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, errors.splitlines()[-1]) == (130, "v2x: error: interrupted")
    assert "Traceback" not in errors
    assert not survivors(family)
    assert "2 runs have no result" in (out / "report.html").read_text()


def test_a_signal_while_the_report_is_drawn_waits_for_it(tmp_path, monkeypatch):
    def render_under_a_signal(*arguments, **values):
        signal.raise_signal(signal.SIGTERM)
        return render(*arguments, **values)

    monkeypatch.setattr(sweep_report, "render", render_under_a_signal)
    with pytest.raises(Interrupted), interruptible():
        run_sweep(plan(tmp_path, TINY), tmp_path / "out", None, None)
    assert "Means" in (tmp_path / "out" / "report.html").read_text()


def test_an_interrupt_in_a_finaliser_is_raised_again_in_silence(monkeypatch):
    class Finalised:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    printed = []
    monkeypatch.setattr(sys, "unraisablehook", printed.append)
    with pytest.raises(Interrupted), interruptible():
        Finalised()
        wait_until(lambda: False)
    assert printed == []


def test_a_studys_episodes_have_no_socket_and_a_crash_names_its_signal(tmp_path, monkeypatch):
    def look(_done):
        family = psutil.Process().children()
        episodes = [one for one in family if one not in others]
        opened.extend(one for one in sockets_of([psutil.Process(), *episodes]) if one not in before)

    monkeypatch.chdir(tmp_path)
    crashing_plan(tmp_path)
    others = psutil.Process().children()
    before = sockets_of([psutil.Process()])
    opened = []
    small = ["episodes=4", "duration_s=0.2", "traffic.vehicles=4"]
    assert len(run_all({"a": underlay(*small)}, look)["a"]) == 4
    assert opened == []
    with pytest.raises(RunFailed, match="SIGKILL"):
        run_all({"a": underlay(*small, "allocator=crashes:Killed")}, look)


def test_no_file_of_a_sweep_holds_a_path_of_this_machine(tmp_path, monkeypatch):
    home = tmp_path / "my home"
    for name in ("a", "b"):
        (home / name).mkdir(parents=True)
        shutil.copy(shipped_checkpoint(underlay()), home / name / "net.safetensors")
    (home / "b" / "faulty.py").write_text("open(__file__ + '.absent')")
    shutil.copy(ROOT / "examples" / "thrifty.py", home / "b")
    monkeypatch.syspath_prepend(home / "b")
    allocators = [f"{home}/{name}/net.safetensors" for name in "ab"]
    allocators += ["faulty:Mine", "thrifty:Thrifty"]
    out = home / "out"
    with pytest.raises(RunFailed, match=r"1 of 4 runs failed.*my home/b/faulty"):
        run_sweep(plan(home, f"{TINY}grid: {{allocator: {allocators}}}"), out, None, None)
    rows = table(out, "results")
    assert [row["allocator"] for row in rows[:2]] == [f".../{n}/net.safetensors" for n in "ab"]
    assert rows[2]["error"].endswith("'.../faulty.py.absent' (.../faulty.py, line 1)")
    for path in filter(Path.is_file, out.rglob("*")):
        assert tmp_path.name not in path.read_text()
        assert "my home" not in path.read_text()


def test_a_log_that_a_users_module_keeps_open_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = (ROOT / "examples" / "thrifty.py").read_text()
    Path("logs.py").write_text(f"{example}\nlog = open('log.txt', 'a')\nlog.write('began')")
    run_sweep(plan(tmp_path, TINY + "grid: {allocator: ['logs:Thrifty']}"), Path("out"), None, 1)
    assert Path("log.txt").read_text() == "began"


def test_files_and_modules_travel_and_a_failed_run_stops_no_other(tmp_path):
    own_scenario(tmp_path / "city")
    example = (ROOT / "examples" / "thrifty.py").read_text()
    (tmp_path / "helper.py").write_text(example)
    broken = "class Broken(Thrifty):\n    allocate = None\n"
    (tmp_path / "mine.py").write_text(f"from helper import Thrifty\n{broken}")
    (tmp_path / "city" / "results").mkdir()
    (tmp_path / "city" / "extra.add.xml").write_text(
        '<additional><edgeData id="x" file="results/edges.xml"/></additional>'
    )
    text = "scenario: city/own.sumocfg\nset: {duration_s: 6}\n"
    text += "grid: {allocator: ['mine:Broken', 'mine:Thrifty']}"
    done = v2x(
        "sweep", plan(tmp_path, text), "--out", tmp_path / "out", "--workers=1", cwd=tmp_path
    )
    broken, fine = table(tmp_path / "out", "results")
    assert done.returncode == 1
    assert "1 of 2 runs failed" in done.stderr
    assert "allocator 'mine:Broken' in slot 0" in broken["error"]
    assert (fine["error"], float(fine["vehicles_mean"]) > 1) == ("", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAN.replace("grid", "gird"), "the nearest valid one is 'grid'"),
        (PLAN.replace("Greedy", "gredy"), "the nearest valid one is 'greedy'"),
        (PLAN.replace("random", "greedy"), "allocator: a value is listed twice"),
        (PLAN.replace("-5", "2.3e1"), "radio.tx_power_dbm: a value is listed twice"),
        (PLAN.replace("[1, 2, 3]", "[1, 1]"), "seeds: a value is listed twice"),
        (PLAN.replace("[23, -5]", "[]"), "radio.tx_power_dbm"),
        (
            PLAN.replace("[23, -5]", str(list(range(400)))).replace(
                "[1, 2, 3]", str(list(range(400)))
            ),
            "over the limit",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_plan_is_refused_before_anything_runs(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"sweep.yaml.*{message}"):
        read_plan(plan(tmp_path, text))


def test_the_modules_that_a_policy_imports_are_packed_with_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a": "import b, numpy", "b": "from a import x", "unused": ""}.items():
        (tmp_path / f"{name}.py").write_text(text)
    assert set(bundle_of(underlay("allocator=a:A")).modules) == {Path("a.py"), Path("b.py")}


def test_a_runs_libraries_get_one_thread_unless_the_user_says_otherwise(monkeypatch):
    def threads():
        return os.environ["OMP_NUM_THREADS"]

    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert list(call_each([threads])) == [(0, "1")]
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    assert list(call_each([threads])) == [(0, "4")]
