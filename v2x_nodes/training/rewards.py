"""What a transmission is paid for a slot."""

import numpy as np

from v2x_nodes.arrays import Floats
from v2x_nodes.radio.contract import PAYLOAD, Observations
from v2x_nodes.radio.records import Outcomes
from v2x_nodes.scenario.settings import Scenario


def link_reward(seen: Observations, outcomes: Outcomes, scenario: Scenario) -> Floats:
    """Charge a message its energy, its delay, the V2I rate that it took, and what it lost."""
    weights = scenario.training.reward
    by_class = np.take(weights.per_safety_loss, seen.priority - 1, mode="clip")
    return -(
        np.where(seen.kind == PAYLOAD, 1, by_class) * outcomes["lost"]
        + weights.per_safety_ms * scenario.radio.slot_ms * (seen.kind != PAYLOAD)
        + weights.per_mj * outcomes["energy_mj"]
        + weights.per_v2i_mbps * outcomes["v2i_harm_mbps"]
    )
