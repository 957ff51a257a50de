"""`v2x sweep`."""

import contextlib
import fcntl
from collections.abc import Iterator
from pathlib import Path

from v2x_nodes.cli.notes import print_notes
from v2x_nodes.cli.terminal import progress
from v2x_nodes.errors import BadInput, RunFailed
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.studies.sweep import Sweep
from v2x_nodes.studies.sweep_plan import read_plan
from v2x_nodes.studies.sweep_report import write_results

MARK = ".sweep"


def run_sweep(file: Path, out: Path, scheduler: str | None, workers: int | None) -> None:
    if scheduler and workers:
        raise BadInput("--workers sizes the local cluster, so it does not go with --scheduler")
    sweep = Sweep(read_plan(file), out)
    print_notes([run.scenario for run in sweep.runs], Use.EMBEDDED)
    with _holding(out):
        if sweep.results:
            print(f"Resuming: {len(sweep.results)} of {len(sweep.runs)} runs are done.", flush=True)
        try:
            with progress("Sweeping", 1) as show:
                sweep.finish(scheduler, workers, show)
        finally:
            if sweep.results:
                write_results(sweep, out)
                print(f"Table: {(out / 'results.csv').absolute()}")
                print(f"Report: {(out / 'report.html').absolute()}")
    if errors := [result["error"] for result in sweep.results.values() if "error" in result]:
        raise RunFailed(f"{len(errors)} of {len(sweep.runs)} runs failed. The first: {errors[0]}")


@contextlib.contextmanager
def _holding(folder: Path) -> Iterator[None]:
    """Take a new folder or a sweep's own, with a lock that ends with this process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not (folder / MARK).exists():
            raise BadInput(f"--out: '{folder}' holds something else, which is never overwritten")
        mark = (folder / MARK).open("w")
    except OSError as error:
        raise BadInput(f"--out: cannot write to '{folder}': {error.strerror}") from None
    with mark:
        try:
            fcntl.lockf(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise BadInput(f"--out: another sweep is writing to '{folder}'") from None
        yield
