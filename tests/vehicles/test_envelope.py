"""The sizes of ETSI messages on the air, worked by hand."""

import numpy as np

from support import manhattan_nr, parked
from v2x_nodes.radio.contract import Measurements
from v2x_nodes.scenario.pool import ETSI_BYTES
from v2x_nodes.vehicles.fleet import Fleet
from v2x_nodes.vehicles.services.messages import Payloads, Receptions, Service

SCENARIO = manhattan_nr("messages.etsi=true", "safety.position_error_m=0", "safety.warner=none")
CAM_WITH_DIGEST = 40 + 93
CAM_WITH_CERTIFICATE = 40 + 235


def steps_with_certificate(heard_in):
    """Vehicle 0 sends a CAM in each step. `heard_in` says whose CAM it decodes in which."""
    fleet, steps = Fleet(SCENARIO, 1), []
    for step in range(25):
        traffic = parked([(5 * step, 0), (5 * step, 10), (5 * step, 20)], step)
        traffic.speed_mps[:] = 50
        outbox = fleet.begin_step(traffic).outbox
        added = outbox.beacon_bits[0] / 8 - len(outbox.data()[0])
        assert added in (CAM_WITH_DIGEST, CAM_WITH_CERTIFICATE)
        steps += [step] * int(added == CAM_WITH_CERTIFICATE)
        rows = np.flatnonzero(outbox.beacons.sender == heard_in.get(step))
        none = rows[:0]
        got = Receptions(
            step,
            outbox.beacons,
            outbox.beacon_bits,
            rows,
            0 * rows,
            rows,
            none,
            none,
            Payloads.empty(),
        )
        fleet.end_step(got, Measurements(step, traffic.vehicle, *np.zeros((2, 3))))
    return steps


def test_a_cam_carries_its_certificate_once_a_second():
    assert steps_with_certificate({}) == [0, 10, 20]


def test_a_stranger_brings_the_certificate_forward_and_a_known_station_does_not():
    assert steps_with_certificate({3: 1, 6: 1, 17: 2, 19: 1, 20: 2}) == [0, 4, 14, 18]


def test_each_denm_is_a_geobroadcast_with_a_certificate_and_the_pools_hold_it():
    fleet, sizes = Fleet(SCENARIO, 1), []
    for step in range(6):
        traffic = parked([(0, 0)], step)
        traffic.signals.trend_mps2[0] = -6
        outbox = fleet.begin_step(traffic).outbox
        sizes += zip(
            outbox.beacons.service, map(len, outbox.data()), outbox.beacon_bits / 8, strict=True
        )
    denm = (Service.DENM, 4 + 52, 56 + 235 + 4 + 52)
    assert sizes == [denm, (Service.CAM, 4 + 43, 40 + 235 + 4 + 43), denm]
    assert max(on_air for _, _, on_air in sizes) <= ETSI_BYTES
