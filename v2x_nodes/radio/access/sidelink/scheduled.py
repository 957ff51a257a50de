"""The sidelink under a `Scheduler`, which is asked only when a flow needs resources.

A request's window begins T_proc,1 after it is made. So the slots run on until the oldest request
is due, and the scheduler then answers all that have come up meanwhile.
"""

import math

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints, Singles2D
from v2x_nodes.core.draws import Stream
from v2x_nodes.core.kernel import checked_once
from v2x_nodes.radio.access.base import Questions, RadioStep
from v2x_nodes.radio.access.sidelink.candidates import Exclusion
from v2x_nodes.radio.access.sidelink.grant_check import grant_fault
from v2x_nodes.radio.access.sidelink.grants import GRANT, RESOURCE, Scheduling, Timing
from v2x_nodes.radio.access.sidelink.mac import Sidelink
from v2x_nodes.radio.access.sidelink.requests import GrantColumns, describe, take_grants
from v2x_nodes.radio.access.sidelink.sci_log import grown, new_log
from v2x_nodes.radio.access.sidelink.sensing import Sensing
from v2x_nodes.radio.access.sidelink.slots import REQUEST, OpenRequests, Progress, run_slots
from v2x_nodes.radio.access.validation import refusal
from v2x_nodes.radio.contract import (
    GROUPCAST_FLOWS,
    PRIORITIES,
    Grants,
    KeptResources,
    ReservedResources,
    ResourceRequests,
)
from v2x_nodes.radio.propagation.links import from_db
from v2x_nodes.scenario.agents import SpsSettings
from v2x_nodes.scenario.settings import Scenario

IDLE_MS = 1000
RANKING_SPAN_MS = 1000  # LTE's sensing window


def _per_threshold_mw(settings: SpsSettings) -> Singles2D:
    """A threshold rises by a step for each level that the rival is less urgent."""
    own, rival = np.indices((PRIORITIES + 1, PRIORITIES + 1))
    return from_db(-settings.rsrp_dbm - settings.priority_step_db * (rival - own)).astype("f4")


class ScheduledSidelink(Sidelink):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        super().__init__(scenario, seed)
        radio, settings, standard = scenario.radio, scenario.sps, self._standard
        timing = Timing(
            preparing=standard.preparing,
            window=radio.slots_in(settings.window_ms),
            furthest=standard.furthest,
            idle=radio.slots_in(IDLE_MS) + standard.preparing,
        )
        self._window_slots = max(min(timing.window + 1, self._slots) - timing.preparing, 1)
        periods = self._limits.periods[1:]
        oldest = int(periods.max(initial=0)) + standard.furthest
        spacing = int(periods.min(initial=self._slots))
        span = spacing + standard.sensing_lag
        if standard.ranks_by_rssi:
            span = radio.slots_in(RANKING_SPAN_MS)
        self._scheduling = Scheduling(
            timing=timing,
            exclusion=Exclusion(
                subchannels=radio.subchannels,
                periods=periods,
                per_threshold_mw=_per_threshold_mw(settings),
                share=float(settings.share),
                aligned=settings.aligned,
                ranks_by_rssi=standard.ranks_by_rssi,
                key=draws.key_of(seed, Stream.RANKING),
            ),
            reevaluation=standard.reviews and settings.reevaluation,
            preemption=standard.reviews and settings.preemption,
            sensing=Sensing(
                lag=standard.sensing_lag,
                longest_window=self._slots,
                most_repeats=self._slots // spacing + 1,
                last_reserved=np.zeros(
                    (math.gcd(spacing, *periods), radio.subchannels, PRIORITIES + 1), np.int32
                ),
                oldest=oldest,
                log=new_log(oldest + timing.preparing + 1),  # Requests are read that late.
                rssi_mw=np.zeros((span + timing.preparing, 0, radio.subchannels), np.float32),
                rssi_spacing=spacing,
                rssi_span=span,
            ),
            history=self._mac.congestion.history,
            grants=np.zeros((0, GROUPCAST_FLOWS), GRANT),
            resources=np.zeros((0, GROUPCAST_FLOWS, max(scenario.messages.attempts)), RESOURCE),
        )

    def _run_slots(self, step: RadioStep, slots: range) -> Questions:
        if len(new := self._begin_step(step)):
            self._fit_stations(new)
        requests = np.empty(len(step.queue.packets), REQUEST)
        preparing = self._standard.preparing
        progress = Progress(slots.start, 0, needs_room=False)
        run_on = checked_once(run_slots)
        while progress.slot < slots.stop:
            first_slot = progress.slot
            end_slot = first_slot + 1 if step.tracer else slots.stop
            progress, on_air = run_on(
                self._medium, self._mac, self._scheduling, requests, progress, end_slot
            )
            if progress.needs_room:
                sensing = self._scheduling.sensing._replace(log=grown(self._scheduling.sensing.log))
                self._scheduling = self._scheduling._replace(sensing=sensing)
            if step.tracer and progress.slot > first_slot:
                step.tracer.note_slot(self._medium, on_air, first_slot)
            if progress.requests and progress.slot >= min(
                requests[0]["slot"] + preparing, slots.stop
            ):
                yield from self._ask(requests[: progress.requests], progress.slot)
                progress = progress._replace(requests=0)

    def _ask(self, requests: OpenRequests, slot: int) -> Questions:
        packets, scheduling = self._medium.packets, self._scheduling
        asked, reserved, kept = describe(
            packets, self._mac, scheduling, requests, self._window_slots
        )
        # The scheduler may write to what it is given, so the check has its own copy.
        columns = {
            name: one.copy() if one.ndim == 1 else one for name, one in asked._asdict().items()
        }
        answer = yield ResourceRequests(
            slot=slot,
            window_slots=self._window_slots,
            subchannels=self._subchannels,
            least_gap=self.harq.round_trip,
            furthest_gap=self._standard.furthest,
            **columns,
            reserved=ReservedResources.from_records(reserved),
            kept=KeptResources(kept.request.copy(), kept.slot.copy()),
        )
        if not isinstance(answer, Grants):
            raise refusal(self._policy, slot, f"a {type(answer).__name__}, not Grants")
        granted = GrantColumns(**vars(answer))
        if self._has_units:
            power_dbm = self._with_units_own(granted.power_dbm, requests["packet"])
            granted = granted._replace(power_dbm=power_dbm)
        most_dbm = self._limits.power_dbm[packets["source_row"][requests["packet"]]]
        if fault := grant_fault(granted, asked, kept, most_dbm, self.harq.round_trip):
            raise refusal(self._policy, slot, fault)
        take_grants(packets, self._mac, scheduling, requests, granted)

    def _fit_stations(self, new: Ints) -> None:
        scheduling, sensing, fit = self._scheduling, self._scheduling.sensing, self._indices.fit
        self._scheduling = scheduling._replace(
            sensing=sensing._replace(
                log=sensing.log._replace(runs=fit(sensing.log.runs, new, axis=1)),
                rssi_mw=fit(sensing.rssi_mw, new, axis=1),
            ),
            history=self._mac.congestion.history,
            grants=fit(scheduling.grants, new),
            resources=fit(scheduling.resources, new),
        )
