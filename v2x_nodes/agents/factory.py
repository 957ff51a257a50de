"""Make the agents that a scenario names."""

from pathlib import Path

from v2x_nodes.agents.allocator import Allocator, GreedyAllocator, RandomAllocator
from v2x_nodes.agents.bandit import Bandit
from v2x_nodes.agents.block_size import BlockSizePolicy, FixedSize, TableSize
from v2x_nodes.scenario.settings import Scenario

SHIPPED_DIR = Path(__file__).parent / "checkpoints"
_BASELINES = {"random": RandomAllocator, "greedy": GreedyAllocator}
_BLOCK_SIZE_POLICIES: dict[str, type[BlockSizePolicy]] = {
    "fixed": FixedSize,
    "table": TableSize,
    "bandit": Bandit,
}


def make_allocator(scenario: Scenario, seed: int) -> Allocator:
    if scenario.allocator in _BASELINES:
        return _BASELINES[scenario.allocator](scenario, seed)
    # Importing torch takes seconds and 200 MB, which the other nodes and the baselines are spared.
    from v2x_nodes.agents.checkpoint import load_network
    from v2x_nodes.agents.dqn import DqnAllocator

    path = (
        SHIPPED_DIR / "dqn.safetensors" if scenario.allocator == "dqn" else Path(scenario.allocator)
    )
    return DqnAllocator(scenario, seed, load_network(path, scenario))


def make_block_size_policy(scenario: Scenario, seed: int) -> BlockSizePolicy:
    return _BLOCK_SIZE_POLICIES[scenario.tbs](scenario, seed)
