"""What the launch files share. They start each node of graph.py, and `v2x run` to supervise them.

`ros2 launch` may run on a Python without our libraries, so this imports none of them.
"""

import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_share_directory, get_packages_with_prefixes
from launch import LaunchContext, LaunchDescription, events
from launch.actions import (
    DeclareLaunchArgument,
    EmitEvent,
    GroupAction,
    IncludeLaunchDescription,
    OpaqueFunction,
    RegisterEventHandler,
    Shutdown,
)
from launch.event_handlers import OnProcessIO
from launch.events.process import ProcessExited, ProcessIO, ShutdownProcess
from launch.logging import get_logger
from launch.utilities import normalize_to_list_of_substitutions, perform_substitutions
from launch_ros.actions import Node

from v2x_nodes.core.display import display_fault
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.core.processes import ending_of
from v2x_nodes.ros.graph import BEGUN, NODES, full_name, injection_hint
from v2x_nodes.ros.launch_arguments import ARGUMENTS, Arguments, cause_in, refuse_unknown
from v2x_nodes.ros.loopback import LOOPBACK_ENVIRONMENT

PACKAGE = "v2x_nodes"
REPORT_S = 30  # After Ctrl-C, the run needs some seconds to write its report.
NODE_EXIT_S = 10  # Launch's own 5 s are too few for six nodes on a busy machine.
# tf2 and use_sim_time listen on absolute names, and a run's are in its namespace.
_RELATIVE_NAMES = [("/tf", "tf"), ("/tf_static", "tf_static"), ("/clock", "clock")]


def describe(
    scenario: str,
    settings: Mapping[str, object] | None = None,
    stacks: Sequence[str] = (),
    **defaults: str,
) -> LaunchDescription:
    """Return the description of a launch file.

    Args:
        scenario: The one to run, unless the argument `scenario` names another.
        settings: Changes to it, which every argument and parameter overrides.
        stacks: Further executables of ours, which run in the run's namespace.
        defaults: They replace those of `ARGUMENTS`.
    """
    defaults["scenario"] = scenario
    declarations = [
        DeclareLaunchArgument(name, default_value=defaults.get(name, default), description=text)
        for name, (default, text) in ARGUMENTS.items()
    ]

    def start(context: LaunchContext) -> list[Any]:
        is_own = context.launch_configurations["scenario"] == scenario
        return _Run(context).start((settings or {}) if is_own else {}, stacks)

    # The group keeps our defaults out of a launch file that includes this one.
    return LaunchDescription([GroupAction([*declarations, OpaqueFunction(function=start)])])


class _Run:
    """The processes of one run. Once it has begun, `v2x run` watches the nodes, and ends them."""

    _supervisor: Node

    def __init__(self, context: LaunchContext) -> None:
        includes = _enclosing_includes()
        is_first_event = isinstance(context.locals.event, events.IncludeLaunchDescription)
        self._is_included = len(includes) > 1 or not is_first_event
        self._configurations = dict(context.launch_configurations)
        if includes:
            refuse_unknown(_text(context, name) for name, _ in includes[0].launch_arguments)
        typed = [word.removeprefix("set:=") for word in context.argv if word.startswith("set:=")]
        if self._configurations["set"] in typed[-1:]:  # Launch keeps only the last of several.
            self._configurations["set"] = " ".join(typed)
        self._arguments = Arguments(self._configurations)
        self._pushed = full_name(self._configurations.get("ros_namespace") or "", "")
        self._log = get_logger("v2x")
        self._processes: list[Node] = []
        self._viewers: list[Node] = []
        self._has_begun = False
        self._is_refused = False
        self._failure = ""  # How the first process that failed ended
        self._cause = ""  # The first error that any of them printed

    @property
    def _namespace(self) -> str:
        """A parent may have pushed the `namespace` that this file inherits from it."""
        own = self._configurations["namespace"].strip("/")
        return self._pushed if self._pushed.endswith(f"/{own}") else full_name(self._pushed, own)

    def start(self, settings: Mapping[str, object], stacks: Sequence[str]) -> list[Any]:
        arguments = self._arguments
        self._announce()
        windows = self._possible_windows()
        if "RViz" in windows:
            self._viewers.append(self._rviz())
        options = ["--ros", "--launched", *arguments.run_options()]
        if self._is_included:
            options.append("--included")
        if "SUMO-GUI" in windows:
            options.append("--gui")
        # These come before all other parameters, so those override them.
        defaults = [f"{key}:={value}" for key, value in {"pace": 1.0, **settings}.items()]
        self._supervisor = self._in_graph(
            "v2x",
            arguments=["run", *options, "--", arguments.values["scenario"]],
            ros_arguments=[word for default in defaults for word in ("-p", default)],
            sigterm_timeout=str(REPORT_S),
            on_exit=self._on_supervisor_exit,
        )
        self._processes = [self._node(name) for name in NODES if name not in arguments.without]
        self._processes += map(self._stack, stacks)
        processes = [self._supervisor, *self._processes]
        watches = [OnProcessIO(target_action=one, on_stderr=self._on_output) for one in processes]
        return [*map(RegisterEventHandler, watches), *processes]

    def _announce(self) -> None:
        values = self._arguments.values
        out = Path(values["out"]).expanduser() if values["out"] else Path("runs")
        self._log.info(
            f"Running {values['scenario']}. It takes some seconds to start, or a minute or two the "
            f"first time. Results go to {'' if values['out'] else 'a new folder in '}"
            f"{out.absolute()}"
        )
        self._log.info(injection_hint(self._namespace, self._arguments.is_true("open_network")))

    def _possible_windows(self) -> list[str]:
        """Return the windows that are wanted and can open, and say which cannot."""
        names = {"gui": "SUMO-GUI", "rviz": "RViz"}
        wanted = [window for name, window in names.items() if self._arguments.is_true(name)]
        if wanted and (fault := display_fault()):
            self._log.info(f"Leaving out {' and '.join(wanted)}, because {fault}.")
            return []
        if "RViz" in wanted and "rviz2" not in get_packages_with_prefixes():
            self._log.info("Leaving out RViz, because the package rviz2 is not installed.")
            wanted.remove("RViz")
        return wanted

    def _in_graph(self, executable: str, **options: Any) -> Node:
        params_file = self._arguments.params_file
        return Node(
            package=PACKAGE,
            executable=executable,
            namespace=full_name(self._namespace, "v2x"),
            parameters=[params_file] if params_file else None,
            output="screen",
            **options,
        )

    def _node(self, name: str) -> Node:
        return self._in_graph(
            name,
            name=name,
            arguments=["--launched", *self._arguments.flags("open_network")],
            additional_env=self._environment(),
            sigterm_timeout=str(NODE_EXIT_S),
            on_exit=lambda event, context: self._on_node_exit(name, event, context),
        )

    def _stack(self, executable: str) -> Node:
        return Node(
            package=PACKAGE,
            executable=executable,
            namespace=self._namespace,
            arguments=self._arguments.flags("open_network"),
            additional_env=self._environment(),
            output="screen",
        )

    def _rviz(self) -> Node:
        return Node(
            package="rviz2",
            executable="rviz2",
            namespace=self._namespace,
            arguments=["-d", str(Path(get_package_share_directory(PACKAGE), "launch", "v2x.rviz"))],
            ros_arguments=["-p", "use_sim_time:=true"],
            remappings=_RELATIVE_NAMES,
            additional_env=self._environment(),
        )

    def _environment(self) -> dict[str, str] | None:
        return None if self._arguments.is_true("open_network") else LOOPBACK_ENVIRONMENT

    def _on_output(self, event: ProcessIO) -> Any:
        """RViz opens only for a run that has begun, with the remaps that held at the start."""
        text = event.text.decode(errors="replace")
        self._cause = self._cause or cause_in(text)
        if self._has_begun or BEGUN not in text:
            return None
        self._has_begun = True
        restore = OpaqueFunction(
            function=lambda context: context.launch_configurations.update(self._configurations)
        )
        return GroupAction([restore, *self._viewers])

    def _on_node_exit(self, name: str, event: ProcessExited, context: LaunchContext) -> Any:
        """A node that fails this early may not have joined the run, which would wait for it."""
        if not event.returncode or self._has_begun or self._failure or context.is_shutdown:
            return None
        self._note_failure(f"the node '{name}'", event.returncode)
        return _stopping([self._supervisor])

    def _on_supervisor_exit(self, event: ProcessExited, context: LaunchContext) -> Any:
        if context.is_shutdown:
            return None
        if event.returncode and not self._failure:
            self._note_failure("the run", event.returncode)
        failure = self._failure and (self._cause or self._failure)
        ends_all = self._arguments.is_true("shutdown")
        if failure and (ends_all or self._is_refused or not self._is_included):
            # An exception is the only way to make `ros2 launch` exit with a status other than 0.
            raise RunFailed(failure)
        if failure:
            self._log.error(failure)
        if ends_all:
            return Shutdown(reason="the run has finished")
        return _stopping([*self._processes, *self._viewers])

    def _note_failure(self, who: str, status: int) -> None:
        self._failure = f"{who} {ending_of(status)}"
        self._is_refused = status == BadInput.exit_status and not self._has_begun


def _stopping(processes: Sequence[Node]) -> EmitEvent:
    return EmitEvent(event=ShutdownProcess(process_matcher=lambda action: action in processes))


def _enclosing_includes() -> list[IncludeLaunchDescription]:
    """Return the actions that include this launch file, the innermost first.

    Launch puts an include's arguments among all other configurations, and keeps no record of them.
    But it visits actions by recursion, so the includes are on the stack.
    """
    frames = [frame for frame, _ in traceback.walk_stack(None)]
    values = [value for frame in frames for value in frame.f_locals.values()]
    return list(dict.fromkeys(one for one in values if isinstance(one, IncludeLaunchDescription)))


def _text(context: LaunchContext, substitutions: Any) -> str:
    return perform_substitutions(context, normalize_to_list_of_substitutions(substitutions))
