import numpy as np
import pytest

from support import finished_run, manhattan, v2x
from v2x_nodes.agents.block_size import ChannelState, DriverContext
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.scenario.behaviours import BEHAVIOURS, CLASS_OF
from v2x_nodes.studies.bandit_trials import play

BY_CLASS = [["speeding"], ["distracted"], ["reckless"], ["drowsy"], []]
GOOD, BAD = [1, 1, 1, 1], [0.99, 0.6, 0.3, 0.1]


def policy(name, *overrides, seed=1):
    return make_block_size_policy(manhattan(f"tbs={name}", *overrides), seed)


def usual(arms):
    return [np.bincount(column).argmax() for column in arms[-200:].T]


def steady(chances, messages):
    return np.tile(chances, (messages, 1))


def test_fixed_and_table():
    assert play(policy("fixed"), BY_CLASS, steady(BAD, 1)).tolist() == [[3] * 5]
    assert play(policy("fixed", "fixed.size_index=2"), BY_CLASS, steady(BAD, 1)).tolist() == [
        [1] * 5
    ]
    assert play(policy("table"), BY_CLASS, steady(BAD, 1)).tolist() == [[0, 1, 2, 3, 3]]


def test_the_papers_bandit_learns_the_table_whatever_the_channel():
    arms = play(policy("bandit_paper"), [[name] for name in BEHAVIOURS], steady(BAD, 300))
    assert usual(arms) == (CLASS_OF - 1).tolist()
    assert len(set(arms[0])) > 1


def test_a_drivers_own_lapses_break_a_tie_within_the_worst_class():
    agent, names = policy("bandit_paper"), list(BEHAVIOURS)

    def leading(*shown):
        play(agent, [list(shown)], steady(GOOD, 1))
        return names[agent.leading_behaviours()[0]]

    assert leading("reckless", "impaired", "distracted") == "impaired"
    for _ in range(3):
        assert [leading("reckless"), leading("distracted")] == ["reckless", "distracted"]
    assert leading("reckless", "impaired", "distracted") == "distracted"


def test_the_bandit_starts_from_the_table():
    first = play(policy("bandit"), BY_CLASS * 200, steady(GOOD, 1)).reshape(200, 5)
    assert ((first == [0, 1, 2, 3, 3]).mean(axis=0) > 0.7).all()


def test_the_bandit_finds_the_largest_size_that_meets_the_target():
    arms = play(policy("bandit"), [["speeding"], []], steady([1, 0.999, 0.94, 0.6], 1500))
    assert usual(arms) == [1, 2]


def test_the_bandit_follows_a_changing_channel():
    arms = play(policy("bandit"), [[]], np.repeat([GOOD, BAD, GOOD], 1500, axis=0))
    assert [usual(phase) for phase in np.split(arms, 3)] == [[3], [0], [3]]


def test_its_regret_grows_slower_than_linearly():
    arms = play(policy("bandit"), [[]] * 30, steady([1, 0.97, 0.8, 0.4], 4000))
    wrong = [(quarter != 1).sum() for quarter in np.split(arms, 4)]
    assert wrong[3] < wrong[1] < wrong[0] / 2


@pytest.mark.parametrize(("cap", "bits"), [(4, 1032), (2.5, 328)])
def test_the_bandit_keeps_within_the_cost_cap(cap, bits):
    agent, sent = policy("bandit", f"bandit.cost_cap={cap}"), []
    for step in range(400):
        reports = [ChannelState(step, 0, "", 0, 20)], [DriverContext(step, 0, "", 5, [])]
        sent += agent.choose_all(step, *reports).bits.tolist()
        cost = 1 + agent.sizes_bits.index(sent[-1])
        agent.learn(Feedback(step, *np.array([[0], [step], [sent[-1]], [cost], [5], [0]])))
    assert max(set(sent), key=sent[-200:].count) == bits


def test_a_seed_repeats_and_another_differs():
    runs = [
        play(policy("bandit", seed=seed), [[]], steady(BAD, 200)).tolist() for seed in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("name", ["bandit", "bandit_paper"])
def test_what_was_learned_is_saved_and_loaded_by_vehicle(tmp_path, name):
    first = policy(name)
    with first.saving(tmp_path):
        play(first, [["speeding"], ["drowsy"]], steady(BAD, 50))
        leaver = first.learned[1].copy()
        play(first, [["speeding"]], steady(BAD, 5))
    second = policy(name, f"bandit.load={tmp_path / 'bandit.jsonl'}")
    second._follow([DriverContext(0, n, f"veh{n}", 5, []) for n in range(2)])
    for field in leaver.dtype.names:
        expected = np.array([first.learned[0][field], leaver[field]])
        assert second.learned[field] == pytest.approx(expected, abs=1e-5)


def test_the_state_on_disk_can_be_loaded_while_the_run_goes_on(tmp_path):
    first = policy("bandit")
    with first.saving(tmp_path):
        play(first, [["speeding"], []], steady(BAD, 1))
        second = policy("bandit", f"bandit.load={tmp_path / 'bandit.jsonl'}")
    second._follow([DriverContext(0, n, f"veh{n}", 5, []) for n in range(2)])
    assert second.learned["weights"] == pytest.approx(first.learned["weights"], abs=1e-5)
    assert (second.learned["weights"][0] - second.learned["weights"][1]).sum() == pytest.approx(1)


def test_state_that_does_not_fit_is_refused_and_left_untouched(tmp_path):
    quick = ["--duration=0.3", "--set=allocator=greedy", "--set=traffic.vehicles=5"]
    finished_run(tmp_path / "first", "manhattan", *quick)
    text = (path := tmp_path / "first" / "bandit.jsonl").read_text()
    load = f"bandit.load={path}"
    assert finished_run(tmp_path / "second", "manhattan", *quick, "--set", load)["complete"]
    done = v2x("run", "manhattan_nr", *quick, "--set", load, "--out", tmp_path / "third")
    assert (done.returncode, path.read_text(), (tmp_path / "third").exists()) == (2, text, False)
    assert "with the sizes [152, 328, 712, 1032]" in done.stderr

    for damaged, cause in [
        (text[:-40], "line 6 is damaged"),
        (text.replace('"format":1', '"format":2'), "it has format 2"),
        (text.replace("[3.", "[-3.", 1).replace("[4.", "[-4.", 1), "line 2 is damaged"),
    ]:
        path.write_text(damaged)
        with pytest.raises(BadInput, match=cause):
            policy("bandit", load)
