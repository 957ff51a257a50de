"""The table of settings that have no effect: that it is true, and whom it tells."""

import re

import pytest

from support import manhattan, own_scenario, run_kpis, v2x_in_process
from v2x_nodes.agents.dqn.checkpoint import read_tensors
from v2x_nodes.results.recorder import Outputs
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.results.running import record_episodes
from v2x_nodes.scenario.ineffective import (
    RULES,
    Facts,
    Use,
    flat_settings,
    ineffective_changes,
    ineffective_settings,
    keys_of,
)
from v2x_nodes.scenario.loading import BUILTIN_DIR, load_scenario
from v2x_nodes.scenario.yaml_text import to_yaml
from v2x_nodes.sim.plan import plan_of
from v2x_nodes.training.trainer import Trainer

BUILT_INS = [path.stem for path in sorted(BUILTIN_DIR.glob("*.yaml"))]
NO_CHOICE = "dsrc|mode2|tr37885"  # These take only edca, or count their vehicles by the length.
# A value for each setting that some rule names. Any other number is doubled.
OTHER_VALUES = {
    "allocator": "random",
    "allocator_options": "{depth: 1}",
    "tbs": "table",
    "tbs_options": "{depth: 1}",
    "events": "[{at_s: 0, vehicle: veh1, behaviour: speeding}]",
    "warm_up_s": 0.1,
    "traffic.turns.straight": 0,
    "traffic.turns.left": 1,
    "traffic.turns.right": 0,
    "traffic.origin_deg": "[60, 10]",
    "traffic.obstacles": "street_walls",
    "traffic.motion": "plain",
    "traffic.length_m": 500,
    "traffic.spacing": "tr37885",
    "traffic.wrap": "true",
    "traffic.speed_sd_kmh": 9,
    "traffic.map": "grid",
    "traffic.start_s": 5,
    "traffic.max_gap_s": 5,
    "radio.effective_height_m": 3,
    "dsrc.access_category": "voice",
    "dsrc.congestion_control": "reactive",
    "dsrc.sensitivity_dbm": -60,
    "dsrc.preamble_sinr_db": 30,
    "messages.pattern": "[40, 60]",
    "messages.reservation": "none",
    "drivers.sight_m": 5,
    "safety.warner": "ttc",
    "safety.warn_s": 6,
    "safety.position_error_m": 20,
    "safety.monitor.delay_s": 0,
    "safety.monitor.miss_rate": 1,
    "safety.monitor.false_alarms_per_hour": 3600,
    "radio.path_loss": "tr37885_highway",
    "radio.bler_table": "eva",
    "radio.delivery": "none",
    "radio.duplex": "full",
    "radio.tx_power_dbm": 0,
    "radio.back_offs_db": "[30]",
    "radio.noise_dbm": -70,
    "v2i.uplinks": 1,
    "v2i.power_dbm": 0,
    "messages.enabled": "true",
    "messages.etsi": "false",
    "messages.deadline_ms": 20,
    "messages.bytes": 20,
    "messages.sizes_bits": "[536, 1416]",
    "messages.prbs": 20,
    "messages.harq": "nack_only",
    "messages.attempts": "[1, 1, 1, 1, 1]",
    "payloads.nearest": 8,
    "sidelink.bandwidth_mhz": 40,
    "sidelink.mcs": "[9, 20]",
    "sidelink.psfch_gap": 3,
    "sidelink.control_sinr_db": 30,
    "sidelink.sensitivity_dbm": -60,
    "sps.window_ms": 20,
    "sps.rsrp_dbm": 0,
    "sps.share": 0.5,
    "sps.keep": 0.8,
    "fixed.size_index": 1,
    "bandit.targets": "[0.1, 0.1, 0.1, 0.1, 0.1]",
    "bandit.load": "null",
    "training.vehicles": "[7]",
    "training.dqn.discount": 0.3,
    "training.dqn.per_safety_loss": "[9, 9, 9, 9, 9]",
    "training.paper.credit": "shared",
}
RING = "traffic={vehicles: 30, density_per_km: 30} duration_s=0.5 warm_up_s=0"
CITY = "traffic.vehicles=20 duration_s=1"
CRASH = "traffic.vehicles=4 duration_s=6"
WHOLE_EVENT = "events=[{at_s: 0, vehicle: veh0, behaviour: speeding, duration_s: 2, severity: 1}]"
RUNS = [
    ("manhattan", CITY),
    ("manhattan", f"{CITY} drivers.risky_per_hour=0 safety.warner=none tbs=table allocator=greedy"),
    ("manhattan", f"{CITY} v2i.uplinks=0 payloads.links=0 allocator=random tbs=bandit_paper"),
    ("manhattan", f"{CITY} v2i.uplinks=0 payloads.nearest=1 drivers.risky_per_hour=3600"),
    ("manhattan", f"{CITY} safety.equipped=0 drivers.risky_per_hour=3600"),
    ("underlay", f"{CITY} allocator=dqn_paper"),
    ("crossing", f"{CRASH} {WHOLE_EVENT}"),
    ("crossing", f"{CRASH} radio.delivery=all"),
    ("crossing", f"{CRASH} messages.etsi=true allocator=floor"),
    ("highway_nr", f"{RING} safety.warner=ttc"),
    ("highway_nr", f"{RING} allocator=dqn messages.bytes=200"),
    ("highway_nr", f"{RING} tbs=fixed messages.harq=blind radio.subchannels=1"),
    ("highway_nr", f"{RING} allocator=random traffic={{length_m: 900, spacing: tr37885}}"),
    ("highway_nr", f"{RING} radio.delivery=all"),
    ("mode4_highway", RING),
    ("tr37885_highway", f"{RING} traffic.length_m=600 radio.pool=lte"),
    ("manhattan_dsrc", CITY),
]
TINY = (
    "traffic.vehicles=6 training={episodes: 1, episode_s: 0.2, warm_up_s: 0, vehicles: [8], "
    "validation_episodes: 1, dqn: {round_updates: 2}, paper: {round_slots: 50}}"
)
TRAININGS = [
    ("manhattan_nr", f"{TINY} allocator=dqn"),
    ("underlay", TINY),
    ("underlay", f"{TINY} allocator=dqn_paper"),
]


def overrides_in(text):
    return re.split(r" (?=[\w.]+=)", text) if text else []


def deaf_table(folder):
    """NR ships only one BLER table. With this other one, no block is decoded."""
    rows = "".join(f"{mcs},90,1\n{mcs},100,0\n" for mcs in range(29))
    (path := folder / "deaf.csv").write_text(f"mcs,sinr_db,bler\n{rows}")
    return path


def with_all_ineffective_changed(name, text, use, folder):
    """Return a scenario, and the same with another value for each setting that has no effect."""
    scenario = load_scenario(name, overrides_in(text))
    values, changes = flat_settings(scenario), []
    for key, reason in ineffective_settings(scenario, use).items():
        if "relabels" in reason or (key == "events" and scenario.traffic.source == "drop"):
            continue  # The first has a test of its own, and the second would be refused.
        if key == "radio.bler_table" and scenario.radio.pool == "nr":
            changes.append(f"{key}={deaf_table(folder)}")
        elif key in OTHER_VALUES:
            changes.append(f"{key}={OTHER_VALUES[key]}")
        elif isinstance(values[key], bool):
            changes.append(f"{key}={not values[key]}")
        else:
            changes.append(f"{key}={2 * values[key]}")
    if use is Use.TRAINING:  # Setting traffic.vehicles has emptied the list.
        changes.append(f"training.vehicles={list(scenario.training.vehicles)}")
    return scenario, load_scenario(name, [*overrides_in(text), *changes])


def tables_of(scenario, path):
    path.mkdir()
    record_episodes(plan_of(scenario, seed=1, episodes=1), RunFolder(path), Outputs())
    return {file.name: file.read_text() for file in path.glob("*.csv")}


@pytest.mark.parametrize(("name", "text"), RUNS)
def test_changing_them_all_changes_no_table_of_a_run(tmp_path, name, text):
    scenario, changed = with_all_ineffective_changed(name, text, Use.EMBEDDED, tmp_path)
    assert tables_of(changed, tmp_path / "changed") == tables_of(scenario, tmp_path / "plain")


def test_the_width_changes_no_kpi_of_messages_with_a_set_size():
    narrow, wide = (
        load_scenario("highway_nr", overrides_in(f"{RING} messages.bytes=200 sidelink.width={n}"))
        for n in (1, 2)
    )
    assert run_kpis(narrow, 1) == run_kpis(wide, 1)


@pytest.mark.parametrize(("name", "text"), TRAININGS)
def test_changing_them_all_changes_no_trained_weight(tmp_path, name, text):
    checksums = []
    scenarios = with_all_ineffective_changed(name, text, Use.TRAINING, tmp_path)
    for index, scenario in enumerate(scenarios):
        list(Trainer(scenario, out := tmp_path / f"{index}.safetensors", "").train())
        checksums.append(read_tensors(out)[1]["sha256"])
    assert checksums[0] == checksums[1]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.reason)
def test_each_rule_names_settings_that_exist_and_is_among_those_tried(rule):
    assert all(keys_of(rule._replace(keys=pattern)) for pattern in rule.keys.split())
    tried = [(*run, Use.EMBEDDED) for run in RUNS] + [(*one, Use.TRAINING) for one in TRAININGS]
    assert any(
        rule.holds(Facts(load_scenario(name, overrides_in(text)), use)) for name, text, use in tried
    )


def noted(*scenarios, use=Use.EMBEDDED):
    return {line.split()[0] for line in ineffective_changes(scenarios, use)}


@pytest.mark.parametrize(
    ("name", "text", "keys"),
    [
        ("manhattan", "fixed.size_index=1", "fixed.size_index"),
        ("manhattan", "fixed.size_index=1 tbs=fixed", ""),
        ("manhattan", "traffic.speed_kmh=70", "traffic.speed_kmh"),  # As in a built-in
        ("manhattan", "bandit.cost_cap=2 tbs=fixed", "bandit.cost_cap"),
        ("manhattan", "sps.keep=0.8 sidelink.width=2", "sps.keep sidelink.width"),
        ("manhattan", "training.episodes=5", "training.episodes"),
        ("manhattan_nr", "sps={congestion_control: false, keep: 0.8} allocator=dqn", "sps.keep"),
        ("manhattan_nr", "v2i.power_dbm=0 payloads.bits=9", "v2i.power_dbm payloads.bits"),
        ("manhattan_nr", "sps.keep=0.8 allocator=mine:Mine", ""),
        ("underlay", "messages.rate_hz=20", "messages.rate_hz"),
        ("underlay", "messages={enabled: true, rate_hz: 20}", ""),
        ("mode4_highway", "allocator=dqn", ""),
        ("highway_nr", "traffic.obstacles=none", "traffic.obstacles"),
    ],
)
def test_only_what_the_user_changed_is_noted_and_a_stored_file_says_the_same(
    tmp_path, name, text, keys
):
    scenario = load_scenario(name, overrides_in(text))
    (stored := tmp_path / "scenario.yaml").write_text(to_yaml(scenario.model_dump(mode="json")))
    assert noted(scenario) == noted(load_scenario(stored)) == set(keys.split())


@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_gives_no_note(name):
    assert [noted(load_scenario(name), use=use) for use in Use] == [set()] * len(Use)


@pytest.mark.parametrize("name", [one for one in BUILT_INS if not re.search(NO_CHOICE, one)])
@pytest.mark.parametrize("text", ["allocator=dqn", "safety.equipped=0", "traffic.vehicles=9"])
def test_nor_does_a_change_that_it_responds_to(name, text):
    scenario = load_scenario(name, overrides_in(text))
    assert [noted(scenario, use=use) for use in Use] == [set()] * len(Use)


def test_a_sumo_scenario_has_no_risk_or_warnings_to_tune_until_they_are_asked_for(tmp_path):
    config = own_scenario(tmp_path)
    assert noted(load_scenario(config, ["messages.enabled=false"])) == set()
    tuned = load_scenario(config, ["drivers.severity=1", "safety.warn_s=2"])
    assert noted(tuned) == {"drivers.severity", "safety.warn_s"}
    assert noted(tuned, use=Use.TOPICS) == {"safety.warn_s"}  # `v2x inject` takes that severity.


def test_a_sweep_is_told_only_of_what_none_of_its_runs_responds_to():
    changes = ("fixed.size_index=1", "ego.width_m=1")
    runs = [manhattan(*changes, f"tbs={tbs}") for tbs in ("table", "fixed")]
    assert noted(*runs) == {"ego.width_m"}


def test_a_users_own_class_may_read_any_setting():
    scenario = manhattan("traffic.speed_kmh=9", "tbs=mine:Mine")
    [line] = ineffective_changes([scenario], Use.EMBEDDED)
    assert line.endswith("(unless your own class reads it)")


def test_a_run_says_so_in_one_line_for_each_and_goes_on(tmp_path):
    (path := tmp_path / "mine.yaml").write_text(
        "extends: manhattan\nduration_s: 0.1\nfixed: {size_index: 1}\ntraffic: {speed_kmh: 120}"
    )
    done = v2x_in_process("run", path, "--out", tmp_path / "out")
    assert done.returncode == 0
    assert done.stderr.splitlines()[:3] == [
        "v2x: note: traffic.speed_kmh has no effect: "
        "only the sources drop and highway have a set speed",
        "v2x: note: fixed.size_index has no effect: tbs is not fixed",
        "Obstacles: 25 mapped buildings (traffic.obstacles: auto)",
    ]
