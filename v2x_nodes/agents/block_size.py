"""What every block-size policy is, and the two that do not learn."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from v2x_nodes.radio.contract import BlockSizes, Feedback
from v2x_nodes.scenario.settings import Scenario


@dataclass
class ChannelState:
    step: int
    vehicle: int
    name: str
    cbr: float
    weakest_snr_db: float


@dataclass
class DriverContext:
    step: int
    vehicle: int
    name: str
    risk_class: int
    behaviours: list[str]


class BlockSizePolicy(ABC):
    """One instance serves all vehicles for one episode, and keeps any state by vehicle number."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.seed = scenario, seed
        self.sizes_bits = scenario.messages.sizes_bits

    @abstractmethod
    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        """Return one of `sizes_bits` for a vehicle's safety message of this step."""

    def learn(self, feedback: Feedback) -> None:  # noqa: B027
        """Take the HARQ feedback of a step, after that step's choices."""

    def choose_all(
        self, step: int, channels: list[ChannelState], drivers: list[DriverContext]
    ) -> BlockSizes:
        bits = [self.choose(*pair) for pair in zip(channels, drivers, strict=True)]
        return BlockSizes(
            step,
            np.array([driver.vehicle for driver in drivers], np.int64),
            np.array(bits, np.int64),
        )


def table_arm(risk_class: int) -> int:
    """Table II's size for a class, as an index from 0. Class 5 has the largest, as class 4 does."""
    return min(risk_class, 4) - 1


class FixedSize(BlockSizePolicy):
    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        return self.sizes_bits[self.scenario.fixed.size_index - 1]


class TableSize(BlockSizePolicy):
    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        return self.sizes_bits[table_arm(driver.risk_class)]
