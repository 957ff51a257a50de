"""The kernel that runs the sidelink's slots by its grants, until a scheduler has to answer."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Ints, Layout
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, kernel, subroutine
from v2x_nodes.radio.access.harq import acks_and_nacks
from v2x_nodes.radio.access.medium import Medium, OnAir, most_urgent
from v2x_nodes.radio.access.sidelink.grants import (
    Resources,
    Scheduling,
    renew,
    review,
    selection_window,
)
from v2x_nodes.radio.access.sidelink.mac import Mac, transmit_within_limits
from v2x_nodes.radio.access.sidelink.sci_log import has_room
from v2x_nodes.radio.access.sidelink.sensing import note_slot
from v2x_nodes.radio.packets import NEVER, NO_RESOURCE, close
from v2x_nodes.radio.phy.air import TRANSMISSION, Transmissions
from v2x_nodes.radio.phy.busy import cbr_of

REQUEST = np.dtype(
    [("packet", "i8"), ("slot", "i8"), ("cbr", "f8"), ("is_replacement", "?")], align=True
)
OpenRequests = Annotated[NDArray[Any], Layout(REQUEST)]
NOTHING, SEND, SELECT, REPLACE = range(4)  # What a packet needs in a slot


class Progress(NamedTuple):
    slot: int  # The next to run
    requests: int  # How many are open
    needs_room: bool  # For more SCIs


@helper
def _attend(scheduling: Scheduling, station: int, packet: Any, slot: int) -> int:
    """Return what a packet needs now, and set when it wakes next."""
    timing = scheduling.timing
    grant = scheduling.grants[station, packet.flow]
    resources = scheduling.resources[station, packet.flow]
    packet.wake_slot = slot + 1
    if grant.packet != packet.number + 1:
        if slot < grant.busy_until:
            return NOTHING
        grant.packet = packet.number + 1
        grant.busy_until = packet.deadline_slot
        if not renew(grant, resources, packet, timing):
            grant.period_slots = packet.period_slots
            grant.width = packet.width
            grant.wanted = packet.max_attempts
            grant.count = grant.counter = 0
            packet.wake_slot = slot + timing.preparing
            if selection_window(timing, station, packet, slot).slots:
                return SELECT

    following = _first_from(resources[: grant.count], max(slot, packet.ready_slot))
    if following == grant.count or resources[following].slot >= packet.deadline_slot:
        close(packet, slot, NO_RESOURCE)
        return NOTHING
    due_slot = resources[following].slot
    if slot == due_slot:
        return SEND
    review_slot = due_slot - timing.preparing
    packet.wake_slot = review_slot if slot < review_slot else due_slot
    if slot == review_slot and (scheduling.reevaluation or scheduling.preemption):
        window = selection_window(timing, station, packet, slot)
        if review(scheduling, window, packet, following):
            return REPLACE
    return NOTHING


@helper
def _first_from(resources: Resources, slot: int) -> int:
    index = 0
    while index < len(resources) and resources[index].slot < slot:
        index += 1
    return index


@subroutine
def _send(medium: Medium, mac: Mac, scheduling: Scheduling, due: Ints, slot: int) -> OnAir:
    medium, mac, scheduling = borrowed((medium, mac, scheduling))
    wanted: Transmissions = np.zeros(len(due), TRANSMISSION)
    for i, index in enumerate(due):
        packet, sent = medium.packets[index], wanted[i]
        grant = scheduling.grants[mac.station_index[packet.source_row], packet.flow]
        resources = scheduling.resources[
            mac.station_index[packet.source_row], packet.flow, : grant.count
        ]
        now = _first_from(resources, slot)
        sent.row = packet.source_row
        sent.packet = index
        sent.subchannel = resources[now].subchannel
        sent.width = packet.width
        sent.power_mw = grant.power_mw
        sent.period_slots = grant.period_slots if grant.counter else 0
        has_next = now + 1 < len(resources) and packet.attempts + 1 < packet.max_attempts
        if has_next and resources[now + 1].slot - slot <= scheduling.timing.furthest:
            sent.next_slots = resources[now + 1].slot - slot
            sent.next_subchannel = resources[now + 1].subchannel

    on_air = transmit_within_limits(medium, mac, wanted, slot)
    note_slot(scheduling.sensing, medium, mac, on_air, slot)
    for sent in on_air.transmissions:
        for resource in scheduling.resources[
            mac.station_index[sent.row], medium.packets[sent.packet].flow
        ]:
            resource.is_announced |= (
                resource.slot == slot or resource.slot == slot + sent.next_slots
            )
    for index in due:
        packet = medium.packets[index]
        if packet.closed_slot != NEVER:
            _release(medium, scheduling, mac.station_index[packet.source_row], packet)
    return on_air


@helper
def _release(medium: Medium, scheduling: Scheduling, station: int, packet: Any) -> None:
    """Free the grant of a packet that has closed, and add to its HARQ history."""
    grant = scheduling.grants[station, packet.flow]
    acks, nacks = acks_and_nacks(medium.harq, packet, medium.receivers)
    grant.busy_until = 0
    grant.acks += acks
    grant.nacks += nacks


@kernel
def run_slots(
    medium: Medium,
    mac: Mac,
    scheduling: Scheduling,
    requests: OpenRequests,
    begun: Progress,
    end_slot: int,
) -> tuple[Progress, OnAir]:
    """Stop before the slot in which the oldest request's window begins. Return the last one run."""
    medium, mac, scheduling = borrowed((medium, mac, scheduling))
    count = begun.requests
    start = medium.links.start
    on_air = OnAir(np.zeros(0, TRANSMISSION), np.zeros(0, np.float32))
    awake = np.empty(len(medium.packets), np.int64)
    for slot in range(begun.slot, end_slot):
        if count and requests[0].slot + scheduling.timing.preparing <= slot:
            return Progress(slot, count, False), on_air
        woken = most_decodings = 0
        for index, packet in enumerate(medium.packets):
            if packet.closed_slot == NEVER and packet.wake_slot <= slot:
                awake[woken] = index
                woken += 1
                most_decodings += start[packet.source_row + 1] - start[packet.source_row]
        if not has_room(scheduling.sensing.log, most_decodings, slot):
            return Progress(slot, count, True), on_air

        due = 0
        for index in awake[:woken]:
            packet = medium.packets[index]
            need = _attend(scheduling, mac.station_index[packet.source_row], packet, slot)
            if need == SEND:
                awake[due] = index
                due += 1
            elif need != NOTHING:
                request = requests[count]
                count += 1
                request.packet = index
                request.slot = slot
                request.cbr = cbr_of(medium.window, packet.source_row)
                request.is_replacement = need == REPLACE
            elif packet.closed_slot != NEVER:
                _release(medium, scheduling, mac.station_index[packet.source_row], packet)
        on_air = _send(medium, mac, scheduling, most_urgent(medium, awake[:due]), slot)
    return Progress(end_slot, count, False), on_air
