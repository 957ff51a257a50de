"""Find the sections of parameter files that reach no node, which ROS passes over in silence."""

import contextlib
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import NODES, full_name
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.scenario.yaml_text import read_yaml


def notes_on_files(ros: RosOptions) -> list[str]:
    notes = []
    for option, file in pairwise(ros.arguments):
        if option == "--params-file":
            # rcl has accepted the file, and what our own reader refuses is only not checked.
            with contextlib.suppress(BadInput):
                notes += _notes_on(Path(file), ros)
    return notes


def _notes_on(file: Path, ros: RosOptions) -> list[str]:
    nodes = [ros.full_name(f"v2x/{name}") for name in NODES]
    advice = f"Use /**, or a name such as {nodes[0]}"
    sections = list(_sections(read_yaml(file), ""))
    unmatched = [one for one in sections if not any(_matches(one, node) for node in nodes)]
    if unmatched == sections:
        return [f"{file} has no parameters for the run. {advice}"]
    return [
        f"{file}: {section} is no node of the run, so its parameters are ignored. {advice}"
        for section in unmatched
        if not {"v2x", *NODES}.isdisjoint(section.split("/"))
    ]


def _sections(tree: object, namespace: str) -> Iterator[str]:
    """Yield the full name of each node that has `ros__parameters`. Namespaces may be nested."""
    for key, below in tree.items() if isinstance(tree, dict) else ():
        if key == "ros__parameters":
            yield namespace
        else:
            yield from _sections(below, full_name(namespace, str(key).strip("/")))


def _matches(section: str, node: str) -> bool:
    """A wildcard `*` stands for one part of a name, and `**` for any number."""
    pattern = re.escape(section).replace(r"/\*\*", r"(/\w+)*").replace(r"/\*", r"/\w+")
    return bool(re.fullmatch(pattern, node))
