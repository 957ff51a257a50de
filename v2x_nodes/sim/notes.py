"""What a reader must know about a run before trusting its figures."""

from collections.abc import Iterable, Sequence

from v2x_nodes.agents.factory import check_allocator
from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.ineffective import Use, changed_settings, ineffective_changes
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.tally import Tally
from v2x_nodes.traffic.maps.junction_lanes import lacks_junction_lanes
from v2x_nodes.traffic.maps.network import config_of
from v2x_nodes.traffic.traces.notes import trace_notes
from v2x_nodes.vehicles.services.messages import Service

SETTLING_S = 5.0  # Five times the mean length of a grant that is never kept
NOTABLY_UNSENT = 0.05
NO_VEHICLES = (
    "No vehicle ever entered the network. Check that the route files hold vehicles that depart "
    "within the run. Those that another program adds over TraCI are not simulated."
)
JUMPS_JUNCTIONS = (
    "This scenario has no lanes inside junctions, so vehicles jump across them as in SUMO, and "
    "no crash between careful drivers is counted. traffic.motion=physical adds such lanes."
)
ADDED_JUNCTION_LANES = (
    "This scenario has no lanes inside junctions. They were added for physical motion, and the "
    "other lanes now end at the junctions' edges."
)
ANSWERED = (
    "Decisions were made through `answer`, so the scenario's allocator did not make them all."
)


def network_notes(scenario: Scenario) -> list[str]:
    traffic = scenario.traffic
    if traffic.is_trace:
        return trace_notes(scenario)
    if not (traffic.is_users and lacks_junction_lanes(config_of(traffic))):
        return []
    return [ADDED_JUNCTION_LANES if scenario.moves_physically else JUMPS_JUNCTIONS]


def traffic_notes(scenario: Scenario, has_vehicles: bool) -> list[str]:
    return network_notes(scenario) if has_vehicles else [NO_VEHICLES]


def untraced_notes(names: Iterable[str]) -> list[str]:
    return [
        f"The trace has no rows of '{name}', which was never on the road." for name in sorted(names)
    ]


def unsent_notes(tally: Tally) -> list[str]:
    """A flow can starve without a sign in the KPIs, which count the safety messages alone."""
    packets, unsent = tally[0]["service_packets"], tally[0]["service_unsent"]
    return [
        f"Of the {service.name.lower()} messages, {unsent[service] / packets[service]:.0%} were "
        "never sent. Congestion control dropped them, or they waited past their deadline."
        for service in Service
        if service != Service.PAYLOAD and unsent[service] > NOTABLY_UNSENT * packets[service]
    ]


def unfinished_note(steps: int, scenario: Scenario) -> str:
    return f"This holds only the first {steps * STEP_S:g} s of {scenario.duration_s:g} s."


def settings_notes(scenarios: Sequence[Scenario], use: Use) -> list[str]:
    """A checkpoint that cannot run raises BadInput."""
    notes = ineffective_changes(scenarios, use)
    if use is not Use.TRAINING:
        for scenario in scenarios:
            notes += check_allocator(scenario) + _warm_up_notes(scenario)
    return notes


def _warm_up_notes(scenario: Scenario) -> list[str]:
    """The first grants are chosen with nothing sensed. Say so if a user's change counts them."""
    needed_s = SETTLING_S / (1 - scenario.sps.keep)
    if scenario.allocator != "sps" or scenario.warm_up_s >= round(needed_s, 1):
        return []
    if changed_settings(scenario).isdisjoint({"warm_up_s", "sps.keep"}):
        return []
    return [
        f"The warm-up is {scenario.warm_up_s:g} s, and with sps.keep at {scenario.sps.keep:g} the "
        f"grants take about {needed_s:.0f} s to settle."
    ]


def run_notes(scenario: Scenario, has_vehicles: bool) -> list[str]:
    return settings_notes([scenario], Use.EMBEDDED) + traffic_notes(scenario, has_vehicles)
