"""What the channel gives and takes. The files in v2x_msgs/msg document the fields."""

from dataclasses import dataclass, field, replace

import numpy as np

from v2x_nodes.core.arrays import Bools, Bytes, Floats, Ints, Singles, Singles2D, Table
from v2x_nodes.scenario.behaviours import risk_classes

SAFETY = 0
PAYLOAD = 1
WAIT = -1
_NONE = np.empty(0, np.int64)
# The block that it takes to hold each field beyond the smallest one's
NEEDED_BITS = dict.fromkeys(("accel_mps2", "length_m", "width_m", "behaviours"), 328) | {
    "yaw_rate_radps": 712,  # Which is what the path history tells
    "stop_m": 1032,  # The intent
}


@dataclass
class Beacons(Table):
    sequence: Ints
    sender: Ints
    step: Ints
    risk_class: Ints
    x_m: Floats
    y_m: Floats
    z_m: Floats
    yaw_rad: Floats
    speed_mps: Floats
    accel_mps2: Floats
    length_m: Floats
    width_m: Floats
    behaviours: Ints
    yaw_rate_radps: Floats
    stop_m: Floats

    def cut_to(self, bits: Ints) -> "Beacons":
        """Blank what a block of that many bits has no room for."""
        return replace(
            self,
            **{
                name: np.where(
                    bits >= needed, getattr(self, name), -1 if name == "behaviours" else np.nan
                )
                for name, needed in NEEDED_BITS.items()
            },
        )

    def cut_to_etsi(self) -> "Beacons":
        """A CAM has the motion, and no risk. A DENM has its cause, and little of the motion."""
        is_cam = self.behaviours < 0
        cut = self.cut_to(is_cam * NEEDED_BITS["yaw_rate_radps"])
        told = risk_classes(np.maximum(self.behaviours, 0))
        return replace(cut, behaviours=self.behaviours, risk_class=told)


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
    behaviours: Ints
    beacons: Beacons
    beacon_slot: Ints
    beacon_bits: Ints
    beacon_data: Bytes
    beacon_data_end: Ints
    payloads: Payloads

    def data(self) -> list[bytes]:
        """Return the bytes that each beacon carries beside its fields."""
        return [part.tobytes() for part in np.split(self.beacon_data, self.beacon_data_end)[:-1]]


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
class Decoded(Table):
    reservation: Ints
    listener_row: Ints
    rsrp_mw: Singles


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
    reservations: Reservations
    decoded: Decoded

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
    missed_sender: Ints
    missed_receiver: Ints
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
