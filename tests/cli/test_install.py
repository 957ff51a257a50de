"""The built wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

from support import ROOT, summary_of
from v2x_nodes.ros.graph import NODES


def lend_compiled_kernels(site):
    """Compiling takes a minute. numba takes a cache whose source has the same size and time."""
    for installed in (site / "v2x_nodes").rglob("*.py"):
        original = ROOT / installed.relative_to(site)
        shutil.copystat(original, installed)
        (cache := installed.with_name("__pycache__")).mkdir(exist_ok=True)
        for compiled in original.with_name("__pycache__").glob(f"{original.stem}.*.nb[ic]"):
            shutil.copy(compiled, cache)


def test_the_wheel_carries_all_that_a_run_needs(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "build", "runs", "*.egg-info")
    source = shutil.copytree(ROOT, tmp_path / "source", symlinks=True, ignore=unwanted)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], check=True)
    shutil.rmtree(source)
    [wheel], site = tmp_path.glob("*.whl"), tmp_path / "site"
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)

    lend_compiled_kernels(site)
    environment = os.environ | {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "import v2x_nodes; print(v2x_nodes.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, env=environment, text=True).startswith(
        str(site)
    )
    command = [site / "bin" / "v2x", "run", "manhattan", "--duration=1", "--record", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert summary_of(tmp_path / "out")["complete"]
    package = ROOT / "v2x_nodes"
    for folder in (
        "agents/checkpoints",
        "radio/tables",
        "results/templates",
        "scenario/builtin/crossing",
    ):
        shipped = {path.name for path in (site / "v2x_nodes" / folder).iterdir()}
        assert shipped == {path.name for path in (package / folder).iterdir()}
    assert (site / "v2x_nodes" / "ros" / "loopback.xml").exists()
    [data] = [one for one in zipfile.Path(wheel).iterdir() if one.name.endswith(".data")]
    for name in NODES:  # `ros2 run` looks here. A wheel names no folder of its builder.
        script = data / "data" / "lib" / "v2x_nodes" / name
        assert script.read_text().startswith("#!/usr/bin/env -S python3\n")
    assert (site / "share" / "v2x_nodes" / "launch" / "manhattan.launch.py").exists()
