"""Follow each attempt to each addressee. A packet's rows are given out when the KPIs count it."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints, Layout, carried_over, joined_records, records, rows_of
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.access.medium import Medium, OnAir
from v2x_nodes.radio.contract import GROUP
from v2x_nodes.radio.packets import NEVER, QueuedPackets, Receivers, receivers_of
from v2x_nodes.radio.phy.air import UPLINK, leaked_share, signal_of
from v2x_nodes.radio.phy.decoding import wide_quality
from v2x_nodes.radio.propagation.links import link_to
from v2x_nodes.radio.tally import DECODED, FATES, HALF_DUPLEX, fate_of

CAUSES = (*FATES, "duplicate", "incomplete")
DUPLICATE, INCOMPLETE = range(len(FATES), len(CAUSES))
NOBODY = -1

ATTEMPT = np.dtype(
    [
        ("packet", "i8"),  # Its number
        ("deadline_slot", "i8"),
        ("receiver", "i8"),
        ("attempt", "i8"),  # From 1. A packet that was never on the air has one row, with 0.
        ("slot", "i8"),
        ("offset_us", "i8"),  # From that slot's start
        ("subchannel", "i8"),
        ("power_mw", "f8"),
        ("sinr", "f8"),
        ("snr", "f8"),
        ("interferer", "i8"),
        ("interferer_mw", "f8"),
        ("cause", "i8"),
    ]
)
# One for each packet and addressee. `index` is that among the due packets.
ADDRESSEE = np.dtype([("index", "i8"), ("station", "i8"), ("distance_m", "f8"), ("fate", "i8")])
Attempts = Annotated[NDArray[Any], Layout(ATTEMPT)]
Addressees = Annotated[NDArray[Any], Layout(ADDRESSEE)]
_UNMEASURED = dict.fromkeys(("power_mw", "sinr", "snr", "interferer_mw"), np.nan)


class Scope(NamedTuple):
    """The packets released in a span of slots, from or to some stations or all."""

    first_slot: int
    end_slot: int
    everyone: bool
    stations: Ints


class TracedRows(NamedTuple):
    """Each array has one entry per row, in order of packet, addressee and attempt."""

    packets: QueuedPackets
    attempts: Attempts
    distance_m: NDArray[np.float64]
    is_final: NDArray[np.bool_]  # The row that decided the packet's fate at that addressee


class Tracer:
    """After each step, `rows` holds those of the packets whose deadline fell in it."""

    rows: TracedRows

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._attempts = [np.zeros(0, ATTEMPT)]

    def add(self, attempts: Attempts) -> None:
        self._attempts.append(attempts)

    def note_slot(self, medium: Medium, on_air: OnAir, slot: int) -> None:
        self.add(_attempts(medium, on_air, self.scope, slot))

    def conclude(self, due: QueuedPackets, receivers: Receivers, next_slot: int) -> None:
        attempts = joined_records(*self._attempts)
        self._attempts = [attempts.compress(attempts["deadline_slot"] > next_slot)]
        addressees = _addressees(due, receivers, self.scope)
        numbers = due["number"][addressees["index"]]
        keys = draws.pair(numbers, addressees["station"])
        owner = rows_of(draws.pair(attempts["packet"], attempts["receiver"]), keys)

        untried = np.flatnonzero(np.bincount(owner[owner >= 0], minlength=len(keys)) == 0)
        stand_ins = records(
            ATTEMPT,
            len(untried),
            packet=numbers[untried],
            receiver=addressees["station"][untried],
            slot=NEVER,
            subchannel=-1,
            interferer=NOBODY,
            cause=addressees["fate"][untried],
            **_UNMEASURED,
        )
        attempts = joined_records(attempts.compress(owner >= 0), stand_ins)
        owner = np.append(owner[owner >= 0], untried)
        order = owner.argsort(kind="stable")
        attempts, owner = attempts.take(order), owner[order]
        self.rows = TracedRows(
            packets=due.take(addressees["index"][owner]),
            attempts=attempts,
            distance_m=addressees["distance_m"][owner],
            is_final=_final_rows(owner, attempts["cause"], len(keys)),
        )


def _final_rows(owner: Ints, cause: Ints, addressees: int) -> NDArray[np.bool_]:
    """Mark each addressee's last attempt in which it listened for the packet, or else its last."""
    row = np.arange(len(owner))
    final = np.empty(addressees, np.int64)
    final[owner] = row
    listened = (cause != HALF_DUPLEX) & (cause != DUPLICATE)
    final[owner[listened]] = row[listened]
    return carried_over(final, owner, -1) == row


@helper
def is_traced(scope: Scope, packet: Any, receivers: Receivers, i: int) -> bool:
    if not (receivers.is_addressee[i] and scope.first_slot <= packet.release_slot < scope.end_slot):
        return False
    return (
        scope.everyone or packet.source in scope.stations or receivers.station[i] in scope.stations
    )


@helper
def blank_attempt(row: Any, packet: Any, receiver: int) -> None:
    """Begin the row of a packet's last attempt, with nothing measured."""
    row.packet = packet.number
    row.deadline_slot = packet.deadline_slot
    row.receiver = receiver
    row.attempt = packet.attempts
    row.offset_us = 0
    row.sinr = row.snr = row.interferer_mw = np.nan
    row.interferer = NOBODY


@kernel
def _addressees(due: QueuedPackets, receivers: Receivers, scope: Scope) -> Addressees:
    receivers, scope = borrowed((receivers, scope))
    found = np.empty(due["addressees"].sum(), ADDRESSEE)
    count = 0
    for index, packet in enumerate(due):
        for i in receivers_of(packet):
            if is_traced(scope, packet, receivers, i):
                addressee = found[count]
                count += 1
                addressee["index"] = index
                addressee.station = receivers.station[i]
                addressee.distance_m = receivers.distance_m[i]
                addressee.fate = fate_of(packet, receivers, i)
    return found[:count]


@helper
def _cause(medium: Medium, packet: Any, i: int, slot: int) -> int:
    receivers = medium.receivers
    if receivers.decoded_slot[i] != NEVER:
        return DECODED if receivers.decoded_slot[i] == slot else DUPLICATE
    if medium.air.deaf[receivers.row[i]]:
        return HALF_DUPLEX
    return fate_of(packet, receivers, i) if packet.destination == GROUP else INCOMPLETE


@helper
def _strongest(medium: Medium, on_air: OnAir, index: int, receiver: int) -> tuple[int, float]:
    """Return who put the most power into a transmission's sub-channels, and that power."""
    phy, links, wanted = medium.air.phy, medium.links, on_air.transmissions[index]
    strongest, strongest_mw = NOBODY, 0.0
    for other, sent in enumerate(on_air.transmissions):
        link = link_to(links, sent.row, receiver)
        if other == index or link < 0 or not phy.interference:
            continue
        signal = signal_of(sent, links, on_air.gains)
        power_mw = 0.0
        for part in range(sent.width):
            for subchannel in range(wanted.subchannel, wanted.subchannel + wanted.width):
                share = leaked_share(phy, subchannel, sent.subchannel + part)
                power_mw += share * signal.power_mw * signal.gain[part, link]
        if power_mw > strongest_mw:
            strongest, strongest_mw = links.station[sent.row], power_mw
    return strongest, strongest_mw if strongest != NOBODY else np.nan


@kernel
def _attempts(medium: Medium, on_air: OnAir, scope: Scope, slot: int) -> Attempts:
    medium, on_air, scope = borrowed((medium, on_air, scope))
    receivers = medium.receivers
    room = 0
    for sent in on_air.transmissions:
        room += medium.packets[sent.packet].addressees if sent.packet != UPLINK else 0
    found = np.empty(room, ATTEMPT)
    count = 0
    for index, sent in enumerate(on_air.transmissions):
        if sent.packet == UPLINK:
            continue
        packet = medium.packets[sent.packet]
        signal = signal_of(sent, medium.links, on_air.gains)
        own = slice(packet.first_receiver, packet.end_receiver)
        quality = wide_quality(medium.air, signal, receivers.link[own], receivers.row[own])
        for i in range(packet.first_receiver, packet.end_receiver):
            if not is_traced(scope, packet, receivers, i):
                continue
            row = found[count]
            count += 1
            blank_attempt(row, packet, receivers.station[i])
            row.slot = slot
            row.subchannel = sent.subchannel
            row.power_mw = sent.power_mw
            row.cause = _cause(medium, packet, i, slot)
            if receivers.link[i] >= 0 and not medium.air.deaf[receivers.row[i]]:
                row.sinr = quality.sinr[i - packet.first_receiver]
                row.snr = quality.snr[i - packet.first_receiver]
                row.interferer, row.interferer_mw = _strongest(medium, on_air, index, row.receiver)
    return found[:count]
