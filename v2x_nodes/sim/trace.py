"""The trace as a table: a row for each attempt and addressee. docs/results.md has its columns."""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.packets import ENDINGS
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Service

if TYPE_CHECKING:  # Only a traced run loads these.
    import pandas as pd

    from v2x_nodes.radio.trace import Tracer

TRACE_FILE = "packets.csv.gz"
NAME_COLUMNS = ["sender", "receiver", "interferer"]
TRACE_COLUMNS = [
    *("episode", "packet", "service", "priority", "bits", "release_s", "sender", "receiver"),
    *("distance_m", "attempt", "time_s", "slot", "subchannel", "width", "power_dbm", "sinr_db"),
    *("snr_db", "interferer", "interferer_dbm", "cause", "final", "ended_by"),
]


@dataclass(frozen=True)
class Trace:
    """Which packets to trace. The default is all.

    Args:
        vehicles: Only the rows in which one of these names is the sender or the receiver. A
            roadside unit's name will do too.
        from_s: Only the packets released from this time on,
        to_s: and before this one.
    """

    vehicles: Sequence[str] = ()
    from_s: float = 0
    to_s: float = math.inf

    def __post_init__(self) -> None:
        is_one = isinstance(self.vehicles, str) or not isinstance(self.vehicles, Iterable)
        names = (self.vehicles,) if is_one else tuple(self.vehicles)
        if not all(isinstance(name, str) and name for name in names):
            raise BadInput("trace: vehicles go by their names, such as veh3")
        object.__setattr__(self, "vehicles", names)
        are_numbers = isinstance(self.from_s, Real) and isinstance(self.to_s, Real)
        if not (are_numbers and 0 <= self.from_s < self.to_s):
            raise BadInput(f"trace: {self.from_s!r} s to {self.to_s!r} s is no span of time")

    def check(self, scenario: Scenario) -> None:
        """A packet counts if its deadline falls within the measured time."""
        life_s = scenario.messages.life_ms / 1000
        last_s = round(scenario.duration_s - life_s, 6)
        if self.from_s > last_s or self.to_s <= scenario.warm_up_s:
            raise BadInput(
                f"trace: the run measures only the packets released from {scenario.warm_up_s:g} s "
                f"to {last_s:g} s"
            )


def trace_of(wanted: bool | Trace, scenario: Scenario) -> Trace | None:
    if not isinstance(wanted, bool | Trace):
        raise BadInput("trace: give True, or a Trace that narrows it")
    if isinstance(wanted, Trace):
        wanted.check(scenario)
        return wanted
    return Trace() if wanted else None


def awaited_vehicles(trace: Trace | None, scenario: Scenario) -> set[str]:
    """Return the names to trace that may never appear. A roadside unit is always there."""
    return set(trace.vehicles if trace else ()).difference(scenario.unit_names)


class Tracing:
    """One episode's trace."""

    def __init__(self, scenario: Scenario, trace: Trace, episode: int) -> None:
        from v2x_nodes.radio.trace import Scope, Tracer

        self._radio = scenario.radio
        self._episode = episode
        self._wanted = set(trace.vehicles)
        self._names = np.empty(0, object)  # By number, with a blank last for nobody
        self._unit_names = np.array(scenario.unit_names, object)
        first_slot, end_slot = (
            math.ceil(round(1000 * min(seconds, scenario.duration_s) / self._radio.slot_ms, 6))
            for seconds in (trace.from_s, trace.to_s)
        )
        self._tracer = Tracer(Scope(first_slot, end_slot, not self._wanted, np.empty(0, np.int64)))

    def tracer_for(self, traffic: Traffic) -> "Tracer | None":
        """Return the tracer, unless no packet of its span can be under way in this step."""
        scope, slots = self._tracer.scope, self._radio.slots_per_step
        if not scope.first_slot // slots <= traffic.step <= scope.end_slot // slots + 1:
            return None
        if (lacking := traffic.vehicle.max(initial=0) + 2 - len(self._names)) > 0:
            self._names = np.append(self._names, np.full(lacking, None))
        self._names[traffic.vehicle] = traffic.name
        stations = np.append(traffic.vehicle, FIRST_UNIT + np.arange(len(self._unit_names)))
        names = (*traffic.name, *self._unit_names)
        is_wanted = np.array([name in self._wanted for name in names], bool)
        self._tracer.scope = scope._replace(stations=stations[is_wanted])
        return self._tracer

    def table(self) -> "pd.DataFrame":
        """Return the rows of the step that the tracer has just concluded."""
        import pandas as pd

        packets, attempts, distance_m, is_final = self._tracer.rows
        was_sent = attempts["attempt"] > 0

        def seconds(slot: Ints, offset_us: Ints | int = 0) -> Floats:
            return np.add(slot * self._radio.slot_ms / 1000, offset_us / 1e6).round(6)

        def if_sent(column: Ints) -> "pd.arrays.IntegerArray":
            return pd.arrays.IntegerArray(column.copy(), ~was_sent)

        def decibels(name: str) -> Floats:
            with np.errstate(divide="ignore", invalid="ignore"):
                return (10 * np.log10(attempts[name])).round(2) + 0.0  # Never -0.0

        def named(column: str, codes: Ints) -> "pd.Categorical":
            return pd.Categorical.from_codes(codes, dtype=_categories()[column])

        sent_s = seconds(attempts["slot"], attempts["offset_us"])
        return pd.DataFrame(
            {
                "episode": self._episode,
                "packet": attempts["packet"],
                "service": named("service", packets["service"]),
                "priority": packets["priority"],
                "bits": packets["bits"],
                "release_s": seconds(packets["release_slot"], packets["release_offset_us"]),
                "sender": self._named(packets["source"]),
                "receiver": self._named(attempts["receiver"]),
                "distance_m": distance_m.round(2),
                "attempt": attempts["attempt"],
                "time_s": np.where(was_sent, sent_s, np.nan),
                "slot": if_sent(attempts["slot"]),
                "subchannel": if_sent(attempts["subchannel"]),
                "width": packets["width"],
                "power_dbm": decibels("power_mw"),
                "sinr_db": decibels("sinr"),
                "snr_db": decibels("snr"),
                "interferer": self._named(attempts["interferer"]),
                "interferer_dbm": decibels("interferer_mw"),
                "cause": named("cause", attempts["cause"]),
                "final": is_final,
                "ended_by": named("ended_by", packets["ending"]),
            }
        )

    def _named(self, station: Ints) -> NDArray[np.object_]:
        is_unit = station >= FIRST_UNIT
        names = self._names[np.where(is_unit, -1, station)]
        names[is_unit] = self._unit_names[station[is_unit] - FIRST_UNIT]
        return names


@functools.cache
def _categories() -> "dict[str, pd.CategoricalDtype]":
    import pandas as pd

    from v2x_nodes.radio.trace import CAUSES

    services = [service.name.lower() for service in Service]
    values = {"service": services, "cause": CAUSES, "ended_by": ENDINGS}
    return {column: pd.CategoricalDtype(names) for column, names in values.items()}


def joined_trace(parts: "list[pd.DataFrame]") -> "pd.DataFrame":
    import pandas as pd

    parts = [part for part in parts if len(part)]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=TRACE_COLUMNS)


def read_trace(path: Path) -> "pd.DataFrame":
    import pandas as pd

    types = dict.fromkeys(NAME_COLUMNS, "str") | dict.fromkeys(("slot", "subchannel"), "Int64")
    types |= _categories()
    return pd.read_csv(path, dtype=types, keep_default_na=False, na_values=[""])
