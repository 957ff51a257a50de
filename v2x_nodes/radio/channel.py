"""The one slot engine. A step is `begin_step`, `observe` and `transmit` a slot, and `end_step`."""

from dataclasses import dataclass, replace

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, Ints, Ints2D, carried_over, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.threads import submit
from v2x_nodes.radio.answers import AllocationCheck, arms_chosen
from v2x_nodes.radio.backlog import Backlog
from v2x_nodes.radio.contract import (
    Allocations,
    BlockSizes,
    Decoded,
    Feedback,
    Measurements,
    Observations,
    Outbox,
    Receptions,
    Reservations,
)
from v2x_nodes.radio.observe import observe
from v2x_nodes.radio.phy.bler import needed_sinrs
from v2x_nodes.radio.phy.emissions import leakage
from v2x_nodes.radio.propagation.links import Links, Propagation, from_db
from v2x_nodes.radio.radiate import decode_control, radiate
from v2x_nodes.radio.receive import receive
from v2x_nodes.radio.records import HARQ, NEVER, RADIO, RULES, UPLINK, Air, Outcomes, Rules, records
from v2x_nodes.radio.tally import Tally, new_tally
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.state import Traffic


@dataclass
class RadioResults:
    """What came of one step's slots."""

    receptions: Receptions
    measurements: Measurements
    feedback: Feedback
    usage: Ints2D
    tally: Tally


def _rules(scenario: Scenario, seed: int, fades: bool) -> Rules:
    radio, sidelink = scenario.radio, scenario.sidelink
    on_sidelink = radio.pool != "shared"
    return records(
        RULES,
        1,
        fading_key=draws.key_of(seed, Stream.FADING),
        slot_s=radio.slot_ms / 1000,
        bandwidth_hz=radio.subchannel_mhz * 1e6,
        noise_mw=from_db(scenario.pool.noise_dbm),
        busy_mw=from_db(radio.busy_dbm),
        control_sinr=from_db(sidelink.control_sinr_db) if on_sidelink else 0,
        sensitivity_mw=from_db(sidelink.sensitivity_dbm) if on_sidelink else 0,
        harq=HARQ[scenario.messages.harq],
        feedback_period=sidelink.psfch_period if on_sidelink else 1,
        feedback_gap=sidelink.psfch_gap if on_sidelink else 0,
        half_duplex=radio.duplex == "half",
        sidelink=on_sidelink,
        fades=fades,
        interference=radio.interference,
        perfect=radio.delivery == "all",
    )


class Channel:
    links: Links
    _air: Air
    _on_road: int
    _pending: Ints
    _widths: Ints
    _tally: Tally

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._radio = scenario, scenario.radio
        needed, holds_fading = needed_sinrs(scenario)
        if self._radio.delivery == "none":
            needed[:] = np.inf
        self._check = AllocationCheck(scenario)
        self._propagation = Propagation(scenario, seed)
        self._backlog = Backlog(scenario, seed, needed)
        self._rules, self._leakage = _rules(scenario, seed, not holds_fading), leakage(scenario)
        self._sidelink, self._subcarriers = (
            self._radio.pool != "shared",
            12 * scenario.pool.subchannel_prbs,
        )
        subchannels = self._radio.subchannels
        self._uplinks = records(
            UPLINK,
            subchannels,
            vehicle=-1,
            power_mw=from_db(scenario.v2i.power_dbm),
            interference_mw=self._rules["noise_mw"],
        )
        self._radios, self._sensed_mw = np.zeros(0, RADIO), np.empty((0, subchannels))
        self._cbr: Floats = np.empty(0)
        self._reservations, self._decoded = Reservations.empty(), Decoded.empty()
        self.step = self.slot = 0

    def begin_step(self, everyone: Traffic, outbox: Outbox, sizes: BlockSizes) -> None:
        traffic, self._on_road = (
            everyone.take(everyone.vehicle.searchsorted(outbox.vehicle)),
            len(everyone.name),
        )
        self.step, self.slot = traffic.step, traffic.step * self._radio.slots_per_step
        earlier, self.links = self._propagation.links.vehicle, self._propagation.update(traffic)
        before, shape = self.links.row_before, (self._radio.subchannels, len(traffic.vehicle))
        self._radios = carried_over(self._radios, before, records(RADIO, 1, heard_slot=NEVER))
        self._radios["sensed"] = self._radios["busy"] = 0
        self._sensed_mw = carried_over(self._sensed_mw, before, self._rules["noise_mw"])
        self._cbr = carried_over(self._cbr, before, np.nan)
        decoder = rows_of(earlier[self._decoded.listener_row], traffic.vehicle)
        self._decoded = replace(self._decoded, listener_row=decoder).take(decoder >= 0)
        self._air = Air(
            self._rules,
            self._leakage,
            self._uplinks,
            self._radios,
            self._sensed_mw,
            np.empty(shape),
            np.zeros((self._radio.slots_per_step, shape[0]), np.int64),
        )
        self._hand_over_uplinks()
        self._backlog.admit(outbox, arms_chosen(sizes, outbox, self._scenario), self.links)
        self._tally = new_tally()

    def observe(self) -> Observations:
        links, backlog = self.links, self._backlog
        self._pending, *columns = observe(
            self._air, links.vehicle, links.v2i_gain, backlog.packets, backlog.listeners, self.slot
        )
        columns += self._cbr.copy(), self._reservations, self._decoded
        seen = Observations(self.slot, self._radio.subchannels, *columns)
        self._widths = seen.width.copy()  # An allocator may write to what it is given.
        return seen

    def transmit(self, allocations: Allocations) -> Outcomes:
        """Run the slot that was last observed."""
        air, packets, pending = self._air, self._backlog.packets, self._pending
        self._check(allocations, self._widths, self.slot)
        choice = (pending, allocations.subchannel, allocations.power_dbm, self.slot)
        radiate(air, self.links, packets, *choice)
        control = self._sidelink and submit(
            len(air.radios), decode_control, air, self.links, packets, self._subcarriers,
            allocations.period_slots, allocations.next_slots, allocations.next_subchannel, *choice,
        )  # fmt: skip
        listeners = self._backlog.listeners
        outcomes = receive(air, self.links.v2i_gain, packets, listeners, self._tally, *choice)
        if control:
            said, entry, row, rsrp_mw = control()
            self._reservations, self._decoded = Reservations(*said), Decoded(entry, row, rsrp_mw)
        self.slot += 1
        return outcomes

    def end_step(self) -> RadioResults:
        radio, radios, sums = self._radio, self._radios, self._tally[0]
        sums["steps"], sums["vehicle_steps"], sums["radio_steps"] = 1, self._on_road, len(radios)
        sums["offered"] = len(radios) * radio.subchannels * radio.slots_per_step
        sums["sensed"], sums["busy"] = radios["sensed"].sum(), radios["busy"].sum()
        receptions, weakest = self._backlog.settle(self.step, self._tally)
        # A receiver learns a sender's mean gain from the reference signals of what it decodes.
        weakest_db = 10 * np.log10(np.where(np.isinf(weakest) | (weakest == 0), np.nan, weakest))
        snr_db = radio.tx_power_dbm + weakest_db - self._scenario.pool.noise_dbm
        self._cbr = radios["busy"] / np.where(radios["sensed"] > 0, radios["sensed"], np.nan)
        return RadioResults(
            receptions,
            Measurements(self.step, self.links.vehicle, self._cbr, snr_db),
            self._backlog.feedback(self.step),
            self._air.usage,
            self._tally,
        )

    def v2i_sum_mbps(self) -> float:
        sinr = self._uplinks["signal_mw"] / self._uplinks["interference_mw"]
        return self._radio.subchannel_mhz * float(np.log2(1 + sinr).sum())

    def _hand_over_uplinks(self) -> None:
        """A vehicle keeps its uplink until it leaves. Then the oldest without one takes it."""
        vehicle, holder = self.links.vehicle, self._uplinks["vehicle"][: self._scenario.v2i.uplinks]
        if len(vacant := np.flatnonzero(rows_of(holder, vehicle) < 0)):
            waiting = np.setdiff1d(vehicle, holder)[: len(vacant)]
            holder[vacant[: len(waiting)]] = waiting
        self._uplinks["row"] = rows_of(self._uplinks["vehicle"], vehicle)
