"""KPIs from tallies. docs/results.md defines each."""

import numpy as np

from v2x_nodes.core.arrays import Floats
from v2x_nodes.radio.tally import DECODED, HALF_DUPLEX, LOSSES, TIME_BINS_MS
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.sim.tally import Tally, new_tally

Kpis = dict[str, float | None]
QUANTILE_KPIS = ("latency_ms_p95", "pir_ms_p95", "pir_ms_p999")


def kpis_of(tally: Tally) -> Kpis:
    sums = tally[0]
    fates = sums["priority_fates"][: len(RISK_CLASSES)]  # A message's priority is its class.
    microseconds = sums["steps"] * STEP_S * 1e6
    kpis = {
        "vehicles_mean": ratio(sums["vehicle_steps"], sums["steps"]),
        "outage": ratio(sums["payloads_due"] - sums["payloads_delivered"], sums["payloads_due"]),
        "tx_power_mw": ratio(sums["power_mw"], sums["transmissions"]),
        "energy_mj_per_payload": ratio(sums["payload_energy_mj"], sums["payloads_delivered"]),
        "v2i_mbps": ratio(sums["v2i_bits"], microseconds),
        "v2v_mbps": ratio(sums["v2v_bits"], microseconds),
        "prr": ratio(fates[:, DECODED].sum(), fates.sum()),
        "cbr": ratio(sums["busy"], sums["sensed"]),
        "cr": ratio(sums["occupied"], sums["offered"]),
        "latency_ms_p95": _quantile(sums["latencies"], 0.95, np.arange(len(sums["latencies"]))),
        "pir_ms_mean": ratio(sums["gap_ms"], sums["gaps"].sum()),
        "pir_ms_p95": _quantile(sums["gaps"], 0.95, TIME_BINS_MS),
        "aoi_ms_mean": ratio(sums["age_ms"], sums["ages"].sum()),
        "collisions": float(sums["collisions"]),
        "impact_speed_mps": ratio(sums["impact_mps"], sums["collisions"]),
        "near_misses": float(sums["near_misses"]),
        "warnings": float(sums["warnings"]),
        "missed_warnings": float(sums["missed_warnings"]),
        "false_warnings_per_hour": ratio(
            sums["false_warnings"], sums["radio_steps"] * STEP_S / 3600
        ),
        "warning_lead_s": ratio(sums["lead_s"], sums["timely_warnings"]),
    }
    for cause, fate in LOSSES.items():
        kpis[f"loss_{cause}"] = ratio(fates[:, fate].sum(), fates.sum())
    for i, listening in enumerate(fates.sum(axis=1) - fates[:, HALF_DUPLEX]):
        kpis[f"safety_loss_class_{i + 1}"] = ratio(listening - fates[i, DECODED], listening)
    for i, addressees in enumerate(fates.sum(axis=1)):
        kpis[f"safety_bits_class_{i + 1}"] = ratio(sums["safety_bits"][i], addressees)
    kpis["pir_ms_p999"] = _quantile(sums["gaps"], 0.999, TIME_BINS_MS)
    return kpis


def ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole > 0 else None


def _quantile(histogram: Floats, share: float, values: np.ndarray) -> float | None:
    counts = np.cumsum(histogram)
    return float(values[np.searchsorted(counts, share * counts[-1])]) if counts[-1] else None


KPI_NAMES = list(kpis_of(new_tally()))
