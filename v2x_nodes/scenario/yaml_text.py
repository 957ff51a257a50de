"""Read and write YAML 1.2, within limits."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from v2x_nodes.core.errors import BadInput

MAX_FILE_BYTES = 250_000
MAX_NESTING = 10
# The values of these keys are text as typed, where YAML would read 007 as 7 and 1.10 as 1.1.
_ID_KEYS = ("vehicle", "egos")
_FILE_KEYS = ("extends", "scenario", "source", "load")
_TAG = "tag:yaml.org,2002:"


class _Constructor(SafeConstructor):
    def flatten_mapping(self, node: MappingNode) -> None:
        super().flatten_mapping(node)
        node.value = [
            (key, _as_typed(key.value, value) if isinstance(key, ScalarNode) else value)
            for key, value in node.value
        ]


def _as_typed(dotted_key: str, node: Node) -> Node:
    """Return a new node, because an alias may share this one with a key that takes a number."""
    key = dotted_key.strip().rpartition(".")[2]
    if key not in _ID_KEYS + _FILE_KEYS:
        return node
    if isinstance(node, SequenceNode) and key != "vehicle":  # A vehicle's list is a point.
        keep_null = key in _FILE_KEYS
        return SequenceNode(node.tag, [_as_text(entry, keep_null) for entry in node.value])
    return _as_text(node, keep_null=key != "vehicle")


def _as_text(node: Node, keep_null: bool) -> Node:
    if not isinstance(node, ScalarNode) or not node.value:
        return node
    if keep_null and node.tag == f"{_TAG}null":
        return node
    return ScalarNode(f"{_TAG}str", node.value)


def parse_yaml(text: str | bytes, origin: str, key: str = "") -> Any:
    """Return the data in `text`. `origin` names it in messages, and `key` is what it sets."""
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = _Constructor
    try:
        _check_shape(text, origin)
        if (root := reader.compose(text)) is None:
            return None
        return reader.constructor.construct_document(_as_typed(key, root))
    except MarkedYAMLError as error:
        cause = (
            str(error.problem)
            .replace(r"character '\t' that cannot start any token", "a tab; indent with spaces")
            .replace("but found another document", "a second ---, which begins another document")
        )
        raise BadInput(f"{origin}, line {error.problem_mark.line + 1}: {cause}") from None
    except BadInput:
        raise
    except (YAMLError, ValueError, TypeError, AssertionError) as error:
        raise BadInput(f"{origin}: not valid YAML in UTF-8: {str(error).splitlines()[0]}") from None


def reads_as_itself(text: str) -> bool:
    """Say whether YAML takes this text, unquoted, for a string of the same characters."""
    try:
        return parse_yaml(text, "") == text
    except BadInput:
        return False


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(text) > MAX_FILE_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
    return parse_yaml(text, str(path))


def to_yaml(data: Any) -> str:
    writer = YAML(typ="safe", pure=True)
    writer.default_flow_style = False
    writer.width = MAX_FILE_BYTES  # ruamel would fold a long key at a space, which is not valid.
    writer.representer.sort_base_mapping_type_on_output = False
    text = io.StringIO()
    writer.dump(data, text)
    return text.getvalue()


def _check_shape(text: str | bytes, origin: str) -> None:
    """Refuse deep nesting and aliases inside anchored values, which could exhaust memory."""
    anchored: list[bool] = []
    for event in YAML(typ="safe", pure=True).parse(text):
        where = f"{origin}, line {event.start_mark.line + 1}"
        if isinstance(event, CollectionStartEvent):
            anchored.append(event.anchor is not None)
        elif isinstance(event, CollectionEndEvent):
            anchored.pop()
        elif isinstance(event, AliasEvent) and any(anchored):
            raise BadInput(f"{where}: an alias inside an anchored value is not supported")
        if len(anchored) > MAX_NESTING:
            raise BadInput(f"{where}: nested deeper than the limit of {MAX_NESTING} levels")
