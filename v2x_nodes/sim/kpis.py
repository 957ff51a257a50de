"""KPIs from tallies. docs/results.md defines each."""

from collections.abc import Iterable

import numpy as np

from v2x_nodes.radio.tally import PRR_BAND_M, Tally, as_numbers, new_tally
from v2x_nodes.scenario.settings import STEP_S

Kpis = dict[str, float | None]
QUANTILE_KPIS = ("latency_ms_p95",)


def total(tallies: Iterable[Tally]) -> Tally:
    summed = new_tally()
    for tally in tallies:
        as_numbers(summed)[:] += as_numbers(tally)
    return summed


def kpis_of(tally: Tally) -> Kpis:
    sums = tally[0]
    microseconds = sums["steps"] * STEP_S * 1e6
    kpis = {
        "vehicles_mean": _ratio(sums["vehicle_steps"], sums["steps"]),
        "outage": _ratio(sums["payloads_due"] - sums["payloads_delivered"], sums["payloads_due"]),
        "tx_power_mw": _ratio(sums["power_mw"], sums["transmissions"]),
        "energy_mj_per_payload": _ratio(sums["payload_energy_mj"], sums["payloads_delivered"]),
        "v2i_mbps": _ratio(sums["v2i_bits"], microseconds),
        "v2v_mbps": _ratio(sums["v2v_bits"], microseconds),
        "prr": _ratio(sums["addressees_decoded"].sum(), sums["addressees"].sum()),
        "cbr": _ratio(sums["busy"], sums["sensed"]),
        "latency_ms_p95": _quantile(sums["latency_ms"], 0.95),
        "collisions": float(sums["collisions"]),
    }
    for i, listening in enumerate(sums["addressees"] - sums["addressees_deaf"]):
        kpis[f"safety_loss_class_{i + 1}"] = _ratio(
            listening - sums["addressees_decoded"][i], listening
        )
    for i, addressees in enumerate(sums["addressees"]):
        kpis[f"safety_bits_class_{i + 1}"] = _ratio(sums["safety_bits"][i], addressees)
    return kpis


def prr_by_distance(tally: Tally) -> list[tuple[float, float, int]]:
    """Return the centre, the PRR and the count of receivers of each band that has any."""
    bands = enumerate(zip(tally[0]["band_decoded"], tally[0]["band_listeners"], strict=True))
    return [
        ((band + 0.5) * PRR_BAND_M, float(decoded / count), int(count))
        for band, (decoded, count) in bands
        if count
    ]


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole > 0 else None


def _quantile(histogram: np.ndarray, share: float) -> float | None:
    counts = np.cumsum(histogram)
    return float(np.searchsorted(counts, share * counts[-1])) if counts[-1] else None
