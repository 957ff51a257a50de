"""CAMs and DENMs: when a vehicle makes one, and its UPER bytes behind a BTP header.

The versions are EN 302 637-2 V1.4.1 and EN 302 637-3 V1.3.1.
"""

import math
import struct
from dataclasses import dataclass
from typing import Any, NamedTuple

from pycrate_asn1dir import ITS_CAM_2, ITS_DENM_3

from v2x_nodes.radio.contract import Beacons
from v2x_nodes.scenario.behaviours import behaviour_names, mask_of
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.geography import Geography

CAM_PORT, DENM_PORT = 2001, 2002
LONGEST_GAP_STEPS, LOW_FREQUENCY_STEPS, TIMED_CAMS = 10, 5, 3
DENM_REPEAT_STEPS, EMERGENCY_MPS2 = 5, -5.0
PASSENGER_CAR, BUS, LIGHT_TRUCK = 5, 6, 7
# Cause and sub-cause by TS 102 894-2, most urgent first. No cause stands for speed or distraction.
CAUSES = {
    "ignoring_signals": (98, 2),
    "wrong_way": (14, 2),
    "failure_to_yield": (98, 1),
    "improper_turn": (98, 3),
    "drowsy": (93, 0),
    "impaired": (93, 0),
    "vision_obscured": (18, 0),
}
EMERGENCY_BRAKE = (99, 1)
_CAM, _DENM = ITS_CAM_2.CAM_PDU_Descriptions.CAM, ITS_DENM_3.DENM_PDU_Descriptions.DENM


class Packet(NamedTuple):
    row: int
    data: bytes
    behaviours: int  # That a DENM's cause stands for, as bits. A CAM has -1.


@dataclass
class _Station:
    """The defaults make a CAM due at once."""

    cam_step: int = -LONGEST_GAP_STEPS
    cam_state: tuple[float, ...] = (0, 0, 0, 0)
    gap_steps: int = LONGEST_GAP_STEPS
    timed: int = 0
    low_frequency_step: int = -LONGEST_GAP_STEPS
    cause: tuple[int, int] | None = None
    hazards: int = 0
    detection_step: int = 0

    def cam_is_due(self, step: int, state: tuple[float, ...]) -> bool:
        """Clause 6.1.3, for a state of x, y, yaw and speed."""
        dx, dy, turn_rad, faster = (
            now - then for now, then in zip(state, self.cam_state, strict=True)
        )
        elapsed = step - self.cam_step
        turned = abs(math.remainder(turn_rad, math.tau)) > math.radians(4)
        if turned or math.hypot(dx, dy) > 4 or abs(faster) > 0.5:
            self.gap_steps, self.timed = min(elapsed, LONGEST_GAP_STEPS), 0
        elif elapsed >= self.gap_steps:
            self.timed += 1
            self.gap_steps = LONGEST_GAP_STEPS if self.timed >= TIMED_CAMS else self.gap_steps
        else:
            return False
        self.cam_step, self.cam_state = step, state
        return True


class Stations:
    def __init__(self, scenario: Scenario) -> None:
        self._geography = Geography(scenario.traffic)
        self._error_cm = min(max(round(245 * scenario.safety.position_error_m), 1), 4094)  # 95%
        self._stations: dict[int, _Station] = {}

    def packets(self, own: Beacons, step: int) -> list[Packet]:
        """Return the messages of this step. A DENM comes before a CAM."""
        self._stations = {n: self._stations.get(n) or _Station() for n in own.sender.tolist()}
        headings = self._geography.headings_deg(own.x_m, own.y_m, own.yaw_rad).tolist()
        packets = []
        for row, (station, heading_deg) in enumerate(
            zip(self._stations.values(), headings, strict=True)
        ):
            hazards = [
                cause
                for name, cause in CAUSES.items()
                if name in behaviour_names(own.behaviours[row])
            ]
            cause = next(
                iter(hazards + [EMERGENCY_BRAKE] * bool(own.accel_mps2[row] < EMERGENCY_MPS2)), None
            )
            if cause and cause != station.cause:
                station.hazards, station.detection_step = station.hazards + 1, step
            station.cause = cause
            if cause and (step - station.detection_step) % DENM_REPEAT_STEPS == 0:
                data = _packet(DENM_PORT, _DENM, self._denm(own, row, station, heading_deg))
                told = [name for name in CAUSES if CAUSES[name] == cause][:1]
                packets.append(Packet(row, data, mask_of(told)))
            if station.cam_is_due(
                step, (own.x_m[row], own.y_m[row], own.yaw_rad[row], own.speed_mps[row])
            ):
                data = _packet(CAM_PORT, _CAM, self._cam(own, row, station, heading_deg))
                packets.append(Packet(row, data, -1))
        return packets

    def _cam(self, own: Beacons, row: int, station: _Station, heading_deg: float) -> dict[str, Any]:
        step = int(own.step[row])
        high_frequency = {
            "heading": _heading(heading_deg),
            "speed": _speed(own, row),
            "driveDirection": "forward" if own.speed_mps[row] >= 0 else "backward",
            "vehicleLength": {
                "vehicleLengthValue": _within(10 * own.length_m[row], 1, 1022),
                "vehicleLengthConfidenceIndication": "noTrailerPresent",
            },
            "vehicleWidth": _within(10 * own.width_m[row], 1, 61),
            "longitudinalAcceleration": {
                "longitudinalAccelerationValue": _within(10 * own.accel_mps2[row], -160, 160),
                "longitudinalAccelerationConfidence": 1,
            },
            "curvature": {"curvatureValue": 1023, "curvatureConfidence": "unavailable"},
            "curvatureCalculationMode": "unavailable",
            "yawRate": {
                "yawRateValue": _within(100 * math.degrees(own.yaw_rate_radps[row]), -32766, 32766),
                "yawRateConfidence": "degSec-000-01",
            },
        }
        parameters: dict[str, Any] = {
            "basicContainer": {
                "stationType": _kind(own, row),
                "referencePosition": self._position(own, row),
            },
            "highFrequencyContainer": ("basicVehicleContainerHighFrequency", high_frequency),
        }
        if step - station.low_frequency_step >= LOW_FREQUENCY_STEPS:
            station.low_frequency_step = step
            low_frequency = {"vehicleRole": "default", "exteriorLights": (0, 8), "pathHistory": []}
            parameters["lowFrequencyContainer"] = (
                "basicVehicleContainerLowFrequency",
                low_frequency,
            )
        return {
            "header": {"protocolVersion": 2, "messageID": 2, "stationID": int(own.sender[row])},
            "cam": {"generationDeltaTime": step * STEP_MS % 65_536, "camParameters": parameters},
        }

    def _denm(
        self, own: Beacons, row: int, station: _Station, heading_deg: float
    ) -> dict[str, Any]:
        number, (cause, sub_cause) = int(own.sender[row]), station.cause or (0, 0)
        return {
            "header": {"protocolVersion": 2, "messageID": 1, "stationID": number},
            "denm": {
                "management": {
                    "actionID": {
                        "originatingStationID": number,
                        "sequenceNumber": station.hazards % 65_536,
                    },
                    "detectionTime": station.detection_step * STEP_MS,
                    "referenceTime": int(own.step[row]) * STEP_MS,
                    "eventPosition": self._position(own, row),
                    "validityDuration": 2,
                    "stationType": _kind(own, row),
                },
                "situation": {
                    "informationQuality": 3,
                    "eventType": {"causeCode": cause, "subCauseCode": sub_cause},
                },
                "location": {
                    "eventSpeed": _speed(own, row),
                    "eventPositionHeading": _heading(heading_deg),
                    "traces": [[]],
                },
            },
        }

    def _position(self, own: Beacons, row: int) -> dict[str, Any]:
        """The standard's reference point is the middle of the front."""
        ahead_m, yaw_rad = own.length_m[row] / 2, own.yaw_rad[row]
        x_m, y_m = (
            own.x_m[row] + ahead_m * math.cos(yaw_rad),
            own.y_m[row] + ahead_m * math.sin(yaw_rad),
        )
        longitude, latitude = self._geography.degrees(x_m, y_m)
        return {
            "latitude": round(latitude * 1e7),
            "longitude": round(longitude * 1e7),
            "positionConfidenceEllipse": {
                "semiMajorConfidence": self._error_cm,
                "semiMinorConfidence": self._error_cm,
                "semiMajorOrientation": 0,
            },
            "altitude": {"altitudeValue": 800_001, "altitudeConfidence": "unavailable"},
        }


def _packet(port: int, kind: Any, value: dict[str, Any]) -> bytes:
    return struct.pack("!HH", port, 0) + kind.to_uper(value)


def _within(value: float, low: int, high: int) -> int:
    return min(max(round(value), low), high)


def _heading(heading_deg: float) -> dict[str, int]:
    return {"headingValue": round(10 * heading_deg) % 3600, "headingConfidence": 1}


def _speed(own: Beacons, row: int) -> dict[str, int]:
    return {"speedValue": _within(100 * abs(own.speed_mps[row]), 0, 16_382), "speedConfidence": 1}


def _kind(own: Beacons, row: int) -> int:
    """By length, since that is what a beacon holds."""
    return (
        PASSENGER_CAR if own.length_m[row] < 6 else LIGHT_TRUCK if own.length_m[row] < 10 else BUS
    )
