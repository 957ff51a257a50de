"""`v2x inject`."""

from pydantic import ValidationError

from v2x_nodes.errors import BadInput
from v2x_nodes.ros.job import prepare_ros
from v2x_nodes.scenario.fields import describe_faults
from v2x_nodes.scenario.traffic import Event


def inject_behaviour(
    vehicle: str, behaviour: str, duration_s: float | None, namespace: str
) -> None:
    try:
        event = Event(at_s=0, vehicle=vehicle, behaviour=behaviour, duration_s=duration_s)
    except ValidationError as error:
        raise BadInput(describe_faults(error)) from None
    prepare_ros(namespace)
    from v2x_nodes.ros.inject_client import request_injection

    print(request_injection(namespace, event.vehicle, event.behaviour, event.duration_s))
