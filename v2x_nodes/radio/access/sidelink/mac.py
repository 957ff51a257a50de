"""The part of the sidelink's MAC that every transmission passes, whichever policy chose it."""

from typing import NamedTuple

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.index_pool import IndexPool
from v2x_nodes.core.kernel import subroutine
from v2x_nodes.radio.access.base import RadioStep, SlottedAccess
from v2x_nodes.radio.access.harq import HARQ_MODES, Harq
from v2x_nodes.radio.access.medium import Medium, OnAir, transmit
from v2x_nodes.radio.access.sidelink.congestion import (
    BUDGET,
    Congestion,
    Sender,
    may_repeat,
    pay_for,
    within_limits,
)
from v2x_nodes.radio.access.sidelink.history import OWN_TRANSMISSION, History, remember
from v2x_nodes.radio.packets import CONGESTION, NEVER, close
from v2x_nodes.radio.phy.air import Transmissions
from v2x_nodes.radio.phy.busy import cbr_of
from v2x_nodes.radio.phy.emissions import Relief, leakage
from v2x_nodes.radio.propagation.links import from_db
from v2x_nodes.scenario import nr
from v2x_nodes.scenario.settings import Scenario

CR_WINDOW_MS = 1000


class Standard(NamedTuple):
    """Where NR mode 2 and LTE mode 4 differ. Times are in slots."""

    sensing_lag: int  # T_proc,0: from a slot's end until what was sensed in it can be used
    preparing: int  # T_proc,1: from a choice to the first slot that it can use
    furthest: int  # That an SCI can point ahead
    reviews: bool  # Whether it has re-evaluation and pre-emption
    ranks_by_rssi: bool
    emission_relief: Relief


def standard_of(scenario: Scenario) -> Standard:
    if scenario.radio.pool == "lte":  # The relief is that of TR 36.885 A.1.1.
        return Standard(
            0, 1, 15, reviews=False, ranks_by_rssi=True, emission_relief=Relief(6, 3, 3)
        )
    spacing_khz = scenario.pool.spacing_khz
    lag, preparing = nr.SENSING_LAG_SLOTS[spacing_khz], nr.PREPARING_SLOTS[spacing_khz]
    return Standard(lag, preparing, 31, reviews=True, ranks_by_rssi=False, emission_relief=Relief())


class Mac(NamedTuple):
    station_index: Ints  # For each row: an index into all lasting state
    subcarriers: int  # In a sub-channel
    fixed_density: bool  # Whether a power is that for all sub-channels
    congestion: Congestion


class Sidelink(SlottedAccess):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        radio, settings = scenario.radio, scenario.sidelink
        self._standard = standard = standard_of(scenario)
        mode = HARQ_MODES.index(scenario.messages.harq)
        harq = Harq(mode, settings.psfch_period, settings.psfch_gap, standard.preparing)
        super().__init__(scenario, seed, harq)

        self._phy = self._phy._replace(
            control_sinr=float(from_db(settings.control_sinr_db)),
            wide_control=settings.wide_control,
            sensitivity_mw=float(from_db(settings.sensitivity_dbm)),
        )
        if settings.emissions:
            mask = leakage(scenario.pool, radio.subchannels, standard.emission_relief)
            self._phy = self._phy._replace(leakage=mask)
        periods = np.array([0, *map(radio.slots_in, scenario.periods_ms)])
        self._limits = self._limits._replace(periods=periods, furthest=standard.furthest)
        self._indices = IndexPool()
        self._mac = Mac(
            station_index=self._indices.taken,
            subcarriers=12 * scenario.pool.subchannel_prbs,
            fixed_density=settings.fixed_density,
            congestion=Congestion(
                enabled=scenario.sps.congestion_control,
                subchannels=radio.subchannels,
                key=draws.key_of(seed, Stream.CONGESTION),
                history=History(
                    np.zeros((0, radio.slots_in(CR_WINDOW_MS)), OWN_TRANSMISSION),
                    np.zeros(0, np.int64),
                ),
                budgets=np.zeros(0, BUDGET),
            ),
        )

    def _begin_step(self, step: RadioStep) -> Ints:
        """Return the indices of the new stations."""
        packets = step.queue.packets
        prepared_slot = packets["release_slot"] + self._standard.preparing
        packets["ready_slot"] = np.maximum(packets["ready_slot"], prepared_slot)

        new = self._indices.update(step.links.station)
        congestion = self._mac.congestion
        if len(new):
            congestion = congestion._replace(
                history=History(*(self._indices.fit(part, new) for part in congestion.history)),
                budgets=self._indices.fit(congestion.budgets, new),
            )
        self._mac = self._mac._replace(station_index=self._indices.taken, congestion=congestion)
        return new


@subroutine
def transmit_within_limits(medium: Medium, mac: Mac, wanted: Transmissions, slot: int) -> OnAir:
    """Send what congestion control allows. A packet that it stops is dropped."""
    medium, mac = borrowed((medium, mac))
    congestion = mac.congestion
    repeats = np.empty(len(wanted), np.bool_)
    count = 0
    for sent in wanted:
        packet = medium.packets[sent.packet]
        sender = Sender(mac.station_index[sent.row], cbr_of(medium.window, sent.row), slot)
        pay_for(congestion, sender, packet)
        if not within_limits(congestion, sender, packet.priority, packet.width):
            close(packet, slot, CONGESTION)
            continue
        remember(congestion.history, sender.station, packet, slot)
        repeats[count] = may_repeat(congestion, sender, packet)
        if not repeats[count]:
            sent.next_slots = sent.next_subchannel = 0
        if mac.fixed_density:
            sent.power_mw *= sent.width / congestion.subchannels
        wanted[count] = sent
        count += 1

    on_air = transmit(medium, wanted[:count], slot)
    for i, sent in enumerate(on_air.transmissions):
        packet = medium.packets[sent.packet]
        if packet.closed_slot == NEVER and not repeats[i]:
            close(packet, slot, CONGESTION)
    return on_air
