import numpy as np

from v2x_nodes import Scheduler


class Soonest(Scheduler):
    """Prefers early candidates. A draw of up to `spread_slots` keeps neighbours apart."""

    def __init__(self, scenario, seed, spread_slots=20):
        super().__init__(scenario, seed)
        self.spread_slots = spread_slots

    def select(self, requests):
        delay_slots = np.arange(requests.window_slots)[:, None]
        cost = delay_slots + self.spread_slots * self.uniform(requests)
        return self.cheapest(requests, np.where(requests.candidates, cost, np.inf))
