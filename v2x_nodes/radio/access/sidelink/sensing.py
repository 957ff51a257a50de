"""What each station has sensed: the SCIs that it decoded, and the power in each resource."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Layout, Singles2D, Singles3D, SmallInts
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.medium import Medium, OnAir
from v2x_nodes.radio.access.sidelink.mac import Mac
from v2x_nodes.radio.access.sidelink.sci_log import SciLog, log_slot, read_log
from v2x_nodes.radio.contract import ReservedResources
from v2x_nodes.radio.phy.air import sensed_power

RESERVED = np.dtype([(name, one.dtype) for name, one in vars(ReservedResources.empty()).items()])
Reserved = Annotated[NDArray[Any], Layout(RESERVED)]


class Sensing(NamedTuple):
    """Times are in slots."""

    lag: int  # T_proc,0
    longest_window: int
    most_repeats: int  # Of one reservation within a window
    oldest: int  # The age at which an SCI can still reserve something
    log: SciLog
    # The last slot that anyone has reserved, by that slot modulo all periods, the sub-channel and
    # the priority. It decides nothing, and only spares most reviews a search of their list.
    last_reserved: Annotated[NDArray[np.int32], Layout(np.int32, 3)]
    # A ring of shape (slots, stations, sub-channels). It is 0 where a station was sending.
    rssi_mw: Singles3D
    rssi_spacing: int  # Between the samples of one resource
    rssi_span: int  # How far back they are taken


class Window(NamedTuple):
    """The slots that a station considers for one flow."""

    station: int  # Its index
    now: int
    first_slot: int
    slots: int
    period_slots: int  # Of the flow, or 0


class _Hits(NamedTuple):
    sci: SmallInts
    slot: SmallInts
    is_next: Bools


@subroutine
def note_slot(sensing: Sensing, medium: Medium, mac: Mac, on_air: OnAir, slot: int) -> None:
    sensing, medium, mac = borrowed((sensing, medium, mac))
    air = medium.air
    log_slot(sensing.log, medium, mac, on_air, slot)
    for sent in on_air.transmissions:
        _note_reserved(sensing, sent, medium.packets[sent.packet].priority, slot)
    rssi_mw = sensing.rssi_mw[slot % len(sensing.rssi_mw)]
    for row in range(np.uint64(len(air.deaf))):
        station = np.uint64(mac.station_index[row])
        for subchannel in range(np.uint64(len(air.total_mw))):
            power_mw = sensed_power(air.phy, air.total_mw[subchannel, row])
            rssi_mw[station, subchannel] = 0 if air.deaf[row] else power_mw


@helper
def _note_reserved(sensing: Sensing, sent: Any, priority: int, slot: int) -> None:
    for first, ahead in ((sent.subchannel, 0), (sent.next_subchannel, sent.next_slots)):
        last = sensing.last_reserved[(slot + ahead) % len(sensing.last_reserved)]
        for subchannel in range(first, first + sent.width):
            until = slot + ahead + sent.period_slots + sensing.longest_window
            last[subchannel, priority] = max(last[subchannel, priority], until)


@helper
def may_be_reserved(sensing: Sensing, resource: Any, width: int, least_urgent: int) -> bool:
    last = sensing.last_reserved[resource.slot % len(sensing.last_reserved)]
    for subchannel in range(resource.subchannel, resource.subchannel + width):
        for priority in range(1, least_urgent + 1):
            if last[subchannel, priority] >= resource.slot:
                return True
    return False


@subroutine
def reserved_in(sensing: Sensing, window: Window) -> Reserved:
    """Project the decoded SCIs onto a window (TS 38.214 8.1.4, step 6).

    An SCI reserves its next attempt, and both resources a period later. If it was heard within the
    last period, they go on repeating to the window's end. A resource beyond the window counts
    against the one whose own repeats would meet it.
    """
    sensing = borrowed(sensing)
    scis = read_log(
        sensing.log, window.station, window.now, range(1 + sensing.lag, sensing.oldest + 1)
    )
    room = 1 + len(scis) * (1 + 2 * sensing.most_repeats)
    hits = _Hits(np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.bool_))
    into = borrowed(hits)
    count = 0
    for k, sci in enumerate(scis):
        heard_slot = window.now - sci.age_slots
        has_next = sci.next_slots > 0
        repeats = sci.period_slots > 0
        count += has_next & _project(window, heard_slot + sci.next_slots, into, count, k, True)
        for period in range(1, _periods(sci, window) + 1):
            slot = heard_slot + period * sci.period_slots
            count += repeats & _project(window, slot, into, count, k, False)
            slot += sci.next_slots
            count += repeats & has_next & _project(window, slot, into, count, k, True)

    found: Reserved = np.empty(count, RESERVED)
    for i, resource in enumerate(found):
        sci = scis[np.uint32(hits.sci[i])]
        resource.sender = sci.sender
        resource.slot = hits.slot[i]
        resource.subchannel = sci.next_subchannel if hits.is_next[i] else sci.subchannel
        resource.width = sci.width
        resource.priority = sci.priority
        resource.rsrp_mw = sci.rsrp_mw
    return found


@helper
def _project(window: Window, slot: int, hits: _Hits, count: int, sci: int, is_next: bool) -> bool:
    """Write a reserved slot as the next hit, without a branch, and say whether it is one."""
    offset = slot - window.first_slot
    if offset >= 2 * window.period_slots > 0:
        offset %= window.period_slots
    offset -= window.period_slots * (offset >= window.period_slots)
    hits.sci[np.uint64(count)] = sci
    hits.slot[np.uint64(count)] = window.first_slot + offset
    hits.is_next[np.uint64(count)] = is_next
    return (offset >= 0) & (offset < window.slots)


@helper
def _periods(sci: Any, window: Window) -> int:
    span = window.first_slot + window.slots - 1 - (window.now - sci.age_slots)
    is_recent = sci.age_slots <= sci.period_slots
    fits_twice = (sci.period_slots > 0) & (span >= 2 * sci.period_slots)
    return span // sci.period_slots if is_recent & fits_twice else 1


@helper
def mean_rssi(sensing: Sensing, window: Window, into_mw: Singles2D) -> None:
    """Write the mean power of each resource in earlier periods. `into_mw` begins as zeros."""
    oldest = max(window.now - sensing.rssi_span, 0)
    for s in range(window.slots):
        samples = 0
        for slot in range(window.first_slot + s, oldest - 1, -sensing.rssi_spacing):
            if slot + sensing.lag < window.now:
                sample_mw = sensing.rssi_mw[slot % len(sensing.rssi_mw), window.station]
                samples += sample_mw[0] > 0
                for subchannel in range(np.uint64(len(sample_mw))):
                    into_mw[s, subchannel] += sample_mw[subchannel]
        if samples > 1:
            for subchannel in range(np.uint64(into_mw.shape[1])):
                into_mw[s, subchannel] /= samples
