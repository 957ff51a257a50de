"""Make the agents that a scenario names."""

from collections.abc import Callable
from pathlib import Path

from v2x_nodes.agents.allocator import Allocator, GreedyAllocator, RandomAllocator
from v2x_nodes.agents.bandit.paper import PaperBandit
from v2x_nodes.agents.bandit.thompson import Bandit
from v2x_nodes.agents.block_size import FixedSize, SizeAgent, TableSize
from v2x_nodes.agents.dqn.checkpoint import Checkpoint, load_checkpoint
from v2x_nodes.agents.plugin import PluginAllocator, PluginSizes
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX, LEARNERS, names_a_class
from v2x_nodes.scenario.settings import Scenario

SHIPPED_DIR = Path(__file__).parent / "checkpoints"
_REMEDY = "`v2x train` makes a checkpoint for it"
_BASELINES: dict[str, Callable[[Scenario, int], Allocator]] = {
    "random": RandomAllocator,
    "greedy": GreedyAllocator,
}
_BLOCK_SIZE_POLICIES: dict[str, Callable[[Scenario, int], SizeAgent]] = {
    "fixed": FixedSize,
    "table": TableSize,
    "bandit": Bandit,
    "bandit_paper": PaperBandit,
}


def make_allocator(scenario: Scenario, seed: int) -> Allocator:
    _refuse_external("allocator", name := scenario.allocator)
    if name in _BASELINES:
        return _BASELINES[name](scenario, seed)
    if names_a_class(name):
        return PluginAllocator(scenario, seed)
    if name == "sps":
        from v2x_nodes.agents.sps import SpsAllocator  # Its kernels take a moment to load.

        return SpsAllocator(scenario, seed)
    checkpoint = _checkpoint(scenario)
    return checkpoint.learner(scenario, seed, checkpoint.tensors)


def check_allocator(scenario: Scenario) -> list[str]:
    """Refuse a checkpoint that cannot run. Return a note if a shipped one leaves its own world."""
    name = scenario.allocator
    if name not in LEARNERS and not name.endswith(CHECKPOINT_SUFFIX):
        return []
    mismatch = _checkpoint(scenario).world.mismatch(scenario)
    return [f"{name} {mismatch}; {_REMEDY}"] if mismatch else []


def _checkpoint(scenario: Scenario) -> Checkpoint:
    """A learner's name stands for its nearest shipped checkpoint. A file must be of this world."""
    if scenario.allocator in LEARNERS:
        return load_checkpoint(shipped_checkpoint(scenario), scenario)
    checkpoint = load_checkpoint(Path(scenario.allocator), scenario)
    if mismatch := checkpoint.world.mismatch(scenario):
        raise BadInput(f"{scenario.allocator}: it {mismatch}; {_REMEDY}")
    return checkpoint


def shipped_checkpoint(scenario: Scenario) -> Path:
    """`dqn` ships three. That of full duplex has never met a safety message."""
    name, radio = scenario.allocator, scenario.radio
    if name == "dqn":
        duplex = "half" if scenario.messages.enabled else radio.duplex
        name += f"_{duplex}_duplex" if radio.pool == "shared" else "_sidelink"
    return SHIPPED_DIR / f"{name}.safetensors"


def make_block_size_policy(scenario: Scenario, seed: int) -> SizeAgent:
    _refuse_external("tbs", scenario.tbs)
    kind = PluginSizes if names_a_class(scenario.tbs) else _BLOCK_SIZE_POLICIES[scenario.tbs]
    return kind(scenario, seed)


def _refuse_external(key: str, name: str) -> None:
    if name == "external":
        raise BadInput(f"{key}: external is a ROS node of your own, so it needs `v2x run --ros`")
