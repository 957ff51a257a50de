"""Start and stop SUMO: in this process through libsumo, or as SUMO-GUI over a TraCI socket."""

import contextlib
import functools
import locale
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from v2x_nodes.core.errors import BadInput, RunFailed, V2xError
from v2x_nodes.core.processes import (
    end_with_parent,
    ending_of,
    scratch_folder,
    temporary_environment,
)
from v2x_nodes.core.sumo_packages import import_pinned
from v2x_nodes.scenario.loading import BUILTIN_DIR
from v2x_nodes.traffic.maps.sumo_tools import (
    PROJ_ENVIRONMENT,
    SUMO_HOME,
    arguments_of,
    scenario_environment,
)

sumolib = import_pinned("sumolib")
traci = import_pinned("traci.main")  # With LIBSUMO_AS_TRACI set, `traci` itself lacks `connect`.
# libsumo replaces TraCIException in `traci.exceptions`, but a connection raises the original.
traci_errors = import_pinned("traci.connection")

CONNECT_EVERY_S = 0.005
GUI_START_S = 240.0
GUI_EXIT_S = 5.0
MAX_CAUSE_CHARACTERS = 500
_MACHINE_FAULTS = "bad_alloc|No space left|Disk quota|Too many open files"

# libsumo, or a traci connection. Both offer the TraCI API, and neither has type information.
Sumo = Any
LINK_STATE = 5  # The index of the state in a link of lane.getLinks or vehicle.getNextLinks


@contextlib.contextmanager
def running_sumo(
    config: Path, seed: int, gui: bool, more: dict[str, object], fcd_file: Path | None = None
) -> Iterator[Sumo]:
    """Yield a running SUMO. `more` holds options that replace the configuration's own.

    The files that the scenario would write go to a temporary folder. With `fcd_file`, SUMO writes
    its FCD output too, which is moved there at the end.
    """
    start = functools.partial(_with_window if gui else _in_process, config)
    with scratch_folder("v2x-sumo-") as scratch:
        if set(",%$") & set(str(config.parent)):  # SUMO would split or expand the folder's name.
            (link := Path(scratch, "scenario")).symlink_to(config.parent)
            config = link / config.name
        options = {
            **more,
            "configuration-file": config,
            "seed": seed % (2**31 - 1),
            # SUMO puts this between an output's folder and its name, so it climbs to the root.
            "output-prefix": "../" * 40 + scratch.lstrip("/") + "/",
            "xml-validation": "never",
            "xml-validation.net": "never",
            "xml-validation.routes": "never",
            "no-step-log": True,
            "no-warnings": True,
            "verbose": False,
            "duration-log.statistics": False,
            "random": False,
            "num-clients": 1,  # SUMO-GUI would wait for the others.
            "remote-port": 0,
            "error-log": Path(scratch, "v2x-errors.log"),
        }
        if fcd_file:
            written = Path(scratch, "v2x-fcd.xml.gz" if fcd_file.suffix == ".gz" else "v2x-fcd.xml")
            options["fcd-output"] = written.name
        with start(options) as connection:
            yield connection
        if fcd_file:
            shutil.move(written, fcd_file)


def _error_lines(log: str) -> list[str]:
    """SUMO indents an error's further lines."""
    errors = re.findall(r"^Error: .*(?:\n .*)*", log, re.MULTILINE)
    return [" ".join(error.split()) for error in errors]


def _logged_errors(options: dict[str, Any]) -> list[str]:
    """SUMO fills the log when it closes."""
    log = options["error-log"]
    return _error_lines(log.read_text(errors="replace")) if log.exists() else []


def _failure_in_mid_run(config: Path, errors: list[str]) -> V2xError:
    """SUMO reads routes and inserts vehicles as it goes, so it finds some faults in mid-run."""
    cause = " ".join(dict.fromkeys(errors))[:MAX_CAUSE_CHARACTERS]
    if config.is_relative_to(BUILTIN_DIR) or re.search(_MACHINE_FAULTS, cause):
        return RunFailed(f"SUMO failed: {cause}")
    return BadInput(f"{config.name}: SUMO stopped on it: {cause}")


def _start_libsumo(libsumo: Sumo, config: Path, options: dict[str, Any]) -> None:
    """SUMO tells why it refuses a scenario only on standard error."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        os.fdopen(os.dup(2), "w") as terminal,
    ):
        os.dup2(log.fileno(), 2)
        try:
            with temporary_environment(PROJ_ENVIRONMENT):
                libsumo.start(["sumo", *arguments_of(options)])
        except (libsumo.TraCIException, libsumo.FatalTraCIError) as error:
            log.seek(0)
            cause = " ".join(log.read(MAX_CAUSE_CHARACTERS).split()) or error
            raise BadInput(f"{config}: SUMO refused it: {cause}") from None
        finally:
            os.dup2(terminal.fileno(), 2)


@contextlib.contextmanager
def _libsumo_environment() -> Iterator[None]:
    """Give libsumo its environment while it runs, and undo its choice of language afterwards.

    It reads data from SUMO_HOME whenever a route file brings a new emission class.
    """
    locale_before = locale.setlocale(locale.LC_ALL)
    try:
        with temporary_environment(scenario_environment() | {"LANGUAGE": "C"}):
            yield
    finally:
        locale.setlocale(locale.LC_ALL, locale_before)


@contextlib.contextmanager
def _in_process(config: Path, options: dict[str, Any]) -> Iterator[Sumo]:
    libsumo = import_pinned("libsumo")  # It is large, and most processes of a graph never need it.
    if libsumo.isLoaded():
        raise BadInput(
            "SUMO runs one simulation in a process, and another is still open. Close that run or "
            "environment first, or start this one in a process of its own."
        )
    try:
        with _libsumo_environment(), contextlib.closing(libsumo):
            _start_libsumo(libsumo, config, options)
            yield libsumo
    except libsumo.TraCIException as error:
        raise RunFailed(f"SUMO refused a command: {error}") from None
    except libsumo.FatalTraCIError as error:
        raise _failure_in_mid_run(
            config, [*_logged_errors(options), " ".join(str(error).split())]
        ) from None


@contextlib.contextmanager
def _with_window(config: Path, options: dict[str, Any]) -> Iterator[Sumo]:
    port = sumolib.miscutils.getFreeSocketPort()
    command = [
        str(SUMO_HOME / "bin" / "sumo-gui"),
        *arguments_of(options | {"remote-port": port, "game": False}),
    ]
    command += ["--start", "--quit-on-end", "--delay", "0", "--window-size", "1100,1000"]
    environment = os.environ | PROJ_ENVIRONMENT | scenario_environment()
    end_with_us = functools.partial(end_with_parent, os.getpid(), signal.SIGKILL)
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, preexec_fn=end_with_us
        )
        try:
            yield _connect(port, process)
        except traci_errors.TraCIException as error:
            raise RunFailed(f"SUMO refused a command: {error}") from None
        except (traci_errors.FatalTraCIError, ConnectionError):
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(GUI_EXIT_S)
            output.seek(0)
            errors = _logged_errors(options) or _error_lines(output.read())
            raise _window_failure(config, process.returncode, errors) from None
        finally:
            process.kill()
            process.wait()


def _connect(port: int, process: subprocess.Popen[bytes]) -> Sumo:
    """SUMO-GUI listens on every interface until its client comes, so try often."""
    deadline = time.monotonic() + GUI_START_S
    while process.poll() is None:
        with contextlib.suppress(traci_errors.FatalTraCIError):
            return traci.connect(port, numRetries=0, host="127.0.0.1")
        if time.monotonic() > deadline:
            raise RunFailed(f"SUMO-GUI did not start within {GUI_START_S:g} s")
        time.sleep(CONNECT_EVERY_S)
    raise ConnectionError


def _window_failure(config: Path, status: int | None, errors: list[str]) -> V2xError:
    if status is not None and status < 0:
        return RunFailed(f"SUMO-GUI {ending_of(status)}")
    if errors:
        return _failure_in_mid_run(config, errors)
    return RunFailed(f"SUMO-GUI {ending_of(status) if status else 'was closed'}")
