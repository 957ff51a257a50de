"""Risky behaviours and their classes: Table II of Kim, Kim and Park's bandit paper."""

import functools
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Ints

SAFE_CLASS = 5
RISK_CLASSES = range(1, SAFE_CLASS + 1)
RISK_COLOURS = {
    1: (215, 25, 28),
    2: (245, 130, 32),
    3: (240, 200, 30),
    4: (160, 100, 200),
    5: (44, 123, 182),
}


class Behaviour(NamedTuple):
    """A row of Table II."""

    table_row: int  # From 1
    risk_class: int
    fars_drivers: int  # Drivers in fatal crashes with this factor, by NHTSA's FARS

    @property
    def bit(self) -> int:
        return 1 << (self.table_row - 1)


BEHAVIOURS = {
    "speeding": Behaviour(1, 1, 8746),
    "impaired": Behaviour(2, 2, 5164),
    "lane_departure": Behaviour(3, 2, 3381),
    "failure_to_yield": Behaviour(4, 2, 3728),
    "distracted": Behaviour(5, 2, 3008),
    "overcorrecting": Behaviour(6, 2, 1569),
    "ignoring_signals": Behaviour(7, 3, 2054),
    "reckless": Behaviour(8, 3, 5182),
    "swerving": Behaviour(9, 3, 1148),
    "vision_obscured": Behaviour(10, 4, 1543),
    "wrong_way": Behaviour(11, 4, 1223),
    "drowsy": Behaviour(12, 4, 1240),
    "improper_turn": Behaviour(13, 4, 419),
}
FARS_SHARES = np.array([behaviour.fars_drivers for behaviour in BEHAVIOURS.values()], float)
FARS_SHARES /= FARS_SHARES.sum()
CLASS_OF = np.array([behaviour.risk_class for behaviour in BEHAVIOURS.values()])


def shown_in(masks: Ints) -> np.ndarray:
    """Return booleans of shape (drivers, behaviours)."""
    return ((masks[:, None] >> np.arange(len(BEHAVIOURS))) & 1) == 1


def risk_classes(masks: Ints) -> Ints:
    """Return each driver's class. When behaviours overlap, the worst wins."""
    return np.where(shown_in(masks), CLASS_OF, SAFE_CLASS).min(axis=1)


@functools.cache
def behaviour_names(mask: int) -> tuple[str, ...]:
    return tuple(name for name, behaviour in BEHAVIOURS.items() if mask & behaviour.bit)


def mask_of(names: list[str]) -> int:
    return sum(BEHAVIOURS[name].bit for name in set(names)) if names else 0
