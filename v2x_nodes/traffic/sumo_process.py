"""Start and stop SUMO: in this process through libsumo, or as SUMO-GUI over a TraCI socket."""

import contextlib
import ctypes
import io
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import libsumo
import sumo
import sumolib
import traci

from v2x_nodes.errors import BadInput, RunFailed

# libsumo, or a traci connection. Both offer the TraCI API, and neither has type information.
Sumo = Any


def require_display() -> None:
    """Refuse unless an X display can be opened."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if not (display := x11.XOpenDisplay(None)):
        name = os.environ.get("DISPLAY")
        cause = f"the display '{name}' cannot be opened" if name else "DISPLAY is not set"
        raise BadInput(f"SUMO-GUI needs a display, but {cause}. Run without the GUI.")
    x11.XCloseDisplay(ctypes.c_void_p(display))


@contextlib.contextmanager
def running_sumo(config: Path, seed: int, gui: bool, more: dict[str, object]) -> Iterator[Sumo]:
    """The files that the scenario would write go to a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="v2x-sumo-") as scratch:
        if "," in str(config.parent):  # SUMO would part its lists of files there.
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
            "remote-port": 0,
        }
        with _with_window(options) if gui else _in_process(options) as connection:
            yield connection


def _words(options: dict[str, Any]) -> list[str]:
    return [word for key, value in options.items() for word in (f"--{key}", str(value))]


def _start_libsumo(options: dict[str, Any]) -> None:
    """SUMO tells why it refuses a scenario only on standard error."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        os.fdopen(os.dup(2), "w") as terminal,
    ):
        os.dup2(log.fileno(), 2)
        try:
            libsumo.start(["sumo", *_words(options)])
        except libsumo.TraCIException as error:
            log.seek(0)
            cause = " ".join(log.read(500).split()) or error
            raise BadInput(f"{options['configuration-file']}: SUMO refused it: {cause}") from None
        finally:
            os.dup2(terminal.fileno(), 2)


@contextlib.contextmanager
def _in_process(options: dict[str, Any]) -> Iterator[Sumo]:
    if libsumo.isLoaded():
        raise RunFailed("libsumo runs one simulation in a process, and another is still open")
    try:
        _start_libsumo(options)
        yield libsumo
    except (libsumo.TraCIException, libsumo.FatalTraCIError) as error:
        raise RunFailed(f"SUMO failed: {error}") from None
    finally:
        libsumo.close()


@contextlib.contextmanager
def _with_window(options: dict[str, Any]) -> Iterator[Sumo]:
    port = sumolib.miscutils.getFreeSocketPort()
    command = [
        str(Path(sumo.SUMO_HOME, "bin", "sumo-gui")),
        *_words(options | {"remote-port": port, "game": False}),
    ]
    command += ["--start", "--quit-on-end", "--delay", "0", "--window-size", "1100,1000"]
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            with contextlib.redirect_stdout(io.StringIO()):  # traci prints each retry
                connection = traci.connect(
                    port, 1200, "127.0.0.1", process, waitBetweenRetries=0.05
                )
            yield connection
        except (traci.TraCIException, traci.FatalTraCIError, ConnectionError) as error:
            log.seek(0)
            raise RunFailed(f"SUMO-GUI was closed or failed: {error} {log.read()[-500:]}") from None
        finally:
            process.kill()
            process.wait()
