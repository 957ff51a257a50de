import math

import numpy as np
import pytest

from v2x_nodes.radio.phy.bler import BlerTable

pytest.importorskip("sionna", reason="the link level needs the extra `link`")


def test_coded_blocks_give_what_the_shipped_table_holds():
    from v2x_nodes.studies.link_level import EVA, Link

    once, twice = Link(328, 6, 2, EVA, seed=7).errors(-4, 100)
    assert once / 100 == pytest.approx(BlerTable("eva").curve(bits=328, prbs=6).at(-4), abs=0.15)
    assert twice < once / 3


def test_a_measured_curve_runs_from_all_lost_to_none():
    from v2x_nodes.studies.link_level import STATIC
    from v2x_nodes.studies.link_tables import measure_curve, sidelink_curve

    rows = measure_curve(sidelink_curve({"bits": 328}, 328, 6, 2), STATIC, blocks=50, seed=7)
    shipped = BlerTable("sizes").curve(bits=328, prbs=6)
    assert (rows[0]["bler"], rows[-1]["bler"]) == (1, 0)
    assert [row["bler"] for row in rows] == pytest.approx(
        shipped.at([row["sinr_db"] for row in rows]), abs=0.2
    )


def test_the_convolutional_code_and_its_decoder_are_sionnas():
    import torch
    from sionna.phy.fec.conv import ConvEncoder, ViterbiDecoder

    from v2x_nodes.studies.link_convolutional import encode, viterbi

    rng = np.random.default_rng(7)
    data = rng.random((20, 100)) < 0.5
    coded = encode(np.pad(data, ((0, 0), (0, 6))))
    encoder = ConvEncoder(gen_poly=("1011011", "1111001"), terminate=True)
    assert (coded == encoder(torch.tensor(data).float()).numpy()).all()
    soft = rng.normal(2 * coded - 1, 1.1).astype(np.float32)
    decoded = viterbi(soft)[:, :100]
    assert (decoded != data).any()
    assert (decoded == ViterbiDecoder(encoder=encoder)(torch.tensor(soft)).numpy()).all()


def test_the_interleaver_spreads_neighbours_over_sub_carriers_and_bit_positions():
    from v2x_nodes.studies.link_dsrc import RATES, interleaved_positions

    assert interleaved_positions(RATES[3])[[0, 1, 2, 15, 16]].tolist() == [0, 3, 6, 45, 1]
    assert interleaved_positions(RATES[12])[:4].tolist() == [0, 13, 24, 37]
    assert interleaved_positions(RATES[24])[:4].tolist() == [0, 20, 37, 54]
    for rate_mbps, rate in RATES.items():
        assert sorted(interleaved_positions(rate)) == list(range(48 * rate.order))
        assert rate.data_bits_per_symbol == 8 * rate_mbps


@pytest.mark.parametrize(
    ("rate_mbps", "sinr_db", "factor", "divisor"),
    [(3, 0, 1 / 2, 1), (6, 3, 1 / 2, 2), (12, 10, 3 / 8, 10), (24, 16, 7 / 24, 42)],
)
def test_uncoded_bits_err_as_theory_says_for_the_sinr_in_10_mhz(
    rate_mbps, sinr_db, factor, divisor
):
    from sionna.phy.mapping import BinarySource

    from v2x_nodes.studies.link_dsrc import RATES, DsrcLink
    from v2x_nodes.studies.link_level import STATIC

    link = DsrcLink(rate_mbps, rate_mbps * 10 - 3, STATIC, seed=7)  # Ten symbols
    bits = BinarySource()([100, 10, RATES[rate_mbps].coded_bits_per_symbol])
    wrong = (link.send(bits, sinr_db) > 0) != bits.bool()
    theory = factor * math.erfc(math.sqrt(10 ** (sinr_db / 10) * 64 / 52 / divisor))
    assert wrong.float().mean() == pytest.approx(theory, rel=0.1)


@pytest.mark.parametrize(("rate_mbps", "sinr_db"), [(4.5, 0.5), (6, 1), (24, 13)])
def test_coded_frames_give_what_the_shipped_table_holds(rate_mbps, sinr_db):
    from v2x_nodes.studies.link_dsrc import DsrcLink
    from v2x_nodes.studies.link_level import STATIC

    [lost] = DsrcLink(rate_mbps, 50, STATIC, seed=7).errors(sinr_db, 300)
    shipped = BlerTable("dsrc").curve(rate_mbps=rate_mbps, bytes=50)
    assert lost / 300 == pytest.approx(shipped.at(sinr_db), abs=0.12)
