"""802.11p, LTE mode 4 and NR mode 2 on one road, with periodic and with measured traffic.

Molina-Masegosa, Gozalvez and Sepulcre (IEEE Access, 2020) found that 802.11p gains on LTE when
messages vary in size and in time, and then leads except at a very low load.
"""

import itertools
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from v2x_nodes.core.arrays import Floats
from v2x_nodes.results.plots import BLUE, draw_estimates, new_figure
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.intervals import Sample, mean_of
from v2x_nodes.sim.kpis import kpis_of
from v2x_nodes.sim.tally import Tally
from v2x_nodes.studies.findings import Check, Claim, Findings, Plot, Request, Rows, columns_of
from v2x_nodes.studies.parallel import Show, run_all
from v2x_nodes.studies.published import RED, label_prr_panels, prr_curve

DENSITIES_PER_KM = (60, 120, 240)
# All have 10 MHz, 23 dBm, QPSK at about rate 1/2, one attempt and no congestion control.
COMMON = (
    "episodes=6",
    "duration_s=20",
    "warm_up_s=15",
    "traffic={spacing: uniform, speed_kmh: 70}",
    "radio.subchannels=5",
    "sidelink.bandwidth_mhz=10",
)
RADIOS = {
    "802.11p": ("radio={pool: dsrc, subchannels: 1}", "allocator=edca"),
    "LTE": ("radio={pool: lte}",),
    "NR": ("radio={pool: nr}",),
}
COLOURS = {"802.11p": RED, "LTE": "#1a9641", "NR": BLUE}
# The measured CAMs have a mean of 337 bytes every 486 ms, so the two loads are within 1%.
TRAFFIC = {
    "periodic": "messages={pattern: [347], rate_hz: 2}",
    "measured": "messages.pattern=cam_volkswagen_urban",
}
RESERVATIONS = ("shortest", "last", "none")  # A sidelink gets the best of these.
KPIS = ("prr", "cbr", "pir_ms_p999", "latency_ms_p95", "loss_interference", "loss_half_duplex")


class Case(NamedTuple):
    traffic: str
    density_per_km: int
    radio: str


class Arm(NamedTuple):
    case: Case
    reservation: str


def reproduce(request: Request, show: Show) -> Findings:
    cases = list(itertools.starmap(Case, itertools.product(TRAFFIC, DENSITIES_PER_KM, RADIOS)))
    scenarios = {arm: _scenario(request, arm) for case in cases for arm in _arms(case)}
    tallies = run_all(scenarios, show)
    best = {
        case: max((tallies[arm] for arm in _arms(case)), key=lambda each: _prrs(each).mean())
        for case in cases
    }
    scenario = next(iter(scenarios.values()))
    return Findings(
        title="802.11p, LTE and NR on one road",
        method=f"Each arm has {scenario.episodes} episodes from seed {scenario.seed}, each of "
        f"{scenario.duration_s - scenario.warm_up_s:g} s after the warm-up. The PRR is that within "
        f"{scenario.messages.addressee_range_m:g} m. With measured traffic, a sidelink has the "
        "best of three ways to reserve. Differences are paired by episode, and intervals are 95%.",
        claims=_claims(best),
        plots={"radios": Plot("Packet reception ratio by distance", _plot(best))},
        tables={"arms": _table(tallies)},
    )


def _arms(case: Case) -> list[Arm]:
    has_choice = case.traffic == "measured" and case.radio != "802.11p"
    return [Arm(case, reservation) for reservation in (RESERVATIONS if has_choice else ["auto"])]


def _scenario(request: Request, arm: Arm) -> Scenario:
    varied = (
        *RADIOS[arm.case.radio],
        TRAFFIC[arm.case.traffic],
        f"traffic.density_per_km={arm.case.density_per_km}",
        f"messages.reservation={arm.reservation}",
    )
    return request.scenario("tr37885_highway", *COMMON, varied=varied)


def _prrs(episodes: list[Tally]) -> Floats:
    return np.array([kpis_of(tally)["prr"] for tally in episodes], float)


def _claims(best: dict[Case, list[Tally]]) -> list[Claim]:
    def lead(traffic: str, density: int, rival: str) -> Floats:
        return _prrs(best[Case(traffic, density, "802.11p")]) - _prrs(
            best[Case(traffic, density, rival)]
        )

    def gain(density: int, rival: str) -> Floats:
        return lead("measured", density, rival) - lead("periodic", density, rival)

    def positive(density: int, what: str, differences: Floats) -> Check:
        estimate = mean_of(differences)
        return Check(f"{density}/km: {what} is {estimate}", estimate.low > 0)

    def gains_on(rival: str) -> Claim:
        return Claim(
            f"802.11p gains on {rival} when messages vary.",
            [positive(one, "its gain in PRR", gain(one, rival)) for one in DENSITIES_PER_KM],
        )

    leads = Claim(
        "With measured traffic, 802.11p delivers more than LTE.",
        [
            positive(one, "its lead in PRR", lead("measured", one, "LTE"))
            for one in DENSITIES_PER_KM
        ],
    )
    return [gains_on("LTE"), leads, gains_on("NR")]


def _table(tallies: dict[Arm, list[Tally]]) -> Rows:
    rows = []
    for arm, episodes in tallies.items():
        sample, row = Sample(episodes), arm.case._asdict() | {"reservation": arm.reservation}
        for kpi in KPIS:
            row |= columns_of(kpi, sample.estimate(kpi))
        rows.append(row)
    return rows


def _plot(best: dict[Case, list[Tally]]) -> Figure:
    figure, panels = new_figure(10, 5.6, len(TRAFFIC), len(DENSITIES_PER_KM))
    loads = itertools.product(TRAFFIC, DENSITIES_PER_KM)
    for axes, (traffic, density) in zip(panels, loads, strict=True):
        for radio, colour in COLOURS.items():
            curve = prr_curve(best[Case(traffic, density, radio)], range(10, 500, 20), width_m=20)
            draw_estimates(axes, curve, radio, colour, "-")
        axes.set_title(f"{traffic.capitalize()}, {density}/km", fontsize=10, loc="left")
    label_prr_panels(figure, lowest=min(axes.dataLim.ymin for axes in panels) - 0.03)
    return figure
