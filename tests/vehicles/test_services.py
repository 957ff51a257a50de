"""What the services hand to the radio, and what receivers make of it."""

import numpy as np
import pytest

import v2x_nodes as v2x
from support import manhattan_nr, parked
from v2x_nodes.agents.block_size import BlockSizes
from v2x_nodes.radio.contract import Deliveries, Measurements, Packets
from v2x_nodes.vehicles.fleet import Fleet
from v2x_nodes.vehicles.services.messages import Service
from v2x_nodes.vehicles.services.transport import Transport


def packets_of(transport, outbox, bits):
    sizes = BlockSizes(outbox.step, outbox.vehicle, np.full(len(outbox.vehicle), bits))
    return transport.packets(outbox, sizes)


def delivered(transport, packets, chosen, receiver):
    rows, none = np.flatnonzero(chosen), np.empty(0, np.int64)
    deliveries = Deliveries(
        packets, rows, np.full(len(rows), receiver), 0 * rows, none, none, Packets.empty()
    )
    return transport.receptions(0, deliveries)


@pytest.mark.parametrize(("accel_mps2", "is_warned"), [(-6, True), (-4, False)])
def test_the_emergency_brake_denm_alone_warns_the_follower(accel_mps2, is_warned):
    """Both drive at 20 m/s, 30 m apart, so their speeds show no conflict."""
    scenario = manhattan_nr("messages.etsi=true", "safety.position_error_m=0")
    fleet, transport = Fleet(scenario, 1), Transport(scenario)
    traffic = parked([(0, 0), (30, 0)])
    traffic.speed_mps[:] = 20
    traffic.accel_mps2[1] = traffic.signals.trend_mps2[1] = accel_mps2
    packets = packets_of(transport, fleet.begin_step(traffic).outbox, 256)
    is_denm = packets.service == Service.DENM
    assert packets.priority[is_denm].tolist() == [2] * is_warned
    receptions = delivered(transport, packets, is_denm, receiver=0)
    commands = fleet.end_step(receptions, Measurements(0, traffic.vehicle, *np.zeros((2, 2))))
    assert commands.warnings.vehicle.tolist() == [0] * is_warned


def test_a_denm_and_a_cam_of_one_vehicle_both_keep_their_grants():
    settings = {
        "messages.etsi": True,
        "traffic.vehicles": 60,
        "duration_s": 5,
        "tbs": "fixed",
        "safety.monitor": {"miss_rate": 0, "delay_s": 0.1},
        "events": [{"at_s": 0, "vehicle": "veh3", "behaviour": "drowsy", "duration_s": 20}],
    }
    result = v2x.run(v2x.load("manhattan_nr", settings), 1, trace=v2x.Trace("veh3", from_s=0.5))
    rows = result.tables["packets"].query("sender == 'veh3' and attempt == 1")
    for service in ("cam", "denm"):
        sent = rows[rows.service == service].drop_duplicates("packet")
        resources = set(zip(sent.slot % 100, sent.subchannel, strict=True))
        assert len(sent) >= 8
        assert len(resources) <= 1 + np.ceil(len(sent) / 5)  # A grant serves 5 packets or more.


def test_standing_vehicles_spread_their_cams_over_the_second():
    fleet = Fleet(manhattan_nr("messages.etsi=true", "safety.monitor.false_alarms_per_hour=0"), 1)
    places = [(10 * n, 0) for n in range(200)]
    senders = [fleet.begin_step(parked(places, step)).outbox.beacons.sender for step in range(10)]
    assert sorted(np.concatenate(senders)) == list(range(200))
    assert max(map(len, senders)) < 40


def test_a_users_byte_is_a_packet_of_its_own_and_cuts_nothing_from_the_safety_message():
    scenario = manhattan_nr()
    fleet, transport = Fleet(scenario, 1), Transport(scenario)
    fleet.composer.attach("veh1", b"x")
    outbox = fleet.begin_step(parked([(0, 0), (30, 0)])).outbox
    packets = packets_of(transport, outbox, 1288)
    own = packets.take(packets.source == 1)
    assert own.bits.tolist() == [1288, 160]
    assert (own.is_safety.tolist(), len(set(own.flow))) == ([True, False], 2)
    got = delivered(transport, packets, packets.source == 1, receiver=0)
    np.testing.assert_equal(got.beacons.length_m[got.beacon], [5, np.nan])
    assert outbox.data()[-1] == b"x"
