import functools
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from support import ROOT, run_kpis, underlay
from v2x_nodes.agents.factory import make_allocator
from v2x_nodes.training.parallel_env import V2xParallelEnv

SMALL = ["traffic.vehicles=6", "duration_s=0.4"]


@pytest.mark.parametrize("scenario", ["underlay", "manhattan"])
def test_it_passes_the_api_test(scenario):
    env = V2xParallelEnv(scenario, SMALL)
    parallel_api_test(env, num_cycles=300)
    env.close()
    assert env.agents == []


def test_it_passes_the_seed_test_and_another_seed_differs():
    make = functools.partial(V2xParallelEnv, "underlay", ["traffic.vehicles=50"])
    parallel_seed_test(make)
    assert not np.array_equal(make().reset_arrays(1), make().reset_arrays(2))


def test_a_policy_on_its_arrays_gets_the_kpis_of_a_run():
    env, dqn = V2xParallelEnv("underlay", SMALL), make_allocator(underlay(*SMALL), 3)
    rows, over = env.reset_arrays(3), False
    while not over:
        rows, _, over = env.step_arrays(dqn.best_actions(rows[:, 1:].copy()))
    assert env.kpis() == pytest.approx(run_kpis(underlay(*SMALL), 3))


def test_the_example_runs():
    example = [sys.executable, ROOT / "examples" / "pettingzoo_loop.py"]
    lines = subprocess.check_output(example, text=True).splitlines()
    assert [0.1 < float(line.split()[1]) < 0.8 for line in lines] == [True, True]
