"""What each station has sensed: the SCIs that it decoded, and the power in each resource."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Layout, Singles2D, Singles3D, SmallInts
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.medium import Medium, OnAir
from v2x_nodes.radio.access.sidelink.mac import Mac
from v2x_nodes.radio.contract import ReservedResources
from v2x_nodes.radio.phy.air import sensed_power, signal_of
from v2x_nodes.radio.phy.decoding import decode_sci

SCI = np.dtype(
    [
        ("slot", "i4"),
        ("sender", "i4"),
        ("rsrp_mw", "f4"),
        ("period_slots", "i2"),
        ("subchannel", "i1"),
        ("width", "i1"),
        ("priority", "i1"),
        ("next_slots", "i1"),
        ("next_subchannel", "i1"),
    ],
    align=True,
)
RESERVED = np.dtype([(name, one.dtype) for name, one in vars(ReservedResources.empty()).items()])
Reserved = Annotated[NDArray[Any], Layout(RESERVED)]


class Sensing(NamedTuple):
    """Times are in slots."""

    lag: int  # T_proc,0
    scis: Annotated[NDArray[Any], Layout(SCI, 2)]  # For each station, a list in order of time
    sci_counts: SmallInts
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


@subroutine
def note_slot(sensing: Sensing, medium: Medium, mac: Mac, on_air: OnAir, slot: int) -> None:
    air, links = medium.air, medium.links
    for sent in on_air.transmissions:
        if not (sent.period_slots or sent.next_slots):
            continue
        neighbours = links.receiver_row[links.start[sent.row] : links.start[sent.row + 1]]
        decoders = decode_sci(air, signal_of(sent, links, on_air.gains), neighbours)
        sender, priority = links.station[sent.row], medium.packets[sent.packet].priority
        per_subcarrier = np.float32(1 / mac.subcarriers)
        for k in range(np.uint64(len(decoders.row))):
            station = np.uint64(mac.station_index[np.uint32(decoders.row[k])])
            sci = sensing.scis[station, np.uint32(sensing.sci_counts[station])]
            sensing.sci_counts[station] += 1
            sci.slot = slot
            sci.sender = sender
            sci.rsrp_mw = decoders.power_mw[k] * per_subcarrier
            sci.period_slots = sent.period_slots
            sci.subchannel = sent.subchannel
            sci.width = sent.width
            sci.priority = priority
            sci.next_slots = sent.next_slots
            sci.next_subchannel = sent.next_subchannel

    rssi_mw = sensing.rssi_mw[slot % len(sensing.rssi_mw)]
    for row in range(np.uint64(len(air.deaf))):
        station = np.uint64(mac.station_index[row])
        for subchannel in range(np.uint64(len(air.total_mw))):
            power_mw = sensed_power(air.phy, air.total_mw[subchannel, row])
            rssi_mw[station, subchannel] = 0 if air.deaf[row] else power_mw


@helper
def has_room(sensing: Sensing, wanted: int, slot: int) -> bool:
    """When a list is full, forget the SCIs that reserve nothing more. A third must then be free."""
    capacity = sensing.scis.shape[1]
    if wanted == 0 or sensing.sci_counts.max() + wanted <= capacity:
        return True
    for station, scis in enumerate(sensing.scis):
        count = np.uint64(0)
        for k in range(np.uint64(sensing.sci_counts[station])):  # A branch-free filter
            scis[count] = scis[k]
            count += np.uint64(scis[k].slot + scis[k].next_slots + scis[k].period_slots >= slot)
        sensing.sci_counts[station] = count
    return sensing.sci_counts.max() + wanted <= capacity * 2 // 3


@subroutine
def reserved_in(sensing: Sensing, window: Window, least_urgent: int) -> Reserved:
    """Project the decoded SCIs up to a priority onto a window (TS 38.214 8.1.4, step 6).

    An SCI reserves its next attempt, and both resources a period later. If it was heard within the
    last period, they go on repeating to the window's end. A resource beyond the window counts
    against the one whose own repeats would meet it.
    """
    scis = sensing.scis[window.station, : sensing.sci_counts[window.station]]
    end_slot = window.first_slot + window.slots
    room = 0
    for sci in scis:
        room += 1 + 2 * _repeats(sci, window) if sci.priority <= least_urgent else 0
    found = np.empty(room + 1, RESERVED)
    count = 0
    for sci in scis[: len(scis) if room else 0]:
        if sci.priority > least_urgent or sci.slot + sensing.lag >= window.now:
            continue
        for is_next in range(2 if sci.next_slots else 1):
            for repeat in range(1 - is_next, _repeats(sci, window) + 1):
                slot = sci.slot + is_next * sci.next_slots + repeat * sci.period_slots
                while window.period_slots and slot - window.period_slots >= window.first_slot:
                    slot -= window.period_slots
                if window.first_slot <= slot < end_slot:
                    resource = found[count]
                    count += 1
                    resource.sender = sci.sender
                    resource.slot = slot
                    resource.subchannel = sci.next_subchannel if is_next else sci.subchannel
                    resource.width = sci.width
                    resource.priority = sci.priority
                    resource.rsrp_mw = sci.rsrp_mw
    return found[:count]


@helper
def _repeats(sci: Any, window: Window) -> int:
    if sci.period_slots == 0:
        return 0
    span = window.first_slot + window.slots - 1 - sci.slot
    is_recent = sci.slot + sci.period_slots >= window.now
    return span // sci.period_slots if is_recent and span >= 2 * sci.period_slots else 1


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
