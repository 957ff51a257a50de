"""Each rule of the selection, on a small hand-worked case."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import plain
from support import Bench, manhattan_nr, run_kpis
from v2x_nodes.agents.congestion import admit, cr_limit
from v2x_nodes.agents.grants import pick
from v2x_nodes.agents.sensing import Forecast, candidates, quietest
from v2x_nodes.agents.sps import SpsAllocator
from v2x_nodes.radio.contract import WAIT, Decoded, Reservations
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.kpis import total
from v2x_nodes.sim.simulation import Simulation
from v2x_nodes.studies.mode4 import TOLERANCE, Row, furthest_outside, prr_curve, settings_of


def forecast_of(claims_mw, unheard=(), rssi_mw=None):
    claims = np.array(claims_mw, np.float32)[:, None]
    rssi = claims[:0] if rssi_mw is None else np.array(rssi_mw, np.float32)[:, None]
    deaf = np.isin(np.arange(len(claims)), unheard)[:, None]
    return Forecast(deaf, claims, rssi)


def left(claims_mw, unheard=(), width=1, share=0.2, threshold_mw=1):
    found = candidates(
        forecast_of(claims_mw, unheard), 0, 0, len(claims_mw), width, threshold_mw, share
    )
    return {tuple(place) for place in np.argwhere(found).tolist()}


def test_candidates_are_all_runs_of_adjacent_subchannels():
    assert left(np.zeros((2, 3)), width=2) == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_an_unheard_slot_goes_whole_unless_too_little_is_left():
    assert left(np.zeros((3, 2)), unheard=[0, 2]) == {(1, 0), (1, 1)}
    assert len(left(np.zeros((3, 2)), unheard=[0, 2], share=0.35)) == 6


def test_a_run_goes_if_any_part_is_claimed_over_the_threshold():
    assert left([[0, 0, 1.1], [0.9, 0, 0]], width=2) == {(0, 0), (1, 0), (1, 1)}


def test_the_threshold_rises_by_3_db_until_the_share_is_left():
    claims_mw = [[1.9], [3.5], [3.9], [4.1], [50]]
    assert left(claims_mw, share=0.2) == {(0, 0)}
    assert left(claims_mw, share=0.35) == {(0, 0), (1, 0), (2, 0)}


@given(st.integers(0, 2**31), st.integers(1, 3), st.sampled_from([0.2, 0.35, 0.5]))
def test_the_exclusion_equals_its_plain_twin(seed, width, share):
    rng = np.random.default_rng(seed)
    claims_mw = 10 ** rng.uniform(-1, 5, (12, 4)) * (rng.random((12, 4)) < rng.random() + 0.3)
    unheard = rng.random(12) < rng.random()
    expected = plain.candidates(unheard, claims_mw, width, 1, share)
    assert left(claims_mw, np.flatnonzero(unheard), width, share) == expected


def test_lte_keeps_the_fifth_with_the_least_mean_rssi_where_it_listened():
    rssi_mw = np.tile([[4, 1.5, 2, 9, 1]], 10).reshape(50, 1)
    rssi_mw[2:40:5] = 0  # Unheard, which must not pass for quiet
    survivors = np.array([[True], [True], [True], [True], [False]])
    kept = quietest(forecast_of(np.zeros((5, 1)), rssi_mw=rssi_mw), 0, 0, 1, survivors, 0.2, 5, 1)
    assert kept.ravel().tolist() == [False, True, False, False, False]


def test_the_pick_is_even_and_a_repeat_keeps_its_distance():
    survivors, lots = np.array([[True, False], [True, True]] * 4), np.arange(0.5, 120) / 120
    first = Counter(pick(survivors, 10, np.empty(0, np.int64), 2, 3, lot) for lot in lots)
    assert (len(first), set(first.values())) == (12, {10})
    assert {pick(survivors, 10, np.array([13]), 2, 3, lot)[0] for lot in lots} == {10, 11, 15, 16}


class Lone:
    """One vehicle's scheduler, with a message every 100 slots and whatever a test lets it hear."""

    def __init__(self, *overrides, seed=1, attempts=1):
        settings = (f"messages.attempts={[attempts] * 5}", "radio.subchannels=2", *overrides)
        bench = Bench([(0, 0)], *settings, base="manhattan_nr")
        bench.begin(beacons=[0], bits=256)
        self.seen, self.sps = bench.channel.observe(), SpsAllocator(bench.scenario, seed)
        self.heard, self.priority = defaultdict(list), 4
        self.widths = [1]  # The messages take turns at these.

    def hear(self, slot, subchannel, priority, period=0, after=0, at=0, rsrp_mw=1e-6):
        self.heard[slot + 1].append((rsrp_mw, subchannel, 1, priority, period, after, at))

    def run(self, slots):
        """Return the slot, sub-channel, period, next slots and next sub-channel of each sending."""
        sent = []
        for slot in range(slots):
            rows = np.reshape(self.heard[slot], (-1, 7))
            made = Reservations(*rows[:, 1:].T.astype(np.int64))
            entries = np.arange(len(rows))
            decoded = Decoded(entries, 0 * entries, rows[:, 0].astype(np.float32))
            changes = {
                "message": slot // 100,
                "slots_left": 100 - slot % 100,
                "priority": self.priority,
                "width": self.widths[slot // 100 % len(self.widths)],
            }
            seen = type(self.seen)(
                **vars(self.seen)
                | {name: np.array([value]) for name, value in changes.items()}
                | {"slot": slot, "decoded": decoded, "reservations": made}
            )
            _, subchannel, _, *reserved = vars(self.sps.allocate(seen)).values()
            if subchannel[0] != WAIT:
                sent.append((slot, subchannel[0], *(column[0] for column in reserved)))
        return sent


def test_a_resource_lies_between_t1_and_t2():
    slots = {Lone("sps.window_ms=6", seed=seed).run(8)[0][0] for seed in range(40)}
    assert slots == {3, 4, 5, 6}


def test_a_grant_repeats_for_5_to_15_messages_and_its_last_reserves_nothing():
    sent = Lone().run(15_000)
    ends = [i for i, (_, _, period, _, _) in enumerate(sent) if period == 0]
    assert len(sent) == 150
    assert all(5 <= later - earlier <= 15 for earlier, later in pairwise([-1, *ends]))
    assert all(b[:2] == (a[0] + 100, a[1]) for a, b in pairwise(sent) if a[2])
    kept = Lone("sps.keep=0.8").run(15_000)
    assert sum(period == 0 for _, _, period, _, _ in kept) < len(ends) / 2


def test_each_sci_announces_the_next_attempt_which_leaves_time_for_feedback():
    sent = Lone(attempts=4).run(100)
    assert len(sent) == 4
    for (slot, _, _, after, at), (then, subchannel, *_) in pairwise(sent):
        assert (slot + after, at) == (then, subchannel)
        assert 7 <= after <= 31


def test_a_reservation_claims_its_period_its_next_attempt_and_both():
    lone = Lone("sps.priority_step_db=10")
    lone.hear(4, subchannel=1, priority=2, period=100, after=9, at=0)
    lone.run(7)
    claims_mw = lone.sps.forecast.claim_mw[:, 0]
    assert np.argwhere(claims_mw).tolist() == [[13, 0], [104, 1], [113, 0]]
    assert claims_mw.max() == pytest.approx(1e-6 / 100)


@pytest.mark.parametrize(
    ("setting", "message", "before", "rival", "rsrp_mw", "moves"),
    [
        ("reevaluation=true", 0, 5, 5, 1e-6, True),
        ("reevaluation=false", 0, 5, 5, 1e-6, False),
        ("reevaluation=true", 0, 4, 5, 1e-6, False),  # Within T_proc,0 of the review
        ("reevaluation=true", 0, 5, 5, 10**-12.7, False),  # The threshold is 2 dB higher for it,
        ("reevaluation=true", 0, 5, 4, 10**-12.7, True),  # and not for an equal.
        ("preemption=true", 1, 5, 3, 1e-6, True),
        ("preemption=true", 1, 5, 4, 1e-6, False),  # Not strictly more urgent
        ("preemption=false", 1, 5, 3, 1e-6, False),
    ],
)
def test_reevaluation_and_preemption(setting, message, before, rival, rsrp_mw, moves):
    slot, subchannel, *_ = Lone().run(200)[message]
    lone = Lone(f"sps.{setting}")
    lone.hear(slot - before, 0, rival, after=before, at=subchannel, rsrp_mw=rsrp_mw)
    assert (lone.run(200)[message][:2] != (slot, subchannel)) == moves


@pytest.mark.parametrize("seed", range(4))
def test_a_resource_replaced_for_a_narrow_message_still_fits_the_grants_wide_ones(seed):
    def scheduler():
        lone = Lone("radio.subchannels=3", seed=seed)
        lone.widths = [3, 1, 3]
        return lone

    slot = scheduler().run(200)[1][0]
    lone = scheduler()
    lone.hear(slot - 5, 0, priority=1, after=5, at=0)
    first, replaced, last = lone.run(300)
    assert (replaced[0] != slot, last[0] - replaced[0]) == (True, 100)
    assert first[1] == replaced[1] == last[1] == 0


@pytest.mark.parametrize(
    "messages",
    ["{bytes: 500}", "{bytes: 190, harq: nack_only}", "{bytes: 300, rate_hz: 50}", "{etsi: true}"],
)
def test_sps_sends_messages_whose_width_varies_with_the_block_size(messages):
    scenario = manhattan_nr("duration_s=2", f"messages={messages}")
    assert run_kpis(scenario, 1)["prr"] > 0.5


def test_the_cr_limits_and_their_window():
    limits = [
        cr_limit(cbr, priority) for cbr, priority in [(0.3, 8), (0.5, 2), (0.65, 5), (0.7, 6)]
    ]
    assert (*limits, cr_limit(0.9, 3), cr_limit(np.nan, 8)) == (1, 1, 0.03, 0.004, 0.003, 1)
    used, sent = np.zeros((1, 1000), np.int8), []
    for slot in range(1002):
        used[0, slot % 1000] = 0
        sent += [slot] * admit(used, 0, slot, width=2, subchannels=2, limit=0.003)
    assert sent == [0, 1, 2, 1000, 1001]


def test_sensing_loses_less_to_interference_than_random_selection():
    common = (
        "traffic.vehicles=150",
        "duration_s=3",
        "warm_up_s=1.5",
        "tbs=fixed",
        "radio.subchannels=2",
    )
    sps, random = (run_kpis(manhattan_nr(*common, f"allocator={a}"), 5) for a in ("sps", "random"))
    assert sps["loss_interference"] < 0.8 * random["loss_interference"]


@pytest.mark.parametrize("row", [Row(200, 10, 20, 4), Row(100, 20, 20, 4)], ids=str)
def test_mode_4_gives_the_published_curve(row):
    scenario = load_scenario("mode4_highway", [*settings_of(row), "traffic.vehicles=1200"])
    tally = total(record.tally for record in Simulation(scenario, 9000))
    assert furthest_outside(row, prr_curve([tally]))[0] <= TOLERANCE
