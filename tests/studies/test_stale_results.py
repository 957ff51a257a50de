"""A resumed sweep redoes the runs whose code or files have changed, and no others."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, own_scenario, table
from v2x_nodes.cli.sweep import run_sweep
from v2x_nodes.core.errors import RunFailed
from v2x_nodes.studies import code_versions, sweep_report

TINY = "scenario: underlay\nset: {episodes: 1, duration_s: 0.2, traffic.vehicles: 4}\n"
POLICY = """
import importlib, pathlib, sys
from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.radio.contract import Allocations
{}

class Mine(Allocator):
    def allocate(self, seen):
        return Allocations(seen.slot, [0] * len(seen), [DBM] * len(seen))
"""
SITE = "env/site-packages"
# For each way to reach it: the policy's file, its code, and the file with the text "DBM = 10"
LAYOUTS = {
    "on the search path": ("lib/mine.py", "DBM = 10", "lib/mine.py"),
    "in the working directory": ("work/mine.py", "from helper import DBM", "work/helper.py"),
    "imported from outside": ("work/mine.py", "from helper import DBM", "lib/helper.py"),
    "an installed package": (f"{SITE}/mine/__init__.py", "from .a import DBM", f"{SITE}/mine/a.py"),
    "an installed dependency": ("lib/mine.py", "from dep import DBM", f"{SITE}/dep/__init__.py"),
    "a namespace package": ("lib/mine.py", "from space.a import DBM", "lib/space/a.py"),
    "imported by name": ("work/mine.py", "DBM = importlib.import_module('b').DBM", "work/b.py"),
    "on a path that it adds": (
        "work/mine.py",
        "sys.path.append('../other')\nfrom helper import DBM",
        "other/helper.py",
    ),
    "a data file": (
        "lib/mine.py",
        "DBM = int(pathlib.Path(__file__).with_name('power.txt').read_text()[6:])",
        "lib/power.txt",
    ),
}


@pytest.fixture(autouse=True)
def no_plot(monkeypatch):
    """Drawing it takes longer than these runs."""
    monkeypatch.setattr(sweep_report, "_plot", lambda *_: None)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def enter(project, monkeypatch):
    monkeypatch.chdir(project / "work")
    for folder in ("lib", SITE):
        monkeypatch.syspath_prepend(project / folder)


def sweep(capsys):
    run_sweep(Path("plan.yaml"), Path("out"), None, 1)
    return capsys.readouterr().out


def stored_runs():
    return {path.name: path.stat().st_mtime_ns for path in Path("out/runs").iterdir()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_change_to_the_users_code_is_found_and_a_move_is_not_one(
    tmp_path, monkeypatch, capsys, layout
):
    policy, code, power = LAYOUTS[layout]
    project = tmp_path / "project"
    write(project / power, "DBM = 10")
    write(project / policy, POLICY.format(code))
    write(project / "work/plan.yaml", TINY + "grid: {allocator: [greedy, 'mine:Mine']}")
    enter(project, monkeypatch)
    sweep(capsys)
    first_rows = table(Path("out"), "results")
    first_runs = stored_runs()
    assert float(first_rows[1]["tx_power_mw"]) == pytest.approx(10)

    project = project.rename(tmp_path / "moved")
    enter(project, monkeypatch)
    assert sweep(capsys).startswith("Resuming: 2 of 2")
    assert stored_runs() == first_runs

    original = (project / power).read_text()
    write(project / power, original.replace("DBM = 10", "DBM = 2_0"))
    printed = sweep(capsys)
    assert "The code has changed" in printed
    assert "Resuming: 1 of 2" in printed
    assert float(table(Path("out"), "results")[1]["tx_power_mw"]) == pytest.approx(100)
    assert table(Path("out/earlier/1"), "results") == first_rows

    write(project / power, original)
    assert "Resuming: 2 of 2" in sweep(capsys)
    assert table(Path("out"), "results") == first_rows
    assert float(table(Path("out/earlier/2"), "results")[1]["tx_power_mw"]) == pytest.approx(100)


def test_a_module_that_changes_during_a_sweep_gives_no_mixed_table(tmp_path, monkeypatch, capsys):
    edit = "import helper, os\nDBM = helper.DBM\nos.system(f'echo DBM = 2_0 > {helper.__file__}')"
    write(tmp_path / "lib/helper.py", "DBM = 10")
    write(tmp_path / "lib/mine.py", POLICY.format(edit))
    write(tmp_path / "work/plan.yaml", TINY + "grid: {allocator: ['mine:Mine']}\nseeds: [1, 2]")
    enter(tmp_path, monkeypatch)
    with pytest.raises(RunFailed, match=r"1 of 2 runs failed.*another version of helper\.py"):
        sweep(capsys)
    sweep(capsys)
    powers = [float(row["tx_power_mw"]) for row in table(Path("out"), "results")]
    assert powers == pytest.approx([100, 100])


def test_a_file_that_the_policy_writes_is_no_input(tmp_path, monkeypatch, capsys):
    count = "DBM = 10\nwith open('count', 'a') as log: log.write('x')\nopen('count').read()"
    write(tmp_path / "work/mine.py", POLICY.format(count))
    write(tmp_path / "work/plan.yaml", TINY + "grid: {allocator: ['mine:Mine']}\nseeds: [1, 2]")
    enter(tmp_path, monkeypatch)
    sweep(capsys)
    sweep(capsys)
    assert Path("count").read_text() == "xx"


def test_a_users_map_may_move_but_not_change(tmp_path, monkeypatch, capsys):
    own_scenario(tmp_path / "city")
    write(tmp_path / "city/plan.yaml", "scenario: own.sumocfg\nset: {duration_s: 3}")
    monkeypatch.chdir(tmp_path / "city")
    sweep(capsys)
    monkeypatch.chdir((tmp_path / "city").rename(tmp_path / "moved"))
    assert sweep(capsys).startswith("Resuming: 1 of 1")
    routes = Path("routes.rou.xml")
    routes.write_bytes(routes.read_bytes().replace(b'depart="102"', b'depart="101"'))
    assert sweep(capsys).startswith("The earlier results are kept in")
    [now], [before] = table(Path("out"), "results"), table(Path("out/earlier/1"), "results")
    assert float(now["vehicles_mean"]) > float(before["vehicles_mean"])


def test_tables_are_set_aside_when_runs_are_removed_but_not_when_added(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for seeds, archived in [([1], False), ([1, 2], False), ([2], True)]:
        Path("plan.yaml").write_text(f"{TINY}seeds: {seeds}")
        sweep(capsys)
        assert Path("out/earlier").exists() == archived
    assert [row["seed"] for row in table(Path("out/earlier/1"), "results")] == ["1", "2"]


@pytest.mark.parametrize("name", ["v2x_nodes", "eclipse-sumo", "numpy", "Python"])
def test_another_version_of_ours_or_a_library_runs_again(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    Path("plan.yaml").write_text(TINY)
    with monkeypatch.context() as earlier:
        earlier.setitem(code_versions._LOADED, name, "0.9")
        sweep(capsys)
    printed = sweep(capsys)
    assert f"The code has changed ({name})" in printed
    assert "Resuming" not in printed
    assert json.loads(Path("out/earlier/1/code.json").read_text())["code"][name] == "0.9"


def test_our_version_follows_each_kind_of_our_files_and_not_their_place(tmp_path):
    def versions_of_copy():
        code = "from v2x_nodes.studies.code_versions import *; import json"
        command = [sys.executable, "-c", f"{code}; print(json.dumps(base_versions()))"]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return json.loads(subprocess.check_output(command, cwd=tmp_path, env=environment))

    copy = shutil.copytree(ROOT / "v2x_nodes", tmp_path / "v2x_nodes")
    ours = code_versions.base_versions()
    assert versions_of_copy() == ours
    with (copy / "radio" / "channel.py").open("a") as file:
        file.write("\n")
    assert [name for name, found in versions_of_copy().items() if found != ours[name]] == [
        "v2x_nodes"
    ]

    seen = {ours["v2x_nodes data"]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(code_versions, "PACKAGE_DIR", copy)
        for name in ("dqn_sidelink.safetensors", "sizes.csv", "manhattan.net.xml", "underlay.yaml"):
            with next(copy.rglob(name)).open("a") as file:
                file.write("\n")
            seen.add(code_versions.base_versions()["v2x_nodes data"])
    assert len(seen) == 5
