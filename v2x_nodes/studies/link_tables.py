"""Measure the BLER tables that ship in v2x_nodes/radio/tables."""

import importlib.metadata
import json
import math
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import joblib

from v2x_nodes.core.files import write_table, write_whole
from v2x_nodes.scenario.nr import MCS
from v2x_nodes.scenario.radio import PAPER_SIZES_BITS
from v2x_nodes.studies import link_convolutional, link_dsrc, link_level
from v2x_nodes.studies.findings import Rows
from v2x_nodes.studies.link_dsrc import DsrcLink
from v2x_nodes.studies.link_level import CRC_BITS, EVA, STATIC, Link, Medium, data_elements
from v2x_nodes.studies.parallel import Show

MCS_PRBS = 10
ENOUGH_ERRORS = 60
BATCH = 50
QPSK = 2
FRAME_SIZES_BYTES = (50, 150, 400, 1000, 2400)
# The convolutional code's curves begin about this far above the Shannon limit. Starting there saves
# time, and does not move a curve.
CONVOLUTIONAL_GAP_DB = 2.5


class Curve(NamedTuple):
    """A curve to measure."""

    key: dict[str, float]  # Its key columns
    make_link: Callable[[Medium, int], Link | DsrcLink]  # From a medium and a seed
    limit_db: float  # About the highest SNR at which every block is lost


class Table(NamedTuple):
    medium: Medium
    curves: list[Curve]
    settings: dict[str, Any]  # Those of its link, for the .json file


def sidelink_curve(key: dict[str, float], bits: int, prbs: int, order: int) -> Curve:
    limit_db = _shannon_limit_db((bits + CRC_BITS) / data_elements(prbs))
    return Curve(key, partial(Link, bits, prbs, order), limit_db)


def dsrc_curve(rate_mbps: float, psdu_bytes: int) -> Curve:
    key = {"rate_mbps": rate_mbps, "bytes": psdu_bytes}
    rate = link_dsrc.RATES[rate_mbps]
    limit_db = _shannon_limit_db(float(rate.order * rate.code_rate)) - link_dsrc.SUBCARRIER_GAIN_DB
    return Curve(key, partial(DsrcLink, rate_mbps, psdu_bytes), limit_db + CONVOLUTIONAL_GAP_DB)


def _shannon_limit_db(bits_per_element: float) -> float:
    return 10 * math.log10(2**bits_per_element - 1)


def _sidelink_table(medium: Medium, curves: list[Curve]) -> Table:
    settings = {
        "data_symbols": link_level.DATA_SYMBOLS,
        "dmrs_symbols": link_level.DMRS_SYMBOLS,
        "redundancy_versions": link_level.REDUNDANCY_VERSIONS[: medium.transmissions],
        "decoder_iterations": link_level.DECODER_ITERATIONS,
    }
    return Table(medium, curves, settings)


def _dsrc_table() -> Table:
    curves = [dsrc_curve(rate, size) for rate in link_dsrc.RATES for size in FRAME_SIZES_BYTES]
    settings = {
        "noise_bandwidth_hz": link_dsrc.BANDWIDTH_HZ,
        "fft_size": link_dsrc.FFT_SIZE,
        "subcarriers": len(link_dsrc.SUBCARRIERS),
        "data_subcarriers": len(link_dsrc.DATA_COLUMNS),
        "training_symbols": link_dsrc.TRAINING_SYMBOLS,
        "generators_octal": [f"{taps:o}" for taps in link_convolutional.GENERATORS],
    }
    return Table(STATIC, curves, settings)


_SIZES = [
    sidelink_curve({"bits": bits, "prbs": prbs}, bits, prbs, QPSK)
    for prbs, sizes in PAPER_SIZES_BITS.items()
    for bits in sizes
]
_MCS = [
    sidelink_curve(
        {"mcs": index}, int(data_elements(MCS_PRBS) * order * rate) - CRC_BITS, MCS_PRBS, order
    )
    for index, (order, rate) in enumerate(MCS)
]
TABLES = {
    "sizes": _sidelink_table(STATIC, _SIZES),
    "nr_mcs": _sidelink_table(STATIC, _MCS),
    "eva": _sidelink_table(EVA, _SIZES),
    "dsrc": _dsrc_table(),
}


def write_tables(folder: Path, names: list[str], blocks: int, seed: int, show: Show) -> None:
    done = 0
    count = sum(len(TABLES[name].curves) for name in names)
    for name in names:
        medium, curves, link_settings = TABLES[name]
        rows: Rows = []
        for measured in joblib.Parallel(n_jobs=-1, return_as="generator")(
            joblib.delayed(measure_curve)(curve, medium, blocks, seed) for curve in curves
        ):
            rows += measured
            done += 1
            show(done / count)
        write_table(folder / f"{name}.csv", rows)
        settings = {
            "command": f"v2x link-tables {name} --blocks {blocks} --seed {seed}",
            "sionna": importlib.metadata.version("sionna-no-rt"),
            "medium": asdict(medium),
            **link_settings,
            "a_point_ends_at": {"blocks": blocks, "errors": ENOUGH_ERRORS},
        }
        write_whole(folder / f"{name}.json", json.dumps(settings).encode() + b"\n")


def measure_curve(curve: Curve, medium: Medium, blocks: int, seed: int) -> Rows:
    """Walk from the curve's limit down until every block is lost, and up until none is."""
    link = curve.make_link(medium, seed)
    step_db = 2.0 if medium.doppler_hz else 0.5
    points: dict[float, tuple[int, list[int]]] = {}  # By SNR: blocks, and errors per transmission
    snr_db = start_db = step_db * round(curve.limit_db / step_db + 1)
    while not points or min(points[min(points)][1]) < points[min(points)][0]:
        points[snr_db] = _measure_point(link, snr_db, blocks)
        snr_db -= step_db
    while max(points[max(points)][1]) > 0:
        start_db += step_db
        points[start_db] = _measure_point(link, start_db, blocks)
    return [
        curve.key
        | ({"transmissions": sent + 1} if medium.transmissions > 1 else {})
        | {"mean_snr_db" if medium.doppler_hz else "sinr_db": snr_db}
        | {"bler": round(errors[sent] / count, 5), "blocks": count}
        for sent in range(medium.transmissions)
        for snr_db, (count, errors) in sorted(points.items())
    ]


def _measure_point(link: Link | DsrcLink, snr_db: float, blocks: int) -> tuple[int, list[int]]:
    batches = [link.errors(snr_db, BATCH)]
    while BATCH * len(batches) < blocks and sum(one[-1] for one in batches) < ENOUGH_ERRORS:
        batches.append(link.errors(snr_db, BATCH))
    return BATCH * len(batches), [sum(column) for column in zip(*batches, strict=True)]
