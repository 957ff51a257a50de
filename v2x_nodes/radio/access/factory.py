"""Make the access technology that a scenario names."""

from v2x_nodes.core.errors import BadInput
from v2x_nodes.radio.access.base import Access
from v2x_nodes.scenario.settings import Scenario


def make_access(scenario: Scenario, seed: int, by_grants: bool) -> Access:
    """`by_grants` says that the policy is a `Scheduler`. Each loads only its own kernels."""
    if scenario.radio.pool == "shared":
        if by_grants:
            raise BadInput(
                f"allocator '{scenario.allocator}': a Scheduler needs radio.pool: nr or lte, "
                "as in manhattan_nr"
            )
        from v2x_nodes.radio.access.shared.pool import SharedPool

        return SharedPool(scenario, seed)
    if scenario.radio.pool == "dsrc":
        from v2x_nodes.radio.access.dsrc.radio import Dsrc

        return Dsrc(scenario, seed)
    if by_grants:
        from v2x_nodes.radio.access.sidelink.scheduled import ScheduledSidelink

        return ScheduledSidelink(scenario, seed)
    from v2x_nodes.radio.access.sidelink.allocated import AllocatedSidelink

    return AllocatedSidelink(scenario, seed)
