"""Give a network the lanes inside its junctions, without which SUMO's vehicles jump across them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.processes import scratch_folder
from v2x_nodes.traffic.maps.network import load_network
from v2x_nodes.traffic.maps.sumo_files import NETWORK, Configuration
from v2x_nodes.traffic.maps.sumo_tools import run_tool


def lacks_junction_lanes(config: Path) -> bool:
    """Say whether the network was built without them, or the configuration turns them off."""
    network = load_network(config)
    if not network.links:
        return False
    return not network.has_junction_lanes or Configuration(config).is_on("no-internal-links")


@contextlib.contextmanager
def added_junction_lanes(config: Path) -> Iterator[dict[str, object]]:
    """Yield the options that make SUMO drive on such lanes."""
    options: dict[str, object] = {"no-internal-links": False}
    if load_network(config).has_junction_lanes:
        yield options
        return
    [given] = Configuration(config).files(*NETWORK)
    with scratch_folder("v2x-net-") as scratch:
        work = Path(scratch)
        # netconvert would split the network's own path at a comma.
        (work / "given.net.xml").symlink_to(given.absolute())
        files = {"sumo-net-file": "given.net.xml", "output-file": "built.net.xml"}
        try:
            run_tool("bin/netconvert", work, options | files | {"xml-validation": "never"})
        except BadInput as error:
            raise BadInput(f"{given}: it needs lanes inside its junctions, but {error}") from None
        try:
            yield options | {"net-file": work / "built.net.xml"}
        except BadInput as error:
            if "position" not in str(error):
                raise
            raise BadInput(
                f"{error} Its lanes were shortened to add lanes inside the junctions, which "
                'physical motion needs. Give that element friendlyPos="true".'
            ) from None
