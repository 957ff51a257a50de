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

POLICIES = {"fixed": "#999999", "table": "#f58220", "bandit": BLUE}
RUNS = 100
STEADY_DB, STEADY_MESSAGES = 2, 8000
PHASES_DB, PHASE_MESSAGES = (12, 2, 12), 1200


def reproduce(request: Request, show: Show) -> Findings:
    defaults = ("traffic.vehicles=130", "duration_s=120", "episodes=4")
    scenarios = {
        name: request.scenario("manhattan", *defaults, varied=(f"tbs={name}",)) for name in POLICIES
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
    found.claims += [_judge_learning(regret, arms == best), _judge_worth(samples)]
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


def _judge_worth(samples: dict[str, Sample]) -> Claim:
    loss = {name: sample.estimate("safety_loss_class_1") for name, sample in samples.items()}
    bits = {name: sample.estimate("safety_bits_class_1") for name, sample in samples.items()}
    ours, careful = loss["bandit"], samples["bandit"].estimate("safety_loss_class_5")
    return Claim(
        "Ours: class 1 loses less than class 5, at most half of what it does with fixed, "
        "and delivers twice the bits that it does with table.",
        [
            Check(f"class 1 loses {ours}, and class 5 {careful}", ours.value < careful.value),
            Check(f"with fixed it loses {loss['fixed']}", ours.value <= loss["fixed"].value / 2),
            Check(
                f"it delivers {bits['bandit']} bits, and with table {bits['table']}",
                bits["bandit"].value >= 2 * bits["table"].value,
            ),
        ],
    )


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
    labels = {"loss": "Decoding loss", "bits": "Bits delivered an addressee"}
    for axes, (kpi, label) in zip(panels, labels.items(), strict=True):
        for place, (name, colour) in enumerate(POLICIES.items(), start=-1):
            found = [samples[name].estimate(f"safety_{kpi}_class_{risk}") for risk in RISK_CLASSES]
            values, errors = np.transpose(found)
            axes.bar(
                np.add(RISK_CLASSES, place / 4),
                values,
                1 / 4,
                yerr=errors,
                color=colour,
                label=name,
            )
        axes.set(xlabel="Risk class", ylabel=label, ylim=0)
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False
    )
    return figure
