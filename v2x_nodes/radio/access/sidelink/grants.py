"""Each flow's grant: its use from period to period, and its review (TS 38.321 5.22.1)."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Bools, Bools2D, Layout
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, subroutine
from v2x_nodes.radio.access.sidelink.candidates import (
    Exclusion,
    excess_over_threshold,
    stride_of,
    survivors,
    unheard_slots,
)
from v2x_nodes.radio.access.sidelink.history import History
from v2x_nodes.radio.access.sidelink.sensing import (
    RESERVED,
    Reserved,
    Sensing,
    Window,
    may_be_reserved,
    reserved_in,
)
from v2x_nodes.radio.contract import PRIORITIES

RESOURCE = np.dtype(
    [
        ("slot", "i4"),
        ("subchannel", "i2"),
        ("is_announced", "?"),  # By an SCI, in any period
        ("is_excluded", "?"),  # By a review, and waiting for its replacement
    ],
    align=True,
)
GRANT = np.dtype(
    [
        ("packet", "i8"),  # The number of the one that it serves, plus 1
        ("busy_until", "i8"),  # The flow's next packet waits for this slot.
        ("counter", "i8"),  # The packets that it will serve after this one
        ("period_slots", "i8"),
        ("width", "i8"),
        ("wanted", "i8"),  # Resources
        ("count", "i8"),  # Those that it got
        ("power_mw", "f8"),
        ("acks", "i8"),
        ("nacks", "i8"),
    ]
)
Resources = Annotated[NDArray[Any], Layout(RESOURCE)]


class Timing(NamedTuple):
    """In slots."""

    preparing: int  # T1, and how long before its use a resource is reviewed
    window: int  # T2
    furthest: int  # That an SCI can point ahead
    idle: int  # After this long unused, a grant lapses.


class Scheduling(NamedTuple):
    """All stations' grants, and what they are chosen by."""

    timing: Timing
    exclusion: Exclusion
    reevaluation: bool
    preemption: bool
    sensing: Sensing
    history: History
    grants: Annotated[NDArray[Any], Layout(GRANT, 2)]  # Shape (stations, flows)
    resources: Annotated[NDArray[Any], Layout(RESOURCE, 3)]  # For each grant, in order of time


class _Run(NamedTuple):
    slot: int
    subchannel: int
    width: int


@helper
def renew(grant: Any, resources: Resources, packet: Any, timing: Timing) -> bool:
    """Move a grant on to its next occasion, and say whether that can serve a new packet.

    From there on, it has the packet's period. It is not re-evaluated after idle periods, which
    5.22.1.2a leaves open: all such grants would crowd into the few slots that nobody has reserved.
    """
    suits = (
        grant.counter > 0
        and grant.count > 0
        and packet.period_slots > 0
        and grant.width >= packet.width
        and grant.wanted >= packet.max_attempts
    )
    if not suits:
        return False
    since = packet.ready_slot - resources[0].slot
    periods = max(-(-since // grant.period_slots), 1)
    shift = periods * grant.period_slots
    if since > timing.idle or resources[0].slot + shift >= packet.deadline_slot:
        return False
    for resource in resources[: grant.count]:
        resource.slot += shift
    grant.period_slots = packet.period_slots
    grant.counter -= 1
    return True


@helper
def selection_window(timing: Timing, station: int, packet: Any, now: int) -> Window:
    first_slot = max(now + timing.preparing, packet.ready_slot)
    end_slot = min(packet.release_slot + timing.window + 1, packet.deadline_slot)
    return Window(station, now, first_slot, max(end_slot - first_slot, 0), packet.period_slots)


@subroutine
def candidates_in(
    scheduling: Scheduling, window: Window, packet: Any, reserved: Reserved
) -> Bools2D:
    """A resource is as wide as its grant, because later packets may be wider than this one."""
    scheduling = borrowed(scheduling)
    exclusion = scheduling.exclusion
    unusable = unheard_slots(exclusion, scheduling.history, window)
    _mark_other_flows(scheduling, window, packet.flow, unusable)
    excess = excess_over_threshold(exclusion, reserved, window, packet.priority)
    width = scheduling.grants[window.station, packet.flow].width
    return survivors(excess, unusable, width, stride_of(exclusion, width), exclusion.share)


@helper
def _mark_other_flows(scheduling: Scheduling, window: Window, flow: int, taken: Bools) -> None:
    """A station makes one transmission per slot, so its flows keep out of each other's."""
    for other, grant in enumerate(scheduling.grants[window.station]):
        if other == flow:
            continue
        for resource in scheduling.resources[window.station, other, : grant.count]:
            for periods in range(grant.counter + 1):
                s = resource.slot + periods * grant.period_slots - window.first_slot
                if s >= 0 and window.period_slots:
                    s %= window.period_slots
                if 0 <= s < window.slots:
                    taken[s] = True


@helper
def _least_urgent_rival(scheduling: Scheduling, resource: Any, packet: Any, is_next: bool) -> int:
    """Return the priority up to which a reservation can take a resource away, or 0 for none."""
    if not resource.is_announced:
        return PRIORITIES if scheduling.reevaluation else 0
    return packet.priority - 1 if scheduling.preemption and is_next else 0


@helper
def _is_contested(
    exclusion: Exclusion, reserved: Reserved, run: _Run, priority: int, least_urgent: int
) -> bool:
    for other in reserved:
        if (
            other.slot == run.slot
            and run.subchannel - other.width < other.subchannel < run.subchannel + run.width
            and other.priority <= least_urgent
            and other.rsrp_mw * exclusion.per_threshold_mw[priority, other.priority] > 1
        ):
            return True
    return False


@subroutine
def review(scheduling: Scheduling, window: Window, packet: Any, following: int) -> bool:
    """Mark what is now excluded, of the following resource and the one that its SCI will announce.

    That is re-evaluation for a resource that is not yet announced, and pre-emption for one that a
    more urgent rival has reserved. Say whether any was marked.
    """
    scheduling = borrowed(scheduling)
    grant = scheduling.grants[window.station, packet.flow]
    resources = scheduling.resources[window.station, packet.flow]
    reserved = np.empty(0, RESERVED)  # These two are worked out only if they are needed.
    candidates = np.empty((0, 0), np.bool_)
    any_excluded = False
    for index in range(following, min(following + 2, grant.count)):
        resource = resources[index]
        s = resource.slot - window.first_slot
        least_urgent = _least_urgent_rival(scheduling, resource, packet, index == following)
        if not 0 <= s < window.slots:
            continue
        if not may_be_reserved(scheduling.sensing, resource, grant.width, least_urgent):
            continue
        if not len(reserved):
            reserved = reserved_in(scheduling.sensing, window)
        run = _Run(resource.slot, resource.subchannel, grant.width)
        if _is_contested(scheduling.exclusion, reserved, run, packet.priority, least_urgent):
            if not len(candidates):
                candidates = candidates_in(scheduling, window, packet, reserved)
            resource.is_excluded = not candidates[s, resource.subchannel]
            any_excluded |= resource.is_excluded
    return any_excluded
