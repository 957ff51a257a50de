"""The public API, as a notebook uses it."""

import functools
import runpy
import signal
import sys

import numpy as np
import pytest

import v2x_nodes as v2x
from support import ROOT
from v2x_nodes.agents.baselines import GreedyAllocator

QUICK = {"duration_s": 1, "traffic.vehicles": 30, "allocator": "greedy"}


def quick(name="manhattan", **settings):
    return v2x.load(name, QUICK | settings)


class AtPower(GreedyAllocator):
    def __init__(self, scenario, seed, power_dbm=23):
        super().__init__(scenario, seed)
        self.powers_dbm = np.array([power_dbm], float)


class OneSize(v2x.BlockSizePolicy):
    def __init__(self, scenario, seed, index):
        super().__init__(scenario, seed)
        self.index = index

    def choose(self, channel, driver):
        return self.sizes_bits[self.index]


def test_the_example_notebook_runs(monkeypatch, capsys):
    import matplotlib.pyplot as plt

    monkeypatch.syspath_prepend(ROOT / "examples")
    plt.switch_backend("agg")
    names = runpy.run_path(str(ROOT / "examples" / "notebook.py"))
    plt.close(names["figure"])
    del sys.modules["soonest"]
    for axes in names["panels"]:
        assert (len(axes.lines), len(axes.collections)) == (3, 3)
    sps, random, _ = (line.get_ydata().mean() for line in names["panels"][-1].lines)
    assert sps > random
    assert len(names["lost"]) > 0
    assert "Soonest minus sps" in capsys.readouterr().out


def test_settings_may_be_dotted_or_nested_and_of_numpys_types():
    dotted = v2x.load("manhattan", {"traffic.vehicles": np.int64(9), "radio.range_m": 900})
    assert dotted == v2x.load("manhattan", {"traffic": {"vehicles": 9}, "radio": {"range_m": 900}})
    assert v2x.load(dotted, {"seed": 4}).traffic == dotted.traffic


@pytest.mark.parametrize(
    "policy",
    [
        {"allocator": AtPower, "allocator_options": {"power_dbm": 10}},
        {"allocator": f"{__name__}:AtPower", "allocator_options": {"power_dbm": 10}},
        {"allocator": functools.partial(AtPower, power_dbm=10)},
        {"allocator": lambda scenario, seed: AtPower(scenario, seed, 10)},
    ],
)
def test_a_policy_is_a_class_a_name_or_a_factory(policy):
    assert v2x.run(quick("underlay"), episodes=1, **policy).kpis["tx_power_mw"] == pytest.approx(10)


def test_options_that_nothing_takes_get_a_note():
    [note] = v2x.run(quick(), allocator_options={"power_dbm": 1}).notes
    assert "allocator_options" in note


def test_a_block_size_policy_gets_its_options():
    with v2x.Simulation(quick(), tbs=OneSize, tbs_options={"index": 1}) as simulation:
        assert set(simulation.step().sizes.bits) == {328}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: v2x.load("manhatan"), "the nearest valid one is 'manhattan'"),
        (lambda: v2x.load("manhattan", {"trafic.vehicles": 3}), "'traffic'"),
        (lambda: v2x.load("manhattan", {"traffic.vehicles": -1}), "traffic.vehicles"),
        (lambda: v2x.load("manhattan", ["seed=1"]), "expected a dict"),
        (lambda: v2x.run(quick(), episodes=0), "episodes"),
        (lambda: v2x.run(quick(), allocator="gredy"), "'greedy'"),
        (lambda: v2x.run(quick(), allocator="external"), "--ros"),
        (lambda: v2x.run(quick(), allocator=AtPower(quick(), 1)), "not a AtPower object"),
        (lambda: v2x.run(quick(), allocator=dict), "allocator 'builtins:dict'"),
        (lambda: v2x.run(quick(), allocator=AtPower, allocator_options={"dbm": 1}), "'dbm'"),
        (lambda: v2x.run(quick(), trace=v2x.Trace(from_s=0.95)), "released from 0 s to 0.9 s"),
        (lambda: v2x.Trace(3), "by their names"),
        (lambda: v2x.Trace(from_s="0.1"), "no span of time"),
        (lambda: v2x.Trace(to_s=None), "no span of time"),
        (lambda: v2x.run(quick(), out=ROOT), "out: '"),
        (lambda: v2x.run("ego_crossing"), "--ros"),
        (lambda: v2x.Simulation(quick(), episode=-1), "episode"),
    ],
)
def test_bad_input_raises_the_error_that_names_it(call, cause):
    with pytest.raises(v2x.BadInput) as error:
        call()
    assert cause in str(error.value)


def test_stepping_by_decision_and_by_step_and_running_give_the_same():
    scenario = quick(seed=4)
    greedy = GreedyAllocator(scenario, 4)
    with v2x.Simulation(scenario) as simulation:
        for _ in range(70):  # Into the second step, which `step` then finishes
            simulation.answer(greedy.allocate(simulation.observe()))
        steps = [record.traffic.step for record in simulation]
    assert steps == list(range(1, 10))
    assert simulation.kpis() == v2x.run(scenario).kpis
    assert "through `answer`" in simulation.result().notes[0]
    with pytest.raises(v2x.RunFailed, match="has ended"):
        simulation.step()


def test_an_unfinished_result_says_so_and_pairs_with_no_whole_one():
    with v2x.Simulation(quick()) as simulation:
        simulation.step()
    assert simulation.result().notes == ["This holds only the first 0.1 s of 1 s."]
    with pytest.raises(v2x.BadInput, match="duration"):
        simulation.result().minus(v2x.run(quick()))


def test_an_episode_can_be_played_alone():
    table = v2x.run(quick("underlay"), seed=2, episodes=3).tables["episodes"]
    with v2x.Simulation(quick("underlay"), seed=2, episode=2) as simulation:
        list(simulation)
    assert simulation.kpis()["outage"] == table.outage[2] != table.outage[1]


def test_an_injection_becomes_an_event_that_repeats_the_run():
    with v2x.Simulation(quick(duration_s=2), seed=1) as simulation:
        simulation.step()
        with pytest.raises(v2x.BadInput, match="'speeding'"):
            simulation.inject("veh3", "speding")
        name = simulation.inject("random", "speeding")
        list(simulation)
    result = simulation.result()
    assert name in set(result.tables["events"].vehicle)
    assert v2x.run(result.scenario).kpis == result.kpis != v2x.run(quick(duration_s=2), 1).kpis


def test_a_run_prints_nothing_and_handles_no_signal(capfd):
    handlers = [signal.getsignal(one) for one in (signal.SIGINT, signal.SIGTERM)]
    with v2x.Simulation(quick()) as simulation:
        simulation.step()
        assert [signal.getsignal(one) for one in (signal.SIGINT, signal.SIGTERM)] == handlers
    assert capfd.readouterr() == ("", "")


def test_after_ctrl_c_in_a_policy_the_next_run_works():
    class Interrupted(AtPower):
        def allocate(self, seen):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        v2x.run(quick(), allocator=Interrupted)
    assert v2x.run(quick()).kpis["prr"] > 0.5


@pytest.fixture(scope="module")
def result():
    settings = {"duration_s": 2, "traffic.vehicles": 150, "radio.subchannels": 2}
    return v2x.run(v2x.load("highway_nr", settings), seed=1, episodes=3)


@pytest.mark.parametrize(
    ("table", "column", "share", "kpi"),
    [
        ("latency", "latency_ms", 0.95, "latency_ms_p95"),
        ("inter_reception_time", "pir_ms", 0.95, "pir_ms_p95"),
        ("inter_reception_time", "pir_ms", 0.999, "pir_ms_p999"),
    ],
)
def test_a_percentile_is_that_of_its_distribution(result, table, column, share, kpi):
    rows = result.tables[table]
    assert rows[column][rows.cdf >= share].iloc[0] == result.kpis[kpi]
    assert result.kpis["pir_ms_p999"] > result.kpis["pir_ms_p95"]


def test_the_distributions_have_the_means_of_all_episodes(result):
    ages, gaps = result.tables["age"], result.tables["inter_reception_time"]
    assert ages.age_ms @ ages.share == pytest.approx(result.kpis["aoi_ms_mean"], rel=0.01)
    assert gaps.pir_ms @ gaps.share == pytest.approx(result.kpis["pir_ms_mean"], rel=0.01)


def test_prr_by_distance_has_intervals_that_hold_its_values(result):
    rows = result.tables["prr_by_distance"]
    assert ((rows.prr_low < rows.prr) & (rows.prr < rows.prr_high)).all()
    low, high = result.ci95["prr"]
    assert low < result.kpis["prr"] < high


def test_a_paired_difference_needs_the_same_episodes(result):
    assert tuple(result.minus(result)["prr"]) == (0, 0)
    with pytest.raises(v2x.BadInput, match="same seed, episodes and duration"):
        result.minus(v2x.run(quick()))


@pytest.mark.parametrize("name", ["manhattan", "crossing"])
def test_a_perfect_channel_loses_nothing_under_any_load(name):
    settings = {"duration_s": 1, "traffic.vehicles": 300, "radio.delivery": "all"}
    kpis = v2x.run(v2x.load(name, settings | {"allocator": "random"}), episodes=1).kpis
    assert (kpis["prr"], kpis["loss_unsent"], kpis["pir_ms_p999"]) == (1, 0, 100)


@pytest.mark.parametrize("allocator", ["sps", "random", "dqn"])
def test_the_latency_budget_binds_every_allocator(allocator):
    scenario = quick("highway_nr", allocator=allocator, **{"messages.deadline_ms": 20})
    latency_ms = v2x.run(scenario).tables["latency"].latency_ms
    assert latency_ms.min() >= 4  # Three slots to prepare, and one on the air
    assert latency_ms.max() <= 20
