"""Import SUMO's Python packages from the pinned wheels, whatever comes before them on the path.

SUMO's manual has its users put $SUMO_HOME/tools on PYTHONPATH, and libsumo fails with the traci of
another version.
"""

import importlib.metadata
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from v2x_nodes.core.errors import BadInput

SUMO_VERSION = "1.28.0"  # As in setup.py
WHEEL_OF = {
    "libsumo": "libsumo",
    "sumo": "eclipse-sumo",
    "sumo_data": "sumo-data",
    "sumolib": "sumolib",
    "traci": "traci",
}


class PinnedSumoFinder:
    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in WHEEL_OF:
            return None
        if name == "libsumo":
            _refuse_imported_copy("traci")
            _refuse_imported_copy("sumolib")
        return PathFinder.find_spec(name, [str(_pinned_folder(name))])


def prefer_pinned_sumo() -> None:
    sys.meta_path.insert(0, PinnedSumoFinder)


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
    """A program may have imported another copy before it imported v2x_nodes."""
    file = getattr(sys.modules.get(package), "__file__", None)
    if file and not Path(file).parent.samefile(_pinned_folder(package) / package):
        raise BadInput(
            f"{package} was already imported from {Path(file).parent}, and this needs its own, of "
            f"SUMO {SUMO_VERSION}. Import v2x_nodes first, or take that folder off PYTHONPATH."
        )
