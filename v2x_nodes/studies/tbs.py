"""The bandit paper's figures, and then our bandit: its regret, its recovery and its worth."""

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.agents.bandit.thompson import Bandit
from v2x_nodes.core.arrays import Floats2D, Ints, Ints2D
from v2x_nodes.radio.phy.bler import BlerTable
from v2x_nodes.results.plots import BLUE, draw_estimates, new_figure
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.radio import PAPER_SIZES_BITS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.intervals import Sample, mean_of
from v2x_nodes.studies import tbs_paper
from v2x_nodes.studies.bandit_trials import ADDRESSEES, best_arms, play
from v2x_nodes.studies.findings import Check, Claim, Findings, Plot, Request, columns_of
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.studies.size_policies import COLOURS, FIXED, settings_of

POLICIES = [*FIXED, "table", "bandit"]
RUNS = 100
STEADY_DB, STEADY_MESSAGES = 2, 8000
PHASES_DB, PHASE_MESSAGES = (12, 2, 12), 1200


def reproduce(request: Request, show: Show) -> Findings:
    defaults = ("traffic.vehicles=130", "duration_s=120", "episodes=4")
    scenarios = {
        name: request.scenario("manhattan", *defaults, varied=settings_of(name))
        for name in POLICIES
    }
    samples = {name: Sample(tallies) for name, tallies in run_all(scenarios, show).items()}
    scenario = scenarios["bandit"]
    plain = Scenario(seed=scenario.seed, bandit=scenario.bandit.model_copy(update={"load": None}))
    regret = np.abs(np.subtract(*_trial(plain, [STEADY_DB], STEADY_MESSAGES))).cumsum(axis=0)
    arms, best = _trial(plain, list(PHASES_DB), PHASE_MESSAGES)

    found = tbs_paper.reproduce(plain)
    found.title = "The bandit paper"
    found.method = (
        f"Figures 3 and 5 rest on the shipped EVA table. Our bandit's regret and recovery have "
        f"{RUNS} runs of a careful driver with {ADDRESSEES} addressees on that table. manhattan "
        f"has {scenario.traffic.vehicles} vehicles, and {scenario.episodes} episodes of "
        f"{scenario.duration_s:g} s from seed {scenario.seed}. Intervals are 95%."
    )
    found.claims += [_judge_learning(regret, arms == best), *_judge_worth(samples)]
    found.plots["learning"] = Plot(
        "Our bandit's regret and recovery", _learning(regret, arms, best)
    )
    found.plots["manhattan"] = Plot("The policies in manhattan", _by_class(samples))
    found.tables["manhattan"] = [
        {"tbs": name, "risk_class": risk}
        | columns_of("loss", sample.estimate(f"safety_loss_class_{risk}"))
        | columns_of("bits", sample.estimate(f"safety_bits_class_{risk}"))
        for name, sample in samples.items()
        for risk in RISK_CLASSES
    ]
    return found


def _trial(scenario: Scenario, snrs_db: list[int], messages: int) -> tuple[Ints2D, Ints2D]:
    """Return the arms chosen and the best arm, by message, with that many at each SNR in turn."""
    table, snr_db = BlerTable("eva"), np.repeat(snrs_db, messages).astype(float)
    lost = [table.curve(bits=bits, prbs=6).at(snr_db) for bits in PAPER_SIZES_BITS[6]]
    chances: Floats2D = 1 - np.transpose(lost)
    arms = play(Bandit(scenario, scenario.seed), [[]] * RUNS, chances)
    return arms, best_arms(chances, scenario.bandit.targets[-1])[:, None]


def _judge_learning(regret: Ints2D, right: np.ndarray) -> Claim:
    half = regret[len(regret) // 2 - 1]
    first, second = mean_of(half), mean_of(regret[-1] - half)
    checks = [Check(f"regret is {first} in the first half, then {second}", second.high < first.low)]
    for phase in range(1, len(PHASES_DB)):
        share = right[phase * PHASE_MESSAGES :][:PHASE_MESSAGES].mean(axis=1)
        text = f"after the step to {PHASES_DB[phase]} dB, "
        if recovered := bool((share >= 0.9).any()):
            text += f"90% pick the best size within {(share >= 0.9).argmax() * STEP_S:.1f} s"
        else:
            text += f"at most {share.max():.0%} pick the best size"
        checks.append(Check(text, recovered))
    return Claim("Ours: regret grows slower than linearly, and it recovers from a change.", checks)


def _judge_worth(samples: dict[str, Sample]) -> list[Claim]:
    """The best fixed size is the one with which class 1 loses least."""
    loss, bits, careful_bits = "safety_loss_class_1", "safety_bits_class_1", "safety_bits_class_5"
    ours = samples["bandit"]
    best = min(FIXED, key=lambda name: samples[name].estimate(loss).value)

    def loses_no_more(rival: str) -> Check:
        gap = ours.minus(samples[rival], loss)
        return Check(f"against {rival}, the loss of class 1 changes by {gap}", gap.low <= 0)

    def delivers_more(rival: str, kpi: str) -> Check:
        gap = ours.minus(samples[rival], kpi)
        return Check(f"against {rival}, the bits of class {kpi[-1]} change by {gap}", gap.low > 0)

    risky, careful = ours.estimate(loss), ours.estimate("safety_loss_class_5")
    return [
        Claim(
            "Ours: class 1 loses less than class 5.",
            [Check(f"class 1 loses {risky}, and class 5 {careful}", risky.high < careful.low)],
        ),
        Claim(
            "Ours: class 1 loses no more than with the best fixed size, and more bits arrive.",
            [loses_no_more(best), delivers_more(best, bits), delivers_more(best, careful_bits)],
        ),
        Claim(
            "Ours: class 1 loses no more than with the table, and more of its bits arrive.",
            [loses_no_more("table"), delivers_more("table", bits)],
        ),
    ]


def _learning(regret: Ints2D, arms: Ints2D, best: Ints2D) -> Figure:
    figure, [summed, following] = new_figure(10, 3.2, 1, 2)
    points = {n * STEP_S: mean_of(regret[n]) for n in range(0, len(regret), 20)}
    draw_estimates(summed, points, "", BLUE, "-")
    summed.set(xlabel="Time, s", ylabel="Summed regret, in size indices", xlim=0, ylim=0)
    summed.set_title(f"A steady {STEADY_DB} dB", fontsize=10, loc="left")
    sizes: Ints = np.array(PAPER_SIZES_BITS[6])
    following.plot(np.arange(len(best)) * STEP_S, sizes[best], "k:", label="best")
    points = {n * STEP_S: mean_of(sizes[arms[n]]) for n in range(0, len(arms), 5)}
    draw_estimates(following, points, "mean choice", BLUE, "-")
    following.set(xlabel="Time, s", ylabel="Block size, bits", ylim=0)
    following.set_title(", then ".join(f"{db} dB" for db in PHASES_DB), fontsize=10, loc="left")
    following.legend(frameon=False)
    return figure


def _by_class(samples: dict[str, Sample]) -> Figure:
    figure, panels = new_figure(10, 3.2, 1, 2)
    labels = {"loss": "Decoding loss", "bits": "Bits delivered per addressee"}
    width = 0.8 / len(POLICIES)
    for axes, (kpi, label) in zip(panels, labels.items(), strict=True):
        for place, name in enumerate(POLICIES):
            found = [samples[name].estimate(f"safety_{kpi}_class_{risk}") for risk in RISK_CLASSES]
            values, errors = np.transpose(found)
            axes.bar(
                np.add(RISK_CLASSES, (place + 0.5) * width - 0.4),
                values,
                width,
                yerr=errors,
                color=COLOURS[name],
                label=name,
                error_kw={"lw": 0.8},
            )
        axes.set(xlabel="Risk class", ylabel=label, ylim=0)
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside upper center", ncols=6, frameon=False
    )
    return figure
