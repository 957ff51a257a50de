"""The SPATEM's clock, whose time stamp is written without the encoder."""

import math

import numpy as np
import pytest
from pycrate_asn1dir import ITS_IS

from v2x_nodes.traffic.maps.intersection import Intersection, SignalGroup
from v2x_nodes.traffic.state import SignalGroups
from v2x_nodes.vehicles.services.spatem import SpatemEncoder

ONE_GROUP = Intersection("J", 1, (0, 0), [], [SignalGroup("J", 0)])


def decoded(data):
    message = ITS_IS.SPATEM_PDU_Descriptions.SPATEM
    message.from_uper(data[4:])
    [intersection] = message.get_val()["spat"]["intersections"]
    [group] = intersection["states"]
    return intersection["moy"], intersection["timeStamp"], *group["state-time-speed"]


@pytest.mark.parametrize(
    ("change_s", "timing"),
    [(3605.25, {"timing": {"minEndTime": 53, "maxEndTime": 53}}), (7300.0, {}), (math.inf, {})],
)
def test_times_roll_over_at_the_minute_and_the_hour(change_s, timing):
    encoder = SpatemEncoder(7, ONE_GROUP)
    groups = SignalGroups(np.array([7]), "r", np.array([change_s]), np.array([change_s]))
    event = {"eventState": "stop-And-Remain"} | timing
    assert [decoded(encoder.encoded(groups, step)) for step in (35_998, 35_999, 36_000)] == [
        (59, 59_800, event),
        (59, 59_900, event),
        (60, 0, event),
    ]


def test_without_states_from_the_traffic_the_groups_are_unavailable():
    data = SpatemEncoder(7, ONE_GROUP).encoded(SignalGroups(), 3)
    assert decoded(data) == (0, 300, {"eventState": "unavailable"})
