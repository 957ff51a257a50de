"""Many vehicles' bandits, each alone on a channel whose chances are known."""

from collections.abc import Sequence

import numpy as np

from v2x_nodes.agents.block_size import ChannelState, DriverContext, SizeAgent
from v2x_nodes.core.arrays import Floats2D, Ints2D
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.scenario.behaviours import mask_of, risk_classes

ADDRESSEES = 5


def play(agent: SizeAgent, behaviours: Sequence[list[str]], chances: Floats2D) -> Ints2D:
    """Return the arms, by message and vehicle.

    `behaviours` are each driver's, and `chances` each arm's to reach an addressee, by message.
    """
    rng, vehicle = np.random.default_rng(agent.seed), np.arange(len(behaviours))
    classes = risk_classes(np.array([mask_of(shown) for shown in behaviours])).tolist()
    channels = [ChannelState(0, number, f"veh{number}", 0, 20) for number in vehicle.tolist()]
    drivers = [
        DriverContext(0, one.vehicle, one.name, risk_class, shown)
        for one, risk_class, shown in zip(channels, classes, behaviours, strict=True)
    ]
    arms, ones = np.empty((len(chances), len(vehicle)), np.int64), np.ones_like(vehicle)
    for step, chance in enumerate(chances):
        bits = agent.choose_all(step, channels, drivers).bits
        arms[step] = np.searchsorted(agent.sizes_bits, bits)
        acks = rng.binomial(ADDRESSEES, chance[arms[step]])
        agent.learn(Feedback(step, vehicle, step * ones, bits, ones, acks, ADDRESSEES - acks))
    return arms


def best_arms(chances: Floats2D, target: float) -> np.ndarray:
    """Return, for each message, the largest arm that meets the target, or else the smallest."""
    return np.where(chances >= target, np.arange(chances.shape[1]), 0).max(axis=1)
