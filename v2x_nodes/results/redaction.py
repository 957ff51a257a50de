"""Remove the user's directories from the files that get shared: the summary and the report."""

import copy
import os
import re
from pathlib import Path
from typing import Any

from v2x_nodes.scenario.loading import FILE_SETTINGS

ELLIPSIS = "..."
_PATH_START = re.compile(r"(?<![\w.~/])/")
_NAME_END = re.compile(r"[^\w-]|$")


def redacted(summary: dict[str, Any]) -> dict[str, Any]:
    """Return a copy in which `/home/me/map.sumocfg` is `.../map.sumocfg`."""
    scenario = {key: copy.copy(value) for key, value in summary["scenario"].items()}
    summary = summary | {"scenario": scenario}
    for *groups, key in FILE_SETTINGS:
        group = scenario[groups[0]] if groups else scenario
        if str(group.get(key)).startswith("/"):  # An older run lacks the newer settings.
            group[key] = f"{ELLIPSIS}/{Path(group[key]).name}"
    if "error" in summary:
        summary["error"] = without_directories(summary["error"])
    return summary


def without_directories(text: str) -> str:
    """Only existing directories are removed, which spares ROS names and handles spaces in paths."""
    kept = []
    done = 0
    for start in _PATH_START.finditer(text):
        if start.start() >= done and (directory := _directory_at(text, start.start())):
            kept += [text[done : start.start()], ELLIPSIS]
            done = start.start() + len(directory)
    return "".join([*kept, text[done:]])


def _directory_at(text: str, start: int) -> str:
    """Return the longest directory below the root that begins there, or nothing."""
    longest = ""
    for end in _NAME_END.finditer(text, start + 1):
        candidate = text[start : end.start()]
        if os.path.isdir(candidate):  # noqa: PTH112  # pathlib's fails on a name that is too long.
            longest = candidate.rstrip("/")
        elif end[0] == "/":
            break
    return longest
