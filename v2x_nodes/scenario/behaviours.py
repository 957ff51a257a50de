"""Risky behaviours and their classes: Table II of Kim, Kim and Park's bandit paper."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.arrays import Ints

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
    table_row: int
    risk_class: int
    fars_drivers: int  # Drivers in fatal crashes with this factor, by NHTSA's FARS

    @property
    def bit(self) -> int:
        return 1 << (self.table_row - 1)


BEHAVIOURS = {
    "speeding": Behaviour(1, 1, 8746),
    "distracted": Behaviour(5, 2, 3008),
    "ignoring_signals": Behaviour(7, 3, 2054),
}


def risk_classes(masks: Ints) -> Ints:
    """Return each driver's class. When behaviours overlap, the worst wins."""
    classes = np.full(len(masks), SAFE_CLASS)
    for behaviour in BEHAVIOURS.values():
        shown = masks & behaviour.bit != 0
        classes[shown] = np.minimum(classes[shown], behaviour.risk_class)
    return classes


def behaviour_names(mask: int) -> list[str]:
    return [name for name, behaviour in BEHAVIOURS.items() if mask & behaviour.bit]
