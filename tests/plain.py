"""Slow twins of the compiled kernels, which read like the equations.

They share only the random draws with the product.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from math import ceil, exp, hypot, log2, log10, prod, sqrt

import numpy as np
from shapely import LineString, Polygon

from v2x_nodes.core.draws import Stream, extend, key_of, unit
from v2x_nodes.radio.access.curves import error_curves
from v2x_nodes.radio.phy.emissions import Relief, leakage
from v2x_nodes.radio.propagation.fading import BASE_STATION, fading, sender_key
from v2x_nodes.radio.propagation.shadowing import normal


def linear(decibels):
    return 10 ** (decibels / 10)


def b1_los(d, f):
    d = max(d, 3)
    if d <= 4 * 0.5 * 0.5 * f * 1e9 / 3e8:
        return 22.7 * log10(d) + 27 + 20 * log10(f)
    return 40 * log10(d) + 7.56 - 2 * 17.3 * log10(0.5) + 2.7 * log10(f)


def b1_nlos(a, b, f):
    n = max(2.8 - 0.0024 * a, 1.84)
    return b1_los(a, f) + 17.9 - 12.5 * n + 10 * n * log10(max(b, 3)) + 3 * log10(f)


def tr37885_los(d, f):
    return 38.77 + 16.7 * log10(max(d, 3)) + 18.2 * log10(f)


def tr37885_nlos(d, f):
    return 36.85 + 30 * log10(max(d, 3)) + 18.9 * log10(f)


def vehicle_blockage(d, antennas, heights, key):
    blocker = sorted(heights)[int(unit(extend(key, 0)) * len(heights))]
    if unit(key) <= 1.05 * exp(-0.0114 * d) or min(antennas) > blocker:
        return 0
    mean, sigma = (9, 4.5) if max(antennas) < blocker else (5, 4)
    return max(0, mean + max(0, 15 * log10(max(d, 3)) - 41) + sigma * normal(extend(key, 1)))


def gains_db(scenario, site, seed, states):
    """Return the mean gain of each pair of vehicle numbers in the last of the states."""
    radio, f, shadows, places = scenario.radio, scenario.radio.carrier_ghz, {}, {}
    for state in states:
        before, old_places, shadows, gains = shadows, places, {}, {}
        places = dict(zip(state.vehicle.tolist(), state.position_m, strict=True))
        heights = dict(zip(places, state.height_m, strict=True))
        for a, b in ((a, b) for a in places for b in places if a < b):
            if (d := hypot(*(leg := abs(places[a] - places[b])))) > radio.range_m:
                continue
            rho = 0
            if (a, b) in before:
                rho = exp(-sum(hypot(*(places[v] - old_places[v])) for v in (a, b)) / 10)
            fresh = normal(extend(key_of(seed, Stream.SHADOWING, state.step), a << 32 | b))
            shadows[a, b] = rho * before.get((a, b), 0) + sqrt(1 - rho**2) * fresh
            clear = np.bitwise_and(*site.streets_at(np.array([places[a], places[b]])))
            if radio.path_loss == "winner_b1":
                los, nlos = b1_los(d, f), min(b1_nlos(*leg, f), b1_nlos(*leg[::-1], f))
                vehicle = wall = 0
            else:
                clear = clear or in_sight(site.buildings, places[a], places[b])
                los, nlos, wall = tr37885_los(d, f), tr37885_nlos(d, f), 6
                key = extend(key_of(seed, Stream.BLOCKAGE), a << 32 | b)
                vehicle = vehicle_blockage(d, (heights[a], heights[b]), heights.values(), key)
            los, nlos = los + 3 * shadows[a, b], nlos + 4 * shadows[a, b]
            loss = los + vehicle if clear else max(nlos, los + vehicle, los + wall)
            budget = 2 * radio.antenna_dbi - radio.noise_figure_db * (radio.pool == "shared")
            gains[a, b] = gains[b, a] = budget - loss
    return gains


def in_sight(buildings, start, end):
    return not any(Polygon(one).exterior.intersects(LineString([start, end])) for one in buildings)


@dataclass
class Sent:
    sender: int
    used: range
    power_mw: float


class Slot:
    """Who gets what in one slot. Vehicles are rows, and `gain` is the matrix of mean gains."""

    def __init__(self, scenario, seed, slot, gain, v2i_gain, sidelinks):
        self.scenario, self.gain, self.v2i_gain, self.sidelinks = (
            scenario,
            gain,
            v2i_gain,
            sidelinks,
        )
        self.key, self.slot = key_of(seed, Stream.FADING), slot
        self.noise_mw = linear(scenario.pool.noise_dbm)
        self.leak = np.eye(scenario.radio.subchannels)
        if scenario.radio.pool == "nr":
            self.leak = leakage(scenario.pool, scenario.radio.subchannels, Relief())
        uplinks = range(min(scenario.v2i.uplinks, len(gain)))
        self.uplinks = [Sent(r, range(r, r + 1), linear(scenario.v2i.power_dbm)) for r in uplinks]
        half = scenario.radio.duplex == "half"
        self.deaf = {sent.sender for sent in sidelinks if half}

    def signal(self, sent, used, receiver):
        mean = self.v2i_gain if receiver == BASE_STATION else self.gain[:, receiver]
        fade = fading(sender_key(self.key, self.slot, sent.sender), used, receiver)
        return sent.power_mw / len(sent.used) * float(mean[sent.sender]) * fade

    def interference(self, used, receiver, but=None):
        return self.noise_mw + sum(
            self.leak[used, source] * self.signal(other, source, receiver)
            for other in self.uplinks + self.sidelinks
            for source in other.used
            if other is not but
        )

    def sinr(self, sent, used, receiver):
        return self.signal(sent, used, receiver) / self.interference(used, receiver, but=sent)

    def effective_sinr(self, sent, receiver):
        return prod(1 + self.sinr(sent, c, receiver) for c in sent.used) ** (1 / len(sent.used)) - 1

    def control_sinr(self, sent, receiver):
        signal = self.signal(sent, sent.used[0], receiver)
        return signal / (self.interference(sent.used[0], receiver) - signal)

    def rate_mbps(self, sent, receiver):
        sinr = 0 if receiver in self.deaf else self.sinr(sent, sent.used[0], receiver)
        return self.scenario.radio.subchannel_mhz * log2(1 + sinr)

    def decodes_control(self, sent, receiver):
        needed = linear(self.scenario.sidelink.control_sinr_db)
        on_sidelink = self.scenario.radio.pool != "shared"
        return receiver not in self.deaf and (
            not on_sidelink or self.control_sinr(sent, receiver) >= needed
        )


@dataclass
class Block:
    """One safety message with HARQ, as its listeners get it."""

    scenario: object
    seed: int
    sender: int
    arm: int
    listeners: list
    sinr: defaultdict = field(default_factory=lambda: defaultdict(float))
    decoded: dict = field(default_factory=dict)

    def needed(self, receiver):
        quantiles = error_curves(self.scenario).needed_sinrs[self.arm]
        return quantiles[
            key_of(self.seed, Stream.DECODING, 0, self.sender, receiver) % len(quantiles)
        ]

    def send(self, slot, sent):
        for receiver in self.listeners:
            if receiver not in self.decoded and slot.decodes_control(sent, receiver):
                self.sinr[receiver] += slot.effective_sinr(sent, receiver)
                if self.sinr[receiver] >= self.needed(receiver):
                    self.decoded[receiver] = slot.slot


def features(seen, scenario):
    radio, payload = scenario.radio, seen.kind == 1
    power, noise = linear(radio.tx_power_dbm), linear(scenario.pool.noise_dbm)
    needed = seen.bits / (radio.subchannel_mhz * radio.slot_ms * 1000)
    scalars = [
        payload,
        seen.slots_left / radio.slots_per_step,
        seen.partner_heard,
        np.log(0.01 + needed) / 3,
        np.log(0.01 + needed / seen.slots_left) / 2,
        np.log(0.01 + power * seen.gain.mean(axis=1) / noise) / 5,
        ~payload * seen.priority / 5,
        ~payload * seen.attempt / 3,
    ]
    sinr = power * seen.gain / seen.interference_mw
    at_station = power * seen.v2i_gain / seen.v2i_interference_mw
    v2i_sinr = seen.v2i_signal_mw / seen.v2i_interference_mw
    each = [
        np.log(0.01 + sinr) / 4,
        np.log(1 + sinr) / 4,
        np.log(np.maximum(1, seen.interference_mw / noise)) / 5,
        np.log(1 + at_station) / 4,
        np.log((1 + v2i_sinr) / (1 + v2i_sinr / (1 + at_station))) / 3,
    ]
    return np.hstack([np.transpose(scalars), np.stack(each, axis=2).reshape(len(seen), -1)])


def candidates(unheard, claims_mw, width, threshold_mw, share):
    """Steps 1 to 5 of the selection, for a window of claims by slot and sub-channel."""
    slots, subchannels = claims_mw.shape
    every = {(s, c) for s in range(slots) for c in range(subchannels + 1 - width)}
    wanted = ceil(share * len(every) - 1e-9)
    heard = {(s, c) for s, c in every if not unheard[s]}
    heard = heard if len(heard) >= wanted else every
    while (
        len(left := {(s, c) for s, c in heard if claims_mw[s, c : c + width].max() <= threshold_mw})
        < wanted
    ):
        threshold_mw *= linear(3)
    return left
