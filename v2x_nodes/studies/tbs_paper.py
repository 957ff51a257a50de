"""Figures 2 to 5 of Kim, Kim and Park's bandit paper, and its claims."""

from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.agents.bandit.paper import PaperBandit
from v2x_nodes.core.arrays import Floats, Ints2D
from v2x_nodes.radio.phy.bler import BlerTable, Curve
from v2x_nodes.results.plots import BLUE, SIZE_COLOURS, draw_estimates, new_figure, risk_colour
from v2x_nodes.scenario.behaviours import BEHAVIOURS, CLASS_OF, FARS_SHARES
from v2x_nodes.scenario.radio import PAPER_SIZES_BITS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.intervals import Estimate, mean_of, share_of
from v2x_nodes.studies.bandit_trials import play
from v2x_nodes.studies.findings import Check, Claim, Findings, Plot, columns_of

# From the paper
SNR_DB = -2
ROUNDS = 30
EXPLORING_ROUNDS = 7

RUNS = 500
LEARNING_ROUNDS = 300
OWN_LAPSES = {"distracted": 12, "drowsy": 5}  # The onsets of the driver in Figure 2
TS = "Thompson sampling"
AB = "A/B test"
AB_ONCE = "A/B test that tries each size once"


def reproduce(scenario: Scenario) -> Findings:
    table = BlerTable("eva")
    curves = {
        (prbs, sent): [table.curve(sent, bits=bits, prbs=prbs) for bits in sizes]
        for prbs, sizes in PAPER_SIZES_BITS.items()
        for sent in (1, 2)
    }
    rounds = np.arange(ROUNDS)[:, None]
    arms = {
        AB: np.random.default_rng(scenario.seed).integers(4, size=(ROUNDS, RUNS)),
        AB_ONCE: np.tile(np.where(rounds < 4, rounds, 0), RUNS),
        TS: _play(scenario, [["speeding"]] * RUNS, ROUNDS),
    }
    late = _play(scenario, [[name] for name in BEHAVIOURS], LEARNING_ROUNDS)[-100:]
    learned = [int(np.bincount(column).argmax()) for column in late.T]
    blers = {
        prbs: [_bler(curves[prbs, 1][arm], SNR_DB) for arm in learned] for prbs in PAPER_SIZES_BITS
    }
    return Findings(
        title="",
        method="",
        claims=_judge(curves, arms, learned, blers),
        plots={
            "figure2": Plot("Figure 2: the weights of the behaviours", _weights(scenario)),
            "figure3": Plot("Figure 3: BLER and throughput on EVA", _link_level(curves)),
            "figure4": Plot("Figure 4: learning the size for a speeder", _learning(arms)),
            "figure5": Plot(
                f"Figure 5: each behaviour at {SNR_DB} dB", _by_behaviour(learned, blers)
            ),
        },
        tables={
            "behaviours": [
                {"behaviour": name, "prbs": prbs, "bits": PAPER_SIZES_BITS[prbs][arm]}
                | columns_of("bler", bler)
                for prbs in blers
                for name, arm, bler in zip(BEHAVIOURS, learned, blers[prbs], strict=True)
            ]
        },
    )


def _play(scenario: Scenario, behaviours: list[list[str]], rounds: int) -> Ints2D:
    return play(PaperBandit(scenario, scenario.seed), behaviours, np.ones((rounds, 4)))


def _bler(curve: Curve, snr_db: float) -> Estimate:
    return share_of(float(curve.at(snr_db)), float(np.interp(snr_db, curve.snr_db, curve.blocks)))


def _needed_db(curve: Curve) -> float:
    """Return the SNR at which the BLER is 10%."""
    return float(10 * np.log10(np.quantile(curve.needed_sinrs(), 0.9)))


def _judge(
    curves: dict[tuple[int, int], list[Curve]],
    arms: dict[str, Ints2D],
    learned: list[int],
    blers: dict[int, list[Estimate]],
) -> list[Claim]:
    def sizes_differ(prbs: int) -> Check:
        needed = [_needed_db(curve) for curve in curves[prbs, 1]]
        text = f"on {prbs} PRBs, 10% BLER takes {', '.join(f'{db:.1f}' for db in needed)} dB"
        return Check(text, all(high > low + 1 for low, high in pairwise(needed)))

    def less_regret(rival: str) -> Check:
        ours, theirs = (mean_of(arms[name].sum(axis=0)) for name in (TS, rival))
        return Check(f"{ours} in {ROUNDS} rounds; {rival}: {theirs}", ours.high < theirs.low)

    def ordered(prbs: int) -> Check:
        by_class = dict(zip(CLASS_OF.tolist(), blers[prbs], strict=True)).values()
        text = (
            f"on {prbs} PRBs, classes 1 to 4 have {', '.join(f'{b.value:.3f}' for b in by_class)}"
        )
        return Check(text, all(a.value <= b.value for a, b in pairwise(by_class)))

    def most_bits(prbs: int) -> Check:
        sizes = np.take(PAPER_SIZES_BITS[prbs], learned)
        bits = sizes * (1 - np.array([bler.value for bler in blers[prbs]]))
        text = f"on {prbs} PRBs, class 1 delivers {bits[0]:.0f} bits per block"
        return Check(f"{text}, and the best class {bits.max():.0f}", bits.argmax() == 0)

    right = mean_of((arms[TS][EXPLORING_ROUNDS:] == 0).mean(axis=0))
    agree = int((np.array(learned) == CLASS_OF - 1).sum())
    return [
        Claim("The block size sets BLER and throughput.", [*map(sizes_differ, PAPER_SIZES_BITS)]),
        Claim(
            f"Thompson sampling finds the right size, after about {EXPLORING_ROUNDS} rounds.",
            [
                Check(f"it learns Table II's size for {agree} of 13 behaviours", agree == 13),
                Check(
                    f"after those rounds, a share of {right} of its picks is right", right.low > 0.8
                ),
            ],
        ),
        Claim("It has less regret than A/B testing.", [less_regret(AB), less_regret(AB_ONCE)]),
        Claim(
            "A riskier behaviour gets a lower BLER, and so a higher normalised throughput.",
            [*map(ordered, blers)],
        ),
        Claim("That higher throughput also holds in bits.", [*map(most_bits, blers)]),
    ]


def _weights(scenario: Scenario) -> Figure:
    agent = PaperBandit(scenario, scenario.seed)
    for name, count in OWN_LAPSES.items():
        for shown in [[name], []] * count:
            play(agent, [shown], np.ones((1, 4)))
    own = agent.learned["weights"][0]
    rows = np.arange(len(BEHAVIOURS))
    figure, [axes] = new_figure(6.4, 4.2)
    axes.barh(rows - 0.2, FARS_SHARES, 0.4, color="#999999", label="factory setting, from FARS")
    lapses = " and ".join(f"{count} times {name}" for name, count in OWN_LAPSES.items())
    axes.barh(rows + 0.2, own / own.sum(), 0.4, color=BLUE, label=f"a driver, {lapses}")
    axes.set(yticks=rows, yticklabels=BEHAVIOURS, xlabel="Weight", ylim=(len(rows), -1))
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return figure


def _link_level(curves: dict[tuple[int, int], list[Curve]]) -> Figure:
    """Equation 1 is taken as the blocks delivered, over the subframes that were used."""
    figure, panels = new_figure(10, 6.4, 2, 2)
    snr_db: Floats = np.arange(-14.0, 15, 2)
    for column, (prbs, sizes) in enumerate(PAPER_SIZES_BITS.items()):
        bler_axes = panels[column]
        throughput_axes = panels[2 + column]
        pairs = zip(sizes, SIZE_COLOURS, curves[prbs, 1], curves[prbs, 2], strict=True)
        for bits, colour, once, twice in pairs:
            for curve, style in [(once, "o-"), (twice, "--")]:
                points = {db: _bler(curve, db) for db in snr_db}
                used = 1 + once.at(snr_db) if curve is twice else np.ones_like(snr_db)
                rates = {
                    db: Estimate((1 - bler.value) / subframes, bler.half_width / subframes)
                    for (db, bler), subframes in zip(points.items(), used, strict=True)
                }
                label = f"{bits} bits" if curve is once else ""
                nonzero = {db: bler for db, bler in points.items() if bler.value}
                draw_estimates(bler_axes, nonzero, label, colour, style)
                draw_estimates(throughput_axes, rates, label, colour, style)
        bler_axes.set(yscale="log", ylim=(0.003, 1.2), xlim=(-14, 14), ylabel="BLER")
        bler_axes.set_title(f"{prbs} PRBs; dashed with one HARQ repeat", fontsize=10, loc="left")
        throughput_axes.set(xlabel="Mean SNR, dB", xlim=(-14, 14), ylabel="Normalised throughput")
        throughput_axes.legend(frameon=False)
    return figure


def _learning(arms: dict[str, Ints2D]) -> Figure:
    """The right arm is the first, so the paper's regret |y* − ŷ| is the arm's index."""
    figure, panels = new_figure(10, 3.2, 1, 3)
    rounds = np.arange(1, ROUNDS + 1)
    for axes, name in zip(panels, (AB, TS), strict=False):
        axes.plot(rounds, arms[name][:, 0] + 1, "o", color=BLUE)
        axes.set(xlabel="Round", ylabel="Size index", yticks=range(1, 5), ylim=(0.7, 4.3))
        axes.set_title(f"{name}, one run", fontsize=10, loc="left")
    for (name, chosen), colour in zip(arms.items(), ("#f58220", "#999999", BLUE), strict=True):
        points = dict(zip(rounds, map(mean_of, chosen.cumsum(axis=0)), strict=True))
        draw_estimates(panels[2], points, name, colour, "-")
    panels[2].set(xlabel="Round", ylabel="Summed regret")
    panels[2].set_title(f"{RUNS} runs", fontsize=10, loc="left")
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return figure


def _by_behaviour(learned: list[int], blers: dict[int, list[Estimate]]) -> Figure:
    figure, panels = new_figure(10, 6.4, 2, 3)
    colours = [risk_colour(risk) for risk in CLASS_OF]
    rows = np.arange(len(BEHAVIOURS))
    for row, (prbs, estimates) in enumerate(blers.items()):
        bler, half_width = np.transpose(estimates)
        columns = {
            f"Learned size on {prbs} PRBs, bits": (np.take(PAPER_SIZES_BITS[prbs], learned), None),
            "BLER": (bler, half_width),
            "Normalised throughput": (1 - bler, half_width),
        }
        for axes, (label, (values, errors)) in zip(
            panels[3 * row :], columns.items(), strict=False
        ):
            axes.barh(rows, values, xerr=errors, color=colours)
            names = BEHAVIOURS if errors is None else []
            axes.set(xlabel=label, yticks=rows, yticklabels=names, ylim=(len(rows), -1), xlim=0)
    return figure
