"""The layering of the packages, and the docs' tables against the code."""

import ast
import dataclasses
import re
import subprocess
import sys

import pytest

from support import ROOT, v2x_in_process
from v2x_nodes.radio.access.per_slot import PendingColumns
from v2x_nodes.radio.access.shared.slot import Soundings
from v2x_nodes.radio.access.sidelink import allocated
from v2x_nodes.radio.contract import Decoded, Observations, Reservations
from v2x_nodes.ros.graph import TOPICS
from v2x_nodes.ros.launch_arguments import ARGUMENTS
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.reference import LISTS, all_groups
from v2x_nodes.scenario.settings import Scenario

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


def source_files():
    return sorted((ROOT / "v2x_nodes").rglob("*.py"))


def compiled_functions():
    for path in source_files():
        for node in ast.walk(ast.parse(path.read_text())):
            marks = {ast.unparse(one) for one in getattr(node, "decorator_list", [])}
            if marks & {"kernel", "helper", "subroutine"}:
                yield f"{path.name}: {node.name}", node


def test_only_the_access_technologies_and_the_settings_ask_for_the_pool():
    asking = {
        path.relative_to(ROOT / "v2x_nodes").parts[:2]
        for path in source_files()
        if re.search(r"radio\.pool\b(?![:,])|is_sidelink", path.read_text())
    }
    assert {parts for parts in asking if parts[0] != "scenario"} == {("radio", "access")}


def test_no_compiled_function_takes_a_long_list_of_arrays():
    for name, function in compiled_functions():
        types = [ast.unparse(one.annotation) for one in function.args.args]
        arrays = [one for one in types if re.match(r"\w*(Ints|Floats|Singles|Bools|NDArray)", one)]
        assert len(arrays) <= 4, name


def test_no_compiled_function_with_a_comprehension_writes_through_a_field():
    """After it inlines a comprehension, numba takes `one.field[i] = value` for dead code."""
    for name, function in compiled_functions():
        nodes = list(ast.walk(function))
        if any(isinstance(node, ast.ListComp) for node in nodes):
            stores = [node for node in nodes if isinstance(getattr(node, "ctx", 0), ast.Store)]
            assert not [node for node in stores if "." in ast.unparse(node).split("[")[0]], name


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ((PendingColumns, Soundings), Observations),
        ((allocated._Scis,), Reservations),
        ((allocated._Decoders,), Decoded),
    ],
)
def test_a_kernels_columns_are_in_the_order_of_their_message(columns, message):
    names = " ".join(name for part in columns for name in part._fields)
    assert f" {names} " in f" {' '.join(field.name for field in dataclasses.fields(message))} "


def test_the_docs_list_every_topic_with_its_type():
    page = (ROOT / "docs" / "ros.md").read_text()
    for name, topic in TOPICS.items():
        assert f"| `/{name}` | `{topic.type}` |" in page


def test_the_docs_list_every_launch_argument():
    page = (ROOT / "docs" / "launch.md").read_text().partition("## Arguments")[2]
    cells = re.findall(r"^\| (`.*?) \|", page, re.MULTILINE)
    assert sorted(re.findall(r"\w+", " ".join(cells))) == sorted(ARGUMENTS)


def test_what_the_launch_files_import_of_ours_needs_only_the_standard_library():
    modules = imports_of(ROOT / "v2x_nodes" / "ros" / "launching.py")
    ours = [".".join(module) for module in modules if module[0] == "v2x_nodes"]
    subprocess.run([sys.executable, "-ES", "-c", f"import {', '.join(ours)}"], cwd=ROOT, check=True)


SETTINGS = [setting for group in all_groups() for setting in group.settings]


def settings_section():
    return "".join((ROOT / "docs" / "scenarios.md").read_text().partition("## Settings")[1:])


def test_the_docs_list_exactly_the_settings_that_exist():
    def keys(values, prefix=""):
        for key, value in values.items():
            is_group = isinstance(value, dict) and value
            yield from keys(value, f"{prefix}{key}.") if is_group else [prefix + key]

    listed = re.findall(r"^\| `([^`]+)` \|", settings_section(), re.MULTILINE)
    of_lists = [f"{name}[].{key}" for name, entry in LISTS.items() for key in entry.model_fields]
    assert sorted(listed) == sorted([*keys(Scenario().model_dump()), *of_lists])


def test_the_docs_give_the_settings_as_the_source_does():
    assert settings_section() == v2x_in_process("settings", "--markdown").stdout, "run `make docs`"


def test_every_setting_and_group_is_described_in_sentences():
    descriptions = {setting.key: setting.description for setting in SETTINGS}
    descriptions |= {group.title: group.description for group in all_groups()}
    for name, description in descriptions.items():
        assert re.fullmatch(r"[A-Z][^|]{20,}\.", description), name


def test_each_listed_default_can_be_given_to_set():
    overrides = [f"{key}={default}" for key, default, _ in SETTINGS if "[]" not in key]
    assert load_scenario("manhattan", overrides) == Scenario()


def test_the_command_lists_the_settings_under_a_prefix():
    done = v2x_in_process("settings", "Safety.Monitor")
    assert re.findall(r"^\S.*", done.stdout, re.MULTILINE) == [
        "safety.monitor.delay_s = 1",
        "safety.monitor.miss_rate = 0.1",
        "safety.monitor.false_alarms_per_hour = 1",
    ]
    assert "false alarms per vehicle-hour" in done.stdout


@pytest.mark.parametrize(
    ("prefix", "nearest"), [("trafic", "traffic"), ("radio.slotms", "radio.slot_ms")]
)
def test_an_unknown_prefix_is_refused_with_the_nearest(prefix, nearest):
    done = v2x_in_process("settings", prefix)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"the nearest valid one is '{nearest}'" in done.stderr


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
