"""The tables that a `Result` and a run folder share. docs/results.md describes their columns."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Floats, rows_of
from v2x_nodes.radio.tally import BAND_M, DECODED, FATES, LOSSES, TIME_BINS_MS
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.sim.incidents import Incident
from v2x_nodes.sim.intervals import half_widths_of_ratios
from v2x_nodes.sim.kpis import KPI_NAMES, kpis_of, ratio
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.sim.tally import Tally, total
from v2x_nodes.traffic.conflict import KINDS
from v2x_nodes.traffic.state import DriverEvent
from v2x_nodes.vehicles.services.messages import Service

Rows = list[list[Any]]
PRR_BAND_M = 2 * BAND_M  # As in TR 36.885


def _names(kind: type) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]


# Those that grow as a run goes
EVENT_TABLES = {
    "episodes": ["episode", "seed", *KPI_NAMES],
    "events": ["episode", "time_s", *_names(DriverEvent)],
    "incidents": ["episode", *_names(Incident)],
    "collisions": ["episode", "time_s", "first", "second", "impact_mps"],
    "warnings": ["episode", "time_s", "vehicle", "other", "kind", "ttc_s"],
}
# Those that pool all episodes
POOLED_TABLES = {
    "prr_by_distance": [
        *("distance_m", "prr", "receivers"),
        *(f"loss_{cause}" for cause in LOSSES),
        *("prr_low", "prr_high"),
    ],
    "latency": ["latency_ms", "count", "share", "cdf"],
    "inter_reception_time": ["pir_ms", "count", "share", "cdf"],
    "age": ["age_ms", "count", "share", "cdf"],
    "services": ["service", "packets", "bits_mean", "attempts_mean", "prr", "latency_ms_mean"],
}


def step_rows(record: StepRecord, episode: int) -> dict[str, Rows]:
    traffic, warnings = record.traffic, record.new_warnings
    time_s = round(traffic.step * STEP_S, 1)
    sounds_s = round((traffic.step + 1) * STEP_S, 1)

    def name(number: int) -> str:
        [row] = rows_of(np.array([number]), traffic.vehicle)
        return traffic.name[row] if row >= 0 else ""

    return {
        "events": [[episode, time_s, *dataclasses.astuple(one)] for one in traffic.events],
        "incidents": [[episode, *dataclasses.astuple(one)] for one in record.incidents],
        "collisions": [
            [episode, time_s, one.striker, one.struck, one.impact_mps]
            for one in record.incidents
            if one.outcome == "collision"
        ],
        "warnings": [
            [episode, sounds_s, name(vehicle), name(other), KINDS[kind], round(ttc_s, 2)]
            for vehicle, other, kind, ttc_s in zip(
                warnings.vehicle, warnings.other, warnings.kind, warnings.ttc_s, strict=True
            )
        ],
    }


def episode_row(episode: int, seed: int, tally: Tally) -> list[Any]:
    return [episode, seed, *kpis_of(tally).values()]


def pooled_rows(episodes: Sequence[Tally]) -> dict[str, Rows]:
    sums = total(episodes)[0]
    return {
        "prr_by_distance": prr_by_distance(episodes),
        "latency": _distribution(np.arange(len(sums["latencies"])), sums["latencies"]),
        "inter_reception_time": _distribution(TIME_BINS_MS, sums["gaps"]),
        "age": _distribution(TIME_BINS_MS, sums["ages"]),
        "services": [
            [
                service.name.lower(),
                int(packets),
                float(sums["service_bits"][service] / packets),
                float(sums["service_attempts"][service] / packets),
                ratio(sums["service_decoded"][service], sums["service_addressees"][service]),
                ratio(sums["service_latency_ms"][service], sums["service_decoded"][service]),
            ]
            for service in Service
            if (packets := sums["service_packets"][service])
        ],
    }


def prr_by_distance(episodes: Sequence[Tally]) -> Rows:
    """Return a row for each band that has any receivers."""
    fates = np.array([tally[0]["band_fates"] for tally in episodes])
    fates = fates.reshape(len(episodes), -1, 2, len(FATES)).sum(axis=2)
    half_widths = half_widths_of_ratios(fates[..., DECODED], fates.sum(axis=2)).tolist()
    rows = []
    for band, (pooled, half) in enumerate(
        zip(fates.sum(axis=0).tolist(), half_widths, strict=True)
    ):
        if count := sum(pooled):
            prr = pooled[DECODED] / count
            losses = [pooled[fate] / count for fate in LOSSES.values()]
            interval = (
                [None, None] if math.isnan(half) else [max(prr - half, 0.0), min(prr + half, 1.0)]
            )
            rows.append([(band + 0.5) * PRR_BAND_M, prr, int(count), *losses, *interval])
    return rows


def _distribution(values_ms: np.ndarray, counts: Floats) -> Rows:
    used = np.flatnonzero(counts)
    counts = counts[used]
    columns = (
        values_ms[used],
        counts.astype(int),
        counts / counts.sum(),
        counts.cumsum() / counts.sum(),
    )
    return [list(row) for row in zip(*(column.tolist() for column in columns), strict=True)]
