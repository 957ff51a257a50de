import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import manhattan
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.yaml_text import to_yaml

CLEAN = "extends: manhattan\ntraffic:\n  vehicles: 20\nallocator: greedy\n"


def load(tmp_path, text):
    path = tmp_path / "mine.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_scenario(path)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        "---\n# Mine\n" + CLEAN.replace("20", "20  # cars"),
        CLEAN.replace("greedy", "Greedy").replace("manhattan", "Manhattan"),
        CLEAN.replace("20", "2e1"),
        CLEAN.replace("20", "'20'"),
        CLEAN.replace("20", "020"),
        CLEAN + "events:\n#  - {at_s: 1}\nradio:\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert load(tmp_path, text) == manhattan("traffic.vehicles=20", "allocator=greedy")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trafic: {}", "unknown key 'trafic'; the nearest valid one is 'traffic'"),
        (
            "traffic: {vehicels: 3}",
            "traffic: unknown key 'vehicels'; the nearest valid one is 'vehicles'",
        ),
        (
            "extends: manhatan",
            "extends: unknown scenario 'manhatan'; the nearest valid one is 'manhattan'",
        ),
        (
            "allocator: gredy",
            "allocator: unknown policy 'gredy'; the nearest valid one is 'greedy'",
        ),
        ("tbs: bandits", "tbs: unknown policy 'bandits'; the nearest valid one is 'bandit'"),
        (
            "events: [{at_s: 1, vehicle: veh1, behaviour: speding}]",
            "events.0.behaviour: unknown behaviour 'speding'; the nearest valid one is 'speeding'",
        ),
        (
            "events: [{at_s: 60, vehicle: veh1, behaviour: speeding}]",
            "events.0.at_s: 60 is after the run's last step; the nearest valid value is 59.9",
        ),
        ("events: [{at_s: 1, behaviour: speeding}]", "events.0.vehicle: a value is needed"),
        (
            "traffic: {vehicles: -3}",
            "traffic.vehicles: -3 is out of range; the nearest valid value is 1",
        ),
        ("traffic: {vehicles: 1000000}", "the nearest valid value is 10000"),
        ("traffic: {vehicles: 2000}", "the nearest valid value is 1000"),
        ("traffic: {vehicles: .nan}", "traffic.vehicles: nan"),
        ("traffic: {vehicles: true}", "true is not a number"),
        ("traffic: {turns: {left: 0.5}}", "add up to 1.25"),
        ("duration_s: 0.25", "the nearest valid value is 0.2"),
        ("radio: {subchannels: 10}", "v2i.uplinks: 20 is out of range"),
        ("traffic: 5", "traffic: 5 is not a group"),
        ("seed: 1\nseed: 2", "line 2: found duplicate key"),
        ("traffic:\n\tvehicles: 3", "line 2: found a tab"),
        ("extends: mine.yaml", "extends itself"),
        ("format: 2", "reads only format 1"),
        ("", "expected settings"),
        ("seed: " + "[" * 5000, "nested deeper"),
        ("a: &a [1, 1]\nb: &b [*a, *a]", "alias inside"),
        ("seed: !!python/object/apply:os.getpid []", "could not determine a constructor"),
        ("# caf\xe9".encode("latin-1"), "not valid YAML in UTF-8"),
        pytest.param("#" * 300_000, "larger than the limit", id="large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"mine.yaml.*{re.escape(message)}"):
        load(tmp_path, text)


def test_a_file_changes_only_what_it_names_and_faults_are_blamed_on_their_file(tmp_path):
    (tmp_path / "base").mkdir()
    base = tmp_path / "base" / "base.yaml"
    base.write_text(
        "extends: manhattan\nradio: {slot_ms: 1, noise_dbm: -100}\nallocator: net.safetensors"
    )
    scenario = load(tmp_path, "extends: base/base.yaml\nradio: {noise_dbm: -90}")
    assert (scenario.radio.slot_ms, scenario.radio.noise_dbm) == (1, -90)
    assert scenario.allocator == str(tmp_path / "base" / "net.safetensors")
    base.write_text("radio: {slot_ms: 7}")
    with pytest.raises(BadInput, match=r"base\.yaml: radio\.slot_ms"):
        load_scenario(tmp_path / "mine.yaml", ["radio.noise_dbm=-80"])


def test_a_resolved_scenario_reads_back_unchanged(tmp_path):
    scenario = manhattan(
        "events=[{at_s: 0.3, vehicle: random, behaviour: speeding}]",
        "training.dqn.learning_rate=1e-5",
    )
    assert load(tmp_path, to_yaml(scenario.model_dump(mode="json"))) == scenario


def keys_of(values, prefix=""):
    for key, value in values.items():
        yield prefix + key
        if isinstance(value, dict):
            yield from keys_of(value, f"{prefix}{key}.")


@given(
    st.sampled_from(list(keys_of(Scenario().model_dump()))),
    st.one_of(
        st.text(max_size=12),
        st.floats().map(str),
        st.integers().map(str),
        st.sampled_from(["[]", "{}", "null", "[[1]]", "{1: 2}"]),
    ),
)
def test_any_override_gives_a_scenario_or_a_message(key, value):
    try:
        assert isinstance(manhattan(f"{key}={value}"), Scenario)
    except BadInput as error:
        assert key.split(".")[0] in str(error)
