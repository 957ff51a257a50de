"""`v2x sweep`."""

from pathlib import Path

from v2x_nodes.cli.notes import print_notes
from v2x_nodes.cli.terminal import progress
from v2x_nodes.core.errors import BadInput, RunFailed
from v2x_nodes.core.interrupts import uninterrupted
from v2x_nodes.scenario.ineffective import Use
from v2x_nodes.studies.sweep import Sweep
from v2x_nodes.studies.sweep_folder import SweepFolder, claim_sweep_folder
from v2x_nodes.studies.sweep_plan import read_plan
from v2x_nodes.studies.sweep_report import would_drop_results, write_results
from v2x_nodes.studies.sweep_workers import Workers, open_workers

MOST_NAMED = 8  # Of the changed files


def run_sweep(file: Path, out: Path, scheduler: str | None, count: int | None) -> None:
    if scheduler and count:
        raise BadInput("--workers counts local processes, so it does not go with --scheduler")
    sweep = Sweep(read_plan(file))
    print_notes([run.scenario for run in sweep.runs], Use.EMBEDDED)
    with claim_sweep_folder(out) as folder, open_workers(scheduler, count) as workers:
        _resume(sweep, folder, workers)
        try:
            with progress("Sweeping", 1) as show:
                sweep.finish(folder, workers, show)
        finally:
            with uninterrupted():
                write_results(sweep, folder)
                print(f"Table: {folder.results_file.absolute()}")
                print(f"Report: {folder.report_file.absolute()}")
    if sweep.errors:
        first = sweep.errors[min(sweep.errors)]
        raise RunFailed(f"{len(sweep.errors)} of {len(sweep.runs)} runs failed. The first: {first}")


def _resume(sweep: Sweep, folder: SweepFolder, workers: Workers) -> None:
    changed = sweep.resume(folder, workers)
    if changed and len(sweep.kpis) < len(sweep.runs):
        names = ", ".join(changed[:MOST_NAMED]) + (", ..." if changed[MOST_NAMED:] else "")
        print(f"The code has changed ({names}), so the runs that used it run again.", flush=True)
    if would_drop_results(sweep, folder):
        with uninterrupted():
            archive = folder.archive_tables()
            print(f"The earlier results are kept in {archive.absolute()}", flush=True)
    if sweep.kpis:
        print(f"Resuming: {len(sweep.kpis)} of {len(sweep.runs)} runs are done.", flush=True)
