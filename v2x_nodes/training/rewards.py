"""What a transmission is paid for a slot."""

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.radio.access.per_slot import Outcomes
from v2x_nodes.radio.contract import PAYLOAD, Observations
from v2x_nodes.scenario.settings import Scenario

MISSED_PAYLOAD = 1.0
# Table 2 of the paper
LAMBDA_V2I = 0.1
LAMBDA_V2V = 0.9
LAMBDA_LATENCY = 1.0
LAMBDA_POWER = 0.2


def link_reward(seen: Observations, outcomes: Outcomes, scenario: Scenario) -> Floats:
    """Charge a message its energy, its delay, the V2I rate that it took, and what it lost."""
    prices = scenario.training.dqn
    is_payload = seen.kind == PAYLOAD
    by_class = np.take(prices.per_safety_loss, seen.priority - 1, mode="clip")
    return -(
        np.where(is_payload, MISSED_PAYLOAD, by_class) * outcomes["lost"]
        + np.where(is_payload, 0, prices.per_safety_ms * scenario.radio.slot_ms)
        + prices.per_mj * outcomes["energy_mj"]
        + prices.per_v2i_mbps * outcomes["v2i_harm_mbps"]
    )


def paper_reward(seen: Observations, outcomes: Outcomes, scenario: Scenario) -> Floats:
    """Equation 9. With `per_link` credit, each sum and mean shrinks to the link's own term."""
    radio, settings = scenario.radio, scenario.training.paper
    v2i_mbps, v2v_mbps = outcomes["v2i_mbps"], outcomes["rate_mbps"]
    waited_ms = (radio.slots_per_step - seen.slots_left) * radio.slot_ms
    power = outcomes["energy_mj"] / (radio.slot_ms / 1000) / 10 ** (radio.tx_power_dbm / 10)
    if settings.credit == "shared" and len(seen):
        links = len(seen.listener) * max(scenario.payloads.links, 1)
        v2i_mbps = outcomes["v2i_sum_mbps"]
        v2v_mbps = v2v_mbps.sum()
        waited_ms = np.full(len(seen), waited_ms.mean())
        power = power.sum() / links
    power_price = 0 if scenario.allocator == "dqn_conventional" else LAMBDA_POWER
    return (
        LAMBDA_V2I * v2i_mbps
        + LAMBDA_V2V * v2v_mbps
        - LAMBDA_LATENCY * waited_ms / settings.latency_unit_ms
        - power_price * power
    )
