"""The node that owns SUMO. It starts each step, and takes live injections."""

import functools

from pydantic import ValidationError
from v2x_msgs.srv import Inject

from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.ros.ego_inputs import EgoInputs
from v2x_nodes.ros.graph import EACH_VEHICLE, INJECT_SERVICE, OUR_ALLOCATORS_TOPICS, TOPICS
from v2x_nodes.ros.graph_node import GraphNode
from v2x_nodes.ros.pacer import Pacer
from v2x_nodes.scenario.clock import STEP_MS, STEP_S
from v2x_nodes.scenario.fields import describe_faults
from v2x_nodes.scenario.traffic import Event
from v2x_nodes.traffic.drivers.misbehaviour import MISBEHAVIOURS
from v2x_nodes.traffic.drivers.onsets import TooLate
from v2x_nodes.traffic.road import Road, open_road
from v2x_nodes.traffic.state import DriverCommands
from v2x_nodes.traffic.sumo_traffic import SumoTraffic


def run(node: GraphNode) -> None:
    job = node.job
    pacer = Pacer(node)
    node.open_topics()
    if job.gui:  # No window opens for a run whose policies cannot be made.
        _await_graph(node)
    with open_road(job.scenario, job.scenario.seed, job.gui) as road:
        egos = EgoInputs(node, road.egos) if isinstance(road, SumoTraffic) else None
        _await_graph(node)
        inject = functools.partial(_inject, road)
        node.create_service(Inject, node.full_name(INJECT_SERVICE), inject)
        pacer.start()
        commands = DriverCommands(-1)
        for step in range(job.scenario.steps):
            pacer.tick_to(step * STEP_MS)
            silences = egos.gather(pacer) if egos else []
            traffic = road.advance(commands)
            traffic.events += silences
            node.give("v2x/traffic", traffic)
            if egos:
                egos.step = step + 1
            # With no stack to wait for, a run in lockstep keeps to real time.
            least_s = STEP_S if egos and egos.any_silent and job.scenario.ego.lockstep else 0
            pacer.finish_step(step, node.inputs["v2x/driver_commands"].__len__, least_s)
            commands = node.take("v2x/driver_commands", DriverCommands)
    node.wait(lambda: False)


def _await_graph(node: GraphNode) -> None:
    """A node makes its publishers last, so once they are all there, the ring is ready."""
    ring = {
        node.remapped(topic): entry.giver
        for topic, entry in TOPICS.items()
        if entry.takers and entry.giver != EACH_VEHICLE and topic not in OUR_ALLOCATORS_TOPICS
    }

    def absent() -> list[str]:
        return [giver for topic, giver in ring.items() if not node.count_publishers(topic)]

    limit_s = node.job.start_up_s
    if not node.wait(lambda: not absent(), limit_s):
        raise RunFailed(f"the node '{absent()[0]}' did not appear within {limit_s:g} s")
    for topic in ring:
        if node.count_publishers(topic) > 1:
            raise BadInput(f"another run publishes {topic}; give this one a --namespace of its own")


def _inject(road: Road, request: Inject.Request, reply: Inject.Response) -> Inject.Response:
    try:
        event = road.inject(
            Event(
                at_s=0,
                vehicle=request.vehicle,
                behaviour=request.behaviour,
                duration_s=request.duration_s or None,
                severity=None if request.severity == -1 else request.severity,
            )
        )
    except ValidationError as error:
        reply.error, reply.message = reply.BAD_REQUEST, describe_faults(error)
    except BadInput as error:
        reply.error, reply.message = reply.BAD_REQUEST, str(error)
    except TooLate as error:
        reply.error, reply.message = reply.TOO_LATE, str(error)
    else:
        reply.vehicle, reply.at_s = event.vehicle, float(event.at_s)
        reply.message = f"{event.vehicle}: {event.behaviour} from {event.at_s:g} s"
        if words := MISBEHAVIOURS[event.behaviour].precondition.description:
            reply.message += f", as soon as it meets {words}"
    return reply
