"""What the radio takes and gives, and what it exchanges with the policy that allocates resources.

Over ROS 2, those that have a file in v2x_msgs/msg travel as that message.
"""

from dataclasses import dataclass, field

import numpy as np

from v2x_nodes.core.arrays import (
    Bools,
    Bools3D,
    Floats,
    Ints,
    Singles,
    Singles2D,
    Singles3D,
    SmallInts,
    Table,
)
from v2x_nodes.scenario.roadside import FIRST_UNIT

SAFETY = 0  # The kind of a groupcast, which is one block
PAYLOAD = 1  # The kind of a unicast, which goes at the Shannon rate
GROUP = -1  # In place of a destination
WAIT = -1  # In place of a sub-channel
PRIORITIES = 8
GROUPCAST_FLOWS = 4  # The most that a station has
MOST_SERVICES = 8
_NONE = np.empty(0, np.int64)


@dataclass
class Stations(Table):
    """Everything that has a radio in one step: the vehicles, and then the roadside units."""

    number: Ints  # Ascending, and never used again. The units' begin at FIRST_UNIT.
    x_m: Floats
    y_m: Floats
    yaw_rad: Floats
    height_m: Floats  # Of the antenna
    power_dbm: Floats  # The most that it may send with. A unit sends with just that.

    @property
    def vehicles(self) -> int:
        """How many of the first rows are vehicles."""
        return int(self.number.searchsorted(FIRST_UNIT))


@dataclass
class Packets(Table):
    content: Ints  # A handle that only the service can resolve
    service: Ints  # By which measures are kept
    is_safety: Bools  # Whether it counts in the PRR, and in the age of information
    is_alert: Bools  # It tells of a hazard, so on 802.11p it goes first and waits for no gap.
    source: Ints
    flow: Ints  # Counts a station's groupcast flows from 0, and its unicast flows apart
    destination: Ints  # Or GROUP, for all stations within the addressee range
    priority: Ints  # From 1, the most urgent, to PRIORITIES
    bits: Ints
    arm: Ints  # The block size that was asked for, as an index. It rises until the bits fit.
    release_slot: Ints
    deadline_slot: Ints  # The first that is too late
    period_slots: Ints  # Of its flow, or 0 if that has none
    max_attempts: Ints  # Of a groupcast


@dataclass
class Deliveries:
    """What arrived in one step."""

    groupcasts: Packets  # Those that were sent
    # One entry for each of those and each station that decoded it
    packet: Ints
    receiver: Ints
    slot: Ints
    # One entry for each addressee that a safety packet had not reached by its deadline
    missed_source: Ints
    missed_receiver: Ints
    unicasts: Packets  # Those that arrived whole


@dataclass
class Measurements:
    step: int
    vehicle: Ints
    cbr: Floats
    weakest_snr_db: Floats


@dataclass
class Feedback:
    """HARQ feedback on the safety messages that ended in a step, with one entry per message.

    Attributes:
        sent_step: The step whose block size the message had.
        bits: That size.
        cost: Sub-channel slots, over all its attempts.
        acks: Addressees that have it. With nack_only, 1 if the last attempt met silence.
        nacks: Those that decoded its SCI and never the block. With nack_only, 1 or 0.
    """

    step: int
    vehicle: Ints
    sent_step: Ints
    bits: Ints
    cost: Ints
    acks: Ints
    nacks: Ints


@dataclass
class Reservations(Table):
    """What the SCIs of one slot said. `Allocations` describes the last three fields."""

    subchannel: Ints
    width: Ints
    priority: Ints
    period_slots: Ints
    next_slots: Ints
    next_subchannel: Ints


@dataclass
class Decoded(Table):
    """One entry for each of those SCIs and each vehicle that decoded it."""

    reservation: Ints
    listener_row: Ints
    rsrp_mw: Singles


@dataclass
class Observations:
    """What the vehicles know when an `Allocator` decides a slot. Gains are linear.

    The fields from `message` to `v2i_gain` have one entry or row per pending transmission, and
    those from `listener` to `cbr` one per vehicle. A matrix has one column per sub-channel.

    Attributes:
        slot: The slot that is decided.
        sensed_slot: The last slot whose sensing has been processed.
        message: A number that is stable across the slots of one message.
        link: Which of the vehicle's payload links it is, or -1 for a safety message.
        kind: SAFETY or PAYLOAD.
        partner: A payload's receiver, or -1.
        bits: Those still to be delivered.
        width: The adjacent sub-channels that it takes.
        slots_left: Until its deadline, this one included.
        priority: 1 is the most urgent.
        attempt: Its transmissions so far.
        partner_heard: False if the partner was sending in the last slot.
        gain: To the partner in this slot, with its fading. It is 0 for a safety message.
        interference_mw: With noise, as last heard by the partner or a safety message's sender.
        v2i_gain: To the base station in this slot.
        v2i_signal_mw: For each sub-channel, as the base station heard it in the last slot.
        v2i_interference_mw: The same.
        listener: Each vehicle's number.
        heard: False if it was sending in `sensed_slot`.
        sensed_mw: The total power in the last slot up to `sensed_slot` in which it listened.
        cbr: Over the 100 ms up to `sensed_slot`, or NaN before its first measurement.
        reservations: On a sidelink, the SCIs of `sensed_slot`.
        decoded: Who decoded which of them.
    """

    slot: int
    sensed_slot: int
    subchannels: int
    message: Ints
    vehicle: Ints
    link: Ints
    kind: Ints
    partner: Ints
    bits: Floats
    width: Ints
    slots_left: Ints
    priority: Ints
    attempt: Ints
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
    reservations: Reservations
    decoded: Decoded

    def __len__(self) -> int:
        """The number of pending transmissions."""
        return len(self.message)


@dataclass
class Allocations:
    """An `Allocator`'s answer, with one entry per pending transmission.

    Attributes:
        slot: That of the observation.
        subchannel: The first of its run, from 0, or WAIT.
        power_dbm: At most radio.tx_power_dbm. A roadside unit keeps to its own instead.
        period_slots: On a sidelink, the period that its SCI reserves, or 0. Leave this and the
            next two empty to reserve nothing.
        next_slots: Until the block's next attempt, or 0.
        next_subchannel: Of that attempt.
    """

    slot: int
    subchannel: Ints
    power_dbm: Floats
    period_slots: Ints = field(default_factory=_NONE.view)
    next_slots: Ints = field(default_factory=_NONE.view)
    next_subchannel: Ints = field(default_factory=_NONE.view)


@dataclass
class ReservedResources(Table):
    """The resources in each request's window that its vehicle knows others to have reserved.

    A resource has one entry for each decoded SCI that reserved it.
    """

    request: SmallInts  # A row of the requests
    sender: SmallInts
    slot: SmallInts
    subchannel: SmallInts
    width: SmallInts
    priority: SmallInts
    rsrp_mw: Singles


@dataclass
class KeptResources(Table):
    """Where a request replaces a part of its grant, the slots of the other resources."""

    request: Ints
    slot: Ints


@dataclass
class ResourceRequests:
    """The flows that need resources, and what their own radios know. Arrays have a row for each.

    A grid has the shape (requests, window_slots, subchannels), and counts slots from `first_slot`.

    Attributes:
        slot: The present one. No request's window begins before it.
        least_gap: The fewest slots between two resources of a grant, which HARQ needs.
        furthest_gap: The most slots ahead that an SCI can reserve the next one.
        flow: Which of the vehicle's flows asks.
        priority: Of its packet. 1 is the most urgent.
        width: The adjacent sub-channels of each resource.
        period_slots: After which the resources come again, or 0 if they are used once.
        first_slot: The start of the selection window.
        slots: Its length.
        wanted: The most resources to give: one for each attempt that the packet may have.
        is_replacement: Whether re-evaluation or pre-emption took resources from a grant. Such a
            grant keeps its power and its length.
        acks: Summed over the packets of the flow's last grant.
        nacks: The same.
        cbr: The vehicle's own measure, or NaN.
        candidates: A grid that is true where a resource may begin by the standard's exclusion.
        rsrp_mw: A grid of the strongest decoded reservation, or 0.
        rssi_mw: A grid of the mean power sensed in earlier periods, or 0 where it never listened.
        reserved: The decoded reservations, with who made them.
        kept: For replacements, the resources that stay.
    """

    slot: int
    window_slots: int
    subchannels: int
    least_gap: int
    furthest_gap: int
    vehicle: Ints
    flow: Ints
    priority: Ints
    width: Ints
    period_slots: Ints
    first_slot: Ints
    slots: Ints
    wanted: Ints
    is_replacement: Bools
    acks: Ints
    nacks: Ints
    cbr: Floats
    candidates: Bools3D
    rsrp_mw: Singles3D
    rssi_mw: Singles3D
    reserved: ReservedResources
    kept: KeptResources

    def __len__(self) -> int:
        return len(self.vehicle)


@dataclass
class Grants:
    """A `Scheduler`'s answer. A request that gets no resource drops its packet.

    Attributes:
        request: For each resource, the row of the request that it answers.
        slot: For each resource, a slot within that request's window.
        subchannel: For each resource, the first of its run.
        power_dbm: For each request, at most radio.tx_power_dbm. A roadside unit keeps to its own.
        length: For each request, how many packets the grant serves: the reselection counter.
    """

    request: Ints
    slot: Ints
    subchannel: Ints
    power_dbm: Floats
    length: Ints


Question = Observations | ResourceRequests
Answer = Allocations | Grants
