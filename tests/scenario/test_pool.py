import pytest

from support import manhattan_nr
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.scenario.nr import transport_block_bits


@pytest.mark.parametrize(
    ("prbs", "mcs", "dmrs", "beta", "with_psfch", "without"),
    [
        (20, 4, 21, 3.5, 704, 1128),
        (20, 11, 15, 5, 1800, 2856),
        (10, 17, 12, 5, 984, 1928),
        (10, 4, 15, 3.5, 208, 432),
        (10, 27, 12, 2.5, 3496, None),
    ],
)
def test_the_nine_block_sizes_of_ts_38_521(prbs, mcs, dmrs, beta, with_psfch, without):
    assert transport_block_bits(prbs, mcs, True, dmrs, beta) == with_psfch
    assert without in (None, transport_block_bits(prbs, mcs, False, dmrs, beta))


def test_a_large_block_is_segmented():
    # 126 × 50 − 240 − 80 = 5980 elements carry 33,217 bits. That rounds to 32,768, in 4 segments.
    assert transport_block_bits(50, 28, False) == 8 * 4 * 1025 - 24


def test_noise_and_sizes_follow_the_pool():
    assert manhattan_nr().pool.sizes_bits == (256, 528, 848, 1288)
    assert manhattan_nr().pool.noise_dbm == pytest.approx(-174 + 62.55 + 9, abs=0.01)
    faster = manhattan_nr("radio={slot_ms: 0.5, subchannels: 5}")
    assert (faster.pool.spacing_khz, faster.radio.slots_per_step) == (30, 200)
    assert load_scenario("mode4_highway").pool.noise_dbm == pytest.approx(-95 - 6.99, abs=0.01)


@pytest.mark.parametrize(
    ("name", "override", "message"),
    [
        ("manhattan_nr", "sidelink.subchannel_prbs=6", "the nearest valid value is 10"),
        ("manhattan_nr", "radio.slot_ms=0.5", "do not fit the 51 PRBs of 20 MHz at 30 kHz"),
        ("manhattan_nr", "radio.slot_ms=2", "NR has slots of"),
        ("manhattan_nr", "radio.duplex=full", "does not apply"),
        ("manhattan_nr", "sidelink.mcs=[0, 4]", "needs 152 bits"),
        ("manhattan_nr", "messages.bytes=9000", "fit no block"),
        ("manhattan_nr", "messages.harq=blind", "learns from feedback"),
        ("manhattan_nr", "payloads.links=1", "only the shared pool carries"),
        ("manhattan_nr", "sps.keep=1", "the nearest valid value is 0.8"),
        ("mode4_highway", "messages.harq=nack_only", "LTE has no feedback"),
        ("mode4_highway", "messages.attempts=[3, 1, 1, 1, 1]", "at most twice"),
        ("mode4_highway", "messages.prbs=49", "do not fit"),
        ("manhattan", "allocator=sps", "sps needs radio.pool"),
        ("manhattan", "messages.bytes=130", "the largest holds 129"),
    ],
)
def test_a_forbidden_pool_is_refused_with_the_cause(name, override, message):
    with pytest.raises(BadInput, match=message):
        load_scenario(name, [override])
