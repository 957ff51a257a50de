"""What every block-size policy is, and the two that do not learn."""

import contextlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from v2x_nodes.core.arrays import Ints
from v2x_nodes.radio.contract import Feedback
from v2x_nodes.scenario.settings import Scenario


@dataclass
class ChannelState:
    """What one vehicle's radio measured during the step before.

    Attributes:
        cbr: The share of sub-channel slots that it sensed busy, or NaN before it has measured.
        weakest_snr_db: The mean SNR at full power of the weakest sender that it decoded as an
            addressee, or NaN if there was none.
    """

    step: int
    vehicle: int
    name: str
    cbr: float
    weakest_snr_db: float


@dataclass
class DriverContext:
    """What one vehicle has detected of its driver.

    Attributes:
        risk_class: From 1, the worst, to 5 for a driver who shows no risky behaviour.
        behaviours: Their names.
    """

    step: int
    vehicle: int
    name: str
    risk_class: int
    behaviours: list[str]


@dataclass
class BlockSizes:
    step: int
    vehicle: Ints
    bits: Ints


class SizeAgent(ABC):
    """One instance serves all vehicles for one episode, and keeps any state by vehicle number.

    Args:
        scenario: All settings. A subclass also gets `tbs_options`, as keyword arguments.
        seed: That of the episode.

    Attributes:
        sizes_bits: The block sizes to choose from, ascending.
    """

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.seed = seed
        self.sizes_bits = scenario.pool.sizes_bits

    @abstractmethod
    def choose_all(
        self, step: int, channels: list[ChannelState], drivers: list[DriverContext]
    ) -> BlockSizes:
        """Give each vehicle one of `sizes_bits`. Both lists ascend by vehicle number."""

    def learn(self, feedback: Feedback) -> None:  # noqa: B027
        """Take the HARQ feedback of a step, after that step's choices."""

    def saving(self, folder: Path | None) -> contextlib.AbstractContextManager[None]:
        """While this is open, keep in the run folder whatever is learned."""
        return contextlib.nullcontext()

    def table_arms(self, risk_class: Ints) -> Ints:
        """Return Table II's size for each class, as an index. Class 5 has the largest."""
        return np.minimum(risk_class, len(self.sizes_bits)) - 1


class BlockSizePolicy(SizeAgent):
    """A policy that decides for one vehicle at a time."""

    @abstractmethod
    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        """Return one of `sizes_bits` for a vehicle's safety messages of this step."""

    def choose_all(
        self, step: int, channels: list[ChannelState], drivers: list[DriverContext]
    ) -> BlockSizes:
        bits = [self.choose(*pair) for pair in zip(channels, drivers, strict=True)]
        vehicle = [driver.vehicle for driver in drivers]
        return BlockSizes(
            step, np.array(vehicle, np.int64), np.array(bits, None if bits else np.int64)
        )


class FixedSize(BlockSizePolicy):
    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        index = self.scenario.fixed.size_index
        return self.sizes_bits[index - 1 if index else -1]


class TableSize(BlockSizePolicy):
    def choose(self, channel: ChannelState, driver: DriverContext) -> int:
        return self.sizes_bits[: driver.risk_class][-1]
