"""Build v2x_nodes, for pip and for colcon alike."""

import os
import shlex
import sys
from glob import glob
from pathlib import Path

from setuptools import find_packages, setup

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT))
from v2x_nodes.ros.graph import NODES  # noqa: E402

BY_COLCON = "COLCON" in os.environ
COMMANDS = {"v2x": "v2x_nodes.__main__", "v2x_example_stack": "v2x_nodes.ros.example_stack"}
SUMO_WHEELS = ["eclipse-sumo", "sumo-data", "libsumo", "traci", "sumolib"]


def interpreter():
    """Return the Python that has our libraries. colcon itself mostly runs on the system's."""
    if "bdist_wheel" in sys.argv:  # A wheel may be installed anywhere.
        return "python3"
    ours = ROOT / ".venv" / "bin" / "python"
    # colcon overwrites sys.prefix, so that does not tell.
    in_venv = (Path(sys.executable).parent.parent / "pyvenv.cfg").exists()
    return str(ours) if BY_COLCON and not in_venv and ours.exists() else sys.executable


def executable(name, module, *words):
    """Write a script that calls the module's `main` with these words, and return its path."""
    path = Path("build", "executables", "colcon" if BY_COLCON else "pip", name)
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    (ROOT / path).write_text(
        f"#!/usr/bin/env -S {shlex.quote(interpreter())}\n"
        f"from {module} import main\n\n"
        f"main({', '.join(map(repr, words))})\n"
    )
    (ROOT / path).chmod(0o755)
    return str(path)


commands = [executable(name, module) for name, module in COMMANDS.items()]
nodes = [executable(name, COMMANDS["v2x"], "node", name) for name in NODES]
entry_points = [f"{name} = {module}:main" for name, module in COMMANDS.items()]

setup(
    name="v2x_nodes",
    version="0.1.0",
    description="ROS 2 and SUMO co-simulation of cellular V2X, with learning radio agents.",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=["v2x_nodes", "v2x_nodes.*"]),
    package_data={
        "v2x_nodes": ["py.typed"],
        "v2x_nodes.agents": ["checkpoints/*.safetensors"],
        "v2x_nodes.radio": ["tables/*"],
        "v2x_nodes.ros": ["loopback.xml"],
        "v2x_nodes.results": ["templates/*", "msg/*.msg"],
        # scenario/builtin links to sumo_scenarios/, so that every kind of install carries it.
        "v2x_nodes.scenario": ["builtin/*.yaml", "builtin/*/*"],
    },
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/v2x_nodes"]),
        ("share/v2x_nodes", ["package.xml"]),
        ("share/v2x_nodes/launch", glob("launch/*.launch.py") + glob("launch/*.rviz")),
        ("lib/v2x_nodes", commands + nodes),  # Where `ros2 run` looks
        ("bin", commands if BY_COLCON else []),  # Its entry points would use colcon's own Python.
    ],
    install_requires=[
        *(f"{wheel}==1.28.0" for wheel in SUMO_WHEELS),
        "dask[distributed]>=2024.5",
        "jinja2>=3.1",
        "joblib>=1.3",
        "matplotlib>=3.8",
        "mcap>=1.6",
        "numba>=0.61",
        "numpy>=1.26",
        "pandas>=2.1",
        "pettingzoo>=1.24",
        "psutil>=5.9",
        "pycrate>=0.7",
        "pydantic>=2.7",
        "pyproj>=3.6",
        "rich>=13",
        "rosbags>=0.10",
        "ruamel.yaml>=0.18",
        "safetensors>=0.4",
        "scipy>=1.12",
        "setproctitle>=1.3",
        "shapely>=2.1",
        "threadpoolctl>=3.1",
        "torch>=2.4",
        "typer>=0.16",
        "zstandard>=0.22",
    ],
    extras_require={
        "link": ["sionna-no-rt==2.2.0"],
        "test": ["pytest"],  # So that `colcon test` uses it
        "dev": [
            "hypothesis",
            "mcap-ros2-support",
            "mypy",
            "pytest",
            "pytest-xdist",
            "ruff",
            "types-psutil",
        ],
    },
    entry_points={"console_scripts": [] if BY_COLCON else entry_points},
)
