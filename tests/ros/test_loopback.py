"""Who can reach a run. Two network namespaces stand for two machines, so nothing leaves them."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from support import V2X, wait_until
from v2x_nodes.ros.graph import NODES
from v2x_nodes.ros.loopback import LOOPBACK_ENVIRONMENT

pytestmark = pytest.mark.ros

HERE, THERE = "10.77.0.1", "10.77.0.2"
RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
USERS_RANGES = [{RANGE: "SUBNET"}, {RANGE: "LOCALHOST"}, {}]
RUN = [*V2X, "run", "manhattan", "--ros", "--duration=3600", "--pace=1"]
RUN += ["--set=traffic.vehicles=3", "--set=allocator=greedy"]
OPEN_PROFILE = """<profiles xmlns="http://www.eprosima.com">
    <participant profile_name="mine" is_default_profile="true"><rtps/></participant>
</profiles>"""


class Machine:
    def __init__(self, *unshare):
        self._processes = []
        self._holder = subprocess.Popen(
            [*unshare, "sh", "-c", "echo ready; read _"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._holder.stdout.readline()
        self.pid = self._holder.pid
        self.enter = ["nsenter", f"--target={self.pid}", "-U", "-n", "--preserve-credentials"]

    def output(self, command):
        return subprocess.check_output([*self.enter, *command.split()], text=True)

    def start(self, command, settings, **options):
        plain = {key: text for key, text in os.environ.items() if key not in LOOPBACK_ENVIRONMENT}
        process = psutil.Popen(
            [*self.enter, *command],
            env=plain | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self._processes.append(process)
        return process

    def start_users_node(self, settings):
        node = self.start([sys.executable, Path(__file__).with_name("users_node.py")], settings)
        assert "ready\n" in node.stdout  # Fast DDS may log before it.
        return node

    def addresses(self, process):
        """Return the local addresses of a command's sockets, by process."""
        family = {member.pid for member in [process, *process.children(recursive=True)]}
        found = {}
        for line in self.output("ss -tuanpH").splitlines():
            for pid in family.intersection(map(int, re.findall(r"pid=(\d+)", line))):
                found.setdefault(pid, set()).add(line.split()[4].rpartition(":")[0])
        return found

    def close(self):
        for process in self._processes:
            if process.poll() is None:
                process.terminate()
                process.communicate(timeout=60)
        self._holder.communicate()


@pytest.fixture
def machines():
    if not all(map(shutil.which, ["unshare", "nsenter", "ip", "ss"])):
        pytest.skip("this needs util-linux and iproute2")
    unshare = ["unshare", "--map-root-user", "--net"]
    trial = subprocess.run([*unshare, "ip", "link", "add", "type", "veth"], capture_output=True)
    if trial.returncode:
        pytest.skip(f"no network namespace can be made: {trial.stderr.decode().strip()}")
    with (
        contextlib.closing(Machine(*unshare)) as here,
        contextlib.closing(Machine(*here.enter, "unshare", "--net")) as there,
    ):
        here.output(f"ip link add cable type veth peer name cable netns {there.pid}")
        for machine, address in [(here, HERE), (there, THERE)]:
            machine.output(f"ip address add {address}/24 dev cable")
            machine.output("ip link set cable up")
            machine.output("ip link set lo up")
        # The kernel takes up to a second, and a node that starts before then ignores the cable.
        wait_until(lambda: all("state UP" in one.output("ip link") for one in (here, there)))
        yield here, there


def is_served(node):
    return "3 running" in node.communicate(timeout=60)[0].splitlines()


def test_a_run_stays_on_loopback_and_this_machines_nodes_find_it(tmp_path, machines):
    here, there = machines
    (profile := tmp_path / "DEFAULT_FASTRTPS_PROFILES.xml").write_text(OPEN_PROFILE)
    open_settings = {
        RANGE: "SUBNET",
        "ROS_STATIC_PEERS": THERE,
        "ROS_LOCALHOST_ONLY": "1",
        "ROS_DISCOVERY_SERVER": THERE,
        "FASTDDS_BUILTIN_TRANSPORTS": "LARGE_DATA",
        "FASTRTPS_DEFAULT_PROFILES_FILE": str(profile),
    }
    stranger = there.start_users_node({RANGE: "SUBNET", "ROS_STATIC_PEERS": HERE})
    early = [here.start_users_node(settings) for settings in USERS_RANGES]
    run = here.start([*RUN, "--out=out"], open_settings, cwd=tmp_path)
    assert all(map(is_served, early))
    assert all(map(is_served, [here.start_users_node(settings) for settings in USERS_RANGES]))
    assert list(here.addresses(run).values()) == [{"127.0.0.1"}] * len(NODES)

    for command in (
        [*V2X, "control", "pause", "--namespace=nobody"],
        [sys.executable, "-m", "v2x_nodes.ros.example_stack"],
    ):
        process = here.start(command, open_settings, cwd=tmp_path)
        addresses = wait_until(lambda process=process: here.addresses(process))
        assert list(addresses.values()) == [{"127.0.0.1"}]
    assert stranger.poll() is None
    run.terminate()
    assert "ignores FASTRTPS_DEFAULT_PROFILES_FILE and" in run.communicate(timeout=60)[1]


def test_the_option_opens_a_run_to_another_machine(tmp_path, machines):
    here, there = machines
    here.start([*RUN, "--open-network", "--out", tmp_path], {})
    assert is_served(there.start_users_node({}))
    control = there.start([*V2X, "control", "pause", "--open-network"], {})
    assert "paused" in control.communicate(timeout=60)[0].splitlines()
