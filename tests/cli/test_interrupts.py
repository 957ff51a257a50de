import subprocess
import sys

# `dataclass` and `namedtuple` call `exec` on text, so a signal during an import often lands there.
SIGNAL_WITHIN_EXEC = """
import signal, sys
from v2x_nodes.core.interrupts import Interrupted, interruptible
try:
    with interruptible():
        exec("signal.raise_signal(signal.SIGTERM)")
except Interrupted as error:
    sys.exit(error.exit_status)
"""


def test_an_interrupt_within_exec_still_gives_status_130(tmp_path):
    (tmp_path / "command.py").write_text(SIGNAL_WITHIN_EXEC)
    done = subprocess.run([sys.executable, "-m", "command"], cwd=tmp_path, timeout=120)
    assert done.returncode == 130
