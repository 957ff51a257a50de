"""The one slot engine. A step is `begin_step`, `observe` and `transmit` a slot, and `end_step`."""

from dataclasses import dataclass

import numpy as np

from v2x_nodes import draws
from v2x_nodes.arrays import Ints, carried_over, rows_of
from v2x_nodes.draws import Stream
from v2x_nodes.errors import RunFailed
from v2x_nodes.radio.backlog import Backlog
from v2x_nodes.radio.bler import finite_blocklength_curves
from v2x_nodes.radio.contract import (
    SAFETY,
    Allocations,
    BlockSizes,
    Feedback,
    Measurements,
    Observations,
    Outbox,
    Receptions,
)
from v2x_nodes.radio.links import Links, Propagation, from_db
from v2x_nodes.radio.observe import describe_pending, find_pending, sound_pending
from v2x_nodes.radio.records import NEVER, POOL, RADIO, UPLINK, Outcomes, records
from v2x_nodes.radio.tally import Tally, new_tally
from v2x_nodes.radio.transmit import first_illegal, radiate, receive
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic


@dataclass
class RadioResults:
    """What came of one step's slots."""

    receptions: Receptions
    measurements: Measurements
    feedback: Feedback
    tally: Tally


class Channel:
    _links: Links
    _pending: Ints
    _tally: Tally

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario = scenario
        self._radio = radio = scenario.radio
        self._propagation = Propagation(scenario, seed)
        self._backlog = Backlog(scenario, seed)
        self._curves = finite_blocklength_curves(
            scenario.messages.sizes_bits, scenario.messages.prbs
        )
        self._noise_mw = from_db(radio.noise_dbm)
        self._pool = records(
            POOL,
            1,
            fading_key=draws.key_of(seed, Stream.FADING),
            slot_s=radio.slot_ms / 1000,
            bandwidth_hz=radio.subchannel_mhz * 1e6,
            noise_mw=self._noise_mw,
            busy_mw=from_db(radio.busy_dbm),
            half_duplex=radio.duplex == "half",
            interference=scenario.allocator != "floor",
        )
        self._uplinks = records(
            UPLINK,
            radio.subchannels,
            vehicle=-1,
            power_mw=from_db(scenario.v2i.power_dbm),
            interference_mw=self._noise_mw,
        )
        self._vehicle = np.empty(0, np.int64)
        self._radios = np.zeros(0, RADIO)
        self._sensed_mw = np.empty((0, radio.subchannels))
        self.step = self.slot = 0

    def begin_step(self, traffic: Traffic, outbox: Outbox, sizes: BlockSizes) -> None:
        self.step, self.slot = traffic.step, traffic.step * self._radio.slots_per_step
        self._links = self._propagation.update(traffic)
        before = rows_of(traffic.vehicle, self._vehicle)
        self._vehicle = traffic.vehicle
        self._radios = carried_over(self._radios, before, records(RADIO, 1, heard_slot=NEVER))
        self._radios["sensed"] = self._radios["busy"] = 0
        self._sensed_mw = carried_over(self._sensed_mw, before, self._noise_mw)
        self._hand_over_uplinks()
        self._backlog.admit(outbox, self._beacon_bits(outbox, sizes), self._links)
        self._tally = new_tally()

    def observe(self) -> Observations:
        packets, listeners = self._backlog.packets, self._backlog.listeners
        self._pending = pending = find_pending(self._pool, packets, self.slot, len(self._vehicle))
        return Observations(
            self.slot,
            self._radio.subchannels,
            *describe_pending(packets, pending, self.slot),
            *sound_pending(
                self._pool,
                packets,
                listeners,
                self._radios,
                self._sensed_mw,
                self._links.v2i_gain,
                pending,
                self.slot,
            ),
            v2i_signal_mw=self._uplinks["signal_mw"].astype(np.float32),
            v2i_interference_mw=self._uplinks["interference_mw"].astype(np.float32),
            listener=self._vehicle.copy(),
            heard=~self._radios["deaf"],
            sensed_mw=self._sensed_mw.astype(np.float32),
        )

    def transmit(self, allocations: Allocations) -> Outcomes:
        """Run the slot that was last observed."""
        self._check(allocations)
        links, packets = self._links, self._backlog.packets
        choice = (self._pending, allocations.subchannel, allocations.power_dbm, self.slot)
        radiate(
            self._pool, packets, self._radios, self._uplinks, self._sensed_mw,
            links.vehicle, links.start, links.pair, links.receiver_row, links.gain,
            links.v2i_gain, *choice,
        )  # fmt: skip
        self.slot += 1
        return receive(
            self._pool, packets, self._backlog.listeners, self._radios, self._uplinks,
            self._sensed_mw, links.v2i_gain, self._curves, self._tally, *choice,
        )  # fmt: skip

    def end_step(self) -> RadioResults:
        backlog, sums = self._backlog, self._tally[0]
        sums["steps"], sums["vehicle_steps"] = 1, len(self._vehicle)
        sums["sensed"], sums["busy"] = self._radios["sensed"].sum(), self._radios["busy"].sum()
        results = RadioResults(
            backlog.receptions(self.step), self._measure(), backlog.feedback(self.step), self._tally
        )
        backlog.retire(self.slot, self._tally)
        return results

    def v2i_sum_mbps(self) -> float:
        sinr = self._uplinks["signal_mw"] / self._uplinks["interference_mw"]
        return self._radio.subchannel_mhz * float(np.log2(1 + sinr).sum())

    def _hand_over_uplinks(self) -> None:
        """A vehicle keeps its uplink until it leaves. Then the oldest without one takes it."""
        holder = self._uplinks["vehicle"][: self._scenario.v2i.uplinks]
        if len(vacant := np.flatnonzero(rows_of(holder, self._vehicle) < 0)):
            waiting = np.setdiff1d(self._vehicle, holder)[: len(vacant)]
            holder[vacant[: len(waiting)]] = waiting
        self._uplinks["row"] = rows_of(self._uplinks["vehicle"], self._vehicle)

    def _beacon_bits(self, outbox: Outbox, sizes: BlockSizes) -> Ints:
        bits = carried_over(sizes.bits, rows_of(outbox.beacons.sender, sizes.vehicle), 0)
        if not set(bits.tolist()) <= set(self._scenario.messages.sizes_bits):
            raise RunFailed(
                f"tbs '{self._scenario.tbs}' in step {self.step}: "
                "it must give each vehicle one of messages.sizes_bits"
            )
        return bits

    def _check(self, allocations: Allocations) -> None:
        subchannel, power_dbm, radio = allocations.subchannel, allocations.power_dbm, self._radio
        if allocations.slot != self.slot:
            fault = f"an answer for slot {allocations.slot}"
        elif not len(subchannel) == len(power_dbm) == len(self._pending):
            fault = (
                f"{len(subchannel)} sub-channels and {len(power_dbm)} powers "
                f"for {len(self._pending)} pending transmissions"
            )
        elif (
            i := first_illegal(subchannel, power_dbm, radio.subchannels, radio.tx_power_dbm)
        ) >= 0:
            fault = (
                f"sub-channel {subchannel[i]} at {power_dbm[i]:g} dBm, but the pool has "
                f"0 to {radio.subchannels - 1} and powers up to {radio.tx_power_dbm:g} dBm"
            )
        else:
            return
        raise RunFailed(
            f"allocator '{self._scenario.allocator}' in slot {self.slot}: it gave {fault}"
        )

    def _measure(self) -> Measurements:
        """A receiver learns a sender's mean gain from the reference signals of what it decodes."""
        packets, listeners = self._backlog.packets, self._backlog.listeners
        fresh = listeners["decoded_slot"] >= self.step * self._radio.slots_per_step
        heard = listeners[fresh & listeners["addressee"]]
        heard = heard[
            packets["kind"][np.searchsorted(packets["message"], heard["message"])] == SAFETY
        ]
        weakest = np.full(len(self._vehicle), np.nan)
        np.fmin.at(weakest, heard["receiver_row"], heard["gain"].astype(float))
        snr_db = self._radio.tx_power_dbm + 10 * np.log10(weakest) - self._radio.noise_dbm
        sensed = np.where(self._radios["sensed"] > 0, self._radios["sensed"], np.nan)
        return Measurements(self.step, self._vehicle, self._radios["busy"] / sensed, snr_db)
