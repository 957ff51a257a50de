"""What several test modules share."""

import contextlib
import csv
import gc
import gzip
import io
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import sumo

from v2x_nodes import run
from v2x_nodes.cli.main import invoke
from v2x_nodes.core.errors import V2xError
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG
from v2x_nodes.traffic.state import Signals, Traffic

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
    return run(scenario, seed, episodes).kpis


def v2x(*arguments, **options):
    """Run the command in a process of its own, which takes seconds to start."""
    command = [*V2X, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def v2x_in_process(*arguments):
    """Call the command here. It cannot start a ROS graph, which forks from a single thread."""
    words = list(map(str, arguments))
    stdout = io.StringIO()
    stderr = io.StringIO()
    with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
        try:
            invoke(words)
        except SystemExit as end:
            status = end.code
        except V2xError as error:
            print(error, file=stderr)
            status = error.exit_status
        finally:
            gc.unfreeze()  # The command freezes all objects, since its process ends with it.
    return subprocess.CompletedProcess(words, status, stdout.getvalue(), stderr.getvalue())


def summary_of(folder):
    return json.loads((folder / "summary.json").read_text())


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def finished_run(folder, *arguments):
    command = v2x if "--ros" in arguments else v2x_in_process
    done = command("run", *arguments, "--out", folder)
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
        ["env", "--default-signal", *V2X, *map(str, arguments)],  # Also under nohup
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
