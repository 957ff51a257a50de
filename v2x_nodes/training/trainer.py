"""Train a Q-network on a scenario, and keep the weights that do best on validation seeds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from v2x_nodes.agents.checkpoint import read_tensors, save_network, write_tensors
from v2x_nodes.agents.dqn import QNetwork
from v2x_nodes.draws import Stream, derived_seed
from v2x_nodes.errors import BadInput, RunFailed
from v2x_nodes.scenario.settings import CHECKPOINT_SUFFIX, Scenario
from v2x_nodes.sim.kpis import kpis_of, total
from v2x_nodes.training.learner import Learner
from v2x_nodes.training.replay import Replay
from v2x_nodes.training.rollout import play

EXPLORING_SHARE = 0.3  # Of the episodes, over which exploration falls from 1 to its last value
LAST_RATE_SHARE = 0.05  # Of the learning rate, to which it falls over all episodes
CURVE_KPIS = ("outage", "energy_mj_per_payload", "v2i_mbps", "prr")


class Trainer:
    """Until it finishes, a file beside `out` holds the state from which it resumes."""

    def __init__(self, scenario: Scenario, out: Path, command: str) -> None:
        if out.suffix != CHECKPOINT_SUFFIX:
            raise BadInput(f"--out: '{out}' must end in {CHECKPOINT_SUFFIX}")
        self._scenario, self._settings, self._out, self._command = (
            scenario,
            scenario.training,
            out,
            command,
        )
        self._resume_file = out.with_suffix(".resume")
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(scenario.seed)
            self._network = QNetwork(len(scenario.radio.powers_dbm))
        self._learner = Learner(self._network, self._settings)
        self._replay = Replay(self._settings.replay, self._settings.n_step, self._settings.discount)
        self.episodes_done = 0
        self.curve: list[dict[str, Any]] = []
        if self._resume_file.exists():
            self._resume()
        elif out.exists():
            raise BadInput(f"--out: '{out}' exists, and a checkpoint is never overwritten")
        out.parent.mkdir(parents=True, exist_ok=True)

    def train(self) -> Iterator[int]:
        """Yield the number of episodes done, after each."""
        settings = self._settings
        while self.episodes_done < settings.episodes:
            self._train_episode(self.episodes_done)
            self.episodes_done += 1
            self._save_state()
            if (
                self.episodes_done % settings.validate_every == 0
                or self.episodes_done == settings.episodes
            ):
                self._validate()
                self._save_state()
            yield self.episodes_done
        if not self.curve or self.curve[-1]["episode"] != self.episodes_done:
            self._validate()
        self._resume_file.unlink()

    def _train_episode(self, episode: int) -> None:
        settings, progress = self._settings, episode / self._settings.episodes
        seed = derived_seed(self._scenario.seed, Stream.TRAINING, episode)
        explore = max(settings.explore_last, 1 - progress / EXPLORING_SHARE)
        self._replay.add(play(self._world(episode), seed, self._network, explore)[0])
        if not len(self._replay):
            raise BadInput("the scenario has no transmission to learn from")
        rate = settings.learning_rate * (1 - (1 - LAST_RATE_SHARE) * progress)
        if not np.isfinite(
            self._learner.learn(self._replay, rate, np.random.default_rng([seed, 1]))
        ):
            raise RunFailed(f"training diverged in episode {episode}; lower training.learning_rate")
        self._network.load_state_dict(self._learner.online.state_dict())

    def _validate(self) -> None:
        reward, messages, tallies = 0.0, 0, []
        for episode in range(self._settings.validation_episodes):
            seed = derived_seed(self._scenario.seed, Stream.VALIDATION, episode)
            experience, tally = play(self._world(episode), seed, self._network, explore=0)
            reward, messages = (
                reward + experience.reward.sum(),
                messages + len(np.unique(experience.message)),
            )
            tallies.append(tally)
        kpis = kpis_of(total(tallies))
        point = {"episode": self.episodes_done, "reward": reward / messages} | {
            name: kpis[name] for name in CURVE_KPIS
        }
        if all(point["reward"] > earlier["reward"] for earlier in self.curve):
            save_network(
                self._out, self._network, self._scenario, command=self._command, validation=point
            )
        self.curve.append(point)

    def _world(self, episode: int) -> Scenario:
        """Episodes take turns at the vehicle counts. Events belong to a run, and are left out."""
        counts = self._settings.vehicles or (self._scenario.traffic.vehicles,)
        traffic = self._scenario.traffic.model_copy(
            update={"vehicles": counts[episode % len(counts)]}
        )
        return self._scenario.model_copy(
            update={"traffic": traffic, "duration_s": self._settings.episode_s, "events": ()}
        )

    def _save_state(self) -> None:
        write_tensors(
            self._resume_file,
            self._learner.state(),
            scenario=self._scenario.model_dump(mode="json"),
            episodes_done=self.episodes_done,
            curve=self.curve,
        )

    def _resume(self) -> None:
        """The replay memory is not kept, and fills again."""
        tensors, about = read_tensors(self._resume_file)
        if Scenario.model_validate(about["scenario"]) != self._scenario:
            raise BadInput(
                f"{self._resume_file}: that training had other settings; "
                "repeat them, or choose another --out"
            )
        self._learner.restore(tensors)
        self._network.load_state_dict(self._learner.online.state_dict())
        self.episodes_done, self.curve = about["episodes_done"], about["curve"]
