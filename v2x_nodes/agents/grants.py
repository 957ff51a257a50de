"""A vehicle's semi-persistent grant: its selection, keeping and review (TS 38.321 5.22.1)."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.agents.congestion import WINDOW_SLOTS, Uses, admit, cr_limit
from v2x_nodes.agents.sensing import Bools2D, Forecast, candidates, claim_on, quietest
from v2x_nodes.core.arrays import Floats, Ints, Ints2D, Layout, Singles
from v2x_nodes.core.draws import extend, unit
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import WAIT

MAX_RESOURCES = 32
RESOURCE = np.dtype([("slot", "i8"), ("subchannel", "i8"), ("announced", "?")], align=True)
GRANT = np.dtype(
    [
        ("message", "i8"),  # That it serves, plus 1
        ("wake_slot", "i8"),  # Nothing is due before this.
        ("counter", "i8"),  # Messages that it will serve after this one
        ("width", "i8"),
        ("wanted", "i8"),  # Resources
        ("count", "i8"),  # Fewer where the window had no room
        ("next", "i8"),
        ("reviewed_slot", "i8"),
    ]
)
Grants = Annotated[NDArray[Any], Layout(GRANT)]
Resources = Annotated[NDArray[Any], Layout(RESOURCE)]
Resources2D = Annotated[NDArray[Any], Layout(RESOURCE, 2)]


class Policy(NamedTuple):
    """Times are in slots."""

    period: int
    preparing: int  # T1, and how long before its use a resource is reviewed
    window: int  # T2
    least_gap: int  # Between two attempts
    furthest: int  # That an SCI can point ahead
    idle: int  # After this long unused, a grant lapses.
    rssi_spacing: int  # 0 on NR
    counter_unit: int
    share: float
    keep: float
    reevaluation: bool
    preemption: bool
    congestion_control: bool
    thresholds_mw: Singles  # By own priority, on the scale of the claims
    attempts: Ints  # By priority
    key: int


class Need(NamedTuple):
    """One pending message."""

    seat: int
    slot: int
    deadline: int
    width: int
    priority: int
    key: int


@helper
def _survivors(forecast: Forecast, policy: Policy, need: Need) -> Bools2D:
    first, end = need.slot + policy.preparing, min(need.slot + policy.window + 1, need.deadline)
    threshold_mw = float(policy.thresholds_mw[need.priority])
    left = candidates(forecast, need.seat, first, end, need.width, threshold_mw, policy.share)
    if policy.rssi_spacing and left.size:
        spacing = policy.rssi_spacing
        return quietest(
            forecast, need.seat, first, need.width, left, policy.share, spacing, need.key
        )
    return left


@kernel
def pick(
    survivors: Bools2D, first_slot: int, taken: Ints, least_gap: int, furthest: int, lot: float
) -> tuple[int, int]:
    """Draw evenly among the runs far enough from all taken slots and near enough to one.

    Return its slot and sub-channel, or -1 twice.
    """
    counts = np.zeros(len(survivors), np.int64)
    for s in range(len(survivors)):
        nearest = furthest if len(taken) == 0 else 2**62
        for slot in taken:
            nearest = min(nearest, abs(first_slot + s - slot))
        if len(taken) == 0 or least_gap <= nearest <= furthest:
            for survives in survivors[s]:
                counts[s] += survives
    chosen = int(lot * counts.sum())
    for s in range(len(counts)):
        if chosen < counts[s]:
            return first_slot + s, np.flatnonzero(survivors[s])[chosen]
        chosen -= counts[s]
    return -1, -1


@helper
def _place(
    resources: Resources, index: int, count: int, survivors: Bools2D, policy: Policy, need: Need
) -> bool:
    """Draw one of the first `count` resources anew, and keep them in order of time."""
    taken = np.array([resources[k].slot for k in range(count) if k != index])
    lot = unit(extend(need.key, -2 - index))
    slot, subchannel = pick(
        survivors, need.slot + policy.preparing, taken, policy.least_gap, policy.furthest, lot
    )
    if slot >= 0:
        resource = resources[index]
        resource.slot, resource.subchannel, resource.announced = slot, subchannel, False
        resources[:count] = resources[np.argsort(np.array([one.slot for one in resources[:count]]))]
    return slot >= 0


@helper
def _new_counter(policy: Policy, key: int) -> int:
    return 5 * policy.counter_unit + int(unit(key) * (10 * policy.counter_unit + 1))


@helper
def _renew(
    grant: Any, resources: Resources, forecast: Forecast, policy: Policy, need: Need
) -> None:
    """Serve a new message by the grant's next occasion, or else select."""
    wanted, since = policy.attempts[need.priority], need.slot - resources[0].slot
    shift = math.ceil(since / policy.period) * policy.period
    if (
        grant.counter > 0
        and grant.count > 0
        and grant.width >= need.width
        and grant.wanted >= wanted
        and since < policy.idle
        and resources[0].slot + shift < need.deadline
    ):
        for resource in resources[: grant.count]:
            resource.slot += shift
            resource.announced &= shift == policy.period
    else:
        survivors = _survivors(forecast, policy, need)
        grant.width, grant.wanted, grant.count = need.width, wanted, 0
        grant.counter = _new_counter(policy, extend(need.key, -100))
        while grant.count < wanted and _place(
            resources, grant.count, grant.count + 1, survivors, policy, need
        ):
            grant.count += 1
    grant.counter -= 1
    if grant.counter == 0 and unit(extend(need.key, -101)) < policy.keep:
        grant.counter = _new_counter(policy, extend(need.key, -102))
    grant.next = grant.wake_slot = 0


@helper
def _review(
    grant: Any, resources: Resources, forecast: Forecast, policy: Policy, need: Need
) -> None:
    """Replace what is now excluded, of the next resource and the one that its SCI will announce.

    That is re-evaluation for one not yet announced, and pre-emption for a more urgent rival's.
    A resource is as wide as its grant, because later messages may be wider than the present one.
    """
    need = Need(need.seat, need.slot, need.deadline, grant.width, need.priority, need.key)
    for index in range(min(grant.next + 1, grant.count - 1), grant.next - 1, -1):
        slot, first = resources[index].slot, resources[index].subchannel
        claim_mw, rival = claim_on(forecast, need.seat, slot, first, need.width)
        if resources[index].announced:
            applies = policy.preemption and index == grant.next and rival < need.priority
        else:
            applies = policy.reevaluation
        if applies and claim_mw > policy.thresholds_mw[need.priority]:
            survivors, s = _survivors(forecast, policy, need), slot - need.slot - policy.preparing
            if 0 <= s < len(survivors) and not survivors[s, first]:
                _place(resources, index, grant.count, survivors, policy, need)


@kernel
def schedule(
    grants: Grants, all_resources: Resources2D, used: Uses, forecast: Forecast, policy: Policy,
    listener: Ints, seats: Ints, cbr: Floats, vehicle: Ints, message: Ints, slots_left: Ints,
    width: Ints, priority: Ints, slot: int,
) -> Ints2D:  # fmt: skip
    """Return the rows `subchannel`, `period_slots`, `next_slots` and `next_subchannel`."""
    answer, row = np.zeros((4, len(message)), np.int64), 0
    answer[0], used[:, slot % WINDOW_SLOTS] = WAIT, 0
    for i in range(len(message)):
        while listener[row] < vehicle[i]:
            row += 1
        grant = grants[seats[row]]
        if grant.message == message[i] + 1 and slot < grant.wake_slot:
            continue
        resources, key = all_resources[seats[row]], extend(extend(policy.key, slot), vehicle[i])
        need = Need(seats[row], slot, slot + slots_left[i], width[i], priority[i], key)
        if grant.message != message[i] + 1:
            grant.message = message[i] + 1
            _renew(grant, resources, forecast, policy, need)
        while grant.next < grant.count and resources[grant.next].slot < slot:
            grant.next += 1
        if grant.next == grant.count:
            grant.wake_slot = need.deadline
            continue
        due = resources[grant.next].slot
        if slot >= due - policy.preparing and grant.reviewed_slot != due:
            grant.reviewed_slot = due
            _review(grant, resources, forecast, policy, need)
        now = resources[grant.next]
        grant.wake_slot = now.slot - policy.preparing * (grant.reviewed_slot != now.slot)
        if now.slot == slot:
            grant.next += 1
            limit = cr_limit(cbr[row], priority[i]) if policy.congestion_control else 1.0
            if not admit(used, need.seat, slot, need.width, forecast.claim_mw.shape[2], limit):
                continue
            answer[0, i], answer[1, i] = now.subchannel, policy.period * (grant.counter > 0)
            now.announced = True
            if grant.next < grant.count and resources[grant.next].slot - slot <= policy.furthest:
                then = resources[grant.next]
                answer[2, i], answer[3, i], then.announced = then.slot - slot, then.subchannel, True
    return answer
