"""Our 802.11p against the published delivery ratios of Sepulcre et al. (IEEE TVT, 2022)."""

from typing import NamedTuple

from v2x_nodes.sim.intervals import Sample
from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.findings import Claim, Findings, Plot, Request, columns_of
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.studies.published import Comparison, plot_comparisons, points_table, prr_curve

DISTANCES_M = (50, 100, 150, 200, 250, 300)
LOADED_CBR = 0.5
TOLERANCE = 0.03
LOADED_TOLERANCE = 0.06


class Row(NamedTuple):
    density_per_km: int
    rate_hz: int
    rate_mbps: int
    tx_power_dbm: int
    bytes: int

    def __str__(self) -> str:
        return "{}/km, {} Hz, {} Mbit/s, {} dBm, {} B".format(*self)


class Published(NamedTuple):
    cbr: float  # Of the model
    simulated: tuple[float, ...]
    analytical: tuple[float, ...]


# The authors' simulation, from github.com/msepulcre/IEEE802.11p-model, and their model's equations
PUBLISHED = {
    Row(60, 10, 6, 15, 190): Published(
        0.070,
        (0.979, 0.949, 0.747, 0.232, 0.026, 0.002),
        (0.983, 0.953, 0.748, 0.224, 0.023, 0.001),
    ),
    Row(60, 10, 6, 23, 190): Published(
        0.107,
        (0.976, 0.963, 0.928, 0.852, 0.628, 0.297),
        (0.982, 0.970, 0.936, 0.860, 0.632, 0.298),
    ),
    Row(60, 10, 6, 23, 500): Published(
        0.226,
        (0.952, 0.920, 0.846, 0.725, 0.503, 0.229),
        (0.962, 0.935, 0.863, 0.739, 0.509, 0.230),
    ),
    Row(60, 10, 6, 30, 190): Published(
        0.156,
        (0.970, 0.962, 0.946, 0.916, 0.874, 0.807),
        (0.977, 0.970, 0.955, 0.925, 0.881, 0.811),
    ),
    Row(60, 10, 18, 23, 190): Published(
        0.047,
        (0.987, 0.977, 0.936, 0.767, 0.465, 0.190),
        (0.990, 0.981, 0.940, 0.769, 0.464, 0.189),
    ),
    Row(60, 10, 18, 23, 500): Published(
        0.090,
        (0.978, 0.958, 0.892, 0.706, 0.418, 0.167),
        (0.984, 0.967, 0.903, 0.715, 0.420, 0.168),
    ),
    Row(60, 10, 27, 23, 190): Published(
        0.037,
        (0.988, 0.977, 0.910, 0.666, 0.346, 0.122),
        (0.991, 0.981, 0.917, 0.670, 0.345, 0.120),
    ),
    Row(60, 25, 6, 23, 500): Published(
        0.495,
        (0.867, 0.777, 0.608, 0.421, 0.241, 0.096),
        (0.891, 0.824, 0.658, 0.458, 0.262, 0.106),
    ),
    Row(60, 25, 18, 23, 190): Published(
        0.110,
        (0.971, 0.948, 0.874, 0.682, 0.398, 0.158),
        (0.977, 0.955, 0.880, 0.685, 0.397, 0.158),
    ),
    Row(60, 25, 18, 23, 500): Published(
        0.210,
        (0.947, 0.898, 0.773, 0.554, 0.303, 0.115),
        (0.959, 0.918, 0.791, 0.565, 0.307, 0.117),
    ),
    Row(120, 10, 6, 23, 190): Published(
        0.204,
        (0.963, 0.937, 0.876, 0.767, 0.537, 0.247),
        (0.964, 0.940, 0.874, 0.759, 0.528, 0.240),
    ),
    Row(120, 10, 6, 23, 500): Published(
        0.414,
        (0.909, 0.841, 0.702, 0.527, 0.319, 0.133),
        (0.916, 0.863, 0.726, 0.543, 0.330, 0.138),
    ),
    Row(120, 10, 18, 23, 190): Published(
        0.090,
        (0.981, 0.964, 0.904, 0.719, 0.426, 0.173),
        (0.982, 0.964, 0.900, 0.712, 0.418, 0.167),
    ),
    Row(120, 25, 6, 23, 190): Published(
        0.453,
        (0.885, 0.811, 0.662, 0.481, 0.281, 0.114),
        (0.898, 0.836, 0.686, 0.496, 0.293, 0.120),
    ),
    Row(120, 25, 6, 23, 500): Published(
        0.774,
        (0.697, 0.524, 0.291, 0.130, 0.048, 0.013),
        (0.742, 0.615, 0.366, 0.173, 0.071, 0.024),
    ),
    Row(120, 25, 6, 30, 190): Published(
        0.612,
        (0.838, 0.782, 0.689, 0.563, 0.425, 0.302),
        (0.852, 0.813, 0.738, 0.609, 0.464, 0.334),
    ),
    Row(120, 25, 18, 23, 190): Published(
        0.210,
        (0.945, 0.902, 0.780, 0.558, 0.302, 0.115),
        (0.953, 0.909, 0.783, 0.559, 0.303, 0.115),
    ),
    Row(120, 25, 18, 23, 500): Published(
        0.387,
        (0.888, 0.793, 0.586, 0.348, 0.160, 0.054),
        (0.911, 0.828, 0.616, 0.368, 0.174, 0.061),
    ),
    Row(120, 25, 27, 23, 190): Published(
        0.164,
        (0.951, 0.908, 0.764, 0.496, 0.232, 0.076),
        (0.960, 0.917, 0.775, 0.507, 0.238, 0.078),
    ),
}


def reproduce(request: Request, show: Show) -> Findings:
    scenarios = {
        row: request.scenario("dsrc_highway", "episodes=4", varied=settings_of(row))
        for row in PUBLISHED
    }
    tallies = run_all(scenarios, show)
    comparisons = {row: comparison(row, episodes) for row, episodes in tallies.items()}
    scenario = next(iter(scenarios.values()))
    light = [row for row in PUBLISHED if PUBLISHED[row].cbr < LOADED_CBR]
    loaded = [row for row in PUBLISHED if row not in light]
    return Findings(
        title="802.11p on a highway",
        method=f"A curve has {scenario.episodes} episodes from seed {scenario.seed}, each of "
        f"{scenario.duration_s - scenario.warm_up_s:g} s after the warm-up. A point pools the "
        "receivers within 10 m of its distance. Intervals are 95%. The published points are "
        "those of Sepulcre, Gonzalez-Martín, Gozalvez, Molina-Masegosa and Coll-Perales.",
        claims=[
            Claim(
                f"With a CBR {side} {LOADED_CBR}, we lie within {tolerance} of the published "
                "range from 50 to 300 m.",
                [comparisons[row].check(row, tolerance) for row in rows],
            )
            for side, tolerance, rows in [
                ("under", TOLERANCE, light),
                ("over", LOADED_TOLERANCE, loaded),
            ]
        ],
        plots={
            "dsrc": Plot("Packet reception ratio by distance", plot_comparisons(comparisons, 4))
        },
        tables={
            "prr": points_table(comparisons),
            "cbr": [
                row._asdict()
                | {"analytical": PUBLISHED[row].cbr}
                | columns_of("cbr", Sample(episodes).estimate("cbr"))
                for row, episodes in tallies.items()
            ],
        },
    )


def settings_of(row: Row) -> tuple[str, ...]:
    return (
        f"traffic.density_per_km={row.density_per_km}",
        f"messages={{rate_hz: {row.rate_hz}, bytes: {row.bytes}}}",
        f"dsrc.rate_mbps={row.rate_mbps}",
        f"radio.tx_power_dbm={row.tx_power_dbm}",
    )


def comparison(row: Row, episodes: list[Tally]) -> Comparison:
    curve = prr_curve(episodes, range(10, 401, 10), width_m=20)
    return Comparison(curve, DISTANCES_M, PUBLISHED[row].simulated, PUBLISHED[row].analytical)
