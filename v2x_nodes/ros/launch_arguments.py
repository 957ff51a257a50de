"""The launch files' arguments, and the `v2x run` command that they stand for.

`ros2 launch` may run on a Python without our libraries, so this uses the standard library alone.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from v2x_nodes.core.errors import BadInput, unknown
from v2x_nodes.ros.graph import check_namespace, nodes_named

# An argument that is left empty changes nothing.
ARGUMENTS = {
    "scenario": ("", "A built-in name, a YAML file or a SUMO configuration."),
    "set": ("", "Any settings, as 'KEY=VALUE KEY=VALUE'. `v2x settings` lists them."),
    "params_file": ("", "A ROS parameter file with settings. The other arguments override it."),
    "vehicles": ("", "The number of vehicles."),
    "equipped": ("", "The share of the vehicles that have a radio."),
    "seed": ("", "The seed of every random draw."),
    "duration": ("", "The simulated time, in seconds."),
    "egos": ("", "The vehicles that your own stacks drive, separated by commas."),
    "allocator": ("", "The policy that picks resources and power, or external for your node."),
    "tbs": ("", "The policy that picks block sizes, or external for your node."),
    "pace": ("", "The top speed as a multiple of real time, or 0 for no limit. By default 1."),
    "gui": ("true", "Open SUMO-GUI, if it can open."),
    "rviz": ("true", "Open RViz, if it can open."),
    "record": ("false", "Write recording.mcap."),
    "out": ("", "A new folder for the results. The default is under runs/."),
    "namespace": ("", "A ROS namespace, for several runs in one domain."),
    "open_network": ("false", "Let other machines see and control the run, using your ROS set-up."),
    "without": ("", "Nodes that you start yourself, separated by commas."),
    "timeout": ("", "How many seconds a node may stay silent. By default 10."),
    "shutdown": ("false", "End the launch file that includes this one when the run ends."),
}
_SETTINGS = {
    "vehicles": "traffic.vehicles",
    "equipped": "safety.equipped",
    "seed": "seed",
    "duration": "duration_s",
    "allocator": "allocator",
    "tbs": "tbs",
}
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
# Launch itself reads these. The run makes the clock, so use_sim_time changes nothing in it.
_ALSO_ACCEPTED = (
    "launch-prefix",
    "launch-prefix-filter",
    "emulate_tty",
    "sigterm_timeout",
    "sigkill_timeout",
    "use_sim_time",
)


def refuse_unknown(names: Iterable[str]) -> None:
    for name in names:
        if "." in name:
            raise BadInput(f"unknown argument '{name}'; give a setting as set:={name}=VALUE")
        if name not in (*ARGUMENTS, *_ALSO_ACCEPTED):
            raise unknown("argument", name, ARGUMENTS)


def cause_in(errors: str) -> str:
    """Return the first error that a process of ours printed, in the words of launch arguments."""
    starts = r"v2x: error:|Error:|\[ERROR\] \S+ \S*v2x\.\w+\]:"  # Of a command, typer and a node
    found = re.search(f"^(?:{starts}) (.*)", errors, re.MULTILINE)
    cause = found[1].removeprefix("command line: ") if found else ""
    for name, key in _SETTINGS.items():
        cause = re.sub(f"^{re.escape(key)}:", f"{name}:", cause)
    for name in ARGUMENTS:
        cause = re.sub(rf"--{name}\b", name, cause)
    return cause


@dataclass
class Arguments:
    """The values of a launch's arguments. Making this refuses those that launch itself reads.

    `v2x run` checks the others.
    """

    values: Mapping[str, str]

    def __post_init__(self) -> None:
        for name, (default, _) in ARGUMENTS.items():
            if default in _FLAGS and self.values[name].lower() not in _FLAGS:
                raise BadInput(f"{name}: '{self.values[name]}' is neither true nor false")
        check_namespace(self.values["namespace"], "namespace")
        nodes_named([self.values["without"]], "without")
        if self.params_file and not self.params_file.is_file():
            raise BadInput(f"params_file: {self.params_file}: no such file")

    @property
    def without(self) -> list[str]:
        return nodes_named([self.values["without"]], "without")

    @property
    def params_file(self) -> Path | None:
        name = self.values["params_file"]
        return Path(name).expanduser() if name else None

    def is_true(self, name: str) -> bool:
        return _FLAGS[self.values[name].lower()]

    def flags(self, *names: str) -> list[str]:
        """Return the command-line option for each of these arguments that is true."""
        return [f"--{name.replace('_', '-')}" for name in names if self.is_true(name)]

    def run_options(self) -> list[str]:
        """Return the options of `v2x run`, but for those that launch decides."""
        values = self.values
        settings = re.split(r"[\s,;]+(?=[A-Za-z_][\w.]*=)", values["set"].strip())
        settings += [f"{key}={values[name]}" for name, key in _SETTINGS.items() if values[name]]
        if values["egos"]:
            names = re.findall(r"[^\s,\[\]]+", values["egos"])
            settings.append(f"traffic.egos=[{', '.join(names)}]")
        options = [f"--set={setting}" for setting in settings if setting]
        for name in ("pace", "without", "timeout"):
            if values[name]:
                options.append(f"--{name}={values[name]}")
        if values["out"]:
            options.append(f"--out={Path(values['out']).expanduser()}")
        if values.get("launch-prefix") and not values["timeout"]:  # It may be a debugger.
            options.append("--timeout=inf")
        return [*options, *self.flags("record", "open_network")]
