"""Read and write YAML 1.2, within limits."""

import io
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent

from v2x_nodes.errors import BadInput

MAX_FILE_BYTES = 250_000
MAX_NESTING = 10


def parse_yaml(text: str | bytes, origin: str) -> Any:
    """Return the data in `text`. `origin` names it in messages."""
    try:
        _check_shape(text, origin)
        return YAML(typ="safe", pure=True).load(text)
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
    writer, text = YAML(typ="safe", pure=True), io.StringIO()
    writer.representer.sort_base_mapping_type_on_output = False
    writer.dump(data, text)
    return text.getvalue()


def _check_shape(text: str | bytes, origin: str) -> None:
    """Refuse what a few bytes could blow up: deep nesting, and aliases inside anchored values."""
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
