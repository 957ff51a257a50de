"""A Thompson-sampling bandit that sends the largest block that is reliable enough."""

import bisect
import math

import numpy as np

from v2x_nodes import draws
from v2x_nodes.agents.block_size import BlockSizePolicy, ChannelState, DriverContext, table_arm
from v2x_nodes.arrays import Floats2D
from v2x_nodes.draws import Stream
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.scenario.settings import STEP_S, Scenario

QUALITY_EDGES_DB = (15.0, 30.0)  # Of the weakest addressee's SNR
FIRST_TRY_CHANCE = 0.03  # That a block larger than Table II's passes, before any feedback
TRUSTED_PRIOR = (10.0, 0.002)

Context = tuple[int, int]  # Risk class and channel quality


def table_prior(risk_class: int, target: float, arms: int) -> Floats2D:
    """Return α and β for each arm, such that a draw nearly always picks Table II's size.

    Beta(α, 1) exceeds the target with chance 1 − target^α, which sets α for the larger sizes.
    """
    doubtful = (math.log(1 - FIRST_TRY_CHANCE) / math.log(target), 1.0)
    return np.array(
        [TRUSTED_PRIOR if arm <= table_arm(risk_class) else doubtful for arm in range(arms)]
    ).T


class _Learner:
    """One vehicle's evidence: for each context, the ACKs and NACKs of each arm."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.evidence: dict[Context, Floats2D] = {}
        self.aged_at: dict[Context, int] = {}
        self.context_at: dict[int, Context] = {}  # For the steps whose feedback is still to come
        self.last_step = 0


class Bandit(BlockSizePolicy):
    """Each vehicle learns alone, from its own HARQ feedback."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        self._targets = dict(enumerate(scenario.bandit.targets, start=1))
        self._priors = {
            risk: table_prior(risk, target, len(self.sizes_bits))
            for risk, target in self._targets.items()
        }
        self._kept_per_step = math.exp(-STEP_S / scenario.bandit.memory_s)
        self._learners: dict[int, _Learner] = {}

    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        if driver.vehicle not in self._learners:
            self._learners[driver.vehicle] = _Learner(
                draws.generator(self.seed, Stream.BANDIT, driver.vehicle)
            )
        learner, snr_db = self._learners[driver.vehicle], channel.weakest_snr_db
        # A vehicle that heard nobody takes the channel for poor.
        context = (
            driver.risk_class,
            0 if math.isnan(snr_db) else bisect.bisect(QUALITY_EDGES_DB, snr_db),
        )
        learner.context_at[driver.step], learner.last_step = context, driver.step

        alpha, beta = (
            self._priors[driver.risk_class] + self._aged_evidence(learner, context)
        ).tolist()
        for arm in reversed(range(1, len(self.sizes_bits))):
            if learner.rng.beta(alpha[arm], beta[arm]) >= self._targets[driver.risk_class]:
                return self.sizes_bits[arm]
        return self.sizes_bits[0]

    def learn(self, feedback: Feedback) -> None:
        self._learners = {
            number: learner
            for number, learner in self._learners.items()
            if learner.last_step >= feedback.step
        }
        columns = (
            feedback.vehicle,
            feedback.sent_step,
            feedback.bits,
            feedback.addressees,
            feedback.acks,
        )
        for vehicle, step, bits, addressees, acks in np.column_stack(columns).tolist():
            learner = self._learners[vehicle]
            counts = learner.evidence[learner.context_at.pop(step)]
            arm = self.sizes_bits.index(bits)
            counts[0, arm] += acks
            counts[1, arm] += addressees - acks

    def _aged_evidence(self, learner: _Learner, context: Context) -> Floats2D:
        """Old feedback fades, so that the prior takes over again where the channel is unknown."""
        if context in learner.evidence:
            learner.evidence[context] *= self._kept_per_step ** (
                learner.last_step - learner.aged_at[context]
            )
        else:
            learner.evidence[context] = np.zeros((2, len(self.sizes_bits)))
        learner.aged_at[context] = learner.last_step
        return learner.evidence[context]
