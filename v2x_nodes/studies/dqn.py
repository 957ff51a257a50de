"""Figures 4 to 8 of Han and So's DQN paper, its six claims, and our DQN against rules."""

import json
import time
from collections.abc import Iterable
from itertools import product
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.results.labels import LABELS
from v2x_nodes.results.plots import draw_estimates, draw_streets, new_figure
from v2x_nodes.scenario.agents import CHECKPOINT_SUFFIX, LEARNERS
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.scenario.grid import CENTRE_M
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.intervals import Sample
from v2x_nodes.sim.plan import Plan
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.studies.findings import Check, Claim, Findings, Plot, Request, columns_of
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.traffic.synthetic.drop import DroppedTraffic
from v2x_nodes.training.trainer import Trainer

LINKS = (60, 120, 180, 240, 300)
PROPOSED, CONVENTIONAL, RANDOM = "dqn_paper", "dqn_conventional", "random"
COLOURS = {
    "dqn": "#d7191c",
    PROPOSED: "#2c7bb6",
    CONVENTIONAL: "#1a9641",
    "frugal": "#8c510a",
    "greedy": "#f58220",
    RANDOM: "#7b3294",
    "floor": "#888888",
}
FIGURES = {
    "figure5": ("Figure 5: transmit power", "tx_power_mw"),
    "figure6": ("Figure 6: V2V sum rate", "v2v_mbps"),
    "figure7": ("Figure 7: V2I sum rate", "v2i_mbps"),
    "figure8": ("Figure 8: outage", "outage"),
    "energy": ("Energy, which the paper does not plot", "energy_mj_per_payload"),
}
RULES = ("greedy", "frugal")  # That our own DQN is compared with
PAPER_RECIPE = ("training.episodes=140", "training.validation_episodes=5")
TRAINING_SHARE = 0.9  # Of the work, when the learners are trained anew

Samples = dict[tuple[str, int], Sample]  # By allocator and links


def reproduce(request: Request, show: Show) -> Findings:
    allocators = {name: name for name in COLOURS}
    spent = TRAINING_SHARE if request.train else 0
    if request.train:
        allocators |= _train(request, lambda done: show(spent * done))
    scenarios = {
        (name, links): request.scenario(
            "underlay",
            varied=(
                f"traffic.vehicles={links // 3}",
                "payloads.links=3",
                f"allocator={json.dumps(allocator)}",
            ),
        )
        for (name, allocator), links in product(allocators.items(), LINKS)
    }
    tallies = run_all(scenarios, lambda done: show(spent + (1 - spent) * done))
    samples = {key: Sample(episodes) for key, episodes in tallies.items()}
    decision_ms = {name: _decision_ms(scenarios[name, LINKS[-1]]) for name in LEARNERS}
    scenario = scenarios[RANDOM, LINKS[0]]
    return Findings(
        title="The DQN paper",
        method=f"underlay with {scenario.radio.path_loss}. A point has {scenario.episodes} "
        f"episodes from seed {scenario.seed}, the same for each allocator. Intervals are 95%, and "
        "a difference counts if its paired interval excludes 0.",
        claims=[*judge(samples, decision_ms), *(_against(samples, rule) for rule in RULES)],
        plots={"figure4": Plot("Figure 4: eight vehicles for 20 s", _trajectories(scenario))}
        | {name: Plot(title, _by_links(samples, kpi)) for name, (title, kpi) in FIGURES.items()},
        tables={"kpis": [_row(*key, sample) for key, sample in samples.items()]},
    )


def judge(samples: Samples, decision_ms: dict[str, float]) -> list[Claim]:
    def above(kpi: str, upper: str, lower: str, margin: float = 0) -> Check:
        gaps = {n: samples[upper, n].minus(samples[lower, n], kpi) for n in LINKS}
        least = min(gaps, key=lambda n: gaps[n].low)
        text = f"{upper} is above {lower}{f' by {margin:.3g}' if margin else ''} throughout"
        return Check(f"{text}: by {gaps[least]} at {least} links", gaps[least].low > margin)

    def trends(kpi: str, word: str, names: Iterable[str]) -> Iterable[Check]:
        for name in names:
            change = samples[name, LINKS[-1]].minus(samples[name, LINKS[0]], kpi)
            held = {
                "rises": change.low > 0,
                "falls": change.high < 0,
                "is flat": abs(change.value) < 0.02 * samples[name, LINKS[0]].estimate(kpi).value,
            }
            yield Check(f"{name} {word}: it changes by {change}", held[word])

    learners, everyone = (PROPOSED, CONVENTIONAL), (PROPOSED, CONVENTIONAL, RANDOM)
    tenth_mw = max(samples[CONVENTIONAL, n].estimate("tx_power_mw").value for n in LINKS) / 10
    apart = max(
        abs(samples[PROPOSED, n].minus(samples[CONVENTIONAL, n], "outage").value) for n in LINKS
    )
    return [
        Claim(
            "The power penalty cuts the mean power well below the conventional scheme's.",
            [above("tx_power_mw", CONVENTIONAL, PROPOSED, tenth_mw)],
        ),
        Claim(
            "Both learners' power rises with the links, and random's is flat.",
            [
                *trends("tx_power_mw", "rises", learners),
                *trends("tx_power_mw", "is flat", [RANDOM]),
            ],
        ),
        Claim(
            "The V2V sum rate rises with the links: conventional above proposed, random lowest.",
            [
                *trends("v2v_mbps", "rises", everyone),
                above("v2v_mbps", CONVENTIONAL, PROPOSED),
                above("v2v_mbps", PROPOSED, RANDOM),
            ],
        ),
        Claim(
            "The V2I sum rate falls with the links: proposed above conventional, random lowest.",
            [
                *trends("v2i_mbps", "falls", everyone),
                above("v2i_mbps", PROPOSED, CONVENTIONAL),
                above("v2i_mbps", CONVENTIONAL, RANDOM),
            ],
        ),
        Claim(
            "Outage rises with the links: the learners are alike, and random is far worse.",
            [
                *trends("outage", "rises", everyone),
                Check(f"the learners are within 0.03: they differ by {apart:.3f}", apart <= 0.03),
                *(above("outage", RANDOM, name, 0.05) for name in learners),
            ],
        ),
        Claim(
            "A decision takes under 0.1 ms.",
            [Check(f"{name}: {ms:.2g} ms a link", ms < 0.1) for name, ms in decision_ms.items()],
        ),
    ]


def _against(samples: Samples, rule: str) -> Claim:
    checks = []
    for links, kpi in product((LINKS[0], LINKS[-1]), ("outage", "energy_mj_per_payload")):
        gap = samples["dqn", links].minus(samples[rule, links], kpi)
        checks.append(Check(f"at {links} links, {kpi} changes by {gap}", gap.high < 0))
    return Claim(f"Ours: dqn has less outage than {rule}, and spends less energy.", checks)


def _train(request: Request, show: Show) -> dict[str, str]:
    files: dict[str, Path] = {}
    for done, name in enumerate(LEARNERS):
        recipe = PAPER_RECIPE if name != "dqn" else ()
        scenario = request.scenario("underlay", *recipe, varied=(f"allocator={name}",))
        files[name] = request.out.absolute() / f"{name}{CHECKPOINT_SUFFIX}"
        for episode in Trainer(scenario, files[name], "v2x reproduce dqn --train").train():
            show((done + episode / scenario.training.episodes) / len(LEARNERS))
    return {name: str(path) for name, path in files.items()}


def _decision_ms(scenario: Scenario) -> float:
    """Time one episode's decisions on one thread, inputs included."""
    host = Plan(scenario).host(episode=0)
    seconds = 0.0
    decisions = 0
    with Simulation.on_host(scenario, host) as simulation, host.deciding():
        while (seen := simulation.observe()) is not None:
            start = time.perf_counter()
            allocations = host.decide(seen)
            seconds += time.perf_counter() - start
            decisions += len(seen)
            simulation.answer_typed(allocations)
    return 1000 * seconds / decisions


def _row(name: str, links: int, sample: Sample) -> dict[str, object]:
    row: dict[str, object] = {"allocator": name, "links": links}
    for _, kpi in FIGURES.values():
        row |= columns_of(kpi, sample.estimate(kpi))
    return row


def _by_links(samples: Samples, kpi: str) -> Figure:
    figure, [axes] = new_figure(6.4, 3.6)
    for name, colour in COLOURS.items():
        if name != "floor" or kpi == "outage":  # It bounds nothing else.
            points = {links: samples[name, links].estimate(kpi) for links in LINKS}
            draw_estimates(axes, points, name, colour)
    axes.set(xlabel="V2V links", ylabel=LABELS[kpi], xticks=LINKS, ylim=(0, None))
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _trajectories(scenario: Scenario) -> Figure:
    road = DroppedTraffic(scenario.traffic.model_copy(update={"vehicles": 8}), scenario.seed)
    places_m = np.array([road.advance(DriverCommands(n)).position_m for n in range(steps_in(20))])
    figure, [axes] = new_figure(3.8, 5.6)
    draw_streets(axes, site_of(scenario.traffic))
    for path_m in places_m.transpose(1, 2, 0):
        axes.plot(*path_m, linewidth=3, marker="o", markevery=[-1])
    axes.plot(*CENTRE_M, "k^")
    return figure
