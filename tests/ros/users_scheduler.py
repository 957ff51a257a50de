"""A user's scheduler whose choices depend on all that its vehicles know of others."""

import numpy as np

from v2x_nodes import Scheduler


class ByTracks(Scheduler):
    """It sends at full power unless it has a track."""

    track_range_m = 200

    def select(self, requests):
        tracks = requests.tracks
        east_m = tracks.x_m + tracks.speed_mps * tracks.age_s - requests.x_m[tracks.request]
        north_m = tracks.y_m - requests.y_m[tracks.request]
        total_m = np.bincount(tracks.request, np.hypot(east_m, north_m), len(requests))
        cost = np.where(requests.candidates, self.uniform(requests), np.inf)
        return self.cheapest(requests, cost, power_dbm=23 - total_m % 10, length=3)
