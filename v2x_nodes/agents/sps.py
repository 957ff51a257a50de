"""Sensing-based semi-persistent scheduling: the policy of NR mode 2 and LTE mode 4."""

import numpy as np

from v2x_nodes.agents.scheduler import Requests, Scheduler
from v2x_nodes.radio.contract import Grants


class Sps(Scheduler):
    """Draws evenly among the candidates that sensing leaves, at full power."""

    def select(self, requests: Requests) -> Grants:
        return self.cheapest(
            requests, np.where(requests.candidates, self.uniform(requests), np.inf)
        )
