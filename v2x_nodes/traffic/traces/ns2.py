"""Read ns-2 movement files, with the motion that ns-3's Ns2MobilityHelper gives them.

A `setdest` sends a node from wherever it then is in a straight line, and it stops on arrival. A
timed `set` moves it at once and stops it. Heights are ignored.
"""

import cmath
import contextlib
import functools
import itertools
import math
import re
import sqlite3
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import NamedTuple

from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.traffic.traces.reader import (
    LATEST_S,
    MOST_VEHICLES,
    SAME_TIME_S,
    Frame,
    Frames,
    Sample,
    TraceReader,
)

_END = r"[\s;]*(?:#.*)?\s*"
_NODE = r"\\?\$node_\((\w+)\)\s+"
_AT = r'\s*\$ns_?\s+at\s+(\S+)\s+"\s*'
_SET = r'set\s+([XYZ])_\s+([^\s";#]+)'
_SETDEST = re.compile(rf'{_AT}{_NODE}setdest\s+(\S+)\s+(\S+)\s+([^\s"]+)\s*"{_END}')
_TIMED_SET = re.compile(rf'{_AT}{_NODE}{_SET}\s*"{_END}')
_FIRST_SET = re.compile(rf"\s*{_NODE}{_SET}{_END}")
# The tool setdest also writes hop counts, for ns-2's object "god".
_NO_MOTION = re.compile(rf'(?:\s*(?:set\s+|\$)god_\s.*|{_AT}\$god_\s.*")?{_END}')
_UNTIMED = -math.inf
_FIRST_WINDOW_S = 200.0
_WINDOW_GROWTH = 10
_COMMANDS_THAT_TELL = 1000


class _Command(NamedTuple):
    time_s: float
    line: int
    node: str
    verb: str  # setdest, X, Y or Z
    value: float  # The coordinate that is set, or the speed
    x_m: float = 0.0  # The destination
    y_m: float = 0.0


Commands = Generator[_Command, None, None]
Lines = Iterator[tuple[int, str]]  # Each with its number


class _Node:
    """A node on its present leg. Its place is NaN until both coordinates are set."""

    def __init__(self) -> None:
        self.start_m = self.end_m = complex(math.nan, math.nan)
        self.start_s = self.arrival_s = _UNTIMED
        self.speed_mps = 0.0
        self.yaw_rad = 0.0

    def place_at(self, time_s: float) -> complex:
        if time_s >= self.arrival_s:
            return self.end_m
        return self.start_m + cmath.rect(self.speed_mps * (time_s - self.start_s), self.yaw_rad)

    def sample_at(self, time_s: float) -> Sample:
        speed_mps = self.speed_mps if time_s < self.arrival_s else 0.0
        return Sample(self.place_at(time_s), 0.0, self.yaw_rad, speed_mps)

    def obey(self, command: _Command) -> None:
        here_m = self.start_m = self.end_m = self.place_at(command.time_s)
        self.start_s = self.arrival_s = command.time_s
        if command.verb == "X":
            self.end_m = complex(command.value, here_m.imag)
        elif command.verb == "Y":
            self.end_m = complex(here_m.real, command.value)
        elif command.value > 0 and (goal_m := complex(command.x_m, command.y_m)) != here_m:
            distance_m, self.yaw_rad = cmath.polar(goal_m - here_m)
            self.end_m = goal_m
            self.speed_mps = command.value
            self.arrival_s += distance_m / command.value


class Ns2Reader(TraceReader):
    """Gives a frame for each of our steps.

    Nodes stay for the whole run, and only each one's own commands must be in order of time. But
    SUMO's traceExporter writes a command for each vehicle in each step, and makes a new node for
    each vehicle. There, a node is on the road only while it gets commands.
    """

    makes_steps = True

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._is_sumos = self._was_exported_by_sumo()

    def notes(self) -> list[str]:
        if not self._is_sumos:
            return []
        return [
            "The trace is laid out as SUMO's traceExporter writes it, so each node is on the road "
            "only from its first command to its last."
        ]

    def frames(self, from_s: float | None = None) -> Frames:
        return self._passing_nodes(from_s) if self._is_sumos else self._lasting_nodes(from_s or 0)

    def check_whole(self) -> None:
        """Sorting another file reads all of it anyway."""
        self.ending()
        if self._is_sumos:
            for _ in self._in_order(self._commands(_first_of_each_time)):
                pass

    def _was_exported_by_sumo(self) -> bool:
        """Each node is placed right before its first command, which sends it to where it is."""
        placed: dict[str, float] = {}
        seen = set()
        with contextlib.closing(self._commands()) as commands:
            for command in itertools.islice(commands, _COMMANDS_THAT_TELL):
                if command.time_s == _UNTIMED:
                    if command.verb in placed:
                        return False
                    placed[command.verb] = command.value
                elif command.verb != "setdest":
                    return False
                elif command.node not in seen:
                    if placed != {"X": command.x_m, "Y": command.y_m, "Z": 0}:
                        return False
                    seen.add(command.node)
                    placed = {}
        return bool(seen)

    def _passing_nodes(self, from_s: float | None) -> Frames:
        nodes: dict[str, _Node] = {}
        times_s: Iterator[float] = iter(())
        next_s = None
        with contextlib.closing(self._commands()) as commands:
            timed = self._in_order(commands)
            for time_s, group in itertools.groupby(timed, lambda command: command.time_s):
                now = {one.node: one for one in itertools.islice(group, MOST_VEHICLES + 1)}
                if next_s is None:
                    times_s = _steps_from(time_s if from_s is None else from_s)
                    next_s = next(times_s)
                nodes = {name: node for name, node in nodes.items() if name in now}
                while next_s < time_s - SAME_TIME_S:
                    yield _frame(next_s, nodes)
                    next_s = next(times_s)
                for name, command in now.items():
                    if name not in nodes:
                        self._node(nodes, command).end_m = complex(command.x_m, command.y_m)
                    nodes[name].obey(command)
                if next_s <= time_s + SAME_TIME_S:
                    yield _frame(next_s, nodes)
                    next_s = next(times_s)

    def _in_order(self, commands: Commands) -> Iterator[_Command]:
        """Yield the timed commands of SUMO's export."""
        last_s = _UNTIMED
        for command in commands:
            if command.time_s == _UNTIMED:
                continue
            if command.time_s < last_s:
                raise self.out_of_order(command.line, command.time_s, last_s)
            if command.verb != "setdest":
                raise self.fault(command.line, "a timed set does not belong in SUMO's export")
            last_s = command.time_s
            yield command

    def _lasting_nodes(self, from_s: float) -> Frames:
        nodes: dict[str, _Node] = {}
        with contextlib.closing(self._sorted(from_s)) as commands:
            command = next(commands, None)
            for time_s in _steps_from(from_s):
                while command and command.time_s <= time_s + SAME_TIME_S:
                    node = self._node(nodes, command)
                    if command.verb == "setdest" and cmath.isnan(node.end_m):
                        cause = f"node {command.node} has no position; it needs set X_ and set Y_"
                        raise self.fault(command.line, cause)
                    node.obey(command)
                    command = next(commands, None)
                yield _frame(time_s, nodes)

    def _sorted(self, from_s: float) -> Commands:
        """Sort on disk, in ever longer windows of time, so that a short run sorts little."""
        window_s = _FIRST_WINDOW_S
        begin_s = _UNTIMED
        while begin_s < LATEST_S:
            end_s = from_s + window_s
            with contextlib.closing(sqlite3.connect("", check_same_thread=False)) as database:
                database.execute(f"CREATE TABLE commands ({', '.join(_Command._fields)})")
                database.executemany(
                    f"INSERT INTO commands VALUES ({', '.join('?' * len(_Command._fields))})",
                    (one for one in self._in_order_by_node(end_s) if begin_s <= one.time_s < end_s),
                )
                rows = database.execute("SELECT * FROM commands ORDER BY time_s, line")
                yield from map(_Command._make, rows)
            if self._last_command_s < end_s:
                return
            begin_s = end_s
            window_s *= _WINDOW_GROWTH

    def _in_order_by_node(self, until_s: float) -> Iterator[_Command]:
        last_s: dict[str, float] = {}
        half_placed: dict[str, _Command] = {}
        for command in self._commands(functools.partial(_up_to, until_s)):
            if command.verb == "Z":
                continue
            if command.time_s == _UNTIMED:
                last_s.setdefault(command.node, _UNTIMED)
                other = half_placed.pop(command.node, None)
                if other is None or other.verb == command.verb:
                    half_placed[command.node] = command
            elif command.time_s < last_s.get(command.node, _UNTIMED):
                remedy = f"sort the commands of node {command.node} by time"
                raise self.out_of_order(command.line, command.time_s, last_s[command.node], remedy)
            else:
                last_s[command.node] = command.time_s
            if len(last_s) > MOST_VEHICLES:
                raise self.fault(command.line, f"over the limit of {MOST_VEHICLES:,} nodes")
            yield command
        for command in half_placed.values():
            raise self.fault(command.line, f"node {command.node} needs both set X_ and set Y_")
        self._last_command_s = max(last_s.values(), default=_UNTIMED)

    def _node(self, nodes: dict[str, _Node], command: _Command) -> _Node:
        if command.node not in nodes:
            if len(nodes) >= MOST_VEHICLES:
                raise self.fault(command.line, f"over the limit of {MOST_VEHICLES:,} nodes")
            nodes[command.node] = _Node()
        return nodes[command.node]

    def _commands(self, wanted: Callable[[Lines], Lines] = iter) -> Commands:
        """Yield them as the file has them. Parsing is slow, so `wanted` may leave lines out."""
        number = self.number
        time_s = math.nan
        time_text = None
        with self.text() as file:
            for line, text in wanted(enumerate(file, start=1)):
                if match := _SETDEST.fullmatch(text):
                    at, node, x, y, speed = match.groups()
                    if at != time_text:
                        time_text = at
                        time_s = self._time(at, line)
                    if (speed_mps := number(speed, "the speed", line)) < 0:
                        raise self.fault(line, f"the speed {speed_mps:g} is negative")
                    x_m, y_m = number(x, "x", line), number(y, "y", line)
                    yield _Command(time_s, line, node, "setdest", speed_mps, x_m, y_m)
                elif match := _FIRST_SET.fullmatch(text):
                    node, axis, value = match.groups()
                    yield _Command(_UNTIMED, line, node, axis, number(value, f"{axis}_", line))
                elif match := _TIMED_SET.fullmatch(text):
                    at, node, axis, value = match.groups()
                    yield _Command(
                        self._time(at, line), line, node, axis, number(value, f"{axis}_", line)
                    )
                elif not _NO_MOTION.fullmatch(text):
                    cause = (
                        f"'{text.strip()[:80]}' is not a set X_, Y_ or Z_, or a setdest X Y SPEED"
                    )
                    raise self.fault(line, cause if text.endswith("\n") else f"cut off: {cause}")

    def _time(self, text: str, line: int) -> float:
        if (time_s := self.seconds(text, line)) < 0:
            raise self.fault(line, f"the time {time_s:g} is negative")
        return time_s


def _first_of_each_time(lines: Lines) -> Lines:
    """Leave out each whole line that begins with the same time as the one before."""
    beginning = '"'
    for line, text in lines:
        if not (text.startswith(beginning) and text.endswith('"\n')):
            if '"' in text:
                beginning = text[: text.index('"') + 1]
            yield line, text


def _up_to(until_s: float, lines: Lines) -> Lines:
    """Leave out each node's whole lines from then on, but for the first, to check their order."""
    late_nodes = set()
    for line, text in lines:
        try:
            _, _, at, node, rest = text.split(maxsplit=4)
            if float(at) >= until_s and rest.endswith('"\n'):
                if node in late_nodes:
                    continue
                late_nodes.add(node)
        except ValueError:
            pass  # Parsing tells what it is.
        yield line, text


def _steps_from(start_s: float) -> Iterator[float]:
    return (start_s + step * STEP_S for step in itertools.count())


def _frame(time_s: float, nodes: dict[str, _Node]) -> Frame:
    placed = {name: node for name, node in nodes.items() if not cmath.isnan(node.end_m)}
    return Frame(time_s, {name: node.sample_at(time_s) for name, node in placed.items()})
