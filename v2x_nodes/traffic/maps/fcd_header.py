"""The options that SUMO records at the top of its FCD output, and where their files are now."""

import html
import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from v2x_nodes.scenario.file_kinds import NETWORK, head_of, reading
from v2x_nodes.traffic.maps.sumo_files import ADDITIONAL, ROUTES, TRUE

# The options are in a comment, or with --write-metadata in an element.
_OPTION = re.compile(r'<([\w.-]+) value="([^"]*)"')


class Header(NamedTuple):
    """It is empty for a file of another kind."""

    found: dict[str, list[Path]]  # The network, route files and additional files, by option
    missing: list[str]  # The names of those that were not found
    needs_working_directory: bool  # A file was found only from there.
    in_degrees: bool  # --fcd-output.geo, which SUMO ignores on a network with no projection
    is_unshifted: bool  # --fcd-output.utm


def header_of(trace: Path) -> Header:
    with reading(trace):
        text = head_of(trace).partition(b"<timestep")[0].decode(errors="surrogateescape")
    options = {name: html.unescape(value) for name, value in _OPTION.findall(text)}
    folders = _folders(trace, Path(options.get("fcd-output", "")))
    found: dict[str, list[Path]] = {}
    missing = []
    needs_working_directory = False
    for option in (NETWORK[0], ROUTES[0], ADDITIONAL[0]):
        found[option] = []
        for listed in filter(None, options.get(option, "").split(",")):
            name = unquote(listed.strip(), errors="surrogateescape")
            beside = trace.parent / Path(name).name
            near = _first_file([*(folder / name.lstrip("/") for folder in folders), beside])
            if path := near or _first_file([Path(name).absolute()]):
                found[option].append(path)
                needs_working_directory |= near is None
            else:
                missing.append(Path(name).name)
    return Header(
        found=found,
        missing=missing,
        needs_working_directory=needs_working_directory,
        in_degrees=options.get("fcd-output.geo", "").lower() in TRUE,
        is_unshifted=options.get("fcd-output.utm", "").lower() in TRUE,
    )


def _folders(trace: Path, output: Path) -> list[Path]:
    """Return where SUMO may have run, which it does not record. The likeliest is first.

    An absolute path is tried below these too, because a sweep's worker has its files below a root.
    """
    folders = list(trace.absolute().parents)
    depth = len(output.parts)
    if depth and trace.parts[-depth:] == output.parts:
        folders.insert(0, folders[depth - 1])
    return folders


def _first_file(paths: list[Path]) -> Path | None:
    return next(map(Path, filter(os.path.isfile, map(os.path.normpath, paths))), None)
