"""What the slotted access technologies share: one slot's transmissions, from sending to HARQ."""

from typing import Any, NamedTuple

import numpy as np

from v2x_nodes.core.arrays import Ints, Ints2D, Singles
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.harq import Harq, after_attempt
from v2x_nodes.radio.contract import GROUP
from v2x_nodes.radio.packets import QueuedPackets, Receivers
from v2x_nodes.radio.phy.air import UPLINK, Air, Transmissions, radiate, signal_of
from v2x_nodes.radio.phy.busy import BusyWindow, slide
from v2x_nodes.radio.phy.decoding import decode_block
from v2x_nodes.radio.propagation.links import Links
from v2x_nodes.radio.tally import RadioTally


class Medium(NamedTuple):
    """All that a step's slots work on."""

    air: Air
    window: BusyWindow
    links: Links
    packets: QueuedPackets
    receivers: Receivers
    harq: Harq
    tally: RadioTally
    usage: Ints2D  # The transmissions in this step, by slot and sub-channel


class OnAir(NamedTuple):
    """A slot that has been run."""

    transmissions: Transmissions
    gains: Singles  # Faded, as `radiate` returns them


@subroutine
def transmit(medium: Medium, transmissions: Transmissions, slot: int) -> OnAir:
    """Put a slot on the air, let everyone sense it, and decode its groupcasts."""
    medium = borrowed(medium)
    gains = radiate(medium.air, medium.links, transmissions, slot)
    slide(medium.window, medium.air, slot)
    for sent in transmissions:
        if sent.packet == UPLINK:
            continue
        packet = medium.packets[sent.packet]
        _count_attempt(medium, packet, sent, slot)
        if packet.destination == GROUP:
            signal = signal_of(sent, medium.links, gains)
            decode_block(medium.air, signal, packet, medium.receivers, slot)
            after_attempt(medium.harq, packet, slot)
    return OnAir(transmissions, gains)


@helper
def _count_attempt(medium: Medium, packet: Any, sent: Any, slot: int) -> None:
    packet.attempts += 1
    packet.sent_slot = slot
    packet.last_mj = sent.power_mw * medium.air.phy.slot_s
    packet.energy_mj += packet.last_mj
    sums = medium.tally[0]
    sums.transmissions += 1
    sums.occupied += sent.width
    sums.power_mw += sent.power_mw
    for subchannel in range(sent.subchannel, sent.subchannel + sent.width):
        medium.usage[slot % len(medium.usage), subchannel] += 1


@helper
def most_urgent(medium: Medium, ready: Ints) -> Ints:
    """Return those of the ready packets that may be sent in one slot.

    That is each station's most urgent, and in full duplex all its unicasts too.
    """
    packets = medium.packets
    half_duplex = medium.air.phy.half_duplex
    best = np.full(len(medium.links.station), -1)
    for index in ready:
        packet = packets[index]
        rival = best[packet.source_row]
        competes = half_duplex or packet.destination == GROUP
        if competes and (rival < 0 or packet.priority < packets[rival].priority):
            best[packet.source_row] = index
    chosen = np.empty(len(ready), np.int64)
    count = 0
    for index in best if half_duplex else ready:
        if index < 0:
            continue
        if packets[index].destination != GROUP or best[packets[index].source_row] == index:
            chosen[count] = index
            count += 1
    return chosen[:count]
