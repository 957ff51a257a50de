"""etsi.pcap: each ETSI message behind its GeoNetworking header (EN 302 636-4-1), unsecured."""

import struct
from collections import Counter
from pathlib import Path

from v2x_nodes.core.files import GrowingFile
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.roadside import FIRST_UNIT
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.traffic.maps.geography import Geography
from v2x_nodes.vehicles.services.envelope import BTP_PORTS, is_single_hop

_PCAP_OF_ETHERNET = struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65_535, 1)
_GEONETWORKING = b"\x89\x47"
_BASIC_HEADER = bytes([0x11, 0, 0x05, 1])  # Version 1, a lifetime of 1 s, and one hop
_BTP_B = 0x20
_SINGLE_HOP = 0x50
_GEOBROADCAST_CIRCLE = 0x40
_MOBILE = 0x80
_ROADSIDE_UNIT = 15 << 10  # The station type, where an address has it


class Capture:
    """A geobroadcast's area is the circle of `messages.range_m` around its sender."""

    def __init__(self, path: Path, scenario: Scenario) -> None:
        self._geography = Geography(scenario.traffic)
        self._slot_ms = scenario.radio.slot_ms
        self._radius_m = round(scenario.messages.range_m)
        self._geobroadcasts = Counter[int]()  # By sender
        self._file = GrowingFile(path)
        self._file.write(_PCAP_OF_ETHERNET)

    def add(self, record: StepRecord) -> None:
        outbox = record.outbox
        beacons = outbox.beacons
        packets = outbox.data()
        longitude, latitude = self._geography.degrees(beacons.x_m, beacons.y_m)
        heading_deg = self._geography.headings_deg(beacons.x_m, beacons.y_m, beacons.yaw_rad)
        for row in outbox.beacon_slot.argsort(kind="stable"):
            if beacons.service[row] not in BTP_PORTS:
                continue
            sender = int(beacons.sender[row])
            is_unit = sender >= FIRST_UNIT
            address = b"\x02\x00" + sender.to_bytes(4, "big")
            place = struct.pack("!ii", round(latitude[row] * 1e7), round(longitude[row] * 1e7))
            position_vector = struct.pack(
                "!H6sI8sHH",
                _ROADSIDE_UNIT if is_unit else 0,
                address,
                outbox.step * STEP_MS,
                place,
                round(abs(beacons.speed_mps[row]) * 100),
                round(heading_deg[row] * 10) % 3600,
            )
            if is_single_hop(beacons.service[row]):
                header_type = _SINGLE_HOP
                extended_header = position_vector + bytes(4)
            else:
                header_type = _GEOBROADCAST_CIRCLE
                extended_header = self._geobroadcast_header(sender, position_vector, place)
            flags = 0 if is_unit else _MOBILE
            frame = b"\xff" * 6 + address + _GEONETWORKING + _BASIC_HEADER
            frame += struct.pack("!BBBBHBx", _BTP_B, header_type, 2, flags, len(packets[row]), 1)
            frame += extended_header + packets[row]
            time_us = divmod(round(outbox.beacon_slot[row] * self._slot_ms * 1000), 1_000_000)
            self._file.write(struct.pack("<IIII", *time_us, len(frame), len(frame)) + frame)

    def flush(self) -> None:
        self._file.commit()

    def close(self) -> None:
        self._file.commit(last=True)

    def _geobroadcast_header(self, sender: int, position_vector: bytes, centre: bytes) -> bytes:
        sequence_number = self._geobroadcasts[sender] % 65_536
        self._geobroadcasts[sender] += 1
        return struct.pack("!H2x24s8sH6x", sequence_number, position_vector, centre, self._radius_m)
