"""Which settings have no effect in a scenario, and which of those the user changed."""

import enum
import fnmatch
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX, LEARNERS, names_a_class
from v2x_nodes.scenario.loading import BUILTIN_DIR, UNDISTURBED, load_scenario
from v2x_nodes.scenario.patterns import PATTERNS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.traffic import DROPS


class Use(enum.Enum):
    EMBEDDED = enum.auto()
    TOPICS = enum.auto()  # Over ROS 2 or recorded: topics are results too, and events can come in.
    TRAINING = enum.auto()


@dataclass(frozen=True)
class Facts:
    """A scenario and its use, in the terms of the rules."""

    scenario: Scenario
    use: Use

    @property
    def source(self) -> str:
        return self.scenario.traffic.source

    @property
    def pool(self) -> str:
        return self.scenario.radio.pool

    @property
    def training(self) -> bool:
        return self.use is Use.TRAINING

    @property
    def has_own_class(self) -> bool:
        """Such a class receives the scenario, and may read any setting."""
        scenario = self.scenario
        return any(map(names_a_class, (scenario.allocator, scenario.tbs, scenario.safety.warner)))

    @property
    def has_network(self) -> bool:
        allocator = self.scenario.allocator
        return allocator in LEARNERS or allocator.endswith(CHECKPOINT_SUFFIX)

    @property
    def has_risky_drivers(self) -> bool:
        scenario = self.scenario
        has_events = self.use is Use.TOPICS or (bool(scenario.events) and not self.training)
        return has_events or scenario.drivers.risky_per_hour > 0

    @property
    def has_warnings(self) -> bool:
        safety = self.scenario.safety
        return safety.warner != "none" and safety.equipped > 0 and self.scenario.messages.enabled

    @property
    def sends_etsi(self) -> bool:
        return self.scenario.messages.etsi and self.scenario.messages.enabled

    @property
    def reads_all_observations(self) -> bool:
        return self.has_network or self.scenario.allocator == "external" or self.use is Use.TOPICS


class Rule(NamedTuple):
    keys: str  # Patterns as for file names, separated by spaces
    reason: str
    holds: Callable[[Facts], bool]
    for_policies: bool = False  # A user's own class is likely to read these in place of ours.


_VEHICLES_MESSAGES = (
    "messages.etsi messages.pattern messages.reservation messages.rate_hz messages.deadline_ms "
    "messages.bytes tbs fixed.* bandit.*"
)
_GROUPCASTS = (
    "messages.sizes_bits messages.prbs messages.addressee_range_m messages.range_m messages.harq "
    "messages.attempts sps.* sidelink.* dsrc.* radio.bler_table radio.delivery"
)
_BANDIT_TUNING = "bandit.targets bandit.cost_cap bandit.memory_s"

# Where several rules hold for a setting, the first gives the reason.
RULES = (
    # The command
    Rule("training.*", "only `v2x train` reads it", lambda f: not f.training, for_policies=True),
    Rule(
        "duration_s warm_up_s episodes",
        "training has its own, under training",
        lambda f: f.training,
    ),
    Rule(
        "events safety.near_miss_*",
        "training has no events, and counts no incidents",
        lambda f: f.training,
    ),
    Rule(
        "traffic.vehicles",
        "training.vehicles takes its place",
        lambda f: f.training and bool(f.scenario.training.vehicles),
    ),
    Rule(
        "training.dqn.*",
        "the paper's learners read training.paper",
        lambda f: f.scenario.allocator != "dqn",
    ),
    Rule("training.paper.*", "dqn reads training.dqn", lambda f: f.scenario.allocator == "dqn"),
    Rule("ego.clock_hz", "only a run with --ros has /clock", lambda f: f.use is not Use.TOPICS),
    # Traffic and drivers
    Rule(
        "traffic.speed_*",
        "only the sources drop and highway have a set speed",
        lambda f: f.source not in DROPS,
    ),
    Rule(
        "traffic.spacing traffic.wrap",
        "only the sources drop and highway place their own vehicles",
        lambda f: f.source not in DROPS,
    ),
    Rule(
        "traffic.density_per_km traffic.length_m",
        "only the source highway has a set density and length",
        lambda f: f.source != "highway",
    ),
    Rule(
        "traffic.density_per_km",
        "with traffic.spacing: tr37885, the density follows from the speed",
        lambda f: f.scenario.traffic.spacing == "tr37885",
    ),
    Rule(
        "traffic.vehicles",
        "their number follows from the length of the roads",
        lambda f: f.scenario.traffic.is_filled_by_length,
    ),
    Rule(
        "traffic.turns.*",
        "only the sources grid and drop draw turns",
        lambda f: f.source not in ("grid", "drop"),
    ),
    Rule("traffic.obstacles", "the source highway has none", lambda f: f.source == "highway"),
    Rule(
        "traffic.motion",
        "drops and traces do not use SUMO",
        lambda f: not f.scenario.traffic.has_drivers,
    ),
    Rule(
        "traffic.map traffic.start_s traffic.max_gap_s",
        "traffic.source is no mobility trace",
        lambda f: not f.scenario.traffic.is_trace,
    ),
    Rule(
        "traffic.origin_deg",
        "only ETSI messages hold latitude and longitude",
        lambda f: not (f.sends_etsi or any(one.sends_etsi for one in f.scenario.roadside_units)),
    ),
    Rule(
        "ego.*_m ego.lockstep ego.silence_s",
        "traffic.egos is empty",
        lambda f: not f.scenario.traffic.egos,
    ),
    Rule(
        "drivers.duration_s drivers.severity drivers.reaction_* drivers.sight_m "
        "safety.near_miss_* safety.monitor.delay_s safety.monitor.miss_rate",
        "drops and traces have no drivers",
        lambda f: not f.scenario.traffic.has_drivers,
    ),
    Rule(
        "drivers.duration_s drivers.severity safety.monitor.delay_s safety.monitor.miss_rate",
        "drivers.risky_per_hour is 0, and there are no events",
        lambda f: not f.has_risky_drivers,
    ),
    Rule(
        "safety.near_miss_*",
        "near misses are sought only around risky drivers and egos, and there are none",
        lambda f: not f.has_risky_drivers,
    ),
    Rule(
        "drivers.reaction_* drivers.sight_m",
        "there is no risky driver and no warning to react to",
        lambda f: not f.has_risky_drivers and not f.has_warnings,
    ),
    Rule(
        "drivers.duration_s",
        "every event gives its own",
        lambda f: _only_events_with(f, "duration_s"),
    ),
    Rule(
        "drivers.severity", "every event gives its own", lambda f: _only_events_with(f, "severity")
    ),
    # What is sent
    Rule(
        f"allocator v2i.* payloads.* messages.enabled {_VEHICLES_MESSAGES} {_GROUPCASTS} "
        "radio.path_loss radio.interference radio.duplex radio.*hz radio.*_db* radio.range_m "
        "safety.warn* safety.position_error_m safety.monitor.*",
        "safety.equipped is 0, so no vehicle has a radio",
        lambda f: f.scenario.safety.equipped == 0 and not f.scenario.roadside_units,
    ),
    Rule(
        f"{_VEHICLES_MESSAGES} {_GROUPCASTS} training.dqn.per_safety_*",
        "messages.enabled is false",
        lambda f: not f.scenario.has_groupcasts,
    ),
    Rule(
        "safety.warn* messages.rate_hz tbs fixed.*",
        "messages.enabled is false",
        lambda f: not f.scenario.messages.enabled,
    ),
    Rule(
        "messages.bytes",
        "messages.pattern gives the sizes",
        lambda f: f.scenario.messages.pattern != "periodic",
    ),
    Rule(
        "messages.rate_hz",
        "messages.pattern gives the intervals",
        lambda f: f.scenario.messages.pattern in PATTERNS,
    ),
    Rule(
        "sps.* radio.bler_table messages.attempts",  # The deadline says when a message is counted.
        "with radio.delivery: all, safety messages arrive without being sent",
        lambda f: f.scenario.radio.delivery == "all",
    ),
    Rule(
        "payloads.bits",
        "payloads.links is 0",
        # The paper's learners scale each message's size by it.
        lambda f: (
            f.scenario.payloads.links == 0 and (f.scenario.allocator == "dqn" or not f.has_network)
        ),
    ),
    Rule(
        "payloads.nearest payloads.redraw",
        "payloads.links is 0",
        lambda f: f.scenario.payloads.links == 0,
    ),
    Rule("payloads.redraw", "payloads.nearest is 1", lambda f: f.scenario.payloads.nearest == 1),
    Rule(
        "v2i.power_dbm v2i.antenna_dbi v2i.noise_figure_db training.dqn.per_v2i_mbps",
        "only the shared pool has V2I uplinks",
        lambda f: f.pool != "shared",
    ),
    Rule(
        "v2i.power_dbm training.dqn.per_v2i_mbps",
        "v2i.uplinks is 0",
        lambda f: f.scenario.v2i.uplinks == 0,
    ),
    Rule(
        "v2i.antenna_dbi v2i.noise_figure_db",
        "v2i.uplinks is 0",
        lambda f: f.scenario.v2i.uplinks == 0 and not f.reads_all_observations,
    ),
    # Warnings
    Rule(
        "safety.warn_s safety.warn_careful_s",
        "safety.warner is not ttc",
        lambda f: f.scenario.safety.warner != "ttc",
        for_policies=True,
    ),
    Rule(
        "safety.position_error_m",
        "there are no warnings or ETSI messages to use the positions",
        lambda f: not f.has_warnings and not f.sends_etsi and f.use is not Use.TOPICS,
    ),
    # The pool
    Rule(
        "radio.effective_height_m",
        "only WINNER+ B1 has it",
        lambda f: f.scenario.radio.path_loss.startswith("tr37885"),
    ),
    Rule(
        "sidelink.* sps.* messages.reservation",
        "radio.pool is shared",
        lambda f: f.pool == "shared",
    ),
    Rule("dsrc.*", "radio.pool is not dsrc", lambda f: f.pool != "dsrc"),
    Rule(
        "sidelink.* sps.* messages.reservation messages.prbs radio.back_offs_db",
        "802.11p has no blocks or grants, and sends at full power",
        lambda f: f.pool == "dsrc",
    ),
    Rule(
        "messages.harq messages.attempts",
        "802.11p sends a broadcast once",
        lambda f: f.pool == "dsrc",
    ),
    Rule("radio.busy_dbm", "802.11p has dsrc.busy_dbm", lambda f: f.pool == "dsrc"),
    Rule(
        "radio.subchannel_mhz radio.noise_dbm",
        "it is only for the shared pool",
        lambda f: f.pool != "shared",
    ),
    Rule(
        "radio.subchannel_mhz",
        "there are no payloads and no V2I uplinks",
        lambda f: not (f.scenario.payloads.links or f.scenario.v2i.uplinks or f.has_network),
    ),
    Rule(
        "messages.sizes_bits messages.prbs",
        "the blocks follow from sidelink.mcs",
        lambda f: bool(f.scenario.pool.mcs),
    ),
    Rule(
        "sidelink.mcs",
        "on LTE it is only for messages.etsi and messages.pattern",
        lambda f: f.pool == "lte" and not f.scenario.pool.mcs,
    ),
    Rule(
        "sidelink.subchannel_prbs sidelink.width sidelink.psfch_* sps.reevaluation sps.preemption",
        "only NR has it, and radio.pool is lte",
        lambda f: f.pool == "lte",
    ),
    Rule(
        "sidelink.psfch_*",
        "messages.harq is blind, so there is no feedback",
        lambda f: f.scenario.messages.harq == "blind",
    ),
    Rule(
        "sidelink.width",
        "messages of a set size take the narrowest block that fits, so it only relabels the arms",
        lambda f: f.scenario.messages.have_set_sizes and f.use is not Use.TOPICS,
    ),
    Rule(
        "sidelink.emissions",
        "the pool has one sub-channel",
        lambda f: f.scenario.radio.subchannels == 1,
    ),
    Rule(
        "sidelink.emissions",
        "radio.interference is false",
        lambda f: not f.scenario.radio.interference,
    ),
    # Agents
    Rule(
        "allocator_options",
        "only an allocator of your own takes options",
        lambda f: not names_a_class(f.scenario.allocator),
    ),
    Rule(
        "tbs_options",
        "only a block-size policy of your own takes options",
        lambda f: not names_a_class(f.scenario.tbs),
    ),
    Rule(
        "sps.window_ms sps.rsrp_dbm sps.priority_step_db sps.share sps.keep sps.reevaluation "
        "sps.preemption sps.aligned",
        "this allocator decides slot by slot, and has no grants",
        lambda f: f.scenario.allocator != "sps",
        for_policies=True,
    ),
    Rule(
        "radio.back_offs_db",
        "this allocator always sends at full power",
        lambda f: (
            f.scenario.allocator in ("greedy", "sps")
            or (f.scenario.allocator == "random" and f.pool != "shared")
        ),
    ),
    Rule("fixed.*", "tbs is not fixed", lambda f: f.scenario.tbs != "fixed", for_policies=True),
    Rule(
        _BANDIT_TUNING, "tbs is not bandit", lambda f: f.scenario.tbs != "bandit", for_policies=True
    ),
    Rule(
        f"tbs fixed.* {_BANDIT_TUNING}",
        "there is only one block size",
        lambda f: len(f.scenario.pool.sizes_bits) == 1 and f.scenario.tbs != "external",
    ),
)


def ineffective_settings(scenario: Scenario, use: Use) -> dict[str, str]:
    """Return each setting that has no effect, with the reason."""
    facts = Facts(scenario, use)
    hedge = " (unless your own class reads it)" if facts.has_own_class else ""
    reasons: dict[str, str] = {}
    for rule in RULES:
        if rule.holds(facts) and not (rule.for_policies and facts.has_own_class):
            for key in keys_of(rule):
                reasons.setdefault(key, rule.reason + hedge)
    return reasons


def ineffective_changes(scenarios: Sequence[Scenario], use: Use) -> list[str]:
    """Return a line for each setting that the user changed, and that no scenario responds to."""
    reasons = ineffective_settings(scenarios[0], use)
    changed: set[str] = set()
    for scenario in scenarios:
        here = ineffective_settings(scenario, use)
        reasons = {key: reason for key, reason in reasons.items() if key in here}
        changed |= changed_settings(scenario)
    return [f"{key} has no effect: {reason}" for key, reason in reasons.items() if key in changed]


def changed_settings(scenario: Scenario) -> set[str]:
    """Return the settings that have neither their default nor the nearest built-in's value.

    Values alone decide, so a stored scenario.yaml, which names every key, reads like its source.
    """
    values = flat_settings(scenario)
    changed = _differing(values, _defaults())
    changed &= min((_differing(values, built_in) for built_in in _built_ins()), key=len)
    if scenario.traffic.is_users:
        changed &= _differing(values, _defaults() | _flat(UNDISTURBED))
    return changed


def flat_settings(scenario: Scenario) -> dict[str, Any]:
    """Return each value by its dotted key."""
    return _flat(scenario.model_dump())


@functools.cache
def keys_of(rule: Rule) -> list[str]:
    return [key for pattern in rule.keys.split() for key in fnmatch.filter(_defaults(), pattern)]


def _only_events_with(facts: Facts, field: str) -> bool:
    """Say whether all risky behaviour comes from the scenario's events, and each sets a field."""
    scenario = facts.scenario
    if facts.use is Use.TOPICS or scenario.drivers.risky_per_hour > 0:
        return False
    return all(getattr(event, field) is not None for event in scenario.events)


def _differing(values: dict[str, Any], others: dict[str, Any]) -> set[str]:
    return {key for key, value in values.items() if value != others[key]}


def _flat(values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        if isinstance(value, dict) and not key.endswith("_options"):
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


@functools.cache
def _defaults() -> dict[str, Any]:
    return flat_settings(Scenario())


@functools.cache
def _built_ins() -> list[dict[str, Any]]:
    return [flat_settings(load_scenario(path)) for path in sorted(BUILTIN_DIR.glob("*.yaml"))]
