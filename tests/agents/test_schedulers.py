"""Users' own schedulers: what they see, what helps them, and what stops them."""

import dataclasses
import functools
from collections import Counter

import numpy as np
import pytest

import v2x_nodes as v2x
from grant_bench import GrantBench
from v2x_nodes.agents.scheduler import Requests
from v2x_nodes.agents.sps import Sps

SMALL = {"duration_s": 1, "traffic.vehicles": 40, "tbs": "fixed"}


def highway(**settings):
    return v2x.load("highway_nr", SMALL | settings)


def first_request(*overrides, **flow):
    bench = GrantBench(*overrides).add_flow(0, packets=1, **flow).run(1)
    return bench.scenario, bench.asked[0][0][0]


def test_sps_draws_evenly_among_the_candidates():
    scenario, requests = first_request()
    requests.candidates[:] = False
    requests.candidates[0, [4, 4, 9], [0, 1, 1]] = True
    grants = [Sps(scenario, seed).select(requests) for seed in range(900)]
    counts = Counter((one.slot[0], one.subchannel[0]) for one in grants)
    assert counts == pytest.approx({(7, 0): 300, (7, 1): 300, (12, 1): 300}, abs=45)


def test_the_cheapest_resources_keep_the_gap_for_harq_and_an_scis_reach():
    scenario, requests = first_request(max_attempts=3)
    cost = np.full(requests.candidates.shape, np.inf)
    cost[0, [10, 12, 60, 41, 70], 0] = [1, 2, 3, 4, 5]  # 12 is too near, and at first 60 too far.
    assert (Sps(scenario, 1).cheapest(requests, cost).slot - 3).tolist() == [10, 41, 60]


def test_two_flows_that_ask_at_once_get_different_slots():
    bench = GrantBench("sps.window_ms=5").add_flow(0, packets=1)
    scenario = bench.add_flow(0, flow=1, packets=1).run(1).scenario
    requests, _ = bench.asked[0][0]
    assert Sps(scenario, 1).cheapest(requests, 0).slot.tolist() == [3, 4]


class NoSuper(Sps):
    def __init__(self, scenario, seed):
        pass


class Backwards(Sps):
    track_range_m = -1


@pytest.mark.parametrize(
    ("kind", "cause"), [(NoSuper, "must call super"), (Backwards, "0 or more")]
)
def test_a_faulty_class_is_refused_before_the_run(kind, cause):
    with pytest.raises(v2x.BadInput, match=cause):
        v2x.run(highway(), allocator=kind)


class Changed(Sps):
    """Changes one field of a valid answer, from slot 200 on."""

    def __init__(self, scenario, seed, field, change):
        super().__init__(scenario, seed)
        self.field, self.change = field, change

    def select(self, requests):
        grants = super().select(requests)
        if requests.slot < 200:
            return grants
        return dataclasses.replace(grants, **{self.field: self.change(getattr(grants, self.field))})


@pytest.mark.parametrize(
    ("field", "change", "cause"),
    [
        ("slot", lambda slot: slot + 100, "but its window is slots"),
        ("slot", lambda slot: slot - 100, "but its window is slots"),
        ("slot", lambda slot: np.full_like(slot, slot[0]), "7 or more slots apart"),
        ("slot", lambda slot: slot + 0.5, "is no slot"),
        ("slot", lambda slot: slot[1:], "of different lengths"),
        ("subchannel", lambda first: first + 10, "the pool has 0 to 9"),
        ("subchannel", lambda first: first - 10, "the pool has 0 to 9"),
        ("request", lambda row: row + 50, "but the requests are 0 to"),
        ("power_dbm", lambda _: 24, "a power of 24 dBm"),
        ("power_dbm", lambda _: np.nan, "a power of nan dBm"),
        ("length", lambda _: 0, "a length of 0 packets"),
        ("length", lambda _: [5] * 99, "length has the shape (99,), and must fit"),
        ("length", lambda _: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_an_illegal_grant_stops_the_run_with_the_name_and_the_slot(field, change, cause):
    factory = functools.partial(Changed, field=field, change=change)
    with pytest.raises(v2x.RunFailed, match=r"allocator '\S*Changed\S*' in slot \d{3}: ") as error:
        v2x.run(highway(), allocator=factory)
    assert cause in str(error.value)


def test_widening_the_request_does_not_widen_the_window():
    class Cheat(Sps):
        def select(self, requests):
            requests.first_slot -= 3
            return self.cheapest(requests, np.arange(requests.window_slots)[:, None])

    with pytest.raises(v2x.RunFailed, match="but its window is slots"):
        v2x.run(highway(), allocator=Cheat)


def test_a_request_with_no_resource_drops_its_packet():
    class Silent(v2x.Scheduler):
        def select(self, requests):
            return self.cheapest(requests, np.inf)

    result = v2x.run(highway(), allocator=Silent, trace=True)
    assert result.kpis["loss_unsent"] == 1
    assert set(result.tables["packets"].ended_by) == {"no_resource"}


def test_a_grant_has_its_power_and_serves_its_length():
    asked = Counter()

    class Brief(Sps):
        def select(self, requests):
            asked.update(requests.vehicle[~requests.is_replacement].tolist())
            return self.cheapest(requests, self.uniform(requests), power_dbm=10, length=5)

    assert v2x.run(highway(), allocator=Brief).kpis["tx_power_mw"] == pytest.approx(10)
    assert set(asked.values()) == {2}


def test_a_scheduler_needs_a_sidelink():
    with pytest.raises(v2x.BadInput, match=r"a Scheduler needs radio\.pool"):
        v2x.run("underlay", allocator=Tracking)


class Tracking(Sps):
    track_range_m = 250  # The whole road


def test_tracks_are_what_the_vehicle_decoded_with_its_age_and_its_error():
    heard, checked = {}, 0
    scenario = highway(**{"duration_s": 2, "safety.position_error_m": 2})
    records = iter(list(v2x.Simulation(scenario, 1)))  # Some steps have no request.
    with v2x.Simulation(scenario, 1, allocator=Tracking) as simulation:
        sps, last = Sps(scenario, 1), None
        while (requests := simulation.observe()) is not None:
            assert isinstance(requests, Requests)
            while simulation.record and (not last or last.traffic.step < requests.slot // 100 - 1):
                last = next(records)
                beacons = last.receptions.beacons.take(last.receptions.beacon)
                pairs = zip(last.receptions.receiver, beacons.sender, strict=True)
                heard |= zip(pairs, zip(beacons.x_m, beacons.step, strict=True), strict=True)
            tracks = requests.tracks
            for i, sender in enumerate(tracks.sender):
                x_m, step = heard[requests.vehicle[tracks.request[i]], sender]
                assert (tracks.x_m[i] - x_m + 200) % 400 == pytest.approx(200)  # The road wraps.
                assert abs(tracks.x_m[i] - requests.x_m[tracks.request[i]]) <= 200
                assert tracks.age_s[i] == pytest.approx((last.traffic.step + 1 - step) / 10)
                checked += 1
            simulation.answer(sps.select(requests))
    assert checked > 500
    assert simulation.kpis() == v2x.run(scenario, 1).kpis


def test_the_map_says_who_is_in_sight():
    scheduler = Sps(v2x.load("manhattan_nr"), 1)
    assert scheduler.in_sight((250, 383), [(250, 483), (350, 433)]).tolist() == [True, False]
