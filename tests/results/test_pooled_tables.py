"""The distributions in a run's folder and in a sweep's, against those of single episodes."""

import numpy as np
import pandas as pd
import pytest

import v2x_nodes as v2x
from support import finished_run
from v2x_nodes.cli.sweep import run_sweep

SETTINGS = {"duration_s": 1, "traffic.vehicles": 30}
DISTRIBUTIONS = {"latency": "latency_ms", "inter_reception_time": "pir_ms", "age": "age_ms"}


def episode_tables(seed, episode, allocator):
    scenario = v2x.load("manhattan_nr", SETTINGS)
    with v2x.Simulation(scenario, seed, episode=episode, allocator=allocator) as simulation:
        list(simulation)
    return simulation.result().tables


def assert_pooled(read, episodes):
    def joined(name):
        return pd.concat(tables[name] for tables in episodes)

    for name, value in DISTRIBUTIONS.items():
        found = read(name)
        counts = joined(name).groupby(value)["count"].sum()
        assert len(counts) > 3
        assert found.set_index(value)["count"].to_dict() == counts.to_dict()
        assert np.allclose(found["share"], counts / counts.sum())
        assert np.allclose(found["cdf"], counts.cumsum() / counts.sum())

    found = read("prr_by_distance").set_index("distance_m")
    bands = joined("prr_by_distance").eval("decoded = prr * receivers").groupby("distance_m").sum()
    assert found["receivers"].to_dict() == bands["receivers"].to_dict()
    assert np.allclose(found["prr"], bands["decoded"] / bands["receivers"])
    assert found["prr"].between(found["prr_low"], found["prr_high"]).all()
    assert (found["prr_low"] < found["prr_high"]).any()


def test_a_run_folder_pools_all_episodes(tmp_path):
    settings = [f"--set={key}={value}" for key, value in SETTINGS.items()]
    finished_run(tmp_path, "manhattan_nr", *settings, "--seed=4", "--episodes=3")
    assert_pooled(
        lambda name: pd.read_csv(tmp_path / f"{name}.csv"),
        [episode_tables(4, episode, "sps") for episode in range(3)],
    )


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    (plan := folder / "plan.yaml").write_text(
        f"scenario: manhattan_nr\nset: {SETTINGS | {'episodes': 2}}\n"
        "grid: {allocator: [sps, random]}\nseeds: [4, 5]"
    )
    run_sweep(plan, folder / "out", None, 1)
    return folder / "out"


@pytest.mark.parametrize("allocator", ["sps", "random"])
def test_a_sweep_folder_pools_each_points_seeds_and_episodes(sweep, allocator):
    assert_pooled(
        lambda name: pd.read_csv(sweep / f"{name}.csv").query(f"allocator == '{allocator}'"),
        [episode_tables(seed, episode, allocator) for seed in (4, 5) for episode in range(2)],
    )
