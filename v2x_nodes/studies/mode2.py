"""Our NR mode 2 against WiLabV2Xsim, in the setting of figure 7 in Todisco et al. (2021)."""

from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.results.plots import BLUE, draw_estimates, new_figure
from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.findings import Check, Claim, Findings, Plot, Request, columns_of
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.studies.published import Curve, label_prr_panels, prr_curve

TOLERANCE = 0.04
BIN_M = 10


class Row(NamedTuple):
    mcs: int
    density_per_km: int

    def __str__(self) -> str:
        return "MCS {}, {}/km".format(*self)


# The PRR per thousand in each bin from 0 m on. Each is one run of 10 s, with the paper's script and
# seed, of WiLabV2Xsim 6.1 (github.com/V2Xgithub/WiLabV2Xsim) under GNU Octave 10.3.
REFERENCE = {
    Row(21, 100): (
        979, 969, 947, 925, 906, 878, 843, 807, 738, 629, 474, 310, 188, 89, 42,
    ),
    Row(11, 100): (
        989, 980, 972, 964, 958, 942, 932, 920, 910, 910, 900, 894, 880, 871, 864, 855, 825, 798,
        793, 760, 713, 662, 590, 547, 488, 421, 353, 278, 223, 186, 128, 113, 77, 58, 41,
    ),
    Row(11, 200): (
        986, 977, 960, 935, 907, 885, 862, 843, 820, 802, 782, 756, 729, 705, 683, 658, 622, 590,
        551, 509, 473, 423, 380, 329, 285, 239, 194, 156, 125, 90, 66, 57, 40, 30, 18,
    ),
    Row(4, 100): (
        994, 984, 979, 980, 976, 969, 965, 960, 952, 946, 945, 938, 937, 926, 916, 919, 912, 899,
        895, 892, 883, 858, 852, 829, 818, 784, 780, 750, 702, 694, 662, 634, 597, 574, 530, 501,
        468, 441, 408, 364, 344, 294, 287, 249, 214, 188, 153, 137, 115, 95,
    ),
}  # fmt: skip


def reproduce(request: Request, show: Show) -> Findings:
    scenarios = {
        row: request.scenario("mode2_highway", varied=settings_of(row)) for row in REFERENCE
    }
    curves = {row: curve_of(row, each) for row, each in run_all(scenarios, show).items()}
    scenario = next(iter(scenarios.values()))
    return Findings(
        title="NR mode 2 on a highway",
        method=f"A curve has {scenario.episodes} episodes from seed {scenario.seed}, each of "
        f"{scenario.duration_s:g} s with its start-up, in bins of {BIN_M} m. Intervals are 95%. "
        "A reference curve is a single run of WiLabV2Xsim, by Bazzi, Todisco and others.",
        claims=[
            Claim(
                f"In every bin, we lie within {TOLERANCE} of WiLabV2Xsim.",
                [_check(row, curve) for row, curve in curves.items()],
            )
        ],
        plots={"mode2": Plot("Packet reception ratio by distance", _plot(curves))},
        tables={
            "prr": [
                row._asdict()
                | {"distance_m": distance_m, "reference": per_thousand / 1000}
                | columns_of("prr", prr)
                for row, curve in curves.items()
                for (distance_m, prr), per_thousand in zip(
                    curve.items(), REFERENCE[row], strict=True
                )
            ]
        },
    )


def settings_of(row: Row) -> tuple[str, ...]:
    return f"sidelink.mcs=[{row.mcs}]", f"traffic.density_per_km={row.density_per_km}"


def curve_of(row: Row, episodes: list[Tally]) -> Curve:
    return prr_curve(episodes, range(BIN_M // 2, BIN_M * len(REFERENCE[row]), BIN_M), BIN_M)


def furthest_off(row: Row, curve: Curve) -> tuple[float, int]:
    """Return our largest difference from the reference, with its sign, and where it is."""
    difference = [prr.value for prr in curve.values()] - np.divide(REFERENCE[row], 1000)
    index = np.abs(difference).argmax()
    return float(difference[index]), list(curve)[index]


def _check(row: Row, curve: Curve) -> Check:
    difference, distance_m = furthest_off(row, curve)
    return Check(
        f"{row}: at most {difference:+.3f}, at {distance_m} m", abs(difference) <= TOLERANCE
    )


def _plot(curves: dict[Row, Curve]) -> Figure:
    figure, panels = new_figure(10, 3.2, 1, len(curves))
    for axes, (row, curve) in zip(panels, curves.items(), strict=True):
        draw_estimates(axes, curve, "v2x_nodes", BLUE, "-")
        reference = np.divide(REFERENCE[row], 1000)
        axes.plot(list(curve), reference, "ko", fillstyle="none", markersize=4, label="WiLabV2Xsim")
        axes.set_title(str(row), fontsize=10, loc="left")
    label_prr_panels(figure)
    return figure
