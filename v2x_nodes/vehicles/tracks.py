"""What each receiver knows of others: the last message that it decoded from each."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Floats, Ints, carried_over, rows_of
from v2x_nodes.core.draws import pair
from v2x_nodes.core.kernel import kernel
from v2x_nodes.core.neighbours import NO_WRAP, Wrap, is_within
from v2x_nodes.scenario.behaviours import SAFE_CLASS
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.site import site_of
from v2x_nodes.vehicles.services.messages import OLDEST_STEPS, Beacons, Receptions, Service


@dataclass
class Tracks:
    """One entry for each receiver and each sender that it follows.

    Attributes:
        own_row: The receiver, as a row of the vehicles' own states.
        heard_row: The sender's last message, as a row of `heard`.
        age_s: Of that message's contents.
        risk_class: Of the sender, as far as the receiver knows.
        heard: The messages.
    """

    own_row: Ints
    heard_row: Ints
    age_s: Floats
    risk_class: Ints
    heard: Beacons


class Positions(NamedTuple):
    vehicle: Ints
    x_m: Floats
    y_m: Floats


class Tracker:
    """Follows the messages of some services. One from beyond `range_m` begins no track."""

    def __init__(
        self,
        range_m: float,
        services: tuple[Service, ...] = (Service.BEACON,),
        wrap: Wrap = NO_WRAP,
    ) -> None:
        self._range_m = range_m
        self._wrap = wrap
        self._is_followed = np.isin(list(Service), services)
        self._heard = Beacons.empty()
        self._receiver = self._heard_row = np.empty(0, np.int64)

    def update(self, receptions: Receptions, own: Positions) -> Tracks:
        """Return the tracks at the end of the receptions' step. `own` ascends by vehicle."""
        now = receptions.step + 1
        heard = Beacons.joined([self._heard, receptions.beacons])
        receiver = np.append(self._receiver, receptions.receiver)
        heard_row = np.append(self._heard_row, receptions.beacon + len(self._heard.sender))
        senders = Positions(rows_of(heard.sender, np.unique(heard.sender)), heard.x_m, heard.y_m)
        is_usable = (now - heard.step <= OLDEST_STEPS) & self._is_followed[heard.service]
        own_row, heard_row = _latest(
            own, senders, is_usable, receiver, heard_row, self._range_m, self._wrap
        )

        is_used = np.bincount(heard_row, minlength=len(heard.sender)) > 0
        self._heard = heard.take(is_used)
        self._heard_row = (np.cumsum(is_used) - 1)[heard_row]
        self._receiver = own.vehicle[own_row]
        return Tracks(
            own_row=own_row,
            heard_row=self._heard_row,
            age_s=np.multiply(now - self._heard.step, STEP_S)[self._heard_row],
            risk_class=self._heard.risk_class[self._heard_row],
            heard=self._heard,
        )


class EtsiTracker(Tracker):
    """A DENM's risk holds for as long as a track would, whatever CAMs come after it."""

    def __init__(self, range_m: float, wrap: Wrap = NO_WRAP) -> None:
        super().__init__(range_m, (Service.CAM, Service.DENM), wrap)
        self._hazards = Tracker(range_m, (Service.DENM,), wrap)

    def update(self, receptions: Receptions, own: Positions) -> Tracks:
        tracks = super().update(receptions, own)
        hazards = self._hazards.update(receptions, own)
        wanted = pair(tracks.own_row, tracks.heard.sender[tracks.heard_row])
        known = pair(hazards.own_row, hazards.heard.sender[hazards.heard_row])
        order = known.argsort()
        rows = rows_of(wanted, known[order])
        return replace(tracks, risk_class=carried_over(hazards.risk_class[order], rows, SAFE_CLASS))


def make_tracker(scenario: Scenario, range_m: float) -> Tracker:
    kind = EtsiTracker if scenario.messages.etsi else Tracker
    return kind(range_m, wrap=site_of(scenario.traffic).wrap)


@kernel
def _latest(
    own: Positions,
    senders: Positions,
    is_usable: Bools,
    receiver: Ints,
    message: Ints,
    range_m: float,
    wrap: Wrap,
) -> tuple[Ints, Ints]:
    """Keep each receiver's last entry from each sender, and return its row and its message.

    `senders` and `is_usable` go by message. The senders are numbered densely from 0.
    """
    # The table of rows is for the vehicles. Any roadside units follow them, with no gaps.
    vehicles = np.searchsorted(own.vehicle, FIRST_UNIT)
    lowest = own.vehicle[0] if vehicles else 0
    row_of = np.full(own.vehicle[vehicles - 1] - lowest + 1 if vehicles else 0, -1, np.int32)
    row_of[own.vehicle[:vehicles] - lowest] = np.arange(vehicles)

    # Chain each sender's entries that are in range and usable, the latest first.
    latest = np.full(len(senders.vehicle), -1)
    earlier = np.empty(len(receiver), np.int64)
    rows = np.empty(len(receiver), np.int32)
    for i, j in enumerate(message):
        if not is_usable[j]:
            continue
        if 0 <= receiver[i] - lowest < len(row_of):
            row = row_of[receiver[i] - lowest]
        elif 0 <= receiver[i] - FIRST_UNIT < len(own.vehicle) - vehicles:
            row = vehicles + receiver[i] - FIRST_UNIT
        else:
            continue
        rows[i] = row
        dx_m, dy_m = senders.x_m[j] - own.x_m[row], senders.y_m[j] - own.y_m[row]
        if row >= 0 and is_within(dx_m, dy_m, range_m, wrap):
            earlier[i] = latest[senders.vehicle[j]]
            latest[senders.vehicle[j]] = i

    own_row = np.empty(len(receiver), np.int64)
    heard_row = np.empty_like(own_row)
    last_sender = np.full(len(own.vehicle), -1)
    count = 0
    for sender, i in enumerate(latest):
        while i >= 0:
            if last_sender[rows[i]] != sender:
                last_sender[rows[i]] = sender
                own_row[count] = rows[i]
                heard_row[count] = message[i]
                count += 1
            i = earlier[i]
    return own_row[:count], heard_row[:count]
