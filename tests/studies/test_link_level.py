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
    from v2x_nodes.studies.link_tables import measure_curve

    rows = measure_curve(({"bits": 328}, 328, 6, 2), STATIC, blocks=50, seed=7)
    shipped = BlerTable("sizes").curve(bits=328, prbs=6)
    assert (rows[0]["bler"], rows[-1]["bler"]) == (1, 0)
    assert [row["bler"] for row in rows] == pytest.approx(
        [shipped.at(row["sinr_db"]) for row in rows], abs=0.2
    )
