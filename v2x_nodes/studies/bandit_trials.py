"""Run many vehicles' bandits, each alone on a channel with known delivery probabilities."""

from collections.abc import Sequence

import numpy as np

from v2x_nodes.agents.block_size import ChannelState, DriverContext, SizeAgent
from v2x_nodes.core.arrays import Floats2D, Ints2D
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.scenario.behaviours import mask_of, risk_classes

ADDRESSEES = 5


def play(agent: SizeAgent, behaviours: Sequence[list[str]], chances: Floats2D) -> Ints2D:
    """Return the chosen arms, of shape (messages, vehicles).

    Args:
        agent: The policy, which goes on from what it has learned.
        behaviours: The behaviours that each vehicle's driver shows.
        chances: The probability of reaching an addressee, of shape (messages, arms).
    """
    rng = np.random.default_rng(agent.seed)
    vehicle = np.arange(len(behaviours))
    classes = risk_classes(np.array([mask_of(shown) for shown in behaviours])).tolist()
    channels = [
        ChannelState(0, number, f"veh{number}", cbr=0, weakest_snr_db=20)
        for number in vehicle.tolist()
    ]
    drivers = [
        DriverContext(0, one.vehicle, one.name, risk_class, shown)
        for one, risk_class, shown in zip(channels, classes, behaviours, strict=True)
    ]
    arms = np.empty((len(chances), len(vehicle)), np.int64)
    for step, chance in enumerate(chances):
        bits = agent.choose_all(step, channels, drivers).bits
        arms[step] = np.searchsorted(agent.sizes_bits, bits)
        acks = rng.binomial(ADDRESSEES, chance[arms[step]])
        feedback = Feedback(
            step=step,
            vehicle=vehicle,
            sent_step=np.full_like(vehicle, step),
            bits=bits,
            cost=np.ones_like(vehicle),
            acks=acks,
            nacks=ADDRESSEES - acks,
        )
        agent.learn(feedback)
    return arms


def best_arms(chances: Floats2D, target: float) -> np.ndarray:
    """Return, for each message, the largest arm that meets the target, or else the smallest."""
    return np.where(chances >= target, np.arange(chances.shape[1]), 0).max(axis=1)
