"""The kernel that runs a step: frames start and end in the order of their times."""

import heapq
from typing import Any

import numpy as np

from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, kernel, subroutine
from v2x_nodes.radio.access.dsrc.congestion import gap_us
from v2x_nodes.radio.access.dsrc.edca import AIFS_US, count_down, may_start, plan
from v2x_nodes.radio.access.dsrc.reception import (
    add_power,
    decode,
    hear_end,
    hear_start,
    measure_load,
    radiate,
    senses_busy,
)
from v2x_nodes.radio.access.dsrc.state import NONE, NOT_DUE_US, SENT, Band, Rules, SentFrames
from v2x_nodes.radio.packets import NEVER, OUT_OF_ATTEMPTS, close

END, START = range(2)  # At one instant, frames end first.
ROW_BITS = 20
LONGEST_AIFS_US = int(AIFS_US.max())

# A heap of times, kinds and rows, each packed into one number. A start that was planned anew
# stays in it, and is passed over.
Events = list[int]


@helper
def _push(events: Events, time_us: int, kind: int, row: int) -> None:
    if time_us != NOT_DUE_US:
        heapq.heappush(events, (2 * time_us + kind) << ROW_BITS | row)


@subroutine
def _contend(band: Band, events: Events, rows: Ints, now_us: int) -> None:
    band = borrowed(band)
    for row in rows:
        station = band.stations[row]
        count_down(station)
        station.idle_since_us = now_us
        plan(band, row, now_us)
        _push(events, station.due_us, START, row)


@helper
def _sense(rules: Rules, station: Any, now_us: int) -> bool:
    """Say whether the channel has just fallen idle for a station with a frame to send."""
    measure_load(rules, station, now_us)
    if senses_busy(rules, station) == station.is_busy:
        return False
    station.is_busy = not station.is_busy
    if station.is_busy:
        station.busy_since_us = now_us
        return False
    if station.eligible_us <= now_us + LONGEST_AIFS_US:
        return True
    station.idle_since_us = now_us
    return False


@helper
def _links_heard(band: Band, row: int) -> range:
    """Without interference, nobody senses another's frame."""
    first = band.links.start[row]
    end = band.links.start[row + 1] if band.rules.interference else first
    return range(np.uint64(first), np.uint64(end))


@helper
def _start(band: Band, events: Events, row: int, now_us: int) -> None:
    sender = band.stations[row]
    sender.packet = sender.head[sender.due_category]
    frame = band.frames[sender.packet]
    sender.head[sender.due_category] = frame.next
    sender.backoff[sender.due_category] = NONE
    sender.due_us = NOT_DUE_US
    sender.is_sending = True
    sender.locked = NONE
    sender.start_us = now_us
    sender.end_us = now_us + frame.airtime_us
    sender.gate_us = now_us + gap_us(band.rules.congestion_control, sender, frame.airtime_us)
    band.packets[sender.packet].attempts = 1
    _push(events, sender.end_us, END, row)
    _sense(band.rules, sender, now_us)

    radiate(band, row)
    rules, count = band.rules, 0
    for k in _links_heard(band, row):
        other = np.uint32(band.links.receiver_row[k])
        if other != row:
            hear_start(rules, band.stations[other], row, band.arriving_mw[k], now_us)
            if _sense(rules, band.stations[other], now_us):  # A weaker frame can have captured it.
                band.contenders[count] = other
                count += 1
    _contend(band, events, band.contenders[:count], now_us)


@helper
def _end(band: Band, events: Events, row: int, now_us: int) -> None:
    sender = band.stations[row]
    packet = band.packets[sender.packet]
    packet.sent_slot = (now_us - 1) // band.rules.slot_us
    packet.end_margin_us = -now_us % band.rules.slot_us
    decode(band, row, packet.sent_slot)
    close(packet, packet.sent_slot, OUT_OF_ATTEMPTS)
    sender.is_sending = False
    band.contenders[0] = row
    rules, count = band.rules, int(_sense(band.rules, sender, now_us))
    for k in _links_heard(band, row):
        other = np.uint32(band.links.receiver_row[k])
        if other != row:
            hear_end(rules, band.stations[other], row, band.arriving_mw[k])
            if _sense(rules, band.stations[other], now_us):
                band.contenders[count] = other
                count += 1
    _contend(band, events, band.contenders[:count], now_us)


@helper
def _fill_queues(band: Band) -> None:
    for station in band.stations:
        station.head[:] = NONE
    for index in np.argsort(band.frames["release_us"], kind="mergesort")[::-1]:
        packet, frame = band.packets[index], band.frames[index]
        if packet.closed_slot == NEVER and packet.attempts == 0:
            head = band.stations[packet.source_row].head
            frame.next = head[frame.category]
            head[frame.category] = index


@helper
def _resume(band: Band, events: Events, now_us: int) -> None:
    """The frames that were on the air at the last step's end go on, over this step's links."""
    for station in band.stations:
        station.total_mw = station.sensed_mw = 0.0
    for row, sender in enumerate(band.stations):
        if not sender.is_sending:
            continue
        _push(events, sender.end_us, END, row)
        radiate(band, row)
        for k in _links_heard(band, row):
            other = np.uint32(band.links.receiver_row[k])
            if other != row:
                add_power(band.rules, band.stations[other], band.arriving_mw[k])
                if band.stations[other].locked == row:
                    band.stations[other].signal_mw = band.arriving_mw[k]
    for row, station in enumerate(band.stations):
        plan(band, row, now_us)
        _push(events, station.due_us, START, row)
        if _sense(band.rules, station, now_us):
            band.contenders[0] = row
            _contend(band, events, band.contenders[:1], now_us)


@kernel
def run_events(band: Band, first_us: int, end_us: int) -> SentFrames:
    """Run one step, and return the frames that ended in it."""
    band = borrowed(band)
    events = [(2 * end_us + START) << ROW_BITS]  # The step ends before any frame starts there.
    last_event = events[0]
    _fill_queues(band)
    _resume(band, events, first_us)
    ended = np.empty(len(band.packets), SENT)
    count = 0
    while events[0] != last_event:
        event = heapq.heappop(events)
        now_us, kind = divmod(event >> ROW_BITS, 2)
        row = event & (2**ROW_BITS - 1)
        sender = band.stations[row]
        if kind == END:
            sent = ended[count]
            count += 1
            sent.station = band.links.station[row]
            sent.packet = sender.packet
            sent.start_us = sender.start_us
            sent.end_us = now_us
            sent.power_mw = sender.power_mw
            _end(band, events, row, now_us)
        elif may_start(sender, now_us):
            _start(band, events, row, now_us)
    return ended[:count]
