"""Our LTE mode 4 against the published delivery ratios of Gonzalez-Martin et al. (2019)."""

from typing import NamedTuple

from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.findings import Claim, Findings, Plot, Request
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.studies.published import Comparison, plot_comparisons, points_table, prr_curve

TOLERANCE = 0.04
DISTANCES_M = (100, 200, 300, 400, 500)
DATA_PRBS = {4: 10, 2: 12}  # By sub-channels


class Row(NamedTuple):
    density_per_km: int
    rate_hz: int
    tx_power_dbm: int
    subchannels: int

    def __str__(self) -> str:
        return "{}/km, {} Hz, {} dBm, {} sub-channels".format(*self)


# The authors' Veins simulation and their analytical model, from github.com/msepulcre/C-V2X
PUBLISHED = {
    Row(100, 10, 20, 4): ((0.980, 0.968, 0.916, 0.715, 0.331), (0.977, 0.954, 0.888, 0.692, 0.294)),
    Row(200, 10, 20, 4): ((0.945, 0.906, 0.784, 0.558, 0.247), (0.954, 0.901, 0.765, 0.554, 0.226)),
    Row(300, 10, 20, 4): ((0.924, 0.844, 0.673, 0.451, 0.197), (0.933, 0.844, 0.653, 0.440, 0.172)),
    Row(100, 10, 23, 4): ((0.979, 0.970, 0.937, 0.856, 0.644), (0.976, 0.961, 0.907, 0.821, 0.593)),
    Row(100, 20, 20, 4): ((0.959, 0.925, 0.795, 0.571, 0.250), (0.962, 0.916, 0.780, 0.566, 0.231)),
    Row(300, 20, 20, 4): ((0.873, 0.639, 0.354, 0.164, 0.053), (0.910, 0.759, 0.437, 0.232, 0.080)),
    Row(100, 10, 20, 2): ((0.961, 0.933, 0.840, 0.614, 0.284), (0.961, 0.922, 0.801, 0.588, 0.242)),
    Row(200, 10, 20, 2): ((0.935, 0.850, 0.653, 0.419, 0.168), (0.919, 0.832, 0.606, 0.382, 0.144)),
    Row(300, 10, 20, 2): ((0.898, 0.734, 0.461, 0.244, 0.087), (0.879, 0.752, 0.460, 0.249, 0.087)),
}  # fmt: skip


def reproduce(request: Request, show: Show) -> Findings:
    scenarios = {
        row: request.scenario("mode4_highway", "episodes=3", varied=settings_of(row))
        for row in PUBLISHED
    }
    comparisons = {row: comparison(row, each) for row, each in run_all(scenarios, show).items()}
    scenario = next(iter(scenarios.values()))
    return Findings(
        title="LTE mode 4 on a highway",
        method=f"A curve has {scenario.episodes} episodes from seed {scenario.seed}, each of "
        f"{scenario.traffic.vehicles} vehicles for {scenario.duration_s - scenario.warm_up_s:g} s "
        "after the warm-up. A point pools the two 20 m bands beside it. Intervals are 95%.",
        claims=[
            Claim(
                f"From 100 to 500 m, we lie within {TOLERANCE} of the published range.",
                [one.check(row, TOLERANCE) for row, one in comparisons.items()],
            )
        ],
        plots={
            "mode4": Plot("Packet reception ratio by distance", plot_comparisons(comparisons, 3))
        },
        tables={"prr": points_table(comparisons)},
    )


def settings_of(row: Row) -> tuple[str, ...]:
    return (
        f"traffic.density_per_km={row.density_per_km}",
        f"messages={{rate_hz: {row.rate_hz}, prbs: {DATA_PRBS[row.subchannels]}}}",
        f"radio={{tx_power_dbm: {row.tx_power_dbm}, subchannels: {row.subchannels}}}",
    )


def comparison(row: Row, episodes: list[Tally]) -> Comparison:
    curve = prr_curve(episodes, range(20, DISTANCES_M[-1] + 1, 20), width_m=40)
    return Comparison(curve, DISTANCES_M, *PUBLISHED[row])
