"""What a reproduction asks and finds, and the folder that it writes."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from v2x_nodes.core.files import write_table, write_whole
from v2x_nodes.results.report import render
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.intervals import Estimate

FORMAT = 1
Rows = list[dict[str, Any]]


@dataclass
class Request:
    out: Path
    overrides: list[str]  # The user's, for every scenario of the study
    train: bool = False

    def scenario(self, name: str, *defaults: str, varied: tuple[str, ...] = ()) -> Scenario:
        """The user may change the study's defaults, but not what it varies."""
        return load_scenario(name, [*defaults, *self.overrides, *varied])


@dataclass
class Check:
    text: str
    held: bool

    def __post_init__(self) -> None:
        self.held = bool(self.held)  # JSON takes none of numpy's.


@dataclass
class Claim:
    text: str
    checks: list[Check]

    @property
    def verdict(self) -> str:
        held = [check.held for check in self.checks]
        return "held" if all(held) else "held in part" if any(held) else "failed"


class Plot(NamedTuple):
    caption: str
    figure: Figure


@dataclass
class Findings:
    title: str
    method: str
    claims: list[Claim]
    plots: dict[str, Plot]
    tables: dict[str, Rows] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        for name, plot in self.plots.items():
            plot.figure.savefig(folder / f"{name}.png", dpi=110)
        for name, rows in self.tables.items():
            write_table(folder / f"{name}.csv", rows)
        claims = [asdict(claim) | {"verdict": claim.verdict} for claim in self.claims]
        summary = {"format": FORMAT, "title": self.title, "method": self.method, "claims": claims}
        write_whole(folder / "summary.json", json.dumps(summary, indent=2).encode())
        write_whole(folder / "report.html", render("study.html", name=self.title, found=self))


def columns_of(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.value, f"{name}_ci95": estimate.half_width}
