"""What one slot's transmissions put on the air: the total power at each station."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Floats, Floats2D, Layout, Singles, Singles2D
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.propagation.fading import fading, sender_key
from v2x_nodes.radio.propagation.links import Links

UPLINK = -1  # In place of a packet. An uplink has a radio of its own, and deafens nobody.

TRANSMISSION = np.dtype(
    [
        ("row", "i8"),  # Of its sender
        ("packet", "i8"),  # Its index in the queue
        ("subchannel", "i8"),
        ("width", "i8"),
        ("power_mw", "f8"),  # Over all its sub-channels
        ("first_gain", "i8"),  # Where its faded gains begin
        # On a sidelink, what its SCI reserves
        ("period_slots", "i8"),
        ("next_slots", "i8"),
        ("next_subchannel", "i8"),
    ]
)
Transmissions = Annotated[NDArray[Any], Layout(TRANSMISSION)]


class Phy(NamedTuple):
    """The physical layer's settings."""

    slot_s: float
    fading_key: int
    fades: bool  # Off where the BLER curves hold the fading
    interference: bool
    half_duplex: bool
    noise_mw: float  # In one sub-channel
    control_sinr: float  # What decoding an SCI takes
    wide_control: bool  # Whether sensing credits an SCI with its whole block's power
    sensitivity_mw: float
    leakage: Floats2D  # Into each sub-channel from each, or of one entry for none


class Air(NamedTuple):
    """The band in one slot. Each slot overwrites it."""

    phy: Phy
    total_mw: Floats2D  # With noise. Shape (sub-channels, stations)
    deaf: Bools


class Signal(NamedTuple):
    """One transmission, as it arrives over its sender's links."""

    subchannel: int
    power_mw: float  # In each sub-channel
    gain: Singles2D  # With fading. Shape (width, links)


@helper
def milliwatts(power_dbm: float) -> float:
    return math.exp(power_dbm * (math.log(10) / 10))


@helper
def sensed_power(phy: Phy, total_mw: float) -> float:
    return total_mw if total_mw >= phy.sensitivity_mw else phy.noise_mw


@helper
def leaked_share(phy: Phy, subchannel: int, source: int) -> float:
    return phy.leakage[subchannel, source] if len(phy.leakage) > 1 else 1.0 * (subchannel == source)


@helper
def signal_of(sent: Any, links: Links, gains: Singles) -> Signal:
    """The signal borrows from `gains`."""
    count = links.start[sent.row + 1] - links.start[sent.row]
    own = borrowed(gains)[sent.first_gain : sent.first_gain + sent.width * count]
    return Signal(sent.subchannel, sent.power_mw / sent.width, own.reshape(sent.width, count))


@subroutine
def radiate(air: Air, links: Links, transmissions: Transmissions, slot: int) -> Singles:
    """Sum all power at each station. Return the faded gains, so that each is drawn only once."""
    air, links = borrowed((air, links))
    phy = air.phy
    size = 0
    for sent in transmissions:
        sent.first_gain = size
        size += sent.width * (links.start[sent.row + 1] - links.start[sent.row])
    gains = np.empty(size, np.float32)

    air.deaf.fill(False)
    air.total_mw.fill(0)
    in_use = np.zeros(len(air.total_mw), np.bool_)
    for sent in transmissions:
        signal = signal_of(sent, links, gains)
        key = sender_key(phy.fading_key, slot, links.station[sent.row])
        for part in range(sent.width):  # Rows from an iterator would not vectorise.
            faded = signal.gain[part]
            subchannel = sent.subchannel + part
            _fade(links, sent.row, faded, phy.fades, key, subchannel)
            if phy.interference:
                _spread(links, sent.row, faded, signal.power_mw, air.total_mw[subchannel])
                in_use[subchannel] = True
        air.deaf[sent.row] |= phy.half_duplex and sent.packet != UPLINK

    if len(phy.leakage) > 1:
        _leak(air.total_mw, phy.leakage, in_use)
    total_mw = air.total_mw.ravel()
    for k in range(np.uint64(len(total_mw))):
        total_mw[k] += phy.noise_mw
    return gains


@helper
def _fade(links: Links, row: int, faded: Singles, fades: bool, key: int, subchannel: int) -> None:
    """Each loop vectorises."""
    first = np.uint64(links.start[row])
    if fades:
        for k in range(np.uint64(len(faded))):
            faded[k] = links.gain[first + k] * fading(key, subchannel, links.receiver[first + k])
    else:
        for k in range(np.uint64(len(faded))):
            faded[k] = links.gain[first + k]


@helper
def _spread(links: Links, row: int, faded: Singles, power_mw: float, total_mw: Floats) -> None:
    if len(faded) == len(total_mw):  # With everyone in range, the row is dense and vectorises.
        for k in range(np.uint64(len(faded))):
            total_mw[k] += power_mw * faded[k]
    else:
        first = np.uint64(links.start[row])
        for k in range(np.uint64(len(faded))):
            total_mw[np.uint32(links.receiver_row[first + k])] += power_mw * faded[k]


@helper
def _leak(total_mw: Floats2D, leakage: Floats2D, in_use: Bools) -> None:
    """Add to each sub-channel its share of all the others."""
    own_mw = np.empty(total_mw.shape)
    own_flat, total_flat = own_mw.ravel(), total_mw.ravel()
    for k in range(np.uint64(len(own_flat))):  # Unlike numba's copy, this vectorises.
        own_flat[k] = total_flat[k]
    for subchannel in range(len(total_mw)):
        for source in range(len(total_mw)):
            if in_use[source] and source != subchannel:
                share = leakage[subchannel, source]
                for row in range(np.uint64(total_mw.shape[1])):
                    total_mw[subchannel, row] += share * own_mw[source, row]
