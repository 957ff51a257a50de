"""The layering of the packages, and the docs' tables against the code."""

import ast
import re

from support import ROOT
from v2x_nodes.ros.graph import TOPICS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.training import Learning

LAYERS = [
    "core",
    "scenario",
    "traffic",
    "radio",
    "agents",
    "vehicles",
    "sim",
    "results",
    "training",
    "ros",
    "studies",
    "cli",
]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


def test_a_package_imports_only_from_those_above_it():
    for depth, layer in enumerate(LAYERS):
        for path in (ROOT / "v2x_nodes" / layer).rglob("*.py"):
            for module in imports_of(path):
                assert module[0] != "rclpy" or layer == "ros", path
                assert module[0] != "v2x_nodes" or not set(module[1:2]) & set(
                    LAYERS[depth + 1 :]
                ), path


def test_the_docs_list_every_topic_with_its_type():
    page = (ROOT / "docs" / "ros.md").read_text()
    for name, topic in TOPICS.items():
        assert f"| `/{name}` | `{topic.type}` |" in page


def test_the_docs_list_exactly_the_settings_that_exist():
    def keys(values, prefix=""):
        for key, value in values.items():
            is_group = isinstance(value, dict) and value
            yield from keys(value, f"{prefix}{key}.") if is_group else [prefix + key]

    page = (ROOT / "docs" / "scenarios.md").read_text().partition("## Settings")[2]
    listed = set(re.findall(r"^\| `([\w.]+)` \|", page, re.MULTILINE))
    both = {
        f"training.{group}.{key}" for group in ("dqn", "paper") for key in Learning.model_fields
    }
    assert listed - Learning.model_fields.keys() == set(keys(Scenario().model_dump())) - both
    assert listed >= Learning.model_fields.keys()


def test_every_link_in_the_docs_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / (path or page.name)
            assert target.exists(), (page, link)
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
            ]
