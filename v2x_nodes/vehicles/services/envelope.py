"""What surrounds an ETSI message on the air: its GeoNetworking header and its security envelope.

Only their sizes are modelled. Nothing is signed, and a receiver accepts a digest that it has no
certificate for. The headers are those of EN 302 636-4-1, and the envelope that of TS 103 097 with
ECDSA P-256.
"""

import struct
from dataclasses import dataclass

import numpy as np

from v2x_nodes.core.arrays import Bools, Ints, rows_of
from v2x_nodes.core.draws import pair
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.vehicles.services.messages import Receptions, Service

SINGLE_HOP_BYTES = 40
GEOBROADCAST_BYTES = 56
DIGEST_BYTES = 93  # Of an envelope that names its signer's certificate
CERTIFICATE_BYTES = 235  # Of one that holds it
CERTIFICATE_STEPS = steps_in(1)
BTP_PORTS = {Service.CAM: 2001, Service.DENM: 2002, Service.MAPEM: 2003, Service.SPATEM: 2004}


def btp_header(service: Service) -> bytes:
    return struct.pack("!HH", BTP_PORTS[service], 0)


def is_single_hop(service: int) -> bool:
    """All other messages are geobroadcasts."""
    return service == Service.CAM


def bits_on_air(service: int, data: bytes, has_certificate: bool) -> int:
    """`data` is the message behind its BTP header."""
    header_bytes = SINGLE_HOP_BYTES if is_single_hop(service) else GEOBROADCAST_BYTES
    envelope_bytes = CERTIFICATE_BYTES if has_certificate else DIGEST_BYTES
    return 8 * (header_bytes + envelope_bytes + len(data))


@dataclass
class CertificateTimer:
    """A flow carries its certificate once a second, and else a digest (TS 103 097 7.1.1)."""

    due_step: int = 0

    def take(self, step: int) -> bool:
        """Say whether the message that is made now has the certificate."""
        if step < self.due_step:
            return False
        self.due_step = step + CERTIFICATE_STEPS
        return True


class KnownSigners:
    """The stations from which each vehicle has decoded a CAM."""

    def __init__(self) -> None:
        self._pairs = np.empty(0, np.int64)  # Of sender and receiver, ascending
        self._present = np.empty(0, np.int64)

    def hear(self, receptions: Receptions, present: Ints) -> Ints:
        """Return the receivers that decoded a stranger's CAM. `present` has all the vehicles."""
        beacons = receptions.beacons
        is_cam = (beacons.service == Service.CAM)[receptions.beacon]
        receiver = receptions.receiver[is_cam]
        heard = pair(beacons.sender[receptions.beacon[is_cam]], receiver)
        is_new = rows_of(heard, self._pairs) < 0
        new = np.unique(heard[is_new])
        self._pairs = np.insert(self._pairs, self._pairs.searchsorted(new), new)
        if len(departed := np.setdiff1d(self._present, present, assume_unique=True)):
            self._pairs = self._pairs[~_involves(self._pairs, departed)]
        self._present = present
        return np.unique(receiver[is_new])


def _involves(pairs: Ints, stations: Ints) -> Bools:
    return np.isin(pairs >> 32, stations) | np.isin(pairs & 0xFFFFFFFF, stations)
