"""Measure the BLER tables that ship in v2x_nodes/radio/tables."""

import importlib.metadata
import json
import math
from dataclasses import asdict
from pathlib import Path

import joblib

from v2x_nodes.core.files import write_table, write_whole
from v2x_nodes.scenario.nr import MCS
from v2x_nodes.scenario.radio import PAPER_SIZES_BITS
from v2x_nodes.studies import link_level
from v2x_nodes.studies.findings import Rows
from v2x_nodes.studies.link_level import CRC_BITS, EVA, STATIC, Link, Medium, data_elements
from v2x_nodes.studies.parallel import Show

MCS_PRBS = 10
ENOUGH_ERRORS = 60
BATCH = 50
QPSK = 2

Curve = tuple[dict[str, int], int, int, int]  # Its key columns, bits, PRBs and modulation order

_SIZES: list[Curve] = [
    ({"bits": bits, "prbs": prbs}, bits, prbs, QPSK)
    for prbs, sizes in PAPER_SIZES_BITS.items()
    for bits in sizes
]
_MCS: list[Curve] = [
    ({"mcs": index}, int(data_elements(MCS_PRBS) * order * rate) - CRC_BITS, MCS_PRBS, order)
    for index, (order, rate) in enumerate(MCS)
]
TABLES = {"sizes": (STATIC, _SIZES), "nr_mcs": (STATIC, _MCS), "eva": (EVA, _SIZES)}


def write_tables(folder: Path, names: list[str], blocks: int, seed: int, show: Show) -> None:
    done = 0
    count = sum(len(TABLES[name][1]) for name in names)
    for name in names:
        medium, curves = TABLES[name]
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
            "data_symbols": link_level.DATA_SYMBOLS,
            "dmrs_symbols": link_level.DMRS_SYMBOLS,
            "redundancy_versions": link_level.REDUNDANCY_VERSIONS[: medium.transmissions],
            "decoder_iterations": link_level.DECODER_ITERATIONS,
            "a_point_ends_at": {"blocks": blocks, "errors": ENOUGH_ERRORS},
        }
        write_whole(folder / f"{name}.json", json.dumps(settings).encode() + b"\n")


def measure_curve(curve: Curve, medium: Medium, blocks: int, seed: int) -> Rows:
    """Walk from the Shannon limit down until every block is lost, and up until none is."""
    key, bits, prbs, order = curve
    link = Link(bits, prbs, order, medium, seed)
    step_db = 2.0 if medium.doppler_hz else 0.5
    limit_db = 10 * math.log10(2 ** ((bits + CRC_BITS) / data_elements(prbs)) - 1)
    points: dict[float, tuple[int, list[int]]] = {}  # By SNR: blocks, and errors per transmission
    snr_db = start_db = step_db * round(limit_db / step_db + 1)
    while not points or min(points[min(points)][1]) < points[min(points)][0]:
        points[snr_db] = _measure_point(link, snr_db, blocks)
        snr_db -= step_db
    while max(points[max(points)][1]) > 0:
        start_db += step_db
        points[start_db] = _measure_point(link, start_db, blocks)
    return [
        key
        | ({"transmissions": sent + 1} if medium.transmissions > 1 else {})
        | {"mean_snr_db" if medium.doppler_hz else "sinr_db": snr_db}
        | {"bler": round(errors[sent] / count, 5), "blocks": count}
        for sent in range(medium.transmissions)
        for snr_db, (count, errors) in sorted(points.items())
    ]


def _measure_point(link: Link, snr_db: float, blocks: int) -> tuple[int, list[int]]:
    batches = [link.errors(snr_db, BATCH)]
    while BATCH * len(batches) < blocks and sum(one[-1] for one in batches) < ENOUGH_ERRORS:
        batches.append(link.errors(snr_db, BATCH))
    return BATCH * len(batches), [sum(column) for column in zip(*batches, strict=True)]
