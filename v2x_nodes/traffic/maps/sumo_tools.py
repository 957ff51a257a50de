"""Find the pinned SUMO, and run the programs that come with it, such as netconvert."""

import os
import subprocess
import sys
from pathlib import Path

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.sumo_packages import PROJ_VARIABLES, import_pinned

SUMO_HOME = Path(import_pinned("sumo").SUMO_HOME)
# SUMO needs this database for EPSG codes. libsumo cannot read the one that it would choose.
PROJ_ENVIRONMENT = dict.fromkeys(PROJ_VARIABLES, str(SUMO_HOME / "data" / "proj"))


def scenario_environment() -> dict[str, str]:
    """Return SUMO_HOME as a scenario sees it. Its paths may rely on the user's own value."""
    return {"SUMO_HOME": os.environ.get("SUMO_HOME") or str(SUMO_HOME)}


def run_tool(program: str, folder: Path, options: dict[str, object]) -> None:
    """Run a program or script, named by its path in SUMO_HOME, with `folder` as its own."""
    path = SUMO_HOME / program
    interpreter = [sys.executable] if path.suffix == ".py" else []
    done = subprocess.run(
        [*interpreter, str(path), *arguments_of(options)],
        cwd=folder,
        env=os.environ | PROJ_ENVIRONMENT | {"SUMO_HOME": str(SUMO_HOME)},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        errors = [
            line
            for line in done.stderr.splitlines()
            if not line.startswith(("Warning", "Quitting"))
        ]
        cause = " ".join(" ".join(errors).split())[-400:]
        raise BadInput(f"{path.name} could make nothing of it: {cause}")


def arguments_of(options: dict[str, object]) -> list[str]:
    """Return the command line for long options. One whose value is None is a bare flag."""
    arguments = []
    for name, value in options.items():
        arguments += [f"--{name}"] if value is None else [f"--{name}", str(value)]
    return arguments
