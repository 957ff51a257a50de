"""Import SUMO's Python packages from the pinned wheels, whatever comes before them on the path.

SUMO's manual has its users put $SUMO_HOME/tools on PYTHONPATH, and libsumo fails with the traci of
another version.
"""

import functools
import importlib.metadata
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.processes import temporary_environment

SUMO_VERSION = "1.28.0"  # As in setup.py
WHEEL_OF = {
    "libsumo": "libsumo",
    "sumo": "eclipse-sumo",
    "sumo_data": "sumo-data",
    "sumolib": "sumolib",
    "traci": "traci",
}
PROJ_VARIABLES = ("PROJ_LIB", "PROJ_DATA")  # Where PROJ looks for its database, by its version


class _PinnedSumoFinder:
    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(_pinned_folder(name))]) if name in WHEEL_OF else None


def prefer_pinned_sumo() -> None:
    """Make every later import find the pinned packages, in a program that owns its process."""
    sys.meta_path.insert(0, _PinnedSumoFinder)


def import_pinned(module: str) -> Any:
    """Import a module of SUMO's, and undo what it does to `sys.path` and the environment."""
    for package in WHEEL_OF:
        _refuse_imported_copy(package)
    path_before = sys.path.copy()
    prefer_pinned_sumo()
    try:
        with temporary_environment(dict.fromkeys(("SUMO_HOME", *PROJ_VARIABLES), "")):
            return importlib.import_module(module)
    finally:
        sys.meta_path.remove(_PinnedSumoFinder)
        sys.path[:] = path_before


@functools.cache
def _pinned_folder(package: str) -> Path:
    """Return the entry of the path that has the package in the pinned version."""
    wheel = WHEEL_OF[package]
    installed = {
        found.version: Path(str(found.locate_file("")))
        for found in reversed(list(importlib.metadata.distributions(name=wheel)))
    }
    if SUMO_VERSION not in installed:
        others = "".join(f"; {folder} has {version}" for version, folder in installed.items())
        raise BadInput(
            f"this needs {wheel} {SUMO_VERSION}{others}. Run `pip install {wheel}=={SUMO_VERSION}`."
        )
    return installed[SUMO_VERSION]


def _refuse_imported_copy(package: str) -> None:
    """A process holds one copy of a package, and the user's program may have imported another."""
    file = getattr(sys.modules.get(package), "__file__", None)
    if file and not Path(file).parent.samefile(_pinned_folder(package) / package):
        raise BadInput(
            f"{package} was already imported from {Path(file).parent}, and this needs its own, of "
            f"SUMO {SUMO_VERSION}. Take that folder off PYTHONPATH, or import {package} after "
            "v2x_nodes.traffic.road."
        )
