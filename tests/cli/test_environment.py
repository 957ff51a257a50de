"""Machines with another SUMO, or with nowhere to write."""

import os
import re
import stat
import subprocess
import sys

import pytest

from support import ROOT, WHY_NO_ROS
from v2x_nodes.core.caches import private_folder
from v2x_nodes.core.sumo_packages import SUMO_VERSION, WHEEL_OF

START_SUMO = """
from v2x_nodes.traffic.maps.network import STAGE_CONFIG
from v2x_nodes.traffic.sumo.process import running_sumo
with running_sumo(STAGE_CONFIG, 1, gui=False, more={}) as sumo:
    print(sumo.getVersion()[1])
"""
KERNEL = """
from v2x_nodes.core.kernel import kernel

@kernel
def twice(number: int) -> int:
    return 2 * number
"""


def python(script, folder, **settings):
    path = os.pathsep.join([str(folder), str(ROOT)])
    environment = os.environ | {"PYTHONPATH": path} | {k: str(v) for k, v in settings.items()}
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


def test_another_sumo_on_the_path_and_in_sumo_home_is_passed_over(old_tools):
    done = python(START_SUMO, old_tools, SUMO_HOME=old_tools.parent, LIBSUMO_AS_TRACI="quiet")
    assert done.stdout == f"SUMO {SUMO_VERSION}\n", done.stderr
    assert re.findall(r"{wheel}==([\d.]+)", (ROOT / "setup.py").read_text()) == [SUMO_VERSION]


def test_another_traci_that_is_already_imported_is_named(old_tools):
    done = python("import traci, v2x_nodes, libsumo", old_tools)
    assert f"imported from {old_tools / 'traci'}, and this needs its own, of SUMO 1." in done.stderr


def test_a_read_only_install_and_home_cache_in_a_private_folder(tmp_path):
    """A file in a folder's place stops root too."""
    (tmp_path / "kernels.py").write_text(KERNEL)
    (tmp_path / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    script = "import kernels, matplotlib; print(kernels.twice(4), matplotlib.get_cachedir())"
    if not WHY_NO_ROS:
        script += "; import rclpy; rclpy.init()"
    unset = ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR", "NUMBA_CACHE_DIR", "ROS_HOME"]
    done = python(script, tmp_path, HOME=home, TMPDIR=tmp_path, **dict.fromkeys(unset, ""))
    cache = tmp_path / f"v2x-cache-{os.geteuid()}"
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"8 {cache}/")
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
