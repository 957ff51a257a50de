"""Train the learner that a scenario names, and keep the weights that validate best."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pydantic import ValidationError

from v2x_nodes.agents.dqn.checkpoint import (
    LEARNER_CLASSES,
    read_tensors,
    save_allocator,
    write_tensors,
)
from v2x_nodes.agents.dqn.q_allocator import one_blas_thread
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.core import draws
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.core.interrupts import uninterrupted
from v2x_nodes.core.locks import locked
from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX, LEARNERS
from v2x_nodes.scenario.clock import STEP_S, steps_in
from v2x_nodes.scenario.fields import faults
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import TrafficSettings
from v2x_nodes.sim.file_settings import digest_of, file_settings, input_files, with_file_names
from v2x_nodes.sim.host import LocalHost
from v2x_nodes.sim.kpis import kpis_of
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.sim.tally import total
from v2x_nodes.training.learner import Learner
from v2x_nodes.training.networks import new_network, tensors_of
from v2x_nodes.training.replay import Replay
from v2x_nodes.training.rollout import Rollout

EXPLORING_SHARE = 0.3  # Of the episodes, over which exploration falls from 1 to its last value
CURVE_KPIS = ("outage", "energy_mj_per_payload", "tx_power_mw", "v2i_mbps", "prr")


def _traffics(scenario: Scenario) -> list[TrafficSettings]:
    given = scenario.traffic.model_dump()
    try:
        return [
            TrafficSettings.model_validate(given | {"vehicles": count})
            for count in scenario.training.vehicles or [scenario.traffic.vehicles]
        ]
    except ValidationError as error:
        raise BadInput(f"training.{faults(error)[0][1]}") from None


@contextlib.contextmanager
def claim_checkpoint(out: Path) -> Iterator[None]:
    """Keep other trainers away from `out` and the files beside it."""
    if out.suffix != CHECKPOINT_SUFFIX:
        raise BadInput(f"--out: '{out}' must end in {CHECKPOINT_SUFFIX}")
    lock_file = out.with_name(f".{out.stem}.lock")
    with contextlib.ExitStack() as stack:
        try:
            out.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(lock_file))
        except BlockingIOError:
            raise BadInput(f"--out: another training is writing to '{out}'") from None
        except OSError as error:
            raise BadInput(f"--out: cannot write to '{out}': {error.strerror}") from None
        stack.callback(lock_file.unlink, missing_ok=True)
        yield


class Trainer:
    """Until it finishes, a file beside `out` holds the state from which it resumes.

    The caller must have `out` to itself, by `claim_checkpoint` or in a folder of its own.
    """

    def __init__(self, scenario: Scenario, out: Path, command: str) -> None:
        if scenario.allocator not in LEARNERS:
            raise BadInput(
                f"allocator: '{scenario.allocator}' cannot be trained; "
                f"choose from {', '.join(LEARNERS)}"
            )
        self._scenario = scenario
        self._settings = scenario.training
        self._out = out
        self._command = command
        # Headers name files without their folders, so the contents tell two trainings apart.
        self._stored_scenario = with_file_names(scenario)
        self._inputs_digest = digest_of(input_files(scenario))
        self._traffics = _traffics(scenario)
        self._learning = self._settings.dqn if scenario.allocator == "dqn" else self._settings.paper
        self._kind = LEARNER_CLASSES[scenario.allocator]
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(scenario.seed)
            network = new_network(scenario)
        self._learner = Learner(network, self._learning)
        self._tensors = tensors_of(network)
        self._replay = Replay(self._learning.replay, self._learning.n_step, self._learning.discount)
        self._resume_file = out.with_suffix(".resume")
        self.episodes_done = 0
        self.curve: list[dict[str, Any]] = []
        resumed = self._resume_file.exists() and self._resume()
        if out.exists() and not resumed:
            raise BadInput(f"--out: '{out}' exists, and a checkpoint is never overwritten")
        try:
            self._save_state()
        except OSError as error:
            raise BadInput(f"--out: cannot write to '{out}': {error.strerror}") from None

    def train(self) -> Iterator[int]:
        """Yield the number of episodes done, after each."""
        settings = self._settings
        for done in range(self.episodes_done + 1, settings.episodes + 1):
            self._train_episode(done - 1)
            is_due = done % settings.validate_every == 0 or done == settings.episodes
            point = self._validate(done) if is_due else None
            with uninterrupted():  # The checkpoint and the state to resume from must agree.
                if point:
                    self._keep(point)
                self.episodes_done = done
                self._save_state()
            yield done
        self._resume_file.unlink()

    def _train_episode(self, episode: int) -> None:
        progress = episode / self._settings.episodes
        explore = max(self._settings.explore_last, 1 - progress / EXPLORING_SHARE)
        rng = np.random.default_rng([self._scenario.seed, episode])
        with self._episode(Stream.TRAINING, episode, explore) as (_, rollout):
            for decisions in rollout.rounds(self._learning.round_slots):
                self._replay.add(decisions)
                if len(self._replay) and not np.isfinite(
                    self._learner.learn(self._replay, progress, rng)
                ):
                    raise RunFailed(
                        f"training diverged in episode {episode}; lower the learning rate"
                    )

    def _validate(self, done: int) -> dict[str, Any]:
        reward = 0.0
        tallies = []
        for episode in range(self._settings.validation_episodes):
            with self._episode(Stream.VALIDATION, episode, explore=0) as (simulation, rollout):
                for _ in rollout.rounds(self._scenario.radio.slots_per_step):
                    pass
            reward += rollout.reward
            tallies.append(simulation.log.tally)
        whole = total(tallies)
        if not (len(self._replay) and whole[0]["vehicle_steps"]):
            raise BadInput(
                "the episodes had no transmission to learn from. "
                "If the traffic ends early, lower training.warm_up_s"
            )
        kpis = kpis_of(whole)
        return {"episode": done, "reward": reward / float(whole[0]["vehicle_steps"])} | {
            name: kpis[name] for name in CURVE_KPIS
        }

    def _keep(self, point: dict[str, Any]) -> None:
        """Add a point to the curve, and write the checkpoint if it is the best."""
        if all(point["reward"] > earlier["reward"] for earlier in self.curve):
            allocator = self._kind(self._stored_scenario, 0, self._tensors)
            save_allocator(self._out, allocator, command=self._command, validation=point)
        self.curve.append(point)

    @contextlib.contextmanager
    def _episode(
        self, stream: Stream, episode: int, explore: float
    ) -> Iterator[tuple[Simulation, Rollout]]:
        """Episodes take turns at the vehicle counts. Events belong to a run, and are left out."""
        settings = self._settings
        seed = draws.derived_seed(self._scenario.seed, stream, episode)
        skipped_steps = seed % (steps_in(settings.warm_up_s) + 1)
        traffic = self._traffics[episode % len(self._traffics)]
        world = self._scenario.model_copy(
            update={
                "traffic": traffic,
                "duration_s": skipped_steps * STEP_S + settings.episode_s,
                "warm_up_s": 0,
                "events": (),
            }
        )
        allocator = self._kind(world, seed, self._tensors)
        host = LocalHost(world, seed, allocator, make_block_size_policy(world, seed))
        with Simulation.on_host(world, host) as simulation, one_blas_thread():
            host.skip(skipped_steps)
            yield simulation, Rollout(simulation, allocator, explore)

    def _save_state(self) -> None:
        write_tensors(
            self._resume_file,
            self._learner.state(),
            scenario=self._stored_scenario.model_dump(mode="json"),
            inputs=self._inputs_digest,
            episodes_done=self.episodes_done,
            curve=self.curve,
        )

    def _resume(self) -> bool:
        """Say whether the stored state was taken up. The replay memory is not kept."""
        tensors, about = read_tensors(self._resume_file)
        if not self._is_same_training(about):
            if not about["curve"]:
                return False  # It failed before its first checkpoint, so there is nothing to lose.
            raise BadInput(
                f"{self._resume_file}: that training had other settings or input files; "
                "repeat them, or choose another --out"
            )
        self._learner.restore(tensors)
        self.episodes_done = about["episodes_done"]
        self.curve = about["curve"]
        return True

    def _is_same_training(self, about: dict[str, Any]) -> bool:
        """Release 0.1.0 stored whole paths and no digest. Settings added since have defaults."""
        settings = _with_defaults(about["scenario"], Scenario().model_dump(mode="json"))
        for group, key in file_settings(settings):
            group[key] = Path(group[key]).name
        same_inputs = about.get("inputs", self._inputs_digest) == self._inputs_digest
        return same_inputs and settings == self._stored_scenario.model_dump(mode="json")


def _with_defaults(given: Any, defaults: Any) -> Any:
    if not (isinstance(given, dict) and isinstance(defaults, dict)):
        return given
    return defaults | {key: _with_defaults(given[key], defaults.get(key)) for key in given}
