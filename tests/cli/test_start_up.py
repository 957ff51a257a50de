import signal
import subprocess
import sys

import pytest

from support import live_run

SIGNAL_DURING_IMPORT = """
import runpy, signal, sys

def on_event(event, arguments):
    if event == "import" and arguments[0] == "typer":
        signal.raise_signal(signal.{})

sys.addaudithook(on_event)
runpy.run_module("v2x_nodes", run_name="__main__")
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_while_the_command_loads_ends_it_in_good_order(name):
    command = [sys.executable, "-c", SIGNAL_DURING_IMPORT.format(name), "sweep", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (130, "v2x: error: interrupted\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_command_alone_ends_its_run(tmp_path, number):
    with live_run(tmp_path / "run", "crossing", "--pace=0.05") as process:
        process.send_signal(number)
        assert process.wait(timeout=60) == 130
