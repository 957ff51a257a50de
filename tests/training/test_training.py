import os
import shutil
import signal

import numpy as np
import pytest
import torch

from support import (
    ROOT,
    finished_run,
    manhattan,
    own_scenario,
    run_kpis,
    started,
    survivors,
    table,
    v2x_in_process,
    wait_until,
)
from v2x_nodes.agents.dqn.checkpoint import read_tensors, write_tensors
from v2x_nodes.cli.train import train_allocator
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.training import DqnLearning, PaperLearning
from v2x_nodes.training.learner import Learner
from v2x_nodes.training.replay import Decisions, Replay
from v2x_nodes.training.trainer import Trainer

TINY = [
    "traffic.vehicles=10",
    "training={vehicles: [], warm_up_s: 1, episode_s: 0.3}",
    "training={dqn: {round_updates: 3}, validation_episodes: 1, validate_every: 2}",
]


def experience(message, reward, closed, action=None, features=None):
    states = np.arange(len(message), dtype=np.float32)[:, None] if features is None else features
    actions = np.zeros(len(message), np.int64) if action is None else action
    return Decisions(
        np.array(message), states, actions, np.array(reward, float), np.array(closed, bool)
    )


def test_replay_links_each_message_and_bootstraps_one_that_was_cut_off():
    replay = Replay(100, n_step=2, discount=0.5)
    replay.add(experience([7, 3, 7, 3, 7], [1, 10, 2, 20, 4], [0, 0, 0, 0, 1]))
    state, _, gain, carry, successor = replay.sample(200, np.random.default_rng(0))
    found = {
        int(s): (g, c, int(n) if c else None)
        for s, g, c, n in zip(state[:, 0], gain, carry, successor[:, 0], strict=True)
    }
    assert found == {0: (2, 0.25, 4), 2: (4, 0, None), 4: (4, 0, None), 1: (10, 0.5, 3)}


@pytest.mark.parametrize("recipe", [DqnLearning, PaperLearning])
def test_the_learner_finds_the_values_of_a_known_chain(recipe):
    """Two states in a row. Action 1 pays 1 in the first, and action 0 pays 2 in the second."""
    rng = np.random.default_rng(0)
    state, action = np.arange(400) % 2, rng.integers(2, size=400)
    reward = np.where(state, 2 * (action == 0), action == 1)
    replay = Replay(400, n_step=1, discount=0.5)
    replay.add(
        experience(np.arange(400) // 2, reward, state, action, np.eye(2, dtype=np.float32)[state])
    )
    torch.manual_seed(0)
    network = torch.nn.Linear(2, 2)
    Learner(network, recipe(round_updates=900, learning_rate=0.01)).learn(replay, 0, rng)
    values = network(torch.eye(2)).detach().numpy()
    assert values == pytest.approx(np.array([[1, 2], [2, 0]]), abs=0.08)


def test_a_short_training_beats_random_on_an_unseen_seed(tmp_path):
    out = tmp_path / "net.safetensors"
    settings = "training={episodes: 20, episode_s: 1, warm_up_s: 3, validation_episodes: 1}"
    list(Trainer(manhattan(settings), out, "").train())
    trained, random = (
        run_kpis(manhattan("duration_s=3", f"allocator={name}"), 77) for name in (out, "random")
    )
    assert trained["outage"] < random["outage"]
    assert trained["energy_mj_per_payload"] < random["energy_mj_per_payload"]


def test_a_seed_repeats_a_training(tmp_path):
    weights = []
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        out = tmp_path / f"{name}.safetensors"
        list(Trainer(manhattan(*TINY, "training.episodes=2", f"seed={seed}"), out, "").train())
        weights.append(
            np.concatenate([one.ravel() for one in read_tensors(out)[0].values()]).tolist()
        )
    assert weights[0] == weights[1] != weights[2]


def test_training_resumes_after_ctrl_c_and_never_overwrites(tmp_path):
    out = tmp_path / "net.safetensors"
    command = [
        "train",
        "manhattan",
        "--out",
        out,
        *(f"--set={text}" for text in [*TINY, "training.episodes=30"]),
    ]
    with started(*command) as process:
        wait_until(out.exists)
        os.killpg(process.pid, signal.SIGINT)
        printed, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "The same command resumes" in printed
    assert "Traceback" not in errors
    assert finished_run(tmp_path / "run", "manhattan", "--duration=0.2", f"--set=allocator={out}")[
        "complete"
    ]

    assert "other settings" in v2x_in_process(*command, "--seed=2").stderr
    resumed = v2x_in_process(*command)
    assert resumed.returncode == 0
    assert "Resuming after episode" in resumed.stdout
    assert out.with_suffix(".curve.csv").read_text().splitlines()[-1].startswith("30,")
    assert read_tensors(out)[1]["command"].startswith(
        "v2x train manhattan --set traffic.vehicles=10"
    )

    again = v2x_in_process(*command)
    assert again.returncode == 2
    assert "never overwritten" in again.stderr


def test_a_set_count_of_vehicles_replaces_the_inherited_ones_and_all_are_checked(tmp_path):
    assert manhattan().training.vehicles != manhattan("traffic.vehicles=5").training.vehicles == ()
    crowded = load_scenario("crossing", ["allocator=dqn", "training.vehicles=[500]"])
    with pytest.raises(BadInput, match=r"training\.vehicles: 500 is out of range"):
        Trainer(crowded, tmp_path / "a.safetensors", "")


def test_a_training_with_nothing_to_learn_says_so_and_blocks_no_other(tmp_path):
    out, tiny = tmp_path / "a.safetensors", [*TINY, "training.episodes=2"]
    with pytest.raises(BadInput, match="no transmission to learn from"):
        list(Trainer(manhattan(*tiny, "safety.equipped=0"), out, "").train())
    assert list(Trainer(manhattan(*tiny), out, "").train()) == [1, 2]


def test_a_second_trainer_is_refused_and_a_killed_one_resumes(tmp_path, capsys):
    out = tmp_path / "net.safetensors"
    settings = [*TINY, "training.episodes=12"]
    with started("train", "manhattan", "--out", out, *(f"--set={s}" for s in settings)) as process:
        wait_until(out.exists)
        family = [process, *process.children(recursive=True)]
        os.killpg(process.pid, signal.SIGSTOP)
        try:
            with pytest.raises(BadInput, match="another training is writing"):
                train_allocator(manhattan(*settings), out, [])
        finally:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate(timeout=60)
        wait_until(lambda: not survivors(family))
    train_allocator(manhattan(*settings), out, [])
    assert "Resuming after episode" in capsys.readouterr().out
    assert table(tmp_path, "net.curve")[-1]["episode"] == "12"
    assert not list(tmp_path.glob(".*.lock"))


def test_a_failed_training_does_not_free_a_checkpoint_for_overwriting(tmp_path):
    out = tmp_path / "net.safetensors"
    Trainer(manhattan(*TINY), out, "")
    out.write_text("a checkpoint from elsewhere")
    with pytest.raises(BadInput, match="never overwritten"):
        Trainer(manhattan(*TINY, "seed=2"), out, "")


def test_a_header_names_files_without_their_folders(tmp_path):
    home = tmp_path / "my home"
    home.mkdir()
    config = own_scenario(home)
    bler_table = shutil.copy(ROOT / "v2x_nodes" / "radio" / "tables" / "sizes.csv", home)
    settings = [
        f"radio={{bler_table: {bler_table}}}",
        "allocator=dqn",
        "training={episodes: 1, episode_s: 6, warm_up_s: 0, validation_episodes: 1}",
        "training.dqn.round_updates=1",
    ]
    out = tmp_path / "net.safetensors"
    command = ["v2x", "train", str(config), "--set", settings[0]]
    train_allocator(load_scenario(config, settings), out, command)
    about = read_tensors(out)[1]
    assert about["command"] == "v2x train .../own.sumocfg --set 'radio={bler_table: .../sizes.csv}'"
    assert about["scenario"]["traffic"]["source"] == "own.sumocfg"
    assert tmp_path.name.encode() not in out.read_bytes()


def test_a_training_resumes_with_its_files_moved_but_not_changed(tmp_path):
    def trainer(folder):
        settings = [*TINY, "training.episodes=4", f"radio.bler_table={folder}/sizes.csv"]
        return Trainer(manhattan(*settings), out, "")

    out = tmp_path / "net.safetensors"
    tables = ROOT / "v2x_nodes" / "radio" / "tables"
    episodes = trainer(tables).train()
    assert (next(episodes), next(episodes)) == (1, 2)
    shutil.copy(tables / "sizes.csv", tmp_path)
    assert trainer(tmp_path).episodes_done == 2
    shutil.copy(tables / "eva.csv", tmp_path / "sizes.csv")
    with pytest.raises(BadInput, match="other settings or input files"):
        trainer(tmp_path)

    # Release 0.1.0 stored the whole path, and no digest.
    tensors, about = read_tensors(out.with_suffix(".resume"))
    del about["inputs"]
    about["scenario"]["radio"]["bler_table"] = str(tables / "sizes.csv")
    write_tensors(out.with_suffix(".resume"), tensors, **about)
    assert trainer(tables).episodes_done == 2
