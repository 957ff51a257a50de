"""A Thompson-sampling bandit that sends the largest block that is reliable enough."""

import numpy as np
from scipy.special import betainc

from v2x_nodes.agents.bandit.learning import LearningAgent
from v2x_nodes.agents.block_size import ChannelState
from v2x_nodes.core.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import Scenario

QUALITY_EDGES_DB = (15.0, 30.0)  # Of the weakest addressee's SNR
QUALITIES = len(QUALITY_EDGES_DB) + 1
FIRST_TRY_CHANCE = 0.05  # The prior chance that a block larger than Table II's meets the target
TRUSTED_PRIOR = (10.0, 0.002)  # Alpha and beta for the blocks up to Table II's size
CHANGE_SIGMAS = 5.0  # Recent NACKs this far from their prediction mean that the channel changed.
RECENT_DECAY = 0.9  # The factor on the sums of recent NACKs, per message
KEPT_AT_CHANGE = 0.25  # The share of a context's evidence that survives a change
ACKS, NACKS, MESSAGES, COST = range(4)  # The sums that make up an arm's evidence


class Bandit(LearningAgent):
    """A context is a risk class and a channel quality. Each arm has a Beta posterior in each.

    Evidence decays with a time constant of `bandit.memory_s` plus the time since the context last
    saw a change. So exploration dies away in a steady channel, and memory stays short in a
    changing one.

    Args:
        scenario: Gives the block sizes and the `bandit` settings.
        seed: The episode's seed.
    """

    def __init__(self, scenario: Scenario, seed: int) -> None:
        contexts = len(RISK_CLASSES) * QUALITIES
        arms = len(scenario.pool.sizes_bits)
        fields = [
            ("evidence", "f8", (contexts, 4, arms)),
            ("steady_s", "f8", contexts),
            ("nacks_seen", "f8", contexts),  # This and the next two are decaying sums.
            ("nacks_expected", "f8", contexts),
            ("variance", "f8", contexts),
        ]
        super().__init__(scenario, seed, fields)
        self._targets = np.array(scenario.bandit.targets)
        # A draw nearly always picks Table II's size: Beta(α, 1) exceeds t with chance 1 − t^α.
        trusted = np.arange(arms) <= self.table_arms(np.array(RISK_CLASSES))[:, None]
        doubtful = np.log(1 - FIRST_TRY_CHANCE) / np.log(self._targets)
        self._alpha = np.where(trusted, TRUSTED_PRIOR[0], doubtful[:, None])
        self._beta = np.where(trusted, TRUSTED_PRIOR[1], 1)
        self._contexts: dict[int, tuple[Ints, Ints]] = {}  # Vehicles and contexts, by step

    def arms(self, step: int, channels: list[ChannelState], risk_class: Ints) -> Ints:
        # A vehicle that heard nobody assumes a poor channel.
        snr_db = np.array([channel.weakest_snr_db for channel in channels], float)
        context = (risk_class - 1) * QUALITIES + (snr_db[:, None] >= QUALITY_EDGES_DB).sum(axis=1)
        self._contexts[step] = self.vehicle, context
        self._contexts.pop(step - 2, None)  # A message's feedback comes by the next step.

        learned = self.learned
        settings = self.scenario.bandit
        where = np.arange(len(context)), context
        learned["steady_s"][where] += STEP_S
        kept = np.exp(-STEP_S / (settings.memory_s + learned["steady_s"][where]))
        learned["evidence"][where] = evidence = learned["evidence"][where] * kept[:, None, None]

        # Equation 2. As its evidence fades, an arm that cost too much is tried again.
        affordable = evidence[:, COST] <= settings.cost_cap * (evidence[:, MESSAGES] + 1)
        cheapest = (evidence[:, COST] / (evidence[:, MESSAGES] + 1)).argmin(axis=1)
        chosen = np.where(affordable.any(axis=1), affordable.argmax(axis=1), cheapest)

        # A posterior sample exceeds the target when a uniform draw exceeds the CDF at the target.
        # The CDF is slow, so each vehicle stops at the largest arm that meets it.
        alpha = self._alpha[risk_class - 1] + evidence[:, ACKS]
        beta = self._beta[risk_class - 1] + evidence[:, NACKS]
        target = self._targets[risk_class - 1]
        draw = self.uniform_draws(step)
        for arm in range(alpha.shape[1] - 1, 0, -1):
            rows = np.flatnonzero(affordable[:, arm] & (chosen < arm))
            meets = draw[rows, arm] > betainc(alpha[rows, arm], beta[rows, arm], target[rows])
            chosen[rows[meets]] = arm
        return chosen

    def learn(self, feedback: Feedback) -> None:
        context = np.full(len(feedback.vehicle), -1)
        for step, (vehicle, contexts) in self._contexts.items():
            then = feedback.sent_step == step
            context[then] = carried_over(contexts, rows_of(feedback.vehicle[then], vehicle), -1)
        where = rows_of(feedback.vehicle, self.vehicle), context
        arm = np.searchsorted(self.sizes_bits, feedback.bits)
        evidence = self.learned["evidence"]
        known = evidence[(*where, slice(None), arm)]
        self._watch_for_change(where, known[:, ACKS], known[:, NACKS], feedback)
        counts = [feedback.acks, feedback.nacks, np.ones_like(arm), feedback.cost]
        np.add.at(evidence.swapaxes(2, 3), (*where, arm), np.column_stack(counts))

    def _watch_for_change(
        self, where: tuple[Ints, Ints], acks: Floats, nacks: Floats, feedback: Feedback
    ) -> None:
        """Compare the recent NACKs with what the posterior predicted."""
        learned = self.learned
        replies = feedback.acks + feedback.nacks
        chance = (nacks + 0.5) / (acks + nacks + 1)
        variance = replies * chance * (1 - chance) * (1 + replies / (acks + nacks + 1))
        seen = RECENT_DECAY * learned["nacks_seen"][where] + feedback.nacks
        expected = RECENT_DECAY * learned["nacks_expected"][where] + replies * chance
        variance += RECENT_DECAY**2 * learned["variance"][where]
        steady = (seen - expected) ** 2 <= CHANGE_SIGMAS**2 * (variance + 0.25)
        learned["nacks_seen"][where] = np.where(steady, seen, 0)
        learned["nacks_expected"][where] = np.where(steady, expected, 0)
        learned["variance"][where] = np.where(steady, variance, 0)
        changed = where[0][~steady], where[1][~steady]
        learned["steady_s"][changed] = 0
        learned["evidence"][changed] *= KEPT_AT_CHANGE
