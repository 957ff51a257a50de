"""Users' own policies."""

import shutil
import sys

import pytest

from support import ROOT, finished_run, summary_of, table, v2x, v2x_in_process

QUICK = ["underlay", "--episodes=2", "--set=traffic.vehicles=20"]
TEMPLATE = """
import numpy as np
from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.radio.contract import Allocations

class Mine(Allocator):
    def allocate(self, seen):
        n = len(seen)
        return {} if seen.slot == 7 else Allocations(seen.slot, [0] * n, [5] * n)
"""


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The working directory, whose module `mine` is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("mine", None)


def test_the_example_class_spends_less_energy_than_greedy(tmp_path):
    done = v2x(
        "run", *QUICK, "--set=allocator=thrifty:Thrifty", "--out", tmp_path, cwd=ROOT / "examples"
    )
    assert done.returncode == 0, done.stderr
    greedy = finished_run(tmp_path / "greedy", *QUICK, "--set=allocator=greedy")
    assert summary_of(tmp_path)["kpis"]["tx_power_mw"] < greedy["kpis"]["tx_power_mw"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("Allocations(7, [0] * (n + 1), [5] * n)", "shapes"),
        ("Allocations(7, [np.nan] * n, [5] * n)", "nan is no sub-channel"),
        ("Allocations(7, [0] * n, [np.nan] * n)", "nan dBm"),
        ("Allocations(7, [20] * n, [5] * n)", "sub-channel 20"),
        ("1 / 0", "mine.py, line 9"),
    ],
)
def test_a_bad_answer_stops_the_run_with_the_name_and_the_slot(here, answer, cause):
    (here / "mine.py").write_text(TEMPLATE.format(answer))
    done = v2x_in_process("run", *QUICK, "--set=allocator=mine:Mine")
    assert done.returncode == 1
    assert "allocator 'mine:Mine' in slot 7" in done.stderr
    assert cause in done.stderr


def test_a_class_that_cannot_be_imported_is_bad_input(here):
    done = v2x_in_process("run", *QUICK, "--set=allocator=absent:Mine")
    assert done.returncode == 2
    assert "No module named 'absent'" in done.stderr


def test_the_example_block_size_policy_follows_the_load(here):
    shutil.copy(ROOT / "examples" / "by_load.py", "mine.py")
    arguments = ["manhattan", "--duration=1", "--set=allocator=random", "--set=tbs=mine:ByLoad"]
    finished_run(here / "run", *arguments)
    assert {row["block_bits"] for row in table(here / "run", "vehicles")} == {"152", "1032"}


def test_the_example_scheduler_takes_its_option_from_the_command(here):
    shutil.copy(ROOT / "examples" / "soonest.py", "mine.py")
    arguments = ["highway_nr", "--set=traffic.vehicles=50", "--set=allocator=mine:Soonest"]
    prompt, spread = (
        finished_run(here / str(slots), *arguments, f"--set=allocator_options.spread_slots={slots}")
        for slots in (5, 10_000)
    )
    assert prompt["kpis"]["latency_ms_p95"] < 20 < spread["kpis"]["latency_ms_p95"]


def test_a_size_that_is_no_arm_stops_the_run_with_the_name_and_the_step(here):
    example = (ROOT / "examples" / "by_load.py").read_text()
    (here / "mine.py").write_text(example.replace("return ", "return 1 + "))
    done = v2x_in_process("run", "manhattan", "--set=allocator=random", "--set=tbs=mine:ByLoad")
    assert done.returncode == 1
    assert "tbs 'mine:ByLoad' in step 0" in done.stderr
