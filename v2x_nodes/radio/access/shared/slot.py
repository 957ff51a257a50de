"""The kernels of a slot on the shared pool: before the allocator, and after it."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Floats, Ints, Layout, Singles, Singles2D
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.access.medium import Medium, OnAir, transmit
from v2x_nodes.radio.access.per_slot import (
    OUTCOME,
    Choices,
    LastHeard,
    Outcomes,
    PendingColumns,
    chosen_transmissions,
    conclude,
    find_pending,
    note_heard,
    pending_columns,
)
from v2x_nodes.radio.contract import GROUP, WAIT
from v2x_nodes.radio.packets import DELIVERED, NEVER, close
from v2x_nodes.radio.phy.air import UPLINK, Signal, Transmissions, signal_of
from v2x_nodes.radio.phy.busy import all_cbrs
from v2x_nodes.radio.phy.decoding import shannon_bps, sinr_of
from v2x_nodes.radio.propagation.fading import BASE_STATION, fading, sender_key

# One sub-channel at the base station
UPLINK_STATE = np.dtype(
    [
        ("station", "i8"),  # Its holder, or -1
        ("row", "i8"),
        ("signal_mw", "f8"),  # In the last slot
        ("interference_mw", "f8"),  # With noise
        ("rate_bps", "f8"),
    ]
)


class Cell(NamedTuple):
    """The base station, and what each station last heard."""

    bandwidth_hz: float  # Of a sub-channel
    uplink_mw: float
    uplinks: Annotated[NDArray[Any], Layout(UPLINK_STATE)]
    v2i_gain: Singles  # Each station's mean
    last_heard: LastHeard


class Soundings(NamedTuple):
    """The fields of `Observations` that describe the channel, in their order."""

    partner_heard: Bools
    gain: Singles2D
    interference_mw: Singles2D
    v2i_gain: Singles2D
    v2i_signal_mw: Singles
    v2i_interference_mw: Singles
    listener: Ints
    heard: Bools
    sensed_mw: Singles2D
    cbr: Floats


@helper
def _sound(medium: Medium, cell: Cell, packet: Any, into: Soundings, i: int, slot: int) -> None:
    """Write what one packet's sender knows. That includes the present slot's fading, exactly."""
    phy, links, receivers = medium.air.phy, medium.links, medium.receivers
    subchannels = np.uint32(len(cell.uplinks))
    key = sender_key(phy.fading_key, slot, packet.source)
    row = packet.source_row
    for subchannel in range(subchannels):
        into.v2i_gain[i, subchannel] = cell.v2i_gain[row] * fading(key, subchannel, BASE_STATION)
    if packet.destination != GROUP:
        link = receivers.link[packet.first_receiver]
        mean = links.gain[links.start[row] + link] if link >= 0 else np.float32(0)
        for subchannel in range(subchannels):
            fade = fading(key, subchannel, packet.destination) if phy.fades else np.float32(1)
            into.gain[i, subchannel] = mean * fade
        row = receivers.row[packet.first_receiver]
        into.partner_heard[i] = not medium.air.deaf[row]

    last = cell.last_heard
    for subchannel in range(subchannels):
        into.interference_mw[i, subchannel] = last.power_mw[row, subchannel]
    if packet.own_slot != NEVER and packet.own_slot == last.slot[row]:
        own = packet.own_subchannel
        into.interference_mw[i, own] = last.power_mw[row, own] - packet.own_mw


@kernel
def observe(medium: Medium, cell: Cell, slot: int) -> tuple[Ints, PendingColumns, Soundings]:
    medium, cell = borrowed((medium, cell))
    pending = find_pending(medium, slot)
    sensed_mw = cell.last_heard.power_mw
    shape = (len(pending), sensed_mw.shape[1])
    soundings = Soundings(
        partner_heard=np.ones(len(pending), np.bool_),
        gain=np.zeros(shape, np.float32),
        interference_mw=np.empty(shape, np.float32),
        v2i_gain=np.empty(shape, np.float32),
        v2i_signal_mw=cell.uplinks["signal_mw"].astype(np.float32),
        v2i_interference_mw=cell.uplinks["interference_mw"].astype(np.float32),
        listener=medium.links.station.copy(),
        heard=~medium.air.deaf,
        sensed_mw=sensed_mw.ravel().astype(np.float32).reshape(sensed_mw.shape),
        cbr=all_cbrs(medium.window),
    )
    for i, index in enumerate(pending):
        _sound(medium, cell, medium.packets[index], borrowed(soundings), i, slot)
    return pending, pending_columns(medium.packets, pending, slot), soundings


@helper
def _receive_uplinks(medium: Medium, cell: Cell, transmissions: Transmissions, slot: int) -> Floats:
    """Set each uplink's rate. Return the interference that each transmission adds to its first."""
    phy = medium.air.phy
    for uplink in cell.uplinks:
        uplink.signal_mw = uplink.interference_mw = 0.0
    added_mw = np.zeros(len(transmissions))
    for i, sent in enumerate(transmissions):
        key = sender_key(phy.fading_key, slot, medium.links.station[sent.row])
        for subchannel in range(sent.subchannel, sent.subchannel + sent.width):
            gain = cell.v2i_gain[sent.row] * fading(key, subchannel, BASE_STATION)
            power_mw = sent.power_mw / sent.width * gain
            if sent.packet == UPLINK:
                cell.uplinks[subchannel].signal_mw = power_mw
            elif phy.interference:
                cell.uplinks[subchannel].interference_mw += power_mw
                if subchannel == sent.subchannel:
                    added_mw[i] = power_mw
    for uplink in cell.uplinks:
        uplink.interference_mw += phy.noise_mw
        uplink.rate_bps = shannon_bps(cell.bandwidth_hz, uplink.signal_mw / uplink.interference_mw)
    return added_mw


@helper
def _receive_unicast(
    medium: Medium, packet: Any, signal: Signal, bandwidth_hz: float, slot: int
) -> float:
    """Deliver bits at the Shannon rate, and return that rate."""
    phy, receivers = medium.air.phy, medium.receivers
    i = packet.first_receiver
    if medium.air.deaf[receivers.row[i]] or receivers.link[i] < 0:
        return 0.0
    signal_mw = signal.power_mw * signal.gain[0, receivers.link[i]]
    total_mw = medium.air.total_mw[signal.subchannel, receivers.row[i]]
    rate_bps = shannon_bps(bandwidth_hz, sinr_of(phy, signal_mw, signal_mw, total_mw))
    medium.tally[0].v2v_bits += rate_bps * phy.slot_s
    packet.bits_left -= rate_bps * phy.slot_s
    packet.own_slot = slot
    packet.own_subchannel = signal.subchannel
    packet.own_mw = signal_mw if phy.interference else 0.0
    if packet.bits_left <= 0:
        receivers.decoded_slot[i] = slot
        packet.missing = 0
        close(packet, slot, DELIVERED)
    return rate_bps


@kernel
def run_slot(medium: Medium, cell: Cell, choices: Choices, slot: int) -> tuple[Outcomes, OnAir]:
    medium, cell, choices = borrowed((medium, cell, choices))
    held = np.flatnonzero(cell.uplinks["row"] >= 0)
    transmissions = chosen_transmissions(medium.packets, choices, len(held))
    for i, subchannel in enumerate(held):
        uplink = transmissions[i]
        uplink.row = cell.uplinks[subchannel].row
        uplink.packet = UPLINK
        uplink.subchannel = subchannel
        uplink.width = 1
        uplink.power_mw = cell.uplink_mw
    on_air = transmit(medium, transmissions, slot)
    note_heard(cell.last_heard, medium.air, slot)
    at_base_mw = _receive_uplinks(medium, cell, transmissions, slot)
    v2i_sum_bps = cell.uplinks["rate_bps"].sum()
    medium.tally[0].v2i_bits += v2i_sum_bps * medium.air.phy.slot_s

    outcomes: Outcomes = np.zeros(len(choices.packet), OUTCOME)
    place = len(held)
    for i in range(len(outcomes)):
        outcome = outcomes[i]
        outcome.v2i_sum_mbps = v2i_sum_bps / 1e6
        if choices.subchannel[i] == WAIT:
            continue
        sent = transmissions[place]
        uplink = cell.uplinks[sent.subchannel]
        sinr_without = uplink.signal_mw / (uplink.interference_mw - at_base_mw[place])
        outcome.v2i_mbps = uplink.rate_bps / 1e6
        outcome.v2i_harm_mbps = (
            shannon_bps(cell.bandwidth_hz, sinr_without) - uplink.rate_bps
        ) / 1e6
        packet = medium.packets[sent.packet]
        if packet.destination != GROUP:
            signal = signal_of(sent, medium.links, on_air.gains)
            rate_bps = _receive_unicast(medium, packet, signal, cell.bandwidth_hz, slot)
            outcome.rate_mbps = rate_bps / 1e6
        place += 1
    conclude(medium, choices, outcomes, slot)
    return outcomes, on_air
