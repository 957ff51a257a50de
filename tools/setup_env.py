"""Bring .venv up to date: the Python libraries, SUMO, ROS 2 and v2x_msgs.

With --workspace, ROS 2 must be sourced, and building v2x_msgs is left to colcon.

This runs before anything is installed, so it uses the standard library alone.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
WITHOUT_ROS = VENV / "without-ros"
TORCH = "torch==2.13.0"

# SUMO's wheels link to these even when no window is opened.
SUMO_LIBRARIES = {
    "GL": "libgl1",
    "Xext": "libxext6",
    "Xrender": "libxrender1",
    "atomic": "libatomic1",
}

ACTIVATE_ROS = """
# Let ROS 2 find v2x_nodes and v2x_msgs.
export AMENT_PREFIX_PATH="$VIRTUAL_ENV${AMENT_PREFIX_PATH:+:$AMENT_PREFIX_PATH}"
export LD_LIBRARY_PATH="$VIRTUAL_ENV/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export PYTHONPATH="$VIRTUAL_ENV/ros-python${PYTHONPATH:+:$PYTHONPATH}"
"""


def run(*command: str | Path, **extra_env: str) -> str:
    """Run one set-up command, and show its output only if it fails."""
    env = os.environ | extra_env
    # The ROS wheels of another environment leave this set, which would hide this one's libraries.
    env.pop("_ROS_WHEELS_BOOTSTRAP_COMPLETE", None)
    done = subprocess.run(command, env=env, cwd=ROOT, text=True, capture_output=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nSet-up failed in: {' '.join(map(str, command))}")
    return done.stdout.strip()


def ros_source() -> str:
    """Return "sourced", "wheels" or "none"."""
    if os.environ.get("ROS_DISTRO"):
        return "sourced"
    has_wheels = (platform.system(), platform.machine()) == ("Linux", "x86_64")
    return "wheels" if has_wheels and sys.version_info[:2] <= (3, 13) else "none"


def missing_system_packages(builds_messages: bool) -> list[str]:
    present = {
        package: bool(ctypes.util.find_library(name)) for name, package in SUMO_LIBRARIES.items()
    }
    present["python3-venv"] = bool(importlib.util.find_spec("ensurepip"))
    if builds_messages:
        present["cmake"] = bool(shutil.which("cmake"))
        present["g++"] = bool(shutil.which("c++"))
        present["python3-dev"] = Path(sysconfig.get_path("include"), "Python.h").exists()
    return [package for package, found in present.items() if not found]


def install_system_packages(packages: list[str]) -> None:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(
            "Set-up needs system packages. On Debian or Ubuntu:\n"
            f"  sudo apt-get install {' '.join(packages)}"
        )
    print(f"Installing system packages: {' '.join(packages)}", flush=True)
    run("apt-get", "update")
    run("apt-get", "install", "-y", *packages, DEBIAN_FRONTEND="noninteractive")


def create_venv(ros: str) -> None:
    """Make .venv, unless it exists. One that was made for another ROS 2 is refused."""
    made_for = VENV / "made-for"
    wanted = os.environ["ROS_DISTRO"] if ros == "sourced" else ros
    if made_for.exists():
        if (found := made_for.read_text()) != wanted:
            was = (
                "with no ROS 2 sourced"
                if found in ("wheels", "none")
                else f"with ROS 2 {found} sourced"
            )
            sys.exit(f".venv was set up {was}. Use it that way, or delete it to set up anew.")
        return
    # A sourced ROS 2 imports Python libraries that its system packages installed.
    options = ["--system-site-packages"] if ros == "sourced" else []
    run(sys.executable, "-m", "venv", *options, VENV)
    (VENV / "COLCON_IGNORE").touch()
    made_for.write_text(wanted)


def when_changed(name: str, patterns: list[str], action: Callable[[], None]) -> None:
    """Do `action` unless it was already done for the present contents of the files."""
    files = sorted(file for pattern in patterns for file in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in files)).hexdigest()
    stamp = VENV / f"{name}.stamp"
    if not stamp.exists() or stamp.read_text() != digest:
        action()
        stamp.write_text(digest)


def install_package() -> None:
    print("Installing v2x_nodes, SUMO and PyTorch into .venv ...", flush=True)
    run(PYTHON, "-m", "pip", "install", TORCH, "--editable", ".[dev]")


def register_with_ros() -> None:
    """Install the launch files and the executables, which an editable install leaves out."""
    run(PYTHON, "setup.py", "install_data", "--force", f"--install-dir={VENV}")
    # A `ros2` on another Python may import our two packages, but none of our libraries.
    site_packages = Path(run(PYTHON, "-c", "import site; print(site.getsitepackages()[0])"))
    folder = VENV / "ros-python"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "v2x_nodes").symlink_to(ROOT / "v2x_nodes")
    (folder / "v2x_msgs").symlink_to(site_packages / "v2x_msgs")
    # Our own Python has both already, under their real paths.
    (site_packages / "v2x_ros_python.pth").write_text(
        "import sys; sys.path[:] = [one for one in sys.path if not one.endswith('/ros-python')]\n"
    )
    activate = VENV / "bin" / "activate"
    if ACTIVATE_ROS not in activate.read_text():
        activate.write_text(activate.read_text() + ACTIVATE_ROS)


def link_messages_into_workspace() -> None:
    """colcon and rosdep do not look for a package inside another."""
    link = ROOT.parent / "v2x_msgs"
    if not link.is_symlink() and not link.exists():
        link.symlink_to(Path(ROOT.name, "v2x_msgs"))
    if link.resolve() != ROOT / "v2x_msgs":
        sys.exit(f"{link} is in the way. It should be a link to {ROOT / 'v2x_msgs'}.")


def install_ros_wheels() -> None:
    print("Installing the ROS 2 Jazzy wheels ...", flush=True)
    run(PYTHON, "-m", "pip", "install", "--requirement", "tools/ros-wheels.txt")
    # The wheels name the include folders of the machine that built them, and CMake stops on that.
    numpy_include = run(PYTHON, "-c", "import numpy; print(numpy.get_include())")
    for export in VENV.glob("share/*/cmake/*_generator_pyExport.cmake"):
        text = re.sub(r'/opt/python/[^;"]*/numpy/_?core/include', numpy_include, export.read_text())
        export.write_text(
            re.sub(r'/opt/python/[^;"]*/include/python3\.\d+', sysconfig.get_path("include"), text)
        )


def build_messages() -> None:
    print("Building v2x_msgs ...", flush=True)
    build = VENV / "build" / "v2x_msgs"
    shutil.rmtree(build, ignore_errors=True)
    prefixes = os.pathsep.join(filter(None, [str(VENV), os.environ.get("AMENT_PREFIX_PATH")]))
    env = {
        "AMENT_PREFIX_PATH": prefixes,
        "CMAKE_PREFIX_PATH": prefixes,
        # With another Python first on the path, CMake would take that one's headers.
        "PATH": os.pathsep.join(
            [str(PYTHON.parent), sysconfig.get_config_var("BINDIR"), os.environ["PATH"]]
        ),
    }
    options = [
        f"-DCMAKE_INSTALL_PREFIX={VENV}",
        f"-DPython3_EXECUTABLE={PYTHON}",
        f"-DPYTHON_INCLUDE_DIR={sysconfig.get_path('include')}",
        f"-DPythonExtra_INCLUDE_DIRS={sysconfig.get_path('include')}",
        "-DBUILD_TESTING=OFF",
    ]
    run("cmake", "-S", "v2x_msgs", "-B", build, *options, **env)
    run("cmake", "--build", build, "--target", "install", "-j", str(os.cpu_count() or 1), **env)
    shutil.rmtree(build)


def main() -> None:
    ros = ros_source()
    for_workspace = "--workspace" in sys.argv
    if for_workspace and ros != "sourced":
        sys.exit("Source ROS 2 first, as in `source /opt/ros/jazzy/setup.bash`.")
    if packages := missing_system_packages(builds_messages=ros != "none"):
        install_system_packages(packages)
    create_venv(ros)
    when_changed("package", ["setup.py"], install_package)
    if for_workspace:
        link_messages_into_workspace()
        return
    if ros == "none":
        WITHOUT_ROS.write_text(
            "no ROS 2 is sourced, and its wheels exist only for Linux x86-64 with Python 3.10 to "
            f"3.13 (this is {platform.machine()} with Python {platform.python_version()})."
        )
        return
    if ros == "wheels":
        when_changed("ros", ["tools/ros-wheels.txt"], install_ros_wheels)
    when_changed("messages", ["v2x_msgs/**/*.*"], build_messages)
    registered = ["setup.py", "package.xml", "launch/*.*", "v2x_nodes/ros/graph.py"]
    when_changed("launch", registered, register_with_ros)


if __name__ == "__main__":
    main()
