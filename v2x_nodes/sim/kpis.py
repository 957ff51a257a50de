"""KPIs from tallies. docs/results.md defines each."""

from collections.abc import Iterable

import numpy as np

from v2x_nodes.radio.tally import (
    DECODED,
    GAP_BIN_MS,
    HALF_DUPLEX,
    LOSSES,
    PRR_BAND_M,
    Tally,
    as_numbers,
    new_tally,
)
from v2x_nodes.scenario.clock import STEP_S

Kpis = dict[str, float | None]
BAND_COLUMNS = ["distance_m", "prr", "receivers", *(f"loss_{cause}" for cause in LOSSES)]
QUANTILE_KPIS = ("latency_ms_p95", "pir_ms_p95")


def total(tallies: Iterable[Tally]) -> Tally:
    summed = new_tally()
    for tally in tallies:
        as_numbers(summed)[:] += as_numbers(tally)
    return summed


def kpis_of(tally: Tally) -> Kpis:
    sums = tally[0]
    fates = sums["class_fates"]
    microseconds = sums["steps"] * STEP_S * 1e6
    kpis = {
        "vehicles_mean": _ratio(sums["vehicle_steps"], sums["steps"]),
        "outage": _ratio(sums["payloads_due"] - sums["payloads_delivered"], sums["payloads_due"]),
        "tx_power_mw": _ratio(sums["power_mw"], sums["transmissions"]),
        "energy_mj_per_payload": _ratio(sums["payload_energy_mj"], sums["payloads_delivered"]),
        "v2i_mbps": _ratio(sums["v2i_bits"], microseconds),
        "v2v_mbps": _ratio(sums["v2v_bits"], microseconds),
        "prr": _ratio(fates[:, DECODED].sum(), fates.sum()),
        "cbr": _ratio(sums["busy"], sums["sensed"]),
        "cr": _ratio(sums["occupied"], sums["offered"]),
        "latency_ms_p95": _quantile(sums["latency_ms"], 0.95, 1),
        "pir_ms_mean": _ratio(sums["gap_ms"], sums["gaps"].sum()),
        "pir_ms_p95": _quantile(sums["gaps"], 0.95, GAP_BIN_MS),
        "aoi_ms_mean": _ratio(sums["age_ms"], sums["ages"]),
        "collisions": float(sums["collisions"]),
        "impact_speed_mps": _ratio(sums["impact_mps"], sums["collisions"]),
        "near_misses": float(sums["near_misses"]),
        "warnings": float(sums["warnings"]),
        "missed_warnings": float(sums["missed_warnings"]),
        "false_warnings_per_hour": _ratio(
            sums["false_warnings"], sums["radio_steps"] * STEP_S / 3600
        ),
        "warning_lead_s": _ratio(sums["lead_s"], sums["timely_warnings"]),
    }
    for cause, fate in LOSSES.items():
        kpis[f"loss_{cause}"] = _ratio(fates[:, fate].sum(), fates.sum())
    for i, listening in enumerate(fates.sum(axis=1) - fates[:, HALF_DUPLEX]):
        kpis[f"safety_loss_class_{i + 1}"] = _ratio(listening - fates[i, DECODED], listening)
    for i, addressees in enumerate(fates.sum(axis=1)):
        kpis[f"safety_bits_class_{i + 1}"] = _ratio(sums["safety_bits"][i], addressees)
    return kpis


def prr_by_distance(tally: Tally) -> list[list[float]]:
    """Return the values of `BAND_COLUMNS` for each band that has any receivers."""
    return [
        [(band + 0.5) * PRR_BAND_M, fates[DECODED] / count, int(count)]
        + [fates[fate] / count for fate in LOSSES.values()]
        for band, fates in enumerate(tally[0]["band_fates"].tolist())
        if (count := sum(fates))
    ]


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole > 0 else None


def _quantile(histogram: np.ndarray, share: float, unit: int) -> float | None:
    counts = np.cumsum(histogram)
    return float(unit * np.searchsorted(counts, share * counts[-1])) if counts[-1] else None
