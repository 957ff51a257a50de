"""Where a sweep's runs are done: on this machine, or on the workers of a dask scheduler.

In both places each run has a process of its own, so a run that crashes fails alone.
"""

import concurrent.futures
import contextlib
import functools
import logging
import sys
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from v2x_nodes.core.errors import BadInput, RunFailed, V2xError, as_v2x_error
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.kpis import Kpis, kpis_of
from v2x_nodes.sim.tally import as_numbers, total
from v2x_nodes.studies.code_versions import (
    ReadLog,
    SearchPath,
    Versions,
    base_versions,
    current_versions,
)
from v2x_nodes.studies.forked_calls import call_each
from v2x_nodes.studies.job_bundle import JobBundle, named_modules
from v2x_nodes.studies.parallel import episode_tally, preload

CONNECT_S = 15


class Job(NamedTuple):
    scenario: Scenario
    bundle: JobBundle


class Result(NamedTuple):
    kpis: Kpis
    sums: list[float]  # The tally from which they follow
    code: Versions  # What computed them


Outcomes = Generator[tuple[int, Result | V2xError], None, None]


class Workers(Protocol):
    def versions(self, names: set[str], modules: set[str]) -> Versions:
        """Return `current_versions` as a worker finds them."""

    def run(self, jobs: list[Job]) -> Outcomes:
        """Yield each job's index and outcome, as they finish."""


@contextlib.contextmanager
def open_workers(scheduler: str | None, count: int | None) -> Iterator[Workers]:
    if not scheduler:
        yield _LocalWorkers(count)
        return
    from distributed import Client  # It takes a second to load.

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(scheduler, timeout=CONNECT_S)
    except (OSError, ValueError) as error:
        raise BadInput(f"--scheduler: cannot reach '{scheduler}': {error}") from None
    with client:
        yield _DaskWorkers(client)


class _LocalWorkers:
    def __init__(self, count: int | None) -> None:
        self._count = count

    def versions(self, names: set[str], modules: set[str]) -> Versions:
        return current_versions(names, modules)

    def run(self, jobs: list[Job]) -> Outcomes:
        for job in jobs:
            preload(job.scenario)
        return call_each((functools.partial(_simulate, job) for job in jobs), self._count)


class _DaskWorkers:
    def __init__(self, client: Any) -> None:
        self._client = client

    def versions(self, names: set[str], modules: set[str]) -> Versions:
        found = _outcome_of(self._client.submit(current_versions, names, modules, pure=False))
        if isinstance(found, V2xError):
            raise BadInput(f"--scheduler: the cluster needs this machine's v2x_nodes: {found}")
        return found

    def run(self, jobs: list[Job]) -> Outcomes:
        from distributed import as_completed

        submit = functools.partial(self._client.submit, pure=False)
        # As a task's result, a bundle is sent once, and is made again if its worker dies.
        bundles = {id(job.bundle): job.bundle for job in jobs}
        sent = {
            key: submit(JobBundle, one.inputs, one.output_folders, one.modules)
            for key, one in bundles.items()
        }
        futures = {
            submit(_run_on_dask_worker, job.scenario, sent[id(job.bundle)]): index
            for index, job in enumerate(jobs)
        }
        for future in as_completed(futures):
            yield futures[future], _outcome_of(future)


def _outcome_of(future: Any) -> Any:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        return RunFailed("each dask worker that was given this run died")
    except concurrent.futures.CancelledError:
        raise RunFailed(
            "the connection to the scheduler was lost; the same command resumes"
        ) from None
    except Exception as error:  # Such as a worker that lacks v2x_nodes
        return RunFailed(f"{type(error).__name__}: {error}")


def _run_on_dask_worker(scenario: Scenario, bundle: JobBundle) -> Result | V2xError:
    [(_, outcome)] = _LocalWorkers(1).run([Job(scenario, bundle)])
    return outcome


def _simulate(job: Job) -> Result:
    """Do one run. It leaves changes in its process, which must serve no other."""
    scratch = Path(tempfile.gettempdir())
    root = scratch / "root"
    modules_folder = scratch / "modules"
    code = base_versions()
    try:
        scenario = job.bundle.unpack(job.scenario.model_dump(mode="json"), root, modules_folder)
        sys.path.insert(0, str(modules_folder))
        modules = named_modules(scenario)
        reads = ReadLog(SearchPath(modules, [modules_folder]), scratch) if modules else None
        tally = total(episode_tally(scenario, episode) for episode in range(scenario.episodes))
    except Exception as cause:
        error = as_v2x_error(cause)
        # The user knows the files by their own paths.
        message = str(error).replace(f"{modules_folder}/", "").replace(str(root), "")
        raise type(error)(message) from None
    return Result(
        kpis_of(tally), as_numbers(tally).tolist(), code | (reads.versions() if reads else {})
    )
