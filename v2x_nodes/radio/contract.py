"""What the channel gives and takes. The files in v2x_msgs/msg document the fields."""

from dataclasses import dataclass, field, replace

import numpy as np

from v2x_nodes.arrays import Bools, Floats, Ints, Ints2D, Singles, Singles2D, Table

SAFETY = 0
PAYLOAD = 1
WAIT = -1
_NONE = np.empty(0, np.int64)
DETAILS_BITS = 328  # A block this large also holds acceleration, dimensions and behaviour


@dataclass
class Beacons(Table):
    sender: Ints
    step: Ints
    risk_class: Ints
    x_m: Floats
    y_m: Floats
    yaw_rad: Floats
    speed_mps: Floats
    accel_mps2: Floats
    length_m: Floats
    width_m: Floats
    behaviours: Ints

    def cut_to(self, bits: Ints) -> "Beacons":
        """Blank what a block of that many bits has no room for."""
        fits = bits >= DETAILS_BITS
        return replace(
            self,
            accel_mps2=np.where(fits, self.accel_mps2, np.nan),
            length_m=np.where(fits, self.length_m, np.nan),
            width_m=np.where(fits, self.width_m, np.nan),
            behaviours=np.where(fits, self.behaviours, -1),
        )


@dataclass
class Payloads(Table):
    sender: Ints
    partner: Ints
    link: Ints
    bits: Ints
    slot: Ints


@dataclass
class Outbox:
    step: int
    vehicle: Ints
    beacons: Beacons
    beacon_slot: Ints
    beacon_bits: Ints
    payloads: Payloads


@dataclass
class BlockSizes:
    step: int
    vehicle: Ints
    bits: Ints


@dataclass
class Reservations(Table):
    subchannel: Ints
    width: Ints
    priority: Ints
    period_slots: Ints
    next_slots: Ints
    next_subchannel: Ints


@dataclass
class Observations:
    """What the vehicles know at the start of a slot. A matrix has one column a sub-channel."""

    slot: int
    subchannels: int
    # One entry or row for each pending transmission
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
    # One entry a sub-channel
    v2i_signal_mw: Singles
    v2i_interference_mw: Singles
    # One entry or row for each vehicle
    listener: Ints
    heard: Bools
    sensed_mw: Singles2D
    cbr: Floats
    # On a sidelink pool, the SCIs of the last slot
    decoded: Ints2D
    rsrp_mw: Singles2D
    reservations: Reservations

    def __len__(self) -> int:
        """The number of pending transmissions."""
        return len(self.message)


@dataclass
class Allocations:
    """For each pending transmission, its first sub-channel or WAIT, and a power."""

    slot: int
    subchannel: Ints
    power_dbm: Floats
    # On a sidelink pool, what each SCI reserves. Empty arrays reserve nothing.
    period_slots: Ints = field(default_factory=_NONE.view)
    next_slots: Ints = field(default_factory=_NONE.view)
    next_subchannel: Ints = field(default_factory=_NONE.view)


@dataclass
class Receptions:
    step: int
    beacons: Beacons
    bits: Ints
    beacon: Ints
    receiver: Ints
    slot: Ints
    payloads: Payloads


@dataclass
class Measurements:
    step: int
    vehicle: Ints
    cbr: Floats
    weakest_snr_db: Floats


@dataclass
class Feedback:
    step: int
    vehicle: Ints
    sent_step: Ints
    bits: Ints
    cost: Ints
    acks: Ints
    nacks: Ints
