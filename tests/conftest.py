import os

import pytest
from hypothesis import settings

from support import WHY_NO_ROS, wait_until
from v2x_nodes.ros.loopback import LOOPBACK_ENVIRONMENT

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

os.environ.update(LOOPBACK_ENVIRONMENT)  # For the tests' own nodes
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
_SESSION = os.getppid() if "PYTEST_XDIST_WORKER" in os.environ else os.getpid()
os.environ["ROS_DOMAIN_ID"] = str(30 + (2 * _SESSION + _WORKER) % 70)


def pytest_collection_modifyitems(items):
    for item in items:
        if WHY_NO_ROS and item.get_closest_marker("ros"):
            item.add_marker(pytest.mark.skip(reason=WHY_NO_ROS))


@pytest.fixture
def extract(tmp_path):
    """An OpenStreetMap file of three streets by three, with a signal and four buildings."""

    def node(number, x, y, tags=""):
        return (
            f'<node id="{number}" lon="{13.4 + 0.003 * x}" lat="{52.5 + 0.002 * y}">{tags}</node>'
        )

    def way(number, nodes, key, value):
        references = "".join(f'<nd ref="{one}"/>' for one in nodes)
        return f'<way id="{number}">{references}<tag k="{key}" v="{value}"/></way>'

    signal = '<tag k="highway" v="traffic_signals"/>'
    nodes = [node(1 + n, n % 3, n // 3, signal * (n == 4)) for n in range(9)]
    rows = [(1, 2, 3), (4, 5, 6), (7, 8, 9)]
    ways = [
        way(n, ends, "highway", "secondary")
        for n, ends in enumerate([*rows, *zip(*rows, strict=True)], 1)
    ]
    for block in range(4):
        first, corners = 10 * (block + 1), [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)]
        nodes += [
            node(first + n, block % 2 + x, block // 2 + y) for n, (x, y) in enumerate(corners)
        ]
        ways.append(way(first, [*range(first, first + 4), first], "building", "yes"))
    (path := tmp_path / "extract.osm").write_text(
        "\n".join(['<osm version="0.6">', *nodes, *ways, "</osm>"])
    )
    return path


@pytest.fixture
def observer():
    """A user's own node."""
    import rclpy

    rclpy.init(args=[])
    node = rclpy.create_node("observer")

    def spin_until(condition):
        return wait_until(
            lambda: [rclpy.spin_once(node, timeout_sec=0) for _ in range(50)] and condition()
        )

    def listen(kind, topic, qos=200):
        heard = []
        node.create_subscription(kind, topic, lambda message: heard.append(message), qos)
        return heard

    node.spin_until, node.listen = spin_until, listen
    yield node
    node.destroy_node()  # Its publishers would outlast the shutdown.
    rclpy.shutdown()
