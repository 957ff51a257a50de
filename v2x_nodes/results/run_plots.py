"""The figures of a run's report."""

import json
from collections import Counter

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from v2x_nodes.agents.bandit.state import FILE_NAME
from v2x_nodes.agents.bandit.thompson import ACKS, NACKS
from v2x_nodes.radio.tally import LOSSES
from v2x_nodes.results.plots import BLUE, SIZE_COLOURS, new_figure
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.behaviours import BEHAVIOURS, RISK_CLASSES
from v2x_nodes.scenario.settings import Scenario

LOSS_COLOURS = ("#bbbbbb", "#fdd49e", "#c7e9c0", "#fcbba1")
# The column of incidents.csv, its label, its marker and its offset from the incident's row
_TIMELINE_MARKS = (
    ("heard_s", "message decoded", "g|", 0.25),
    ("lost_s", "message lost", "r|", 0.25),
    ("began_s", "behaviour begins", "ks", 0),
    ("detected_s", "detected", "C1D", 0),
    ("warned_s", "warning", "m^", 0),
    ("braked_s", "braking", "C0v", 0),
)
TIMELINE_S = 8


def prr_by_distance(folder: RunFolder, scenario: Scenario) -> Figure:
    figure, [axes] = new_figure(5.2, 3.4)
    bands = list(folder.read_table("prr_by_distance"))
    distance_m, prr, *losses = (
        [float(band[name]) for band in bands]
        for name in ("distance_m", "prr", *(f"loss_{one}" for one in LOSSES))
    )
    labels = ["", *(cause.replace("_", " ") for cause in LOSSES)]
    axes.stackplot(distance_m, prr, *losses, colors=["none", *LOSS_COLOURS], labels=labels)
    axes.plot(distance_m, prr, "o-", color=BLUE, markersize=4)
    axes.axvline(scenario.messages.addressee_range_m, color="k", linestyle=":", linewidth=1)
    axes.set(
        xlabel="Distance, m; dotted: the addressees' range",
        ylabel="Packet reception ratio",
        xlim=0,
        ylim=(0, 1),
    )
    figure.legend(
        loc="outside upper center", ncols=4, frameon=False, columnspacing=1, handlelength=1
    )
    return figure


def block_sizes(folder: RunFolder, scenario: Scenario) -> Figure:
    counts = Counter[tuple[int, int]]()
    totals = Counter[int]()
    for row in folder.read_table("block_sizes"):
        counts[int(row["risk_class"]), int(row["bits"])] += int(row["vehicle_steps"])
        totals[int(row["risk_class"])] += int(row["vehicle_steps"])
    figure, [axes] = new_figure(5.2, 3.4)
    labels = [f"class {risk}" for risk in sorted(totals)]
    left = np.zeros(len(totals))
    for bits, shade in zip(scenario.pool.sizes_bits, SIZE_COLOURS, strict=False):
        shares = [counts[risk, bits] / totals[risk] for risk in sorted(totals)]
        axes.barh(labels, shares, left=left, color=shade, label=f"{bits} bits")
        left += shares
    axes.invert_yaxis()
    axes.set(xlabel="Share of safety messages", xlim=(0, 1))
    figure.legend(
        loc="outside upper center", ncols=4, frameon=False, columnspacing=1, handlelength=1
    )
    return figure


def resource_grid(folder: RunFolder, scenario: Scenario) -> Figure | None:
    if not (cells := list(folder.read_table("resource_grid"))):
        return None
    figure, panels = new_figure(10, 4, 2)
    for axes, (column, title) in zip(
        panels, [("last_step", "In the last step"), ("mean", "Mean over all steps")], strict=True
    ):
        grid = np.reshape(
            [float(cell[column]) for cell in cells], (-1, scenario.radio.subchannels)
        ).T
        image = axes.imshow(
            grid, cmap="Blues", vmin=0, aspect="auto", origin="lower", interpolation="nearest"
        )
        figure.colorbar(image, label="Transmissions", pad=0.01)
        axes.set_title(title, fontsize=10, loc="left")
        axes.set_ylabel("Sub-channel")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        axes.grid(False)
    axes.set_xlabel("Slot within the step")
    return figure


def learned(folder: RunFolder, scenario: Scenario) -> Figure | None:
    """Pool what all vehicles' bandits had learned when they left, or at the end."""
    path = folder.path / FILE_NAME
    if not path.exists():
        return None
    sizes = scenario.pool.sizes_bits
    thompson = scenario.tbs == "bandit"  # Otherwise it is the paper's bandit.
    if thompson:
        rows = [
            f"class {risk}, {quality} channel"
            for risk in RISK_CLASSES
            for quality in ("poor", "fair", "good")
        ]
    else:
        rows = [*BEHAVIOURS, "none"]
    good, bad = np.zeros((2, len(rows), len(sizes)))
    with path.open(encoding="utf-8") as file:
        for line in file:
            if line.endswith("\n") and (fields := json.loads(line).get("learned")):
                if thompson:
                    evidence = np.reshape(fields["evidence"], (len(rows), -1, len(sizes)))
                    good += evidence[:, ACKS]
                    bad += evidence[:, NACKS]
                else:
                    good += np.reshape(fields["right"], good.shape)
                    bad += np.reshape(fields["wrong"], good.shape)
    if not (tried := (good + bad).sum(axis=1) >= 1).any():
        return None
    share = (good / np.where(good + bad >= 1, good + bad, np.nan))[tried]
    figure, [axes] = new_figure(5.2, 0.9 + 0.25 * len(share))
    axes.imshow(share, cmap="Greens", vmin=0.5 if thompson else 0, vmax=1.3, aspect="auto")
    for (row, column), value in np.ndenumerate(share):
        text = "" if np.isnan(value) else f"{value:.1%}"
        axes.text(column, row, text, ha="center", va="center", fontsize=9)
    axes.set(
        xticks=range(len(sizes)),
        xticklabels=sizes,
        yticks=range(len(share)),
        yticklabels=np.array(rows)[tried],
    )
    axes.set_xlabel(f"Block size, bits, and its chance of {'delivery' if thompson else 'a reward'}")
    axes.grid(False)
    return figure


def _caption(incident: dict[str, str]) -> str:
    """Run folders of the first release name neither the striker nor the other's behaviours."""
    risky, other = incident["risky"], incident["other"]
    if striker := incident.get("striker"):
        verb = "ran into" if incident["outcome"] == "collision" else "nearly ran into"
        parties = f"{striker[:20]} {verb} {incident['struck'][:20]}"
    else:
        parties = f"{risky[:20]} and {other[:20]}"
    shown = {risky: incident["behaviours"], other: incident.get("other_behaviours", "")}
    drivers = "; ".join(f"{name[:20]}: {words[:45]}" for name, words in shown.items() if words)
    return f"{parties}, episode {incident['episode']}, {incident['time_s']} s\n{drivers}"


def timelines(incidents: list[dict[str, str]]) -> Figure:
    """Times count from the outcome. What came before the plot's start is drawn at its edge."""
    figure, [axes] = new_figure(10, 1.2 + 0.45 * len(incidents))
    for row, incident in enumerate(incidents):
        for column, label, style, offset in _TIMELINE_MARKS:
            times_s = np.array(incident[column].split(), float) - float(incident["time_s"])
            heights = np.full(len(times_s), row + offset)
            axes.plot(times_s.clip(-TIMELINE_S, 2), heights, style, label="" if row else label)
        crashed = incident["outcome"] == "collision"
        outcome = f"crash at {float(incident['impact_mps']):.0f} m/s" if crashed else "near miss"
        axes.plot(
            0, row, "rX" if crashed else "ko", markersize=9, fillstyle="full" if crashed else "none"
        )
        axes.text(2.2, row, outcome, va="center", fontsize=9)
    labels = list(map(_caption, incidents))
    axes.set_yticks(range(len(labels)), labels, fontsize=8, parse_math=False)
    axes.set(
        xlabel="Seconds from the outcome",
        xlim=(-TIMELINE_S - 0.3, 4),
        ylim=(len(labels) - 0.4, -0.6),
    )
    figure.legend(
        loc="outside upper right",
        ncols=6,
        frameon=False,
        fontsize=9,
        columnspacing=1,
        handlelength=1,
    )
    return figure
