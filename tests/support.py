"""What several test modules share."""

import contextlib
import csv
import dataclasses
import gzip
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import sumo

from v2x_nodes.core.draws import episode_seed
from v2x_nodes.radio.channel import Channel
from v2x_nodes.radio.contract import Allocations, BlockSizes, Payloads
from v2x_nodes.scenario.behaviours import risk_classes
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.embedded import run_episode
from v2x_nodes.sim.kpis import kpis_of, total
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG
from v2x_nodes.traffic.state import Signals, Traffic
from v2x_nodes.vehicles.fleet import Fleet

ROOT = Path(__file__).parent.parent
GAME = Path(sumo.SUMO_HOME, "tools", "game")
V2X = [sys.executable, "-m", "v2x_nodes"]
_NO_ROS = Path(sys.prefix, "without-ros")  # `make setup` leaves its reason here.
WHY_NO_ROS = _NO_ROS.read_text() if _NO_ROS.exists() else ""


def manhattan(*overrides):
    return load_scenario("manhattan", overrides)


def manhattan_nr(*overrides):
    return load_scenario("manhattan_nr", overrides)


def underlay(*overrides):
    return load_scenario("underlay", overrides)


def run_kpis(scenario, seed, episodes=1):
    seeds = [episode_seed(seed, episode) for episode in range(episodes)]
    return kpis_of(total(record.tally for each in seeds for record in run_episode(scenario, each)))


def v2x(*arguments, **options):
    command = [*V2X, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def summary_of(folder):
    return json.loads((folder / "summary.json").read_text())


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def finished_run(folder, *arguments):
    done = v2x("run", *arguments, "--out", folder)
    assert done.returncode == 0, done.stderr
    return summary_of(folder)


def wait_until(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@contextlib.contextmanager
def started(*arguments):
    """Start `v2x` in a session of its own, as a terminal's foreground job is."""
    process = psutil.Popen(
        [*V2X, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            process.terminate()
            process.communicate(timeout=60)


@contextlib.contextmanager
def live_run(folder, *arguments):
    """Yield a run that has made its first step. Its `family` is every process that it started."""
    with started("run", *arguments, "--out", folder) as process:
        wait_until(lambda: (folder / "summary.json").exists() or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        process.family = process.children(recursive=True)
        yield process


def survivors(family):
    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(alive, family))


def parked(places, step=0, numbers=None, behaviours=None):
    """Return the traffic of vehicles that stand at the given (x, y)."""
    x_m, y_m = np.array(places, float).reshape(-1, 2).T.copy()
    numbers, ones = (
        np.array(range(len(x_m)) if numbers is None else numbers, np.int64),
        np.ones(len(x_m)),
    )
    masks = np.zeros(len(x_m), np.int64) if behaviours is None else np.array(behaviours)
    names = [f"veh{number}" for number in numbers]
    return Traffic(
        step,
        numbers,
        names,
        x_m,
        y_m,
        0 * ones,
        0 * ones,
        0 * ones,
        5 * ones,
        2 * ones,
        1.6 * ones,
        masks,
        Signals.calm(len(x_m)),
    )


def gain_matrix(links):
    gain = np.zeros((len(links.vehicle),) * 2, np.float32)
    gain[np.repeat(range(len(gain)), np.diff(links.start)), links.receiver_row] = links.gain
    return gain


class Bench:
    """A channel among parked vehicles, for which a test writes the packets and the choices."""

    def __init__(self, places, *overrides, seed=1, base="manhattan"):
        self.scenario = load_scenario(
            base, ["v2i.uplinks=0", "safety.position_error_m=0", *overrides]
        )
        self.places, self.seed = places, seed
        self.channel = Channel(self.scenario, seed)

    def begin(self, beacons=(), payloads=(), bits=152, step=0, traffic=None):
        """`beacons` are senders' rows. A payload is (sender, partner, bits, slot)."""
        traffic = traffic or parked(self.places, step)
        outbox = Fleet(self.scenario, self.seed).begin_step(traffic).outbox
        rows = np.array(beacons, np.int64)
        # The true behaviours stand in for those that the car would detect.
        known = {"behaviours": traffic.behaviours, "risk_class": risk_classes(traffic.behaviours)}
        outbox.beacons = dataclasses.replace(outbox.beacons, **known).take(rows)
        outbox.beacon_data_end = 0 * rows
        outbox.beacon_bits = outbox.beacon_bits[: len(beacons)]
        outbox.beacon_slot = np.full(
            len(beacons), traffic.step * self.scenario.radio.slots_per_step
        )
        sender, partner, size, slot = np.array(payloads, np.int64).reshape(-1, 4).T
        outbox.payloads = Payloads(sender, partner, np.zeros_like(sender), size, slot)
        self.channel.begin_step(
            traffic,
            outbox,
            BlockSizes(traffic.step, traffic.vehicle, np.full(len(traffic.vehicle), bits)),
        )

    def slot(self, choices):
        """`choices` gives a vehicle's (sub-channel, dBm). All others wait."""
        seen = self.channel.observe()
        picks = np.array(
            [choices.get(vehicle, (-1, 0)) for vehicle in seen.vehicle], float
        ).reshape(-1, 2)
        return seen, self.channel.transmit(
            Allocations(seen.slot, picks[:, 0].astype(np.int64), picks[:, 1].copy())
        )

    def finish(self, choices=None):
        """Repeat the choices to the end of the step."""
        self.slot(choices or {})
        while self.channel.slot % self.scenario.radio.slots_per_step:
            self.slot(choices or {})
        return self.channel.end_step()


def own_scenario(folder, step_s=0.5):
    """Write a scenario with much that a user's may have, and return its configuration."""
    folder.mkdir(exist_ok=True)
    network = CROSSING_CONFIG.with_suffix(".net.xml").read_bytes()
    (folder / "net.net.xml.gz").write_bytes(gzip.compress(network))
    (folder / "extra.add.xml").write_text(
        """<additional>
            <poly id="park" type="leisure" color="green" shape="9,9 90,9 90,90"/>
            <inductionLoop id="loop" lane="west_in_0" pos="50" period="5" file="loop.xml"/>
        </additional>"""
    )
    (folder / "routes.rou.xml").write_text(
        """<routes>
            <vType id="bike" vClass="bicycle"/>
            <vType id="tram" vClass="tram"/>
            <vehicle id="=car.1" depart="102"><route edges="west_in east_out"/></vehicle>
            <vehicle id="7/bike#ü" type="bike" depart="103" departPos="200">
                <route edges="east_in"/>
            </vehicle>
            <person id="walker" depart="103"><walk edges="east_in"/></person>
            <vehicle id="tram" type="tram" depart="104" departPos="150">
                <route edges="north_in"/>
            </vehicle>
            <vehicle id="blocker" depart="105" departPos="40">
                <route edges="south_in"/><stop lane="south_in_0" endPos="50" duration="25"/>
            </vehicle>
            <vehicle id="stuck" depart="105" departPos="20">
                <route edges="south_in north_out"/>
            </vehicle>
        </routes>""",
        encoding="utf-8",
    )
    (folder / "own.sumocfg").write_text(
        f"""<configuration>
            <input><net-file value="net.net.xml.gz"/><route-files value="routes.rou.xml"/></input>
            <additional-files value="extra.add.xml"/>
            <begin value="100"/><step-length value="{step_s}"/><time-to-teleport value="5"/>
            <tripinfo-output value="trips.xml"/><log value="log.txt"/>
        </configuration>"""
    )
    return folder / "own.sumocfg"
