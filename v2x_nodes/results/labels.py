"""How KPIs are shown to people."""

from collections.abc import Sequence
from typing import Any

LABELS = {
    "vehicles_mean": "Vehicles, mean",
    "outage": "Payload outage",
    "energy_mj_per_payload": "Energy per delivered payload, mJ",
    "tx_power_mw": "Transmit power, mW",
    "v2i_mbps": "V2I sum rate, Mbit/s",
    "v2v_mbps": "V2V sum rate, Mbit/s",
    "prr": "Packet reception ratio",
    "latency_ms_p95": "Safety latency, 95th percentile, ms",
    "pir_ms_mean": "Inter-reception time, mean, ms",
    "pir_ms_p95": "Inter-reception time, 95th percentile, ms",
    "pir_ms_p999": "Inter-reception time, 99.9th percentile, ms",
    "aoi_ms_mean": "Age of information, mean, ms",
    "loss_interference": "Lost to interference",
    "loss_weak_signal": "Lost to a weak signal",
    "loss_half_duplex": "Lost to half duplex",
    "loss_unsent": "Never sent",
    "cr": "Channel occupancy ratio",
    "cbr": "Channel busy ratio",
    "collisions": "Collisions",
    "impact_speed_mps": "Impact speed, mean, m/s",
    "near_misses": "Near misses",
    "warnings": "Warnings",
    "missed_warnings": "Incidents with no warning",
    "false_warnings_per_hour": "False warnings per vehicle-hour",
    "warning_lead_s": "Warning lead time, mean, s",
}


def figure(value: float | None) -> str:
    if value is None:
        return "n/a"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def with_interval(value: float | None, interval: Sequence[float] | None) -> str:
    if value is None or interval is None:
        return figure(value)
    return f"{figure(value)} ± {float(f'{interval[1] - value:.2g}'):g}"


def kpi_text(summary: dict[str, Any], name: str) -> str:
    return with_interval(summary["kpis"][name], summary["ci95"][name])
