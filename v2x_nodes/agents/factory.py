"""Make the agents that a scenario names."""

from collections.abc import Callable
from pathlib import Path

from v2x_nodes.agents.allocator import Allocator
from v2x_nodes.agents.bandit.paper import PaperBandit
from v2x_nodes.agents.bandit.thompson import Bandit
from v2x_nodes.agents.baselines import (
    Edca,
    FrugalAllocator,
    GreedyAllocator,
    RandomAllocator,
    RandomSelection,
)
from v2x_nodes.agents.block_size import BlockSizePolicy, FixedSize, SizeAgent, TableSize
from v2x_nodes.agents.dqn.checkpoint import Checkpoint, load_checkpoint
from v2x_nodes.agents.plugin import (
    Factory,
    PluginAllocator,
    PluginScheduler,
    PluginSizes,
    build_plugin,
    importing,
)
from v2x_nodes.agents.scheduler import Scheduler
from v2x_nodes.agents.sps import Sps
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX, LEARNERS, names_a_class
from v2x_nodes.scenario.settings import Scenario

Policy = Allocator | Scheduler

SHIPPED_DIR = Path(__file__).parent / "checkpoints"
_REMEDY = "`v2x train` makes a checkpoint for it"
_BASELINES: dict[str, Callable[[Scenario, int], Policy]] = {
    "random": RandomAllocator,
    "random_selection": RandomSelection,
    "greedy": GreedyAllocator,
    "frugal": FrugalAllocator,
    "sps": Sps,
    "edca": Edca,
}
_BLOCK_SIZE_POLICIES: dict[str, Callable[[Scenario, int], SizeAgent]] = {
    "fixed": FixedSize,
    "table": TableSize,
    "bandit": Bandit,
    "bandit_paper": PaperBandit,
}


def make_allocator(scenario: Scenario, seed: int, factory: Factory | None = None) -> Policy:
    """A `factory` stands in for the class that the scenario names."""
    name = scenario.allocator
    _refuse_external("allocator", name)
    if scenario.allocator_variant in _BASELINES:
        return _BASELINES[scenario.allocator_variant](scenario, seed)
    if not names_a_class(name):
        checkpoint = _checkpoint(scenario)
        return checkpoint.learner(scenario, seed, checkpoint.tensors)
    theirs = build_plugin(
        f"allocator '{name}'",
        factory or importing(name),
        (Allocator, Scheduler),
        scenario,
        seed,
        scenario.allocator_options,
    )
    if isinstance(theirs, Scheduler):
        return PluginScheduler(scenario, seed, theirs)
    return PluginAllocator(scenario, seed, theirs)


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
    return SHIPPED_DIR / f"{scenario.allocator_variant}{CHECKPOINT_SUFFIX}"


def make_block_size_policy(
    scenario: Scenario, seed: int, factory: Factory | None = None
) -> SizeAgent:
    name = scenario.tbs
    _refuse_external("tbs", name)
    if not names_a_class(name):
        return _BLOCK_SIZE_POLICIES[name](scenario, seed)
    theirs = build_plugin(
        f"tbs '{name}'",
        factory or importing(name),
        (BlockSizePolicy,),
        scenario,
        seed,
        scenario.tbs_options,
    )
    return PluginSizes(scenario, seed, theirs)


def _refuse_external(key: str, name: str) -> None:
    if name == "external":
        raise BadInput(f"{key}: external is a ROS node of your own, so it needs `v2x run --ros`")
