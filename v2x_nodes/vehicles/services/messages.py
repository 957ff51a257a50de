"""What stations send and receive. The files in v2x_msgs/msg document the fields."""

import enum
from dataclasses import dataclass, replace

import numpy as np

from v2x_nodes.core.arrays import Bytes, Floats, Ints, Table
from v2x_nodes.scenario.clock import steps_in

OLDEST_STEPS = steps_in(1.5)
# The block that it takes to hold each field beyond the smallest one's
NEEDED_BITS = dict.fromkeys(("accel_mps2", "length_m", "width_m", "behaviours"), 328) | {
    "yaw_rate_radps": 712,  # Which is what the path history tells
    "stop_m": 1032,  # The intent
}


class Service(enum.IntEnum):
    BEACON = 0
    CAM = 1
    DENM = 2
    USER_DATA = 3  # An ego's own bytes
    PAYLOAD = 4
    ROADSIDE = 5  # A roadside unit's periodic message
    SPATEM = 6
    MAPEM = 7


STATE_SERVICES = (Service.BEACON, Service.CAM, Service.DENM)  # They tell where a vehicle is.
# By their names in a unit's settings
UNIT_SERVICES = {"periodic": Service.ROADSIDE, "spatem": Service.SPATEM, "mapem": Service.MAPEM}


@dataclass
class Beacons(Table):
    """Vehicles' states, each as its vehicle knows it or as a message holds it."""

    sequence: Ints
    service: Ints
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
        columns = {}
        for name, needed in NEEDED_BITS.items():
            blank = -1 if name == "behaviours" else np.nan
            columns[name] = np.where(bits >= needed, getattr(self, name), blank)
        return replace(self, **columns)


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
    x_m: Floats
    y_m: Floats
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
