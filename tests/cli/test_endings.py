"""What is said and what is left when SUMO fails, a process dies or the disk fills."""

import multiprocessing
import os
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
from collections import Counter

import libsumo
import psutil
import pytest
from mcap.reader import make_reader

from support import V2X, live_run, manhattan, summary_of, survivors, table, wait_until
from v2x_nodes.agents.factory import make_block_size_policy
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.core.processes import CrashLog
from v2x_nodes.sim.trace import read_trace
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG
from v2x_nodes.traffic.sumo.process import running_sumo

ENDLESS = ["manhattan", "--duration=3600", "--set=allocator=greedy", "--set=traffic.vehicles=20"]
STREAMS = ["--record", "--trace", "--set=messages.etsi=true"]
needs_display = pytest.mark.skipif(not shutil.which("Xvfb"), reason="SUMO-GUI needs Xvfb")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder of the commands that the test starts."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def wait_for_a_second_of(folder):
    wait_until(lambda: summary_of(folder)["sim_s"] >= 1)


def assert_streams_hold_what_was_finished(folder):
    steps = round(10 * summary_of(folder)["sim_s"])
    with (folder / "recording.mcap").open("rb") as file:
        messages = make_reader(file, validate_crcs=True).iter_messages()
        counts = Counter(channel.topic for _, channel, _ in messages)
    assert len(counts) == 10
    assert min(counts.values()) >= steps > 0

    capture = (folder / "etsi.pcap").read_bytes()
    end = 24
    while end < len(capture):
        end += 16 + struct.unpack_from("<I", capture, end + 8)[0]
    assert end == len(capture) > 24

    assert read_trace(folder / "packets.csv.gz")["time_s"].max() > (steps - 2) / 10

    state = folder / "bandit.jsonl"
    loaded = make_block_size_policy(manhattan(f"bandit.load={state}"), 1)._loaded
    assert loaded.keys() >= {f"veh{number}" for number in range(20)}


def test_a_segfault_ends_with_its_cause_and_a_report(tmp_path, scratch):
    with live_run(out := tmp_path / "out", *ENDLESS) as process:
        wait_for_a_second_of(out)
        [simulation] = process.children()
        simulation.send_signal(signal.SIGSEGV)
        _, errors = process.communicate(timeout=60)
    summary = summary_of(out)
    assert (process.returncode, summary["complete"]) == (1, False)
    assert "the simulation was ended by SIGSEGV (Segmentation fault)" in summary["error"]
    assert errors.endswith(f"v2x: error: {summary['error']}\n")
    assert "Incomplete" in (out / "report.html").read_text()
    assert float(table(out, "vehicles")[-1]["time_s"]) >= summary["sim_s"] - 0.11
    assert (list(out.glob(".*")), list(scratch.iterdir())) == ([], [])
    assert survivors(process.family) == []


@pytest.mark.parametrize("number", [signal.SIGSEGV, signal.SIGABRT])
def test_a_crash_inside_libsumo_is_laid_to_sumo(tmp_path, number):
    def wait_inside_sumo():
        log.enable()
        libsumo.start(["sumo", "-c", str(pipe)])

    os.mkfifo(pipe := tmp_path / "pipe.sumocfg")
    log = CrashLog()
    child = multiprocessing.get_context("fork").Process(target=wait_inside_sumo)
    child.start()
    with pipe.open("w"):  # This returns once SUMO has opened the other end.
        os.kill(child.pid, number)
        child.join()
    assert log.explain("it", child.exitcode).startswith(
        f"SUMO crashed in start: it was ended by {number.name}"
    )


def test_sigkill_leaves_readable_streams_and_nothing_else(tmp_path, scratch):
    with live_run(out := tmp_path / "out", *ENDLESS, *STREAMS) as process:
        wait_for_a_second_of(out)
        assert len(list(scratch.glob("v2x-sumo-*"))) == 1
        process.kill()
        wait_until(lambda: not survivors(process.family), timeout_s=30)
    assert list(scratch.iterdir()) == []
    assert_streams_hold_what_was_finished(out)


def test_a_full_disk_is_named_and_leaves_a_summary_and_readable_streams(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    unshare = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f"mount -t tmpfs -o size=500k tmpfs '{disk}'"
    if not shutil.which("unshare") or subprocess.run([*unshare, mount]).returncode:
        pytest.skip("no tmpfs can be mounted")
    script = f'{mount}; "$@"; status=$?; cp -r "{disk}/out" "{tmp_path}"; exit $status'
    command = [*unshare, script, "sh", *V2X, "run", *ENDLESS, *STREAMS, "--out", disk / "out"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    assert f"v2x: error: {disk}/out" in done.stderr
    assert summary_of(tmp_path / "out")["error"].endswith(": No space left on device")
    assert_streams_hold_what_was_finished(tmp_path / "out")


def late_fault(folder, vehicle):
    """Write a scenario whose last vehicle SUMO reads only after some seconds."""
    early = "".join(
        f'<vehicle id="car{depart}" depart="{depart}"><route edges="west_in"/></vehicle>'
        for depart in (0, 3, 5)
    )
    (folder / "late.rou.xml").write_text(
        f'<routes>{early}<vehicle id="late" depart="9">{vehicle}</vehicle></routes>'
    )
    (config := folder / "late.sumocfg").write_text(
        f"""<configuration>
            <net-file value="{CROSSING_CONFIG.with_suffix(".net.xml")}"/>
            <route-files value="late.rou.xml"/><route-steps value="1"/>
        </configuration>"""
    )
    return config


UNKNOWN_STOP = '<route edges="west_in"/><stop busStop="q"/>', "The busStop 'q' is not known"


@pytest.mark.parametrize(
    ("vehicle", "words", "gui"),
    [
        ('<route edges="nowhere"/>', "The edge 'nowhere' within the route", False),
        ('<route edges="east_out west_in"/>', "No connection between edge 'east_out'", False),
        (*UNKNOWN_STOP, False),
        pytest.param(*UNKNOWN_STOP, True, marks=needs_display),
    ],
)
def test_a_fault_that_sumo_finds_late_is_bad_input_in_its_words(
    tmp_path, request, monkeypatch, vehicle, words, gui
):
    if gui:
        monkeypatch.setenv("DISPLAY", request.getfixturevalue("display"))
    with (
        pytest.raises(BadInput, match=f"late.sumocfg: SUMO stopped on it: .*{words}"),
        running_sumo(late_fault(tmp_path, vehicle), 1, gui, {}) as sumo,
    ):
        sumo.simulationStep(20.0)


def test_a_command_that_sumo_refuses_is_not_the_users_fault(tmp_path):
    with (
        pytest.raises(RunFailed, match="Vehicle 'nobody' is not known"),
        running_sumo(
            late_fault(tmp_path, '<route edges="west_in"/>'), 1, gui=False, more={}
        ) as sumo,
    ):
        sumo.vehicle.getSpeed("nobody")


def window_of(process):
    [window] = [child for child in process.children() if child.name() == "sumo-gui"]
    return window


@needs_display
def test_a_crash_of_sumo_gui_is_named(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    with (
        pytest.raises(RunFailed, match="SUMO-GUI was ended by SIGSEGV"),
        running_sumo(CROSSING_CONFIG, 1, gui=True, more={}) as sumo,
    ):
        sumo.simulationStep()
        window = window_of(psutil.Process())
        assert {
            (one.laddr.ip, one.status) for one in psutil.net_connections() if one.pid == window.pid
        } == {("127.0.0.1", "ESTABLISHED")}
        window.send_signal(signal.SIGSEGV)
        while True:
            sumo.simulationStep()


@needs_display
def test_sumo_gui_ends_with_the_process_that_opened_it(display, scratch):
    script = f"""
from pathlib import Path
from v2x_nodes.traffic.sumo.process import running_sumo
with running_sumo(Path({str(CROSSING_CONFIG)!r}), 1, gui=True, more={{}}):
    input("open\\n")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"DISPLAY": display}
    with psutil.Popen([sys.executable, "-c", script], env=environment, **pipes) as process:
        process.stdout.readline()
        family = process.children()
        window_of(process).suspend()  # As if paused, it does not notice that its client has gone.
        process.kill()
    wait_until(lambda: not survivors(family), timeout_s=30)
    assert list(scratch.iterdir()) == []
