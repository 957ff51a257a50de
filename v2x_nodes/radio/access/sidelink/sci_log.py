"""The SCIs that each station has decoded, for as long as they can reserve anything.

Each slot appends one block to a ring, sorted by station. Writing to a list for each station would
touch a page of memory for each decoding.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Ints, Layout, joined_records
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.medium import Medium, OnAir
from v2x_nodes.radio.access.sidelink.mac import Mac
from v2x_nodes.radio.phy.air import signal_of
from v2x_nodes.radio.phy.decoding import decode_sci

SCI = np.dtype(
    [
        ("sender", "i4"),
        ("rsrp_mw", "f4"),
        ("period_slots", "i2"),
        ("age_slots", "i2"),  # Filled in when it is read
        ("subchannel", "i1"),
        ("width", "i1"),
        ("priority", "i1"),
        ("next_slots", "i1"),
        ("next_subchannel", "i1"),
    ],
    align=True,
)
RUN = np.dtype([("first", "u4"), ("count", "u4")])  # Of one station's SCIs within a slot's block
Scis = Annotated[NDArray[Any], Layout(SCI)]


class SciLog(NamedTuple):
    ring: Scis  # Its length is a power of two.
    # Rings of slots
    block_ends: Ints  # How many SCIs had been written by then
    runs: Annotated[NDArray[Any], Layout(RUN, 2)]  # Shape (slots, stations)


def new_log(slots: int) -> SciLog:
    return SciLog(np.zeros(2**12, SCI), np.zeros(slots, np.int64), np.zeros((slots, 0), RUN))


def grown(log: SciLog) -> SciLog:
    """In a ring of twice the length, each entry has one of two places."""
    return log._replace(ring=joined_records(log.ring, log.ring))


@helper
def has_room(log: SciLog, wanted: int, slot: int) -> bool:
    slots = len(log.block_ends)
    return log.block_ends[(slot - 1) % slots] - log.block_ends[slot % slots] + wanted <= len(
        log.ring
    )


@subroutine
def log_slot(log: SciLog, medium: Medium, mac: Mac, on_air: OnAir, slot: int) -> None:
    """Append the SCIs that reserve anything, by a counting sort."""
    log, medium, mac = borrowed((log, medium, mac))
    links = medium.links
    runs = log.runs[slot % len(log.runs)]
    for run in runs:
        run["count"] = 0
    decodings = []
    for index, sent in enumerate(on_air.transmissions):
        if sent.period_slots or sent.next_slots:
            neighbours = links.receiver_row[links.start[sent.row] : links.start[sent.row + 1]]
            decoders = decode_sci(medium.air, signal_of(sent, links, on_air.gains), neighbours)
            decodings.append((index, decoders))
            for row in decoders.row:
                runs[np.uint64(mac.station_index[np.uint32(row)])]["count"] += 1

    end = log.block_ends[(slot - 1) % len(log.runs)]
    for run in runs:
        end += run["count"]
        run.first = end  # It moves back as the run is filled.
    log.block_ends[slot % len(log.runs)] = end

    template = np.zeros(1, SCI)
    mask = np.uint64(len(log.ring) - 1)
    for index, decoders in decodings:
        sent, sci = on_air.transmissions[index], template[0]
        sci.sender = links.station[sent.row]
        sci.period_slots = sent.period_slots
        sci.subchannel = sent.subchannel
        sci.width = sent.width
        sci.priority = medium.packets[sent.packet].priority
        sci.next_slots = sent.next_slots
        sci.next_subchannel = sent.next_subchannel
        for k in range(np.uint64(len(decoders.row))):
            run = runs[np.uint64(mac.station_index[np.uint32(decoders.row[k])])]
            run.first -= 1
            log.ring[run.first & mask] = template[0]
            log.ring[run.first & mask].rsrp_mw = decoders.power_mw[k] / np.float32(mac.subcarriers)


@helper
def read_log(log: SciLog, station: int, now: int, ages: range) -> Scis:
    """Return what a station decoded in the slots that lie so many before `now`."""
    runs = np.empty(len(ages), RUN)
    count = 0
    for i, age in enumerate(ages):
        runs[i] = log.runs[(now - age) % len(log.runs), station]
        count += runs[i]["count"]
    scis = np.empty(count, SCI)
    mask = np.uint64(len(log.ring) - 1)
    end = np.uint64(0)
    for i, age in enumerate(ages):
        for k in range(np.uint64(runs[i]["count"])):
            scis[end] = log.ring[runs[i].first + k & mask]
            scis[end].age_slots = age
            end += np.uint64(1)
    return scis
