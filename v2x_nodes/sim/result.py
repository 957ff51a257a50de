"""What a run or a simulation has measured."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from v2x_nodes.core.errors import BadInput, unknown
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.intervals import Estimate, Sample, intervals
from v2x_nodes.sim.kpis import KPI_NAMES, kpis_of
from v2x_nodes.sim.notes import ANSWERED, run_notes, unfinished_note, unsent_notes, untraced_notes
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.tables import (
    EVENT_TABLES,
    POOLED_TABLES,
    Rows,
    episode_row,
    pooled_rows,
    step_rows,
)
from v2x_nodes.sim.tally import Tally, as_numbers, new_tally, total
from v2x_nodes.sim.trace import TRACE_FILE, joined_trace, read_trace

if TYPE_CHECKING:  # The command does without pandas, which takes a while to load.
    import pandas as pd


@dataclass
class EpisodeLog:
    episode: int
    seed: int
    tally: Tally = field(default_factory=new_tally)
    rows: defaultdict[str, Rows] = field(default_factory=lambda: defaultdict(list))
    packets: "list[pd.DataFrame] | None" = None  # Where a trace is kept in memory
    untraced: set[str] = field(default_factory=set)  # The vehicles to trace that have not appeared
    steps: int = 0
    was_answered: bool = False  # By the caller, in the allocator's place

    def add(self, record: StepRecord) -> None:
        self.steps += 1
        if self.untraced:
            self.untraced.difference_update(record.traffic.name)
        as_numbers(self.tally)[:] += as_numbers(record.tally)
        for name, rows in step_rows(record, self.episode).items():
            self.rows[name] += rows
        if self.packets is not None and record.packets is not None:
            self.packets.append(record.packets)


class Result:
    """The KPIs and tables of one episode or more. docs/results.md defines each.

    Attributes:
        scenario: What ran, with any injections as its events.
        kpis: By name. One that is undefined is None.
        ci95: Each KPI's 95% interval as (low, high), or None with fewer than two episodes.
        tables: DataFrames by name, each made when it is first asked for.
        notes: What to know before reading the figures, such as settings that had no effect.
        folder: The run folder, if one was written.
    """

    def __init__(
        self, scenario: Scenario, logs: Sequence[EpisodeLog], folder: Path | None = None
    ) -> None:
        self.scenario = scenario
        self.folder = folder
        self._episodes = [(log.seed, log.steps) for log in logs]
        self._tallies = [total([log.tally]) for log in logs]
        self.kpis = kpis_of(total(self._tallies))
        self.ci95 = intervals(self._tallies)
        self.notes = run_notes(scenario, has_vehicles=self.kpis["vehicles_mean"] != 0)
        self.notes += untraced_notes(set.intersection(*(log.untraced for log in logs)))
        self.notes += unsent_notes(total(self._tallies))
        if logs[-1].steps < scenario.steps:
            self.notes.append(unfinished_note(logs[-1].steps, scenario))
        if logs[-1].was_answered:
            self.notes.append(ANSWERED)

        rows = {name: [row for log in logs for row in log.rows[name]] for name in EVENT_TABLES}
        rows["episodes"] = [episode_row(log.episode, log.seed, log.tally) for log in logs]
        rows |= pooled_rows(self._tallies)
        makers = {
            name: functools.partial(_frame, rows[name], columns)
            for name, columns in (POOLED_TABLES | EVENT_TABLES).items()
        }
        if logs[0].packets is not None:
            parts = [part for log in logs for part in log.packets or ()]
            makers["packets"] = functools.partial(joined_trace, parts)
        elif folder and (folder / TRACE_FILE).exists():
            makers["packets"] = functools.partial(read_trace, folder / TRACE_FILE)
        self.tables: Mapping[str, pd.DataFrame] = _Tables(makers)

    def minus(self, other: "Result") -> dict[str, Estimate]:
        """Return each KPI's difference from another result's, paired by episode.

        Each has `value`, and `low` and `high` of its 95% interval. NaN stands for undefined.
        """
        if self._episodes != other._episodes:
            raise BadInput("a paired difference needs the same seed, episodes and duration")
        ours, theirs = Sample(self._tallies), Sample(other._tallies)
        return {name: ours.minus(theirs, name) for name in KPI_NAMES}

    def __repr__(self) -> str:
        shown = [name for name in ("prr", "outage", "collisions") if self.kpis[name] is not None]
        kpis = ", ".join(f"{name}={self.kpis[name]:.4g}" for name in shown)
        return f"<Result of {self.scenario.allocator}, episodes={len(self._episodes)}, {kpis}>"


def _frame(rows: Rows, columns: list[str]) -> "pd.DataFrame":
    import pandas as pd

    undefined = float("nan")
    return pd.DataFrame(
        [[undefined if cell is None else cell for cell in row] for row in rows], columns=columns
    )


class _Tables(Mapping[str, "pd.DataFrame"]):
    def __init__(self, makers: Mapping[str, Callable[[], "pd.DataFrame"]]) -> None:
        self._makers = makers
        self._made: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> "pd.DataFrame":
        if name not in self._makers:
            hint = "only a run with trace=True has it" if name == "packets" else ""
            raise KeyError(hint or str(unknown("table", name, self._makers)))
        if name not in self._made:
            self._made[name] = self._makers[name]()
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)

    def __repr__(self) -> str:
        return f"<Tables: {', '.join(self._makers)}>"
