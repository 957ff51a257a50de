"""Build v2x_nodes, for pip and for colcon alike."""

from glob import glob

from setuptools import find_packages, setup

SUMO_WHEELS = ["eclipse-sumo", "sumo-data", "libsumo", "traci", "sumolib"]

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
    ],
    extras_require={
        "link": ["sionna-no-rt==2.2.0"],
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
    entry_points={
        "console_scripts": [
            "v2x = v2x_nodes.__main__:main",
            "v2x_example_stack = v2x_nodes.ros.example_stack:main",
        ]
    },
)
