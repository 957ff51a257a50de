"""Make the agents that a scenario names."""

from pathlib import Path

from v2x_nodes.agents.allocator import Allocator, GreedyAllocator, RandomAllocator
from v2x_nodes.agents.bandit import Bandit
from v2x_nodes.agents.block_size import BlockSizePolicy, FixedSize, TableSize
from v2x_nodes.agents.plugin import PluginAllocator
from v2x_nodes.scenario.settings import LEARNERS, Scenario, names_a_class

SHIPPED_DIR = Path(__file__).parent / "checkpoints"
# For the floor, the channel also leaves out all interference.
_BASELINES = {"random": RandomAllocator, "greedy": GreedyAllocator, "floor": GreedyAllocator}
_BLOCK_SIZE_POLICIES: dict[str, type[BlockSizePolicy]] = {
    "fixed": FixedSize,
    "table": TableSize,
    "bandit": Bandit,
}


def make_allocator(scenario: Scenario, seed: int) -> Allocator:
    name = scenario.allocator
    if name in _BASELINES:
        return _BASELINES[name](scenario, seed)
    if names_a_class(name):
        return PluginAllocator(scenario, seed)
    # Importing torch takes seconds and 200 MB, which the other nodes and the baselines are spared.
    from v2x_nodes.agents.checkpoint import load_allocator

    return load_allocator(
        shipped_checkpoint(scenario) if name in LEARNERS else Path(name), scenario, seed
    )


def shipped_checkpoint(scenario: Scenario) -> Path:
    """Half duplex calls for another policy than full duplex, so `dqn` ships one for each."""
    name = (
        f"dqn_{scenario.radio.duplex}_duplex" if scenario.allocator == "dqn" else scenario.allocator
    )
    return SHIPPED_DIR / f"{name}.safetensors"


def make_block_size_policy(scenario: Scenario, seed: int) -> BlockSizePolicy:
    return _BLOCK_SIZE_POLICIES[scenario.tbs](scenario, seed)
