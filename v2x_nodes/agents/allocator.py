"""The contract of a policy that decides slot by slot."""

from abc import ABC, abstractmethod

import numpy as np

from v2x_nodes.radio.contract import Allocations, Observations
from v2x_nodes.scenario.settings import Scenario


class Allocator(ABC):
    """Gives each pending transmission a sub-channel and a power, or has it wait.

    One instance serves all vehicles for one episode, and keeps any state by vehicle number. On a
    sidelink, the MAC's processing delays, HARQ and congestion control bind it.

    Args:
        scenario: All settings. A subclass also gets `allocator_options`, as keyword arguments.
        seed: That of the episode.

    Attributes:
        powers_dbm: The scenario's power levels, ascending.
    """

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.seed = seed
        self.powers_dbm = np.array(scenario.radio.powers_dbm, float)

    @abstractmethod
    def allocate(self, seen: Observations) -> Allocations:
        """Decide each pending transmission of one slot."""
