"""What each receiver knows of others: the last message that it decoded from each."""

from dataclasses import dataclass, replace

import numpy as np

from v2x_nodes.core.arrays import Floats, Ints, carried_over, rows_of
from v2x_nodes.core.draws import pair
from v2x_nodes.core.kernel import kernel
from v2x_nodes.radio.contract import Beacons, Receptions
from v2x_nodes.scenario.behaviours import SAFE_CLASS
from v2x_nodes.scenario.clock import STEP_S, steps_in

OLDEST_STEPS = steps_in(1.5)


@dataclass
class Tracks:
    """One entry for each receiver and each sender that it follows."""

    own_row: Ints  # The receiver, as a row of the vehicles' own states
    heard_row: Ints  # The sender's last message, as a row of `heard`
    age_s: Floats  # Of that message's contents
    risk_class: Ints  # Of the sender, as far as the receiver knows
    heard: Beacons


class Tracker:
    def __init__(self, range_m: float) -> None:
        """A message from further away than this begins no track."""
        self._range_m, self._heard = range_m, Beacons.empty()
        self._receiver = self._heard_row = np.empty(0, np.int64)

    def update(self, receptions: Receptions, own: Beacons) -> Tracks:
        """Return the tracks at the end of the receptions' step."""
        now = receptions.step + 1
        heard = Beacons.joined([self._heard, receptions.beacons])
        receiver = np.append(self._receiver, receptions.receiver)
        heard_row = np.append(self._heard_row, receptions.beacon + len(self._heard.sender))
        own_row, heard_row = _latest(
            own.sender, own.x_m, own.y_m, self._range_m, receiver, heard_row,
            rows_of(heard.sender, np.unique(heard.sender)), heard.x_m, heard.y_m,
            now - heard.step - OLDEST_STEPS,
        )  # fmt: skip
        used = np.bincount(heard_row, minlength=len(heard.sender)) > 0
        self._heard, self._heard_row = heard.take(used), (np.cumsum(used) - 1)[heard_row]
        self._receiver = own.sender[own_row]
        age_s = np.multiply(now - self._heard.step, STEP_S)[self._heard_row]
        return Tracks(
            own_row, self._heard_row, age_s, self._heard.risk_class[self._heard_row], self._heard
        )


class EtsiTracker(Tracker):
    """A DENM's risk holds for as long as a track would, whatever CAMs come after it."""

    def __init__(self, range_m: float) -> None:
        super().__init__(range_m)
        self._hazards = Tracker(range_m)

    def update(self, receptions: Receptions, own: Beacons) -> Tracks:
        risky = (receptions.beacons.risk_class < SAFE_CLASS)[receptions.beacon]
        denms = replace(
            receptions, beacon=receptions.beacon[risky], receiver=receptions.receiver[risky]
        )
        tracks, hazards = super().update(receptions, own), self._hazards.update(denms, own)
        wanted, known = (
            pair(one.own_row, one.heard.sender[one.heard_row]) for one in (tracks, hazards)
        )
        order = known.argsort()
        rows = rows_of(wanted, known[order])
        return replace(tracks, risk_class=carried_over(hazards.risk_class[order], rows, SAFE_CLASS))


@kernel
def _latest(
    vehicle: Ints, own_x_m: Floats, own_y_m: Floats, range_m: float, receiver: Ints, message: Ints,
    sender: Ints, x_m: Floats, y_m: Floats, overdue: Ints,
) -> tuple[Ints, Ints]:  # fmt: skip
    """Keep the last entry of each receiver and sender. Senders are numbered densely from 0."""
    lowest = vehicle[0] if len(vehicle) else 0
    row_of = np.full(vehicle[-1] - lowest + 1 if len(vehicle) else 0, -1, np.int32)
    row_of[vehicle - lowest] = np.arange(len(vehicle))
    # Chain each sender's entries that are in range and in date, the latest first.
    latest, earlier = np.full(len(sender), -1), np.empty(len(receiver), np.int64)
    rows = np.empty(len(receiver), np.int32)
    for i, j in enumerate(message):
        if 0 <= receiver[i] - lowest < len(row_of) and overdue[j] <= 0:
            rows[i] = row = row_of[receiver[i] - lowest]
            if (
                row >= 0
                and (x_m[j] - own_x_m[row]) ** 2 + (y_m[j] - own_y_m[row]) ** 2 <= range_m**2
            ):
                earlier[i], latest[sender[j]] = latest[sender[j]], i
    found, count, taken_for = np.empty((2, len(receiver)), np.int64), 0, np.full(len(vehicle), -1)
    for number, i in enumerate(latest):
        while i >= 0:
            if taken_for[rows[i]] != number:
                taken_for[rows[i]], found[0, count], found[1, count] = number, rows[i], message[i]
                count += 1
            i = earlier[i]
    return found[0, :count], found[1, :count]
