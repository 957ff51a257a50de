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
# The column of incidents.csv, its label and its marker
_MOMENTS = (
    ("began_s", "behaviour begins", "ks"),
    ("detected_s", "detected", "C1D"),
    ("warned_s", "warning", "m^"),
    ("braked_s", "braking", "C0v"),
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
    counts, totals = Counter[tuple[int, int]](), Counter[int]()
    for row in folder.read_table("block_sizes"):
        counts[int(row["risk_class"]), int(row["bits"])] += int(row["vehicle_steps"])
        totals[int(row["risk_class"])] += int(row["vehicle_steps"])
    figure, [axes] = new_figure(5.2, 3.4)
    labels, left = [f"class {risk}" for risk in sorted(totals)], np.zeros(len(totals))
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
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.grid(False)
    axes.set_xlabel("Slot within the step")
    return figure


def learned(folder: RunFolder, scenario: Scenario) -> Figure | None:
    """Pool what all vehicles' bandits had learned when they left, or at the end."""
    path, sizes = folder.path / FILE_NAME, scenario.pool.sizes_bits
    if not path.exists():
        return None
    ours = scenario.tbs == "bandit"
    if ours:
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
                if ours:
                    evidence = np.reshape(fields["evidence"], (len(rows), -1, len(sizes)))
                    good, bad = good + evidence[:, ACKS], bad + evidence[:, NACKS]
                else:
                    good += np.reshape(fields["right"], good.shape)
                    bad += np.reshape(fields["wrong"], good.shape)
    if not (tried := (good + bad).sum(axis=1) >= 1).any():
        return None
    share = (good / np.where(good + bad >= 1, good + bad, np.nan))[tried]
    figure, [axes] = new_figure(5.2, 0.9 + 0.25 * len(share))
    axes.imshow(share, cmap="Greens", vmin=0.5 * ours, vmax=1.3, aspect="auto")
    for (row, column), value in np.ndenumerate(share):
        axes.text(
            column,
            row,
            "" if np.isnan(value) else f"{value:.1%}",
            ha="center",
            va="center",
            fontsize=9,
        )
    axes.set(
        xticks=range(len(sizes)),
        xticklabels=sizes,
        yticks=range(len(share)),
        yticklabels=np.array(rows)[tried],
    )
    axes.set_xlabel(f"Block size, bits, and its chance {'to arrive' if ours else 'of a reward'}")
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

        def draw(column: str, label: str, style: str, lift: float = 0, row: int = row) -> None:
            times_s = np.array(incidents[row][column].split(), float) - float(
                incidents[row]["time_s"]
            )
            axes.plot(
                times_s.clip(-TIMELINE_S, 2),
                row + lift + 0 * times_s,
                style,
                label=label * (row == 0),
            )

        draw("heard_s", "message decoded", "g|", 0.25)
        draw("lost_s", "message lost", "r|", 0.25)
        for moment in _MOMENTS:
            draw(*moment)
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
