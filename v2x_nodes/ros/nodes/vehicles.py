"""The host of the vehicles' nodes. Its subscriptions feed them all, so they only publish."""

from v2x_nodes.radio.contract import Measurements, Receptions
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.job import Job
from v2x_nodes.ros.vehicle_node import VehicleNode
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.fleet import Fleet, Reports


def run(job: Job) -> None:
    fleet = Fleet(job.scenario, job.scenario.seed)
    host = GraphNode("vehicles", job)
    nodes: dict[str, VehicleNode] = {}
    while True:
        traffic = host.take("v2x/traffic", Traffic)
        for name in nodes.keys() - traffic.name:
            nodes.pop(name).destroy_node()
        for name, number in zip(traffic.name, traffic.vehicle.tolist(), strict=True):
            if name not in nodes:
                nodes[name] = VehicleNode(name, number, job)

        reports = fleet.begin_step(traffic)
        _report(host, nodes, reports)
        if traffic.step == 0 and "tbs_agent" in job.external:
            host.repeat(lambda: _report(host, nodes, reports), "v2x/receptions")  # noqa: B023
        for row, name in enumerate(traffic.name):
            nodes[name].publish_odom(traffic, row)

        receptions = host.take("v2x/receptions", Receptions)
        for node in nodes.values():
            node.publish_inbox(receptions)
        host.give(
            "v2x/driver_commands", fleet.end_step(host.take("v2x/measurements", Measurements))
        )


def _report(host: GraphNode, nodes: dict[str, VehicleNode], reports: Reports) -> None:
    for channel, driver in zip(reports.channels, reports.drivers, strict=True):
        nodes[channel.name].give("v2x/channel_state", channel)
        nodes[channel.name].give("v2x/driver_context", driver)
    host.give("v2x/outbox", reports.outbox)
