"""The versions of the code that a run depends on: ours, the libraries' and the user's.

A user's module or file is known by its path below the working directory or an entry of `sys.path`,
and its version is a hash of its contents. So moving a folder changes neither.
"""

import hashlib
import importlib.machinery
import importlib.metadata
import importlib.util
import os
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from v2x_nodes.scenario.loading import BUILTIN_DIR
from v2x_nodes.sim.file_settings import digest_of

Versions = dict[str, str | None]  # By name. None if there is no such file or library.

OUR_CODE = "v2x_nodes"
OUR_DATA = "v2x_nodes data"  # Tables, checkpoints and built-in scenarios
# The libraries that compute or read a part of a result
LIBRARIES = (
    "eclipse-sumo",
    "libsumo",
    "sumolib",
    "llvmlite",
    "numba",
    "numpy",
    "pycrate",
    "pyproj",
    "safetensors",
    "scipy",
    "shapely",
)
PACKAGE_DIR = Path(__file__).parent.parent
_CODE_SUFFIXES = (".py", importlib.machinery.EXTENSION_SUFFIXES[0], ".abi3.so")
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_SYSTEM_DIRS = (Path("/dev"), Path("/etc"), Path("/proc"), Path("/sys"))


def files_below(folder: Path) -> Iterator[Path]:
    """Yield the files in a fixed order, without hidden ones and caches."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_dir():
            yield from files_below(path)
        elif path.is_file():
            yield path


def code_below(folder: Path) -> list[Path]:
    return [path for path in files_below(folder) if path.name.endswith(_CODE_SUFFIXES)]


def _tree_digest(folder: Path, paths: list[Path]) -> str:
    names = [str(path.relative_to(folder)) for path in paths]
    return hashlib.sha256(repr([names, digest_of(paths)]).encode()).hexdigest()


def _library_version(name: str) -> str | None:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


# Taken at import, because a process goes on running the code that it has loaded.
_LOADED: Versions = {
    OUR_CODE: _tree_digest(PACKAGE_DIR, code_below(PACKAGE_DIR)),
    "Python": sysconfig.get_python_version(),
    **{name: _library_version(name) for name in LIBRARIES},
}


def base_versions() -> Versions:
    """Return the versions that every run depends on."""
    data = [path for path in files_below(PACKAGE_DIR) if path.suffix != ".py"]
    return _LOADED | {OUR_DATA: _tree_digest(PACKAGE_DIR, data)}


def is_installed(path: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def module_path(name: str) -> Path | None:
    """Find a top-level module's file or a package's folder, without importing it."""
    try:
        spec = importlib.util.find_spec(name)
    except ValueError:  # It is loaded, but not from a file.
        return None
    if not (spec and spec.has_location and spec.origin):
        return None
    origin = Path(spec.origin).absolute()
    return origin.parent if spec.submodule_search_locations else origin


class SearchPath:
    """The folders in which a user's files are looked up by name.

    Args:
        modules: The modules that the settings name. Their folders are searched too, because an
            editable install is not on `sys.path`.
        first: Folders to search before all others.
    """

    def __init__(self, modules: Iterable[str], first: Iterable[Path] = ()) -> None:
        importlib.invalidate_caches()
        self.modules = [path for path in map(module_path, modules) if path]
        folders = [*first, Path(), *(path.parent for path in self.modules), *map(Path, sys.path)]
        self.folders = [_normalised(folder) for folder in folders if folder.is_dir()]

    def find(self, name: str) -> Path | None:
        folders = [Path.cwd()] if name.startswith("../") else self.folders
        return next((folder / name for folder in folders if (folder / name).exists()), None)

    def name_of(self, path: Path) -> str:
        """Return the name under which a file is versioned. A package's code shares one name."""
        path = _normalised(path)
        holders = [folder for folder in self.folders if folder in path.parents]
        if holders:
            folder = max(holders, key=lambda holder: len(holder.parts))
            name = path.relative_to(folder)
            in_package = Path(folder, name.parts[0], "__init__.py").exists()
            if in_package and path.name.endswith(_CODE_SUFFIXES):
                name = Path(name.parts[0])
            if self.find(str(name)) == folder / name:
                return str(name)
        return os.path.relpath(path.resolve())

    def version_of(self, name: str) -> str | None:
        if name in _LOADED:
            return _LOADED[name]
        path = self.find(name)
        if path is None:
            return None
        return _tree_digest(path, code_below(path)) if path.is_dir() else digest_of([path])


def current_versions(names: Iterable[str], modules: Iterable[str]) -> Versions:
    """Return the base versions and those of `names`, as a run started here would find them."""
    search = SearchPath(modules)
    return {name: search.version_of(name) for name in names} | base_versions()


class ReadLog:
    """Notes each module that this process imports from now on, and each file that Python reads.

    A version is taken before the file is read, so that a later edit is not mistaken for what ran.
    The audit hook cannot be removed, so this is for a process that serves one run.

    Args:
        search: Names the files and gives their versions.
        scratch: The temporary folder. Files below it count only if they are on the search path.
    """

    def __init__(self, search: SearchPath, scratch: Path) -> None:
        self._search = search
        self._scratch = scratch
        self._versions: Versions = {}
        self._read: dict[Path, str] = {}  # The name of each
        self._written: set[Path] = set()
        # torch reads the source of each caller, and the script holds its interpreter's path.
        self._script = _normalised(Path(sys.argv[0]))
        self._hashing = threading.local()
        sys.addaudithook(self._on_event)

    def versions(self) -> Versions:
        """Return the versions of the files read. One that the run also wrote is an output."""
        names = {name for path, name in self._read.items() if path not in self._written}
        return {name: self._versions[name] for name in names}

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        match event, arguments:
            case "open", (file, _, flags):
                writing = flags & os.O_ACCMODE != os.O_RDONLY
            case "os.rename", (_, file, *_):
                writing = True
            case ("import", (_, file, *_)) | ("ctypes.dlopen", (file,)):
                writing = False  # An import gives a file only for an extension module.
            case _:
                return
        if not isinstance(file, str | bytes | os.PathLike) or getattr(self._hashing, "now", False):
            return
        path = _normalised(Path(os.fsdecode(file)))
        if writing:
            self._written.add(path)
            return
        self._hashing.now = True  # Hashing opens files, which calls this hook again.
        try:
            self._note_read(_source_of(path))
        finally:
            self._hashing.now = False

    def _note_read(self, path: Path) -> None:
        if path in self._read or not self._is_users(path):
            return
        if os.access(path, os.R_OK) and path.is_file():
            name = self._read[path] = self._search.name_of(path)
            if name not in self._versions:
                self._versions[name] = self._search.version_of(name)

    def _is_users(self, path: Path) -> bool:
        parents = set(path.parents)
        if _is_bookkeeping(path) or path == self._script:
            return False
        if self._scratch in parents:
            return any(self._scratch in one.parents for one in parents & {*self._search.folders})
        if _STANDARD_LIBRARY in parents and not is_installed(path):
            return False
        return parents.isdisjoint({PACKAGE_DIR, BUILTIN_DIR, *_SYSTEM_DIRS})


def _is_bookkeeping(path: Path) -> bool:
    """Say whether it is numba's or Python's cache, or a package's metadata."""
    return (
        path.suffix in (".nbi", ".nbc")
        or path.parent.name == "__pycache__"
        or path.parent.suffix in (".dist-info", ".egg-info")
    )


def _source_of(path: Path) -> Path:
    try:
        return Path(importlib.util.source_from_cache(path)) if path.suffix == ".pyc" else path
    except ValueError:  # It is not in the cache, so it has no source.
        return path


def _normalised(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))
