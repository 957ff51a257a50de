"""The process that imports the library, and machines with another SUMO or nowhere to write."""

import os
import re
import stat
import subprocess
import sys

import pytest
from streets import write_scenario

from support import ROOT, WHY_NO_ROS, summary_of
from v2x_nodes.core.caches import private_folder
from v2x_nodes.core.sumo_packages import SUMO_VERSION, WHEEL_OF

START_SUMO = """
from v2x_nodes.traffic.maps.network import CROSSING_CONFIG
from v2x_nodes.traffic.sumo.process import running_sumo
with running_sumo(CROSSING_CONFIG, 1, gui=False, more={}) as sumo:
    print(sumo.getVersion()[1])
"""
KERNEL = """
from v2x_nodes.core.kernel import kernel

@kernel
def twice(number: int) -> int:
    return 2 * number
"""
# These libraries change the warnings' filters, or the environment, when anyone imports them.
WATCH_PROCESS = """
import ctypes, itertools, locale, logging, os, signal, sys, warnings
import numba, numpy, ruamel.yaml, scipy.sparse, scipy.special, threadpoolctl

def process_state():
    variables = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    return {
        "os.environ": dict(os.environ),
        "environ": set(itertools.takewhile(bool, variables)),
        "sys.path": list(sys.path),
        "sys.meta_path": [one for one in sys.meta_path if "v2x" in repr(one)],
        "signals": [signal.getsignal(number) for number in signal.valid_signals()],
        "blocked": signal.pthread_sigmask(signal.SIG_BLOCK, []),
        "folder": os.getcwd(),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "warnings": (list(warnings.filters), warnings.showwarning),
        "hooks": (sys.excepthook, sys.unraisablehook),
        "locale": locale.setlocale(locale.LC_ALL),
    }

def assert_unchanged():
    for name, value in process_state().items():
        assert value == before[name], name

before = process_state()
"""
RUN_EPISODE = """
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.simulation import Simulation
assert_unchanged()
assert len(list(Simulation(load_scenario(os.environ["SCENARIO"], ["duration_s=1"]), 1))) == 10
assert_unchanged()
"""
AS_COMMAND = """
import contextlib, io, sys
from v2x_nodes.__main__ import main
sys.argv = ["v2x", "--help"]
with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
    main()
"""
RUNS_WITH_A_NETWORK = {
    "command": """
from v2x_nodes.__main__ import main
sys.argv = ["v2x", "run", "manhattan", "--duration=0.2", "--trace", "--out={}"]
main()
""",
    "library": """
import v2x_nodes as v2x
dict(v2x.run(v2x.load("manhattan", dict(duration_s=0.2)), trace=True, out="{}").tables)
""",
}


def python(script, folder, **settings):
    """Run a script without the variables that SUMO's packages have set in this process."""
    of_sumo = ("SUMO_HOME", "PROJ_LIB", "PROJ_DATA")
    environment = {name: value for name, value in os.environ.items() if name not in of_sumo}
    environment["PYTHONPATH"] = os.pathsep.join([str(folder), str(ROOT)])
    environment |= {name: str(value) for name, value in settings.items()}
    return subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=300
    )


@pytest.fixture
def old_tools(tmp_path):
    """The tools of an older SUMO. Its traci came from pip."""
    for package in WHEEL_OF:
        (tmp_path / "tools" / package).mkdir(parents=True)
        (tmp_path / "tools" / package / "__init__.py").touch()
    (record := tmp_path / "tools" / "traci-1.8.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: traci\nVersion: 1.8.0\n")
    return tmp_path / "tools"


@pytest.mark.parametrize("own", [{}, {"SUMO_HOME": "/opt/sumo", "PROJ_LIB": "/opt/proj"}])
def test_importing_and_running_an_episode_leave_the_process_as_it_was(tmp_path, own):
    """The network has an EPSG code, which SUMO can read only with PROJ's database."""
    config = write_scenario(tmp_path, "")
    net = tmp_path / "net.xml"
    net.write_text(net.read_text().replace('projParameter="!"', 'projParameter="EPSG:32633"'))
    done = python(WATCH_PROCESS + RUN_EPISODE, tmp_path, SCENARIO=config, **own)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("user", RUNS_WITH_A_NETWORK)
def test_a_run_that_does_not_train_loads_no_torch(tmp_path, user):
    at_exit = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules))\n"
    done = python(at_exit + RUNS_WITH_A_NETWORK[user].format(tmp_path / "out"), tmp_path)
    assert done.stdout.split()[-1] == "False", done.stderr
    summary = summary_of(tmp_path / "out")
    assert (summary["complete"], summary["scenario"]["allocator"]) == (True, "dqn")


def test_torch_keeps_its_number_of_threads(tmp_path):
    script = """
import numpy as np, torch
torch.set_num_threads(3)
from v2x_nodes.scenario.training import Learning
from v2x_nodes.training.learner import Learner
from v2x_nodes.training.replay import Decisions, Replay

replay = Replay(4, n_step=1, discount=0.5)
zeros = np.zeros(2, int)
replay.add(Decisions(zeros, np.eye(2, dtype="f4"), zeros, np.ones(2), np.ones(2, bool)))
network, used = torch.nn.Linear(2, 2), set()
network.register_forward_hook(lambda *_: used.add(torch.get_num_threads()))
Learner(network, Learning(round_updates=1)).learn(replay, 0, np.random.default_rng(0))
print(used, torch.get_num_threads())
"""
    done = python(script, tmp_path)
    assert done.stdout == "{1} 3\n", done.stderr


def test_another_sumo_on_the_path_and_in_sumo_home_is_passed_over(old_tools):
    done = python(START_SUMO, old_tools, SUMO_HOME=old_tools.parent, LIBSUMO_AS_TRACI="quiet")
    assert done.stdout == f"SUMO {SUMO_VERSION}\n", done.stderr
    assert re.findall(r"{wheel}==([\d.]+)", (ROOT / "setup.py").read_text()) == [SUMO_VERSION]


def test_under_the_command_a_users_policy_imports_the_pinned_traci(old_tools):
    done = python(AS_COMMAND + "import traci; print(traci.connect.__module__)", old_tools)
    assert done.stdout == "traci.main\n", done.stderr


def test_another_traci_that_is_already_imported_is_named(old_tools):
    done = python("import traci, v2x_nodes.traffic.road", old_tools)
    assert f"imported from {old_tools / 'traci'}, and this needs its own, of SUMO 1." in done.stderr


@pytest.mark.parametrize("user", ["library", "command"])
def test_a_read_only_install_and_home_cache_in_a_private_folder(tmp_path, user):
    """A file in a folder's place stops root too."""
    (tmp_path / "kernels.py").write_text(KERNEL)
    (tmp_path / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    if user == "library":
        script = WATCH_PROCESS + "import kernels; print(kernels.twice(4)); assert_unchanged()"
    else:
        script = AS_COMMAND + "import kernels, matplotlib\n"
        script += "print(kernels.twice(4), matplotlib.get_cachedir())"
        if not WHY_NO_ROS:
            script += "; import rclpy; rclpy.init()"
    unset = ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR", "NUMBA_CACHE_DIR", "ROS_HOME"]
    done = python(script, tmp_path, HOME=home, TMPDIR=tmp_path, **dict.fromkeys(unset, ""))
    cache = tmp_path / f"v2x-cache-{os.geteuid()}"
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("8\n" if user == "library" else f"8 {cache}/")
    assert len(list(cache.rglob("kernels.twice*.nbc"))) == 1
    assert stat.S_IMODE(cache.stat().st_mode) == 0o700


@pytest.mark.parametrize("flaw", ["writable", "link", "foreign"])
def test_a_cache_that_another_user_could_write_to_is_not_used(tmp_path, flaw):
    usual = private_folder(tmp_path)
    assert private_folder(tmp_path) == usual
    if flaw == "writable":
        usual.chmod(0o777)
    elif flaw == "link":
        usual.symlink_to(usual.rename(tmp_path / "elsewhere"))
    elif os.geteuid() == 0:
        os.chown(usual, 65534, 65534)
    else:
        pytest.skip("only root can give a folder away")
    used = private_folder(tmp_path)
    assert used.resolve() != usual.resolve()
    assert (used.stat().st_uid, stat.S_IMODE(used.stat().st_mode)) == (os.geteuid(), 0o700)
