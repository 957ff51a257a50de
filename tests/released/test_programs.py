"""A program that follows the docs and examples of commit 6f023df still works."""

import dataclasses
import importlib
import re
import runpy
import sys
from pathlib import Path

import pytest
import typer
from ruamel.yaml import YAML

from support import ROOT, manhattan, run_kpis, underlay
from v2x_nodes.cli.main import app
from v2x_nodes.ros.graph import TOPICS
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.simulation import Simulation

RELEASED = Path(__file__).parent / "6f023df"
EXAMPLES = RELEASED / "examples"
NAMES = YAML(typ="safe").load(RELEASED / "names.yaml")


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    yield
    for path in EXAMPLES.glob("*.py"):
        sys.modules.pop(path.stem, None)


def test_the_allocator_spends_less_than_full_power(examples):
    kpis = run_kpis(underlay("allocator=thrifty:Thrifty", "traffic.vehicles=20"), 1)
    assert 10**0.5 <= kpis["tx_power_mw"] < 10**2.3
    assert kpis["outage"] < 0.5


def test_the_block_size_policy_chooses_by_load(examples):
    scenario = manhattan("tbs=by_load:ByLoad", "allocator=random", "duration_s=1")
    chosen = {bits for record in Simulation(scenario, 1) for bits in record.sizes.bits}
    assert chosen == {152, 1032}


def test_the_warner_prevents_the_crash(examples):
    scenario = load_scenario("rear_end", ["safety.warner=nearness:Nearness", "traffic.vehicles=2"])
    kpis = run_kpis(scenario, 1)
    assert kpis["warnings"] >= 1
    assert kpis["collisions"] == 0


def test_the_environment_plays_both_ways(capsys):
    runpy.run_path(str(EXAMPLES / "pettingzoo_loop.py"))
    outages = [float(line.split()[1]) for line in capsys.readouterr().out.splitlines()]
    assert [0.1 < outage < 0.8 for outage in outages] == [True, True]


@pytest.mark.ros
def test_the_nodes_answer_todays_messages():
    def answer_of(example):
        """Take the part before the node spins."""
        names = {}
        exec((EXAMPLES / example).read_text().partition("rclpy.init()")[0], names)
        return names["answer"]

    messages = importlib.import_module("v2x_msgs.msg")
    seen = messages.Observations(slot=7, subchannels=2, interference_mw=[2.0, 1.0])
    allocations = answer_of("allocator_node.py")(seen)
    assert (allocations.slot, list(allocations.subchannel)) == (7, [1])
    outbox = messages.Outbox(step=3, beacons=messages.Beacons(sender=[4], risk_class=[2]))
    sizes = answer_of("tbs_node.py")(outbox)
    assert (sizes.step, list(sizes.vehicle), list(sizes.bits)) == (3, [4], [328])


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("v2x_nodes.radio.contract", "Observations"),
        ("v2x_nodes.radio.contract", "Allocations"),
        ("v2x_nodes.radio.contract", "Feedback"),
        ("v2x_nodes.vehicles.services.messages", "Beacons"),
        ("v2x_nodes.agents.block_size", "ChannelState"),
        ("v2x_nodes.agents.block_size", "DriverContext"),
        ("v2x_nodes.traffic.state", "Warnings"),
    ],
)
def test_a_policys_arguments_keep_their_fields(module, name):
    fields = dataclasses.fields(getattr(importlib.import_module(module), name))
    released = NAMES["interfaces"][f"msg/{name}.msg"]
    assert {field.name for field in fields} >= {one for one in released if one.islower()}


def test_messages_and_services_keep_their_fields():
    for file, released in NAMES["interfaces"].items():
        text = (ROOT / "v2x_msgs" / file).read_text()
        assert set(re.findall(r"^[a-zA-Z]\S* +(\w+)", text, re.MULTILINE)) >= set(released), file


def test_topics_keep_their_types():
    assert {name: TOPICS[name].type for name in NAMES["topics"]} == NAMES["topics"]


def test_commands_keep_their_options():
    commands = typer.main.get_command(app).commands
    for name, released in NAMES["commands"].items():
        options = {word for one in commands[name].params for word in one.opts + one.secondary_opts}
        assert options >= set(released), name


def test_scenarios_behaviours_and_launch_files_keep_their_names():
    assert all(load_scenario(name).steps > 0 for name in NAMES["scenarios"])
    assert set(BEHAVIOURS) >= set(NAMES["behaviours"])
    assert {path.name for path in (ROOT / "launch").iterdir()} >= set(NAMES["launch_files"])
