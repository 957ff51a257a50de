import functools
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import v2x_nodes as v2x
from support import ROOT, run_kpis, underlay
from v2x_nodes.agents.dqn.actions import ActionDecoder, wait_action
from v2x_nodes.agents.dqn.features import encode, scales_of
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
    assert env.kpis() == run_kpis(underlay(*SMALL), 3)


def hashed_actions(features, radio):
    """Any change to any feature is likely to change the action."""
    bits = np.bitwise_xor.reduce(features.view(np.uint32), axis=1)
    return bits.astype(np.int64) % (wait_action(radio) + 1)


class Hashing(v2x.Allocator):
    def allocate(self, seen):
        radio = self.scenario.radio
        actions = hashed_actions(encode(seen, scales_of(self.scenario)), radio)
        return ActionDecoder(radio)(seen, actions)


def test_the_same_choices_get_exactly_the_kpis_of_a_run_with_a_crash():
    scenario = v2x.load("crossing", {"traffic.vehicles": 5, "safety.warner": "none"})
    env = V2xParallelEnv(scenario)
    observations, _ = env.reset()
    while env.agents:
        actions = hashed_actions(np.array(list(observations.values()))[:, 1:], scenario.radio)
        observations, *_ = env.step(dict(zip(observations, actions, strict=True)))
    kpis = env.kpis()
    assert kpis == v2x.run(scenario, allocator=Hashing).kpis
    assert kpis["collisions"] > 0
    assert kpis["prr"] > 0


def test_the_example_runs():
    example = [sys.executable, ROOT / "examples" / "pettingzoo_loop.py"]
    lines = subprocess.check_output(example, text=True).splitlines()
    assert [0.1 < float(line.split()[1]) < 0.8 for line in lines] == [True, True]
