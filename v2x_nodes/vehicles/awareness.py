"""Add to a scheduler's requests what each station knows above its radio."""

import numpy as np

from v2x_nodes.agents.scheduler import Requests, RequestTracks
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.neighbours import nearest_images
from v2x_nodes.radio.contract import ResourceRequests
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.vehicles.services.messages import Outbox, Receptions
from v2x_nodes.vehicles.services.transport import unit_stations
from v2x_nodes.vehicles.tracks import Positions, Tracks, make_tracker


class Awareness:
    """Tracks are those of the last step's end. With a range of 0, none are kept."""

    _own: Positions

    def __init__(self, scenario: Scenario, range_m: float) -> None:
        self._tracker = make_tracker(scenario, range_m) if range_m > 0 else None
        self._wrap = site_of(scenario.traffic).wrap
        self._units = unit_stations(scenario)
        self._tracks: Tracks | None = None
        self._owner = self._order = np.empty(0, np.int64)  # The tracks, sorted by their receiver
        self._no_tracks = RequestTracks.empty()

    def begin_step(self, outbox: Outbox) -> None:
        self._own = Positions(
            vehicle=np.append(outbox.vehicle, self._units.number),
            x_m=np.append(outbox.x_m, self._units.x_m),
            y_m=np.append(outbox.y_m, self._units.y_m),
        )

    def end_step(self, receptions: Receptions) -> None:
        if self._tracker:
            self._tracks = self._tracker.update(receptions, self._own)
            self._order = self._tracks.own_row.argsort(kind="stable")
            self._owner = self._own.vehicle[self._tracks.own_row[self._order]]

    def complete(self, requests: ResourceRequests) -> Requests:
        rows = self._own.vehicle.searchsorted(requests.vehicle)
        return Requests(
            **vars(requests),
            x_m=self._own.x_m[rows],
            y_m=self._own.y_m[rows],
            tracks=self._tracks_of(requests.vehicle, rows),
        )

    def _tracks_of(self, vehicle: Ints, own_row: Ints) -> RequestTracks:
        """Where the map wraps around, a sender is at its image nearest to the vehicle."""
        if (tracks := self._tracks) is None:
            return self._no_tracks
        first, end = self._owner.searchsorted([vehicle, vehicle + 1])
        entry = np.concatenate([self._order[a:b] for a, b in zip(first, end, strict=True)])
        heard, row = tracks.heard, tracks.heard_row[entry]
        request = np.repeat(np.arange(len(vehicle)), end - first)
        own_x_m, own_y_m = self._own.x_m[own_row[request]], self._own.y_m[own_row[request]]
        return RequestTracks(
            request=request,
            sender=heard.sender[row],
            x_m=own_x_m + nearest_images(heard.x_m[row] - own_x_m, self._wrap.x_m),
            y_m=own_y_m + nearest_images(heard.y_m[row] - own_y_m, self._wrap.y_m),
            yaw_rad=heard.yaw_rad[row],
            speed_mps=heard.speed_mps[row],
            risk_class=tracks.risk_class[entry],
            age_s=tracks.age_s[entry],
        )
