"""Give the libraries somewhere to write when the home folder is read-only."""

import atexit
import contextlib
import functools
import os
import shutil
import stat
import tempfile
from pathlib import Path

from v2x_nodes.core.processes import temporary_environment


def replace_read_only_folders() -> None:
    """Redirect the read-only folders for good. This is for a program that owns its process."""
    os.environ.update(_replacements())


def writable_cache_folders() -> contextlib.AbstractContextManager[None]:
    """Redirect them only for a block, in which a library chooses where to keep its cache."""
    return temporary_environment(_replacements())


@functools.cache
def _replacements() -> dict[str, str]:
    """Return a private folder for each variable whose own folder cannot be written to."""
    try:
        home = Path.home()
    except RuntimeError:  # A container's user may have none.
        home = Path(os.devnull)
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    defaults = {
        "XDG_CACHE_HOME": home / ".cache",  # numba's kernels, and SUMO-GUI's fonts and shaders
        "MPLCONFIGDIR": settings / "matplotlib",
        "ROS_HOME": home / ".ros",  # rclpy does not start without a folder for its logs.
    }
    read_only = [
        variable
        for variable, default in defaults.items()
        if not _can_write(Path(os.environ.get(variable) or default))
    ]
    if read_only:
        with contextlib.suppress(OSError):  # With no temporary folder either, nothing is cached.
            folder = private_folder(Path(tempfile.gettempdir()))
            return {variable: str(folder / variable.lower()) for variable in read_only}
    return {}


def private_folder(parent: Path) -> Path:
    """Return a folder that only this user can change, because numba runs what its cache holds.

    It is the same one each time. If another user has made that one or can enter it, it is
    a new folder that lasts as long as the process.
    """
    folder = parent / f"v2x-cache-{os.geteuid()}"
    with contextlib.suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    found = folder.lstat()
    is_ours = stat.S_ISDIR(found.st_mode) and found.st_uid == os.geteuid()
    if is_ours and not found.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        return folder
    folder = Path(tempfile.mkdtemp(prefix="v2x-cache-", dir=parent))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _can_write(folder: Path) -> bool:
    """Say whether files can be made in `folder`, which need not exist yet."""
    folder = folder.absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)
