"""The shipped tables, and users' own."""

import math
import re

import numpy as np
import pytest

from support import manhattan, run_kpis
from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.phy.bler import BlerTable
from v2x_nodes.scenario.nr import MCS

CLEAN = "bits,prbs,sinr_db,bler\n152,6,-2.5,1\n152,6,0,0.25\n152,6,4,0.001\n"
BY_RATE = "rate_mbps;bytes;sinr_db;bler\n4,5;2.400;3;1\n4,5;2.400;5;0\n6;50.000;2;1\n6;50;4;0\n"


def table(tmp_path, text):
    (path := tmp_path / "mine.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return BlerTable(str(path))


def curve(tmp_path, text):
    return table(tmp_path, text).curve(bits=152, prbs=6)


def needed_db(curve, bler):
    return 10 * np.log10(np.quantile(curve.needed_sinrs(), 1 - bler, method="nearest"))


@pytest.mark.parametrize(
    ("prbs", "bits", "snr_db", "bler_at_minus_2"),
    [
        (6, 152, -4.9, 0.013),
        (6, 328, -1.5, 0.14),
        (6, 712, 3.0, 0.86),
        (6, 1032, 7.2, 0.995),
        (20, 536, -6.3, 0),
        (20, 1416, -1.5, 0.21),
        (20, 2472, 2.2, 0.94),
        (20, 3496, 6.1, 1),
    ],
)
def test_the_eva_table_agrees_with_an_independent_link_level(prbs, bits, snr_db, bler_at_minus_2):
    once, twice = (BlerTable("eva").curve(sent, bits=bits, prbs=prbs) for sent in (1, 2))
    assert needed_db(once, 0.1) == pytest.approx(snr_db, abs=1)
    assert once.at(-2) == pytest.approx(bler_at_minus_2, abs=0.08)
    assert needed_db(twice, 0.1) < needed_db(once, 0.1) - 2.5


@pytest.mark.parametrize("mcs", range(len(MCS)))
def test_each_mcs_needs_a_little_more_than_shannons_limit(mcs):
    limit_db = 10 * np.log10(2 ** (MCS[mcs].bits_per_symbol * MCS[mcs].rate) - 1)
    assert 0.5 < needed_db(BlerTable("nr_mcs").curve(mcs=mcs), 0.1) - limit_db < 4


def test_an_80211p_frame_needs_more_at_a_higher_rate_and_a_larger_size():
    dsrc = BlerTable("dsrc")
    rates = dsrc.listed("rate_mbps")
    sizes = dsrc.listed("bytes")
    assert rates == [3, 4.5, 6, 9, 12, 18, 24, 27]
    assert sizes == [50, 150, 400, 1000, 2400]
    needed = [
        [needed_db(dsrc.curve(rate_mbps=rate, bytes=size), 0.1) for size in sizes] for rate in rates
    ]
    assert (np.diff(needed, axis=0) > 0).all()
    assert (np.diff(needed, axis=1) > 0).all()


# The code's error events by Hamming distance, per period of the puncturing
HALF_RATE_EVENTS = {10: 11, 12: 38, 14: 193}
THREE_QUARTER_RATE_EVENTS = {5: 8, 6: 31, 7: 160, 8: 892}


@pytest.mark.parametrize(
    ("rate_mbps", "order", "period", "events"),
    [
        (3, 1, 1, HALF_RATE_EVENTS),
        (4.5, 1, 3, THREE_QUARTER_RATE_EVENTS),
        (6, 2, 1, HALF_RATE_EVENTS),
        (9, 2, 3, THREE_QUARTER_RATE_EVENTS),
    ],
)
def test_the_80211p_table_is_near_the_codes_union_bound(rate_mbps, order, period, events):
    sinr_db = needed_db(BlerTable("dsrc").curve(rate_mbps=rate_mbps, bytes=400), 0.1)
    bit_snr = 10 ** (sinr_db / 10) * 64 / 52 / order
    per_period = sum(
        n * math.erfc(math.sqrt(distance * bit_snr)) / 2 for distance, n in events.items()
    )
    assert 1 - np.exp(-per_period * 8 * 400 / period) == pytest.approx(0.1, abs=0.04)


def test_what_blocks_need_is_distributed_as_the_curve_says(tmp_path):
    needed = curve(tmp_path, CLEAN).needed_sinrs()
    lost = [(needed > 10 ** (snr_db / 10)).mean() for snr_db in (-9, -1.25, 0, 2, 50)]
    assert lost == pytest.approx([1, 0.625, 0.25, 0.1255, 0.001], abs=5e-4)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "sep=;\nMy BLER table\n" + CLEAN.replace(",", ";").replace("0.25", "25%"),
        "BLER against sinr_db, 2026\nsinr_db;bler, by bits\n\n" + CLEAN,
        CLEAN.replace(",1\n", ",100 %\n").replace("0.25", "25%").replace("0.001", "0.1%"),
        CLEAN.replace("\n", ",,\n") + ",,,,,\n\n",
        CLEAN.upper().replace(",", ", ").replace("0.001", "1.00E-03"),
        re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
        "note,bler,sinr_db,bits\nlast,0.001,4,152.0\n,1,-2.5,152\n,0.25,0,152",
        CLEAN.replace("bits", "rate_mbps,bytes,bits").replace("152", "n/a,,152"),
    ],
)
def test_a_table_as_a_spreadsheet_saves_it_reads_like_a_clean_one(tmp_path, text):
    found = curve(tmp_path, text)
    assert (found.snr_db.tolist(), found.bler.tolist()) == ([-2.5, 0, 4], [1, 0.25, 0.001])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.25", ""), "line 3: it has a gap: bler is empty"),
        (CLEAN.replace("0.25", "NaN"), "line 3: bler 'NaN' is not a finite number"),
        (CLEAN.replace("0.25", "25"), "line 3: bler 25 is outside 0 to 1"),
        (CLEAN.replace(",1\n", ",100\n"), "a percentage needs a % after each value, as in 100%"),
        (CLEAN.replace("4,", "4%,"), "line 4: sinr_db '4%' is not a finite number"),
        (CLEAN.replace("152", "152.5"), "line 2: bits '152.5' is not a whole number"),
        pytest.param(CLEAN + "0" * 200_000, "it is not CSV", id="long"),
        (CLEAN.replace("0.25", "0,25"), "line 3: it has more cells"),
        (CLEAN.replace("152", "328"), "the curve for bits 152 and prbs 6 needs two points"),
        (CLEAN + "152,6,4,0\n", "line 5: its curve already has a point at 4 dB"),
        (CLEAN.replace("sinr_db", "snr"), "sinr_db or mean_snr_db"),
        (CLEAN.replace("bits", "mcs"), "its curves go by mcs"),
        (BY_RATE, "its curves go by rate_mbps"),
        (BY_RATE.replace(";50;", ";50,5;"), "line 5: bytes '50,5' is not a whole number"),
        (BY_RATE.replace(";50;", ";0;"), "line 5: bytes '0' is not above 0"),
        (CLEAN.replace(",1\n", ",0\n"), "rises with the SNR"),
        (CLEAN.encode("utf-16"), "not text in UTF-8"),
        ("", "must name the columns"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"mine.csv.*{re.escape(message)}"):
        curve(tmp_path, text)


def test_a_run_decodes_by_the_users_table(tmp_path):
    (path := tmp_path / "mine.csv").write_text("bits,mean_snr_db,bler\n152,-90,0.3\n152,90,0.3\n")
    messages = "messages={sizes_bits: [152], attempts: [1, 1, 1, 1, 1]}"
    scenario = manhattan(f"radio.bler_table={path}", messages, "allocator=random", "duration_s=4")
    assert run_kpis(scenario, 1)["safety_loss_class_5"] == pytest.approx(0.3, abs=0.03)


@pytest.mark.parametrize(
    ("cell", "bits"),
    [
        ('"1,032"', 1032),
        ("1.032", 1032),
        ('"1,000"', 1000),
        ("2.000", 2000),
        ("12 000", 12_000),
        ('"100,000"', 100_000),
        ("1032.000", 1032),
        ("152.000", 152),
    ],
)
def test_a_size_may_have_a_thousands_separator(tmp_path, cell, bits):
    rows = f"{cell},6.000,1.000,0,1\n{cell},6.000,1.000,1.125,0\n"
    (path := tmp_path / "mine.csv").write_text(f"bits,prbs,transmissions,sinr_db,bler\n{rows}")
    assert BlerTable(str(path)).curve(bits=bits, prbs=6).snr_db.tolist() == [0, 1.125]


def test_curves_may_go_by_rate_and_frame_size(tmp_path):
    by_rate = table(tmp_path, BY_RATE)
    assert by_rate.listed("rate_mbps") == [4.5, 6]
    assert by_rate.listed("bytes") == [50, 2400]
    assert by_rate.curve(rate_mbps=4.5, bytes=2400).snr_db.tolist() == [3, 5]
    with pytest.raises(BadInput, match="the curve for rate_mbps 6 and bytes 2400 needs two"):
        by_rate.curve(rate_mbps=6.0, bytes=2400.0)


def test_without_frame_sizes_a_rate_has_one_curve(tmp_path):
    by_rate = table(tmp_path, BY_RATE.replace("bytes", "note"))
    assert by_rate.listed("bytes") == []
    assert by_rate.curve(rate_mbps=6, bytes=400).snr_db.tolist() == [2, 4]
