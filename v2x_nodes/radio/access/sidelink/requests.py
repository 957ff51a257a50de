"""The kernels behind the `Scheduler` contract: what each request knows, and its answer's effect."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Bools, Bools3D, Floats, Ints, Singles3D
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.draws import extend
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.access.sidelink.candidates import quietest, stride_of
from v2x_nodes.radio.access.sidelink.grants import (
    Resources,
    Scheduling,
    candidates_in,
    selection_window,
)
from v2x_nodes.radio.access.sidelink.mac import Mac
from v2x_nodes.radio.access.sidelink.sensing import RESERVED, Reserved, mean_rssi, reserved_in
from v2x_nodes.radio.access.sidelink.slots import OpenRequests
from v2x_nodes.radio.packets import QueuedPackets
from v2x_nodes.radio.phy.air import milliwatts


class RequestColumns(NamedTuple):
    """The arrays of `ResourceRequests`."""

    vehicle: Ints
    flow: Ints
    priority: Ints
    width: Ints
    period_slots: Ints
    first_slot: Ints
    slots: Ints
    wanted: Ints
    is_replacement: Bools
    acks: Ints
    nacks: Ints
    cbr: Floats
    candidates: Bools3D
    rsrp_mw: Singles3D
    rssi_mw: Singles3D


class Kept(NamedTuple):
    """The fields of `KeptResources`."""

    request: Ints
    slot: Ints


class GrantColumns(NamedTuple):
    """The fields of `Grants`."""

    request: Ints
    slot: Ints
    subchannel: Ints
    power_dbm: Floats
    length: Ints


@helper
def _blank_columns(grid: tuple[int, int, int]) -> RequestColumns:
    count = grid[0]
    return RequestColumns(
        vehicle=np.empty(count, np.int64),
        flow=np.empty(count, np.int64),
        priority=np.empty(count, np.int64),
        width=np.empty(count, np.int64),
        period_slots=np.empty(count, np.int64),
        first_slot=np.empty(count, np.int64),
        slots=np.empty(count, np.int64),
        wanted=np.empty(count, np.int64),
        is_replacement=np.empty(count, np.bool_),
        acks=np.empty(count, np.int64),
        nacks=np.empty(count, np.int64),
        cbr=np.empty(count),
        candidates=np.zeros(grid, np.bool_),
        rsrp_mw=np.zeros(grid, np.float32),
        rssi_mw=np.zeros(grid, np.float32),
    )


@helper
def _joined(parts: list[Reserved]) -> Reserved:
    joined = np.empty(sum([len(part) for part in parts]), RESERVED)
    count = 0
    for part in parts:
        for record in part:
            joined[count] = record
            count += 1
    return joined


@kernel
def describe(
    packets: QueuedPackets,
    mac: Mac,
    scheduling: Scheduling,
    requests: OpenRequests,
    window_slots: int,
) -> tuple[RequestColumns, Reserved, Kept]:
    """Each request sees what its station had sensed when it was made."""
    mac, scheduling = borrowed((mac, scheduling))
    count = len(requests)
    columns = _blank_columns((count, window_slots, scheduling.exclusion.subchannels))
    reserved = []
    most_kept = count * scheduling.resources.shape[2]
    kept = Kept(np.empty(most_kept, np.int64), np.empty(most_kept, np.int64))
    kept_count = 0
    for i, request in enumerate(requests):
        packet = packets[request.packet]
        station = mac.station_index[packet.source_row]
        grant = scheduling.grants[station, packet.flow]
        window = selection_window(scheduling.timing, station, packet, request.slot)
        columns.vehicle[i] = packet.source
        columns.flow[i] = packet.flow
        columns.priority[i] = packet.priority
        columns.width[i] = grant.width
        columns.period_slots[i] = grant.period_slots
        columns.first_slot[i] = window.first_slot
        columns.slots[i] = window.slots
        columns.wanted[i] = grant.count if request.is_replacement else grant.wanted
        columns.is_replacement[i] = request.is_replacement
        columns.acks[i] = grant.acks
        columns.nacks[i] = grant.nacks
        columns.cbr[i] = request.cbr
        for resource in scheduling.resources[station, packet.flow, : grant.count]:
            if not resource.is_excluded:
                columns.wanted[i] -= 1
                kept.request[kept_count] = i
                kept.slot[kept_count] = resource.slot
                kept_count += 1

        known = reserved_in(scheduling.sensing, window)
        reserved.append(known)
        for other in known:
            other.request = i
            rsrp_mw = columns.rsrp_mw[i, other.slot - window.first_slot]
            for subchannel in range(other.subchannel, other.subchannel + other.width):
                rsrp_mw[subchannel] = max(rsrp_mw[subchannel], other.rsrp_mw)
        mean_rssi(scheduling.sensing, window, columns.rssi_mw[i])
        left = candidates_in(scheduling, window, packet, known)
        exclusion = scheduling.exclusion
        if exclusion.ranks_by_rssi:
            key = extend(extend(exclusion.key, request.slot), packet.source)
            stride = stride_of(exclusion, grant.width)
            left = quietest(left, columns.rssi_mw[i], stride, exclusion.share, key)
        for s in range(window.slots):
            for first in range(left.shape[1]):
                columns.candidates[i, s, first] = left[s, first]
    return columns, _joined(reserved), Kept(kept.request[:kept_count], kept.slot[:kept_count])


@helper
def _insert(resources: Resources, slot: int, subchannel: int) -> None:
    """Put a resource among the others in order of time. The last place is free for it."""
    place = len(resources) - 1
    while place and resources[place - 1].slot > slot:
        resources[place] = resources[place - 1]
        place -= 1
    resource = resources[place]
    resource.slot = slot
    resource.subchannel = subchannel
    resource.is_announced = resource.is_excluded = False


@kernel
def take_grants(
    packets: QueuedPackets,
    mac: Mac,
    scheduling: Scheduling,
    requests: OpenRequests,
    answer: GrantColumns,
) -> None:
    """A replacement that is not given leaves its grant with fewer resources."""
    for i, request in enumerate(requests):
        packet = packets[request.packet]
        grant = scheduling.grants[mac.station_index[packet.source_row], packet.flow]
        resources = scheduling.resources[mac.station_index[packet.source_row], packet.flow]
        if not request.is_replacement:
            grant.power_mw = milliwatts(answer.power_dbm[i])
            grant.counter = answer.length[i] - 1 if grant.period_slots else 0
            grant.acks = grant.nacks = 0
        count = 0
        for resource in resources[: grant.count]:
            if not resource.is_excluded:
                resources[count] = resource
                count += 1
        for k, answered in enumerate(answer.request):
            if answered == i:
                _insert(resources[: count + 1], answer.slot[k], answer.subchannel[k])
                count += 1
        grant.count = count
