"""CAMs and DENMs: when a vehicle makes one, its UPER bytes behind a BTP header, and its size.

The versions are EN 302 637-2 V1.4.1 and EN 302 637-3 V1.3.1.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from pycrate_asn1dir import ITS_CAM_2, ITS_DENM_3

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Ints
from v2x_nodes.core.draws import Stream
from v2x_nodes.scenario.behaviours import behaviour_names, mask_of
from v2x_nodes.scenario.clock import STEP_MS, STEP_S
from v2x_nodes.scenario.radio import DENM_PERIOD_MS
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.maps.geography import Geography
from v2x_nodes.traffic.state import Pose
from v2x_nodes.vehicles.services.envelope import (
    CertificateTimer,
    KnownSigners,
    bits_on_air,
    btp_header,
)
from v2x_nodes.vehicles.services.hazards import CAUSES, EMERGENCY_BRAKE, EMERGENCY_MPS2
from v2x_nodes.vehicles.services.messages import Beacons, Receptions, Service

LONGEST_GAP_STEPS = 10
LOW_FREQUENCY_STEPS = 5
TIMED_CAMS = 3
CAM_DISTANCE_M = 4.0
DENM_REPEAT_STEPS = DENM_PERIOD_MS // STEP_MS
_NO_POSE = Pose(0, 0, 0, 0)
PASSENGER_CAR, BUS, LIGHT_TRUCK = 5, 6, 7
_CAM = ITS_CAM_2.CAM_PDU_Descriptions.CAM
_DENM = ITS_DENM_3.DENM_PDU_Descriptions.DENM


class EtsiMessages(NamedTuple):
    beacons: Beacons
    data: list[bytes]  # BTP and UPER
    bits: Ints  # On the air


@dataclass
class _Station:
    """The defaults make a CAM due at `first_step`."""

    first_step: int = 0
    cam_step: int = -LONGEST_GAP_STEPS
    cam_pose: Pose = _NO_POSE
    gap_steps: int = LONGEST_GAP_STEPS
    timed: int = 0
    low_frequency_step: int = -LONGEST_GAP_STEPS
    cause: tuple[int, int] | None = None
    hazards: int = 0
    detection_step: int = 0
    certificate: CertificateTimer = field(default_factory=CertificateTimer)

    def cam_is_due(self, step: int, pose: Pose) -> bool:
        """Clause 6.1.3."""
        if step < self.first_step:
            return False
        last = self.cam_pose
        elapsed = step - self.cam_step
        turned = abs(math.remainder(pose.yaw_rad - last.yaw_rad, math.tau)) > math.radians(4)
        moved = math.hypot(pose.x_m - last.x_m, pose.y_m - last.y_m) > CAM_DISTANCE_M
        if turned or moved or abs(pose.speed_mps - last.speed_mps) > 0.5:
            self.gap_steps = min(elapsed, LONGEST_GAP_STEPS)
            self.timed = 0
        elif elapsed >= self.gap_steps:
            self.timed += 1
            self.gap_steps = LONGEST_GAP_STEPS if self.timed >= TIMED_CAMS else self.gap_steps
        else:
            return False
        self.cam_step = step
        self.cam_pose = pose
        return True

    def denm_is_due(self, step: int, cause: tuple[int, int] | None) -> bool:
        if cause and cause != self.cause:
            self.hazards += 1
            self.detection_step = step
        self.cause = cause
        return bool(cause) and (step - self.detection_step) % DENM_REPEAT_STEPS == 0


class EtsiServices:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._phase_key = draws.key_of(seed, Stream.CAM_PHASE)
        self._geography = Geography(scenario.traffic)
        self._error_cm = min(max(round(245 * scenario.safety.position_error_m), 1), 4094)  # 95%
        self._stations: dict[int, _Station] = {}
        self._signers = KnownSigners()

    def hear(self, receptions: Receptions) -> None:
        """A vehicle that has heard a stranger puts its certificate into its next CAM."""
        present = np.fromiter(self._stations, np.int64)
        for number in self._signers.hear(receptions, present).tolist():
            if station := self._stations.get(number):
                station.certificate.due_step = receptions.step

    def messages(self, own: Beacons, step: int) -> EtsiMessages:
        """Return the messages of this step. A DENM comes before a CAM.

        A DENM's `behaviours` are those that its cause stands for, and a CAM's are -1.
        """
        if step == 0:
            self._stations = dict(zip(own.sender.tolist(), self._first_stations(own), strict=True))
        self._stations = {n: self._stations.get(n) or _Station() for n in own.sender.tolist()}
        headings_deg = self._geography.headings_deg(own.x_m, own.y_m, own.yaw_rad).tolist()
        made: list[tuple[int, Service, int]] = []
        data = []
        bits = []
        for row, station in enumerate(self._stations.values()):
            if station.denm_is_due(step, _cause_of(own, row)):
                told = [name for name in CAUSES if CAUSES[name] == station.cause][:1]
                made.append((row, Service.DENM, mask_of(told)))
                denm = self._denm(own, row, station, headings_deg[row])
                data.append(btp_header(Service.DENM) + _DENM.to_uper(denm))
                bits.append(bits_on_air(Service.DENM, data[-1], has_certificate=True))
            pose = Pose(own.x_m[row], own.y_m[row], own.yaw_rad[row], own.speed_mps[row])
            if station.cam_is_due(step, pose):
                made.append((row, Service.CAM, -1))
                cam = self._cam(own, row, station, headings_deg[row])
                data.append(btp_header(Service.CAM) + _CAM.to_uper(cam))
                bits.append(bits_on_air(Service.CAM, data[-1], station.certificate.take(step)))
        rows, service, behaviours = np.array(made, np.int64).reshape(-1, 3).T.copy()
        beacons = replace(own.take(rows), service=service, behaviours=behaviours)
        return EtsiMessages(beacons, data, np.array(bits, np.int64))

    def _first_stations(self, own: Beacons) -> list[_Station]:
        """Those on the road from the start are each at a random point of their CAM interval."""
        steps_to_move = CAM_DISTANCE_M / np.maximum(np.abs(own.speed_mps) * STEP_S, 1e-9)
        gap_steps = np.minimum(steps_to_move + 1, LONGEST_GAP_STEPS).astype(np.int64)
        return list(map(_Station, draws.below(gap_steps, self._phase_key, own.sender).tolist()))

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
        number = int(own.sender[row])
        cause, sub_cause = station.cause or (0, 0)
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
        ahead_m = own.length_m[row] / 2
        x_m = own.x_m[row] + ahead_m * math.cos(own.yaw_rad[row])
        y_m = own.y_m[row] + ahead_m * math.sin(own.yaw_rad[row])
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


def _cause_of(own: Beacons, row: int) -> tuple[int, int] | None:
    detected = behaviour_names(own.behaviours[row])
    for name, cause in CAUSES.items():
        if name in detected:
            return cause
    return EMERGENCY_BRAKE if own.accel_mps2[row] < EMERGENCY_MPS2 else None


def _within(value: float, low: int, high: int) -> int:
    return min(max(round(value), low), high)


def _heading(heading_deg: float) -> dict[str, int]:
    return {"headingValue": round(10 * heading_deg) % 3600, "headingConfidence": 1}


def _speed(own: Beacons, row: int) -> dict[str, int]:
    return {"speedValue": _within(100 * abs(own.speed_mps[row]), 0, 16_382), "speedConfidence": 1}


def _kind(own: Beacons, row: int) -> int:
    """By length, since that is what a beacon holds."""
    if own.length_m[row] < 6:
        return PASSENGER_CAR
    return LIGHT_TRUCK if own.length_m[row] < 10 else BUS
