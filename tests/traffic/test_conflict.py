import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import affinity

from v2x_nodes.traffic.conflict import BEHIND, KINDS, contact_within, kinds_of


def car(x, y, degrees, speed, accel=0, stop=np.inf):
    return np.array([[x, y, np.radians(degrees), speed, accel, 0, 5, 2, stop, 0]], float)


@pytest.mark.parametrize(
    ("other", "ttc_s", "kind"),
    [
        (car(25, 0, 0, 0), 2, "rear_end"),
        (car(65, 0.5, 180, 10), 3, "oncoming"),
        (car(23.5, -23.5, 90, 10), 2, "crossing"),
        (car(0, 3.5, -10, 10), 0.62, "lane"),
        (car(65, 3.5, 180, 10), np.inf, "oncoming"),
        (car(23.5, -23.5, 90, 10, stop=18), np.inf, "crossing"),  # It can stop in comfort.
        (car(23.5, -23.5, 90, 10, stop=15), 2, "crossing"),
        (car(15, 0, 0, 10, accel=-5), 2, "rear_end"),
    ],
)
def test_hand_worked_conflicts(other, ttc_s, kind):
    assert contact_within(car(0, 0, 0, 10), other, 3.5) == pytest.approx([ttc_s], abs=0.06)
    assert KINDS[kinds_of(car(0, 0, 0, 10), other)[0]] == kind


def test_one_that_comes_from_behind_is_no_reason_to_brake():
    assert kinds_of(car(25, 0, 0, 0), car(0, 0, 0, 10)) == BEHIND


@given(st.integers(0, 2**31))
def test_the_time_to_contact_equals_its_plain_twin(seed):
    def outline(motion, t):
        x, y, yaw, speed = motion[0, :4]
        turned = affinity.rotate(shapely.box(-2.5, -1, 2.5, 1), yaw, use_radians=True)
        return affinity.translate(turned, x + speed * t * np.cos(yaw), y + speed * t * np.sin(yaw))

    rng = np.random.default_rng(seed)
    a, b = (car(*rng.uniform(-6, 6, 2), rng.uniform(0, 360), rng.uniform(0, 6)) for _ in range(2))
    times_s = (t for t in np.arange(0, 2, 0.005) if outline(a, t).intersects(outline(b, t)))
    assert contact_within(a, b, 1.995) == pytest.approx([next(times_s, np.inf)], abs=0.006)
