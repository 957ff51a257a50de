"""Run the programs that come with SUMO, such as netconvert."""

import os
import subprocess
import sys
from pathlib import Path

import sumo

from v2x_nodes.core.errors import BadInput

SUMO_HOME = Path(sumo.SUMO_HOME)


def run_tool(work: Path, *command: object) -> None:
    environment = os.environ | {"SUMO_HOME": str(SUMO_HOME)}
    words = list(map(str, command))
    done = subprocess.run(
        words, cwd=work, env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = [
            line
            for line in done.stderr.splitlines()
            if not line.startswith(("Warning", "Quitting"))
        ]
        tool = Path(words[words[0] == sys.executable]).name
        raise BadInput(
            f"{tool} could make nothing of it: {' '.join(' '.join(lines).split())[-400:]}"
        )
