import json
import subprocess
import sys

import psutil
import pytest

from support import ROOT, finished_run, own_scenario, started, survivors, table, v2x, wait_until
from v2x_nodes.errors import BadInput
from v2x_nodes.studies.luggage import pack
from v2x_nodes.studies.sweep_plan import read_plan

PLAN = """
scenario: manhattan
set: {duration_s: 6, traffic: {vehicles: 12}}
grid:
  allocator: [random, Greedy]
  radio.tx_power_dbm: [23, -5]
seeds: [1, 2, 3]
"""


def plan(folder, text=PLAN):
    (folder / "sweep.yaml").write_text(text)
    return folder / "sweep.yaml"


def kept(out):
    return {path: path.stat().st_mtime_ns for path in out.glob("runs/*.json")}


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


def test_a_killed_sweep_resumes_without_redoing_a_run(tmp_path, local):
    command = ["sweep", plan(tmp_path), "--out", out := tmp_path / "out"]
    with started(*command) as process:
        wait_until(lambda: len(kept(out)) >= 2)
        family = process.children(recursive=True)
        addresses = {
            one.laddr.ip for member in [process, *family] for one in member.net_connections()
        }
        process.kill()
        wait_until(lambda: not survivors(family), timeout_s=60)
    before, done = kept(out), v2x(*command)
    assert addresses == {"127.0.0.1"}
    assert f"Resuming: {len(before)} of 12" in done.stdout
    assert before.items() < kept(out).items()
    assert table(out, "results") == table(local, "results")


def test_a_scheduler_gives_the_same_though_a_worker_is_killed(tmp_path, local):
    dask, quiet = [sys.executable, "-m", "dask"], {"stderr": subprocess.DEVNULL, "cwd": "/"}
    loopback, file = (
        ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"],
        tmp_path / "dask.json",
    )
    cluster = [
        psutil.Popen(
            [*dask, "scheduler", *loopback, "--port=0", f"--scheduler-file={file}"], **quiet
        )
    ]
    try:
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address, out = json.loads(file.read_text())["address"], tmp_path / "out"
        cluster += [
            psutil.Popen(
                [*dask, "worker", address, *loopback, "--no-nanny", "--nthreads=2"], **quiet
            )
            for _ in "ab"
        ]
        with started("sweep", plan(tmp_path), "--out", out, "--scheduler", address) as process:
            wait_until(lambda: len(kept(out)) >= 2)
            cluster[1].kill()
            errors = process.communicate(timeout=200)[1]
    finally:
        for member in cluster:
            member.kill()
            member.wait()
    assert process.returncode == 0, errors
    assert table(out, "results") == table(local, "results")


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
    assert set(pack((), ("a",)).files) == {"modules/a.py", "modules/b.py"}
