"""`v2x settings`: the reference of all settings, as text or as Markdown."""

import re
import textwrap

from v2x_nodes.scenario.reference import Group

WIDTH = 100
_PAGE = re.compile(r"docs/([\w-]+\.md(?:#[\w-]+)?)")
_PREAMBLE = """\
## Settings

<!-- `make docs` writes this section from the docstrings in v2x_nodes/scenario. -->

`v2x settings` prints this reference, and `v2x settings radio` only the keys that begin with
`radio`. The defaults are those of `manhattan`. A list "by risk class" has five entries, for
classes 1 to 5."""


def as_text(groups: list[Group]) -> str:
    entries = []
    for group in groups:
        for key, default, description in group.settings:
            heading = f"{key} (required)" if default is None else f"{key} = {default}"
            entries.append(f"{heading}\n{_wrapped(description, indent='    ')}")
    return "\n\n".join(entries)


def as_markdown(groups: list[Group]) -> str:
    """Return the Settings section of docs/scenarios.md. A mention of a page becomes a link."""
    parts = [_PREAMBLE]
    for group in groups:
        rows = ["| Key | Default | Meaning |", "|---|---|---|"]
        for key, default, description in group.settings:
            shown = "required" if default is None else f"`{default}`"
            rows.append(f"| `{key}` | {shown} | {_linked(description)} |")
        parts += [f"### {group.title}", _wrapped(_linked(group.description)), "\n".join(rows)]
    return "\n\n".join(parts)


def _linked(text: str) -> str:
    return _PAGE.sub(r"[\1](\1)", text)


def _wrapped(text: str, indent: str = "") -> str:
    lines = textwrap.wrap(text, WIDTH - len(indent), break_long_words=False, break_on_hyphens=False)
    return "\n".join(indent + line for line in lines)
