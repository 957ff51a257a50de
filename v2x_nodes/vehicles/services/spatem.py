"""A junction's SPATEM (TS 103 301 V1.3.1, with the types of ISO TS 19091)."""

import math
from typing import Any, NamedTuple

from pycrate_asn1dir import ITS_IS

from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.traffic.maps.intersection import Intersection
from v2x_nodes.traffic.state import SignalGroups
from v2x_nodes.vehicles.services.envelope import btp_header
from v2x_nodes.vehicles.services.mapem import intersection_id
from v2x_nodes.vehicles.services.messages import Service

# By SUMO's letter
PHASE_STATES = {
    "G": "protected-Movement-Allowed",
    "g": "permissive-Movement-Allowed",
    "Y": "protected-clearance",
    "y": "permissive-clearance",
    "r": "stop-And-Remain",
    "u": "pre-Movement",
    "s": "stop-Then-Proceed",
    "o": "caution-Conflicting-Traffic",
    "O": "dark",
}
FIXED_TIME, TRAFFIC_DEPENDENT = 1 << 10, 1 << 9  # Bits 5 and 6 of the status, from the left
MINUTE_MS = 60_000
HOUR_S = 3600
# The bits before the 16 of `timeStamp`: BTP 32, the header 48, SPAT 9, and the intersection's
# options 7, id 17, revision 7, status 16 and minute 20
STAMP_START_BIT = 156
_SPATEM = ITS_IS.SPATEM_PDU_Descriptions.SPATEM


class _Contents(NamedTuple):
    """All but the time within the minute."""

    minute: int
    state: str
    earliest_s: list[float]
    latest_s: list[float]


class SpatemEncoder:
    """Its times are absolute, so most messages differ from the last only in their time stamp.

    Encoding takes milliseconds. So only that stamp is written, until something else changes.
    """

    def __init__(self, station: int, intersection: Intersection) -> None:
        self._station = station
        self._intersection = intersection
        self._contents: _Contents | None = None
        self._unstamped = b""

    def encoded(self, groups: SignalGroups, step: int) -> bytes:
        """Return the step's message behind its BTP header."""
        minute, stamp_ms = divmod(step * STEP_MS, MINUTE_MS)
        rows = slice(*groups.station.searchsorted([self._station, self._station + 1]))
        contents = _Contents(
            minute=minute,
            state=groups.state[rows],
            earliest_s=groups.earliest_change_s[rows].tolist(),
            latest_s=groups.latest_change_s[rows].tolist(),
        )
        if contents != self._contents:
            self._contents = contents
            self._unstamped = self._encode(contents)
        size = len(self._unstamped)
        stamp = stamp_ms << 8 * size - STAMP_START_BIT - 16
        return (int.from_bytes(self._unstamped, "big") | stamp).to_bytes(size, "big")

    def largest(self) -> bytes:
        """Return a message in which every group has both its times."""
        count = len(self._intersection.groups)
        return self._encode(_Contents(0, "r" * count, [1.0] * count, [1.0] * count))

    def _encode(self, contents: _Contents) -> bytes:
        """A traffic node of the user's own may give no groups, which are then unavailable."""
        minute, state, earliest_s, latest_s = contents
        events = [_event(minute, *group) for group in zip(state, earliest_s, latest_s, strict=True)]
        events = events or [{"eventState": "unavailable"}] * len(self._intersection.groups)
        status = 0
        if any(map(math.isfinite, earliest_s)):
            status = FIXED_TIME if earliest_s == latest_s else TRAFFIC_DEPENDENT
        intersection = {
            "id": intersection_id(self._intersection),
            "revision": 0,  # That of the MAPEM
            "status": (status, 16),
            "moy": minute,
            "timeStamp": 0,
            "states": [
                {"signalGroup": index + 1, "state-time-speed": [event]}
                for index, event in enumerate(events)
            ],
        }
        message = {
            "header": {"protocolVersion": 2, "messageID": 4, "stationID": self._station},
            "spat": {"intersections": [intersection]},
        }
        return btp_header(Service.SPATEM) + _SPATEM.to_uper(message)


def _event(minute: int, letter: str, earliest_s: float, latest_s: float) -> dict[str, Any]:
    """A time mark counts tenths of a second within the hour, so it reaches under an hour ahead."""
    event: dict[str, Any] = {"eventState": PHASE_STATES.get(letter, "unavailable")}
    timing = {
        name: math.ceil(round(10 * time_s, 6)) % (10 * HOUR_S)
        for name, time_s in [("minEndTime", earliest_s), ("maxEndTime", latest_s)]
        if time_s < 60 * (minute - 1) + HOUR_S
    }
    return event | {"timing": timing} if timing else event
