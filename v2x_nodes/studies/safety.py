"""Does the radio prevent crashes, and do its policies matter? Every arm meets the same episodes."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from v2x_nodes.results.plots import BLUE, draw_estimates, new_figure
from v2x_nodes.scenario.traffic import STAGED_CONFLICTS
from v2x_nodes.sim.intervals import Estimate, Sample, mean_of, share_of
from v2x_nodes.studies.findings import Check, Claim, Findings, Plot, Request, columns_of
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.studies.size_policies import COLOURS, FIXED, settings_of

ALLOCATORS = ("sps", "random", "dqn")
LOADS = (2, 40, 120, 300)  # Vehicles with the two that meet
COMPARED_LOADS = (40, 300)
SHARES = (0, 0.5, 0.75, 1)


class Arm(NamedTuple):
    case: str = "crossing"
    vehicles: int = 40
    equipped: float = 1
    delivery: str = "modelled"
    allocator: str = "sps"
    tbs: str = "bandit"

    def settings(self) -> tuple[str, ...]:
        keys = ("traffic.vehicles", "safety.equipped", "radio.delivery", "allocator")
        changes = (f"{key}={value}" for key, value in zip(keys, self[1:-1], strict=True))
        return *changes, *settings_of(self.tbs)


def _no_radio(case: str) -> Arm:
    """Parked vehicles matter only to the radio, so this and the next do without them."""
    return Arm(case, 2, equipped=0)


def _perfect(case: str) -> Arm:
    """Every message arrives at its release, with all that the largest block holds."""
    return Arm(case, 2, delivery="all", tbs="fixed 4")


class Outcome:
    def __init__(self, sample: Sample, crashed: np.ndarray) -> None:
        self.sample, self.crashed = sample, crashed
        self.share = share_of(float(crashed.mean()), len(crashed))

    def minus(self, other: "Outcome") -> Estimate:
        return mean_of(self.crashed - other.crashed)


def reproduce(request: Request, show: Show) -> Findings:
    arms = [arm(case) for case in STAGED_CONFLICTS for arm in (_no_radio, _perfect, Arm)]
    arms += [Arm(vehicles=load) for load in LOADS] + [Arm(equipped=share) for share in SHARES[1:]]
    arms += [
        Arm(vehicles=load, allocator=allocator, tbs=tbs)
        for load, allocator, tbs in product(COMPARED_LOADS, ALLOCATORS, COLOURS)
    ]
    scenarios = {
        arm: request.scenario(arm.case, "episodes=30", varied=arm.settings()) for arm in arms
    }
    found = {
        arm: Outcome(
            Sample(tallies), np.array([one[0]["collisions"] > 0 for one in tallies], float)
        )
        for arm, tallies in run_all(scenarios, show).items()
    }
    scenario = scenarios[Arm()]
    return Findings(
        title="Crashes by radio policy",
        method=f"Each arm has the same {scenario.episodes} episodes, from seed {scenario.seed}. "
        "Unless it says otherwise, it has 40 vehicles, all with a radio, under sps and bandit. "
        "Intervals are 95%: Wilson's for a share of episodes, and paired for a difference.",
        claims=_judge(found),
        plots={
            "crashes": Plot("Crashes by case, radio load and equipped share", _overview(found)),
            "policies": Plot("The blind crossing, by policy", _policies(found)),
        },
        tables={"arms": [_row(arm, found) for arm in found]},
    )


def _judge(found: dict[Arm, Outcome]) -> list[Claim]:
    def fewer(text: str, arm: Arm, other: Arm) -> Check:
        gap = found[arm].minus(found[other])
        shares = f"{found[arm].share.value:.0%} against {found[other].share.value:.0%}"
        return Check(f"{text}: {shares} of episodes crash, a difference of {gap}", gap.high < 0)

    def against_best_fixed(arm: Arm) -> Check:
        rivals = [arm._replace(tbs=size) for size in FIXED]
        best = min(rivals, key=lambda rival: found[rival].share.value)
        text = f"{arm.tbs} against {best.tbs}, with {arm.allocator} and {arm.vehicles} vehicles"
        return fewer(text, arm, best)

    heavy = Arm(vehicles=LOADS[-1])
    return [
        Claim(
            "Warnings by radio prevent crashes.",
            [fewer(case, Arm(case), _no_radio(case)) for case in STAGED_CONFLICTS],
        ),
        Claim(
            "Radio load brings crashes back.",
            [
                fewer(
                    f"a perfect channel against {heavy.vehicles} vehicles",
                    _perfect("crossing"),
                    heavy,
                ),
            ],
        ),
        Claim(
            "Vehicles without a radio bring crashes back.",
            [fewer("all equipped against half", Arm(), Arm(equipped=0.5))],
        ),
        Claim(
            "Sizing blocks by the driver's risk prevents more crashes than the best fixed size.",
            [
                against_best_fixed(Arm(vehicles=load, allocator=allocator, tbs=tbs))
                for load, allocator, tbs in product(COMPARED_LOADS, ALLOCATORS, ("table", "bandit"))
            ],
        ),
    ]


def _row(arm: Arm, found: dict[Arm, Outcome]) -> dict[str, object]:
    row = arm._asdict() | columns_of("crash_share", found[arm].share)
    row |= columns_of("minus_no_radio", found[arm].minus(found[_no_radio(arm.case)]))
    for kpi in ("impact_speed_mps", "warning_lead_s", "prr"):
        row |= columns_of(kpi, found[arm].sample.estimate(kpi))
    return row


def _bars(axes: Axes, groups: Sequence[str], series: dict[tuple[str, str], list[Estimate]]) -> None:
    """`series` is by label and colour. A bar of no height still shows as a line."""
    width = 0.8 / len(series)
    for place, ((label, colour), estimates) in enumerate(series.items()):
        values, errors = np.transpose(estimates)
        spans = [np.minimum(errors, values), np.minimum(errors, 1 - values)]
        places = np.arange(len(groups)) + (place + 0.5) * width - 0.4
        axes.bar(
            places,
            values + 0.008,
            width,
            yerr=spans,
            color=colour,
            label=label,
            error_kw={"lw": 0.8},
        )
    axes.set(xticks=range(len(groups)), xticklabels=groups, ylim=(0, 1.02))


def _overview(found: dict[Arm, Outcome]) -> Figure:
    figure, [cases, loads, shares] = new_figure(10, 3.4, 1, 3)
    radios = {
        ("no radio", "#d7191c"): _no_radio,
        ("NR sidelink", BLUE): Arm,
        ("perfect channel", "#1a9641"): _perfect,
    }
    series = {
        key: [found[arm(case)].share for case in STAGED_CONFLICTS] for key, arm in radios.items()
    }
    _bars(cases, [case.replace("_", " ") for case in STAGED_CONFLICTS], series)
    cases.set_ylabel("Share of episodes with a crash")
    draw_estimates(loads, {load: found[Arm(vehicles=load)].share for load in LOADS}, "", BLUE)
    points = {
        share: found[Arm(equipped=share) if share else _no_radio("crossing")].share
        for share in SHARES
    }
    draw_estimates(shares, points, "", BLUE)
    for axes, label in [
        (loads, "Vehicles at the crossing"),
        (shares, "Share with a radio, at the crossing"),
    ]:
        axes.axhline(found[_no_radio("crossing")].share.value, color="#d7191c", linestyle="--")
        axes.set(xlabel=label, ylim=(0, 1.02))
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _policies(found: dict[Arm, Outcome]) -> Figure:
    figure, panels = new_figure(10, 3.4, 1, len(COMPARED_LOADS))
    for axes, load in zip(panels, COMPARED_LOADS, strict=True):
        series = {
            (tbs, colour): [
                found[Arm(vehicles=load, allocator=one, tbs=tbs)].share for one in ALLOCATORS
            ]
            for tbs, colour in COLOURS.items()
        }
        _bars(axes, ALLOCATORS, series)
        axes.axhline(
            found[_no_radio("crossing")].share.value,
            color="#d7191c",
            linestyle="--",
            label="no radio",
        )
        axes.set_title(f"{load} vehicles", fontsize=10, loc="left")
    panels[0].set_ylabel("Share of episodes with a crash")
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside upper center", ncols=8, frameon=False
    )
    return figure
