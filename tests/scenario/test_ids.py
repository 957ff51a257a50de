"""An id is text as typed, quoted or not."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support import manhattan
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.yaml_text import parse_yaml, to_yaml
from v2x_nodes.studies.sweep_plan import read_plan

IDS = [
    *("007", "1.10", "1e3", "0x1F", "0o17", "1_000", "+1", "-0", "1.", ".5", ".inf", ".nan"),
    *("true", "False", "no", "null", "~", "=", "<<", "2020-01-01", "2020-13-45", "12:30", "a#1"),
]


def events(*vehicles):
    entries = (f"{{at_s: 1, vehicle: {one}, behaviour: distracted}}" for one in vehicles)
    return f"[{', '.join(entries)}]"


def vehicles_of(scenario):
    return [event.vehicle for event in scenario.events]


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_an_id_is_kept_in_a_file_an_override_and_a_stored_scenario(tmp_path, quote):
    text = events(*(quote + one + quote for one in IDS))
    (path := tmp_path / "mine.yaml").write_text(f"events: {text}")
    assert vehicles_of(load_scenario(path)) == IDS
    assert vehicles_of(manhattan(f"events={text}")) == IDS
    path.write_text(to_yaml(load_scenario(path).model_dump(mode="json")))
    assert vehicles_of(load_scenario(path)) == IDS


@pytest.mark.parametrize("changes", ["set: {events: %s}", "grid: {events: [%s]}"])
def test_an_id_is_kept_in_a_sweep(tmp_path, changes):
    (path := tmp_path / "plan.yaml").write_text("scenario: manhattan\n" + changes % events(*IDS))
    assert [vehicles_of(run.scenario) for run in read_plan(path)] == [IDS]


def test_an_id_is_kept_through_aliases_and_merges(tmp_path):
    (path := tmp_path / "mine.yaml").write_text(
        "seed: &bond 007\n"
        "events:\n"
        "- &first {at_s: 1, vehicle: 1.10, behaviour: distracted}\n"
        "- {<<: *first, at_s: 2}\n"
        "- {<<: *first, vehicle: *bond}\n"
    )
    scenario = load_scenario(path)
    assert (scenario.seed, vehicles_of(scenario)) == (7, ["1.10", "1.10", "007"])


@given(st.text(min_size=1))
@example("/a folder with a long name" * 4)
@example("/a folder with a longer name" * 20)
def test_any_text_reads_back_as_an_id_and_as_a_key(text):
    data = {"vehicle": text, "sha256": {text: {text: "0" * 64}}}
    assert parse_yaml(to_yaml(data), "stored") == data


def test_a_list_is_still_a_point_and_an_empty_id_is_refused():
    scenario = manhattan(f"events={events('[250, 433]', '[-1.5, 2e2]')}")
    assert [event.point_m for event in scenario.events] == [(250, 433), (-1.5, 200)]
    with pytest.raises(BadInput, match=r"events\.0\.vehicle"):
        manhattan(f"events={events('')}")


def test_an_ego_may_have_a_name_that_yaml_knows():
    assert manhattan("traffic.egos=[true, null]").traffic.egos == ("true", "null")
    assert manhattan("traffic.egos=null").traffic.egos == ()
