"""A junction's MAPEM (TS 103 301 V1.3.1, with the types of ISO TS 19091)."""

import math
import statistics
from typing import Any

import numpy as np
import pyproj
from pycrate_asn1dir import ITS_IS

from v2x_nodes.core.arrays import Ints2D
from v2x_nodes.core.errors import BadInput
from v2x_nodes.traffic.maps.geography import Geography
from v2x_nodes.traffic.maps.intersection import Connection, Intersection, IntersectionLane
from v2x_nodes.vehicles.services.envelope import btp_header
from v2x_nodes.vehicles.services.messages import Service

MOST_IDS = 254  # Of lanes and of signal groups. 0 and 255 have meanings of their own.
MOST_CONNECTIONS = 16  # Of a lane
MOST_NODES = 63
MOST_APPROACHES = 15
OFFSET_LIMITS_CM = (512, 1024, 2048, 4096, 8192, 32_768)  # Of node-XY1 to node-XY6
# By SUMO's letter, the bit of AllowedManeuvers. The capitals are its partial turns.
MANEUVERS = {"s": 0, "l": 1, "L": 1, "r": 2, "R": 2, "t": 3, "T": 3}
INGRESS, EGRESS = 0b10, 0b01
_MAPEM = ITS_IS.MAPEM_PDU_Descriptions.MAPEM
_WGS84 = pyproj.Geod(ellps="WGS84")


def intersection_id(intersection: Intersection) -> dict[str, int]:
    return {"id": intersection.number % 65_536}


def encoded_mapem(station: int, intersection: Intersection, geography: Geography) -> bytes:
    """Return it behind its BTP header. Lanes and signal groups are numbered from 1."""
    lanes = intersection.lanes
    too_many = max(len(lanes), len(intersection.groups)) > MOST_IDS
    if too_many or any(len(lane.connections) > MOST_CONNECTIONS for lane in lanes):
        raise BadInput(f"'{intersection.junction}' has more lanes or links than a MAPEM holds")
    longitude, latitude = geography.degrees(*intersection.centre_m)
    width_cm = statistics.mode(round(100 * lane.width_m) for lane in lanes)
    lane_set = []
    for index, lane in enumerate(lanes):
        nodes = _nodes(_east_and_north_cm(lane, (longitude, latitude), geography))
        if wider_cm := round(100 * lane.width_m) - width_cm:
            nodes[0]["attributes"] = {"dWidth": min(max(wider_cm, -512), 511)}
        lane_set.append(_lane(index + 1, lane, nodes))
    geometry = {
        "id": intersection_id(intersection),
        "revision": 0,
        "refPoint": {"lat": round(latitude * 1e7), "long": round(longitude * 1e7)},
        "laneWidth": width_cm,
        "laneSet": lane_set,
    }
    message = {
        "header": {"protocolVersion": 2, "messageID": 5, "stationID": station},
        "map": {"msgIssueRevision": 0, "intersections": [geometry]},
    }
    return btp_header(Service.MAPEM) + _MAPEM.to_uper(message)


def _east_and_north_cm(
    lane: IntersectionLane, reference_deg: tuple[float, float], geography: Geography
) -> Ints2D:
    """The standard's axes are true east and north, which a projection's are not."""
    x_m, y_m = np.transpose(lane.centre_line[:MOST_NODES])
    longitude, latitude = (np.full(len(x_m), degrees) for degrees in reference_deg)
    bearing_deg, _, distance_m = _WGS84.inv(longitude, latitude, *geography.degrees(x_m, y_m))
    bearing_rad = np.radians(bearing_deg)
    offsets_m = distance_m * np.array([np.sin(bearing_rad), np.cos(bearing_rad)])
    return (100 * offsets_m.T).round().astype(np.int64)


def _nodes(points_cm: Ints2D) -> list[dict[str, Any]]:
    """The first is an offset from the reference point, and each other from the one before."""
    nodes = []
    for x_cm, y_cm in np.diff(points_cm, axis=0, prepend=0).tolist():
        size = 1 + sum(max(abs(x_cm), abs(y_cm)) >= limit for limit in OFFSET_LIMITS_CM)
        if size > len(OFFSET_LIMITS_CM):
            distance_m = math.hypot(x_cm, y_cm) / 100
            raise BadInput(f"two points are {distance_m:.0f} m apart, too far for a MAPEM")
        nodes.append({"delta": (f"node-XY{size}", {"x": x_cm, "y": y_cm})})
    return nodes


def _lane(lane_id: int, lane: IntersectionLane, nodes: list[dict[str, Any]]) -> dict[str, Any]:
    approach = lane.arm + 1 if lane.arm < MOST_APPROACHES else 0  # Which is unknown
    described = {
        "laneID": lane_id,
        "laneAttributes": {
            "directionalUse": (INGRESS if lane.connections else EGRESS, 2),
            "sharedWith": (0, 10),
            "laneType": _lane_type(lane.vehicle_classes),
        },
        "nodeList": ("nodes", nodes),
    }
    if not lane.connections:
        return described | {"egressApproach": approach}
    connections = list(map(_connection, lane.connections))
    return described | {"ingressApproach": approach, "connectsTo": connections}


def _lane_type(vehicle_classes: set[str]) -> tuple[str, tuple[int, int]]:
    if vehicle_classes and vehicle_classes <= {"bicycle", "pedestrian"}:
        return "bikeLane", (0, 16)
    if vehicle_classes and all(one.startswith(("rail", "tram")) for one in vehicle_classes):
        return "trackedVehicle", (0, 16)
    return "vehicle", (0, 8)


def _connection(connection: Connection) -> dict[str, Any]:
    lane: dict[str, Any] = {"lane": connection.egress + 1}
    if connection.direction in MANEUVERS:
        lane["maneuver"] = (1 << 11 - MANEUVERS[connection.direction], 12)
    if connection.group is None:
        return {"connectingLane": lane}
    return {"connectingLane": lane, "signalGroup": connection.group + 1}
