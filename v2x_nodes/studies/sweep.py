"""Run a sweep on dask.distributed, and keep each result as it comes."""

import concurrent.futures
import contextlib
import copy
import functools
import json
import logging
import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, LocalCluster, as_completed

from v2x_nodes.errors import BadInput, RunFailed, as_v2x_error
from v2x_nodes.files import write_whole
from v2x_nodes.sim.kpis import kpis_of, total
from v2x_nodes.studies.luggage import Luggage, needs_of, pack
from v2x_nodes.studies.parallel import Show, episode_tally
from v2x_nodes.studies.sweep_plan import FORMAT, Run

CONNECT_S = 15
_ONE_AT_A_TIME = threading.Lock()  # libsumo holds one simulation in a process.

Result = dict[str, Any]  # `kpis`, or `error`


def run_remotely(settings: dict[str, Any], luggage: Luggage) -> Result:
    try:
        with _ONE_AT_A_TIME, luggage.unpacked(copy.deepcopy(settings)) as scenario:
            return {
                "kpis": kpis_of(total(episode_tally(scenario, n) for n in range(scenario.episodes)))
            }
    except Exception as error:
        return {"error": str(as_v2x_error(error))}


class Sweep:
    """`folder/runs` has a file for each finished run. A failed one is tried again on resuming."""

    def __init__(self, runs: list[Run], folder: Path) -> None:
        packed = functools.cache(pack)
        self.runs, self._kept = runs, folder / "runs"
        self._luggage = [packed(*needs_of(run.scenario)) for run in runs]
        self._keys = [
            run.key(luggage.digest) for run, luggage in zip(runs, self._luggage, strict=True)
        ]
        self.results: dict[int, Result] = {}  # By the run's index
        for index, key in enumerate(self._keys):
            if (path := self._kept / f"{key}.json").exists():
                self.results[index] = _read_result(path)

    def finish(self, scheduler: str | None, workers: int | None, show: Show) -> None:
        if not (waiting := [index for index in range(len(self.runs)) if index not in self.results]):
            return
        with _client(
            scheduler, min(workers or len(os.sched_getaffinity(0)), len(waiting))
        ) as client:
            self._kept.mkdir(exist_ok=True)
            # As a task's result, luggage is sent once, and is made again if its worker dies.
            sent = {
                digest: client.submit(Luggage, one.files, pure=False)
                for digest, one in {
                    self._luggage[i].digest: self._luggage[i] for i in waiting
                }.items()
            }
            futures = {
                client.submit(
                    run_remotely,
                    self.runs[index].scenario.model_dump(mode="json"),
                    sent[self._luggage[index].digest],
                    pure=False,
                ): index
                for index in waiting
            }
            for future in as_completed(futures):
                self._keep(futures[future], _result_of(future))
                show(len(self.results) / len(self.runs))

    def _keep(self, index: int, result: Result) -> None:
        self.results[index] = result
        if "kpis" in result:
            text = json.dumps({"format": FORMAT, **result})
            write_whole(self._kept / f"{self._keys[index]}.json", text.encode())


def _read_result(path: Path) -> Result:
    try:
        if (stored := json.loads(path.read_bytes()))["format"] != FORMAT:
            raise BadInput(
                f"{path}: it has format {stored['format']}, and this release reads {FORMAT}"
            )
        return {"kpis": dict(stored["kpis"])}
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
        raise BadInput(f"{path}: damaged; delete it, and that run is done again") from None


def _result_of(future: Any) -> Result:
    try:
        return future.result()
    except KilledWorker:
        return {"error": "each worker that took this run died"}
    except concurrent.futures.CancelledError:
        raise RunFailed(
            "the connection to the scheduler was lost; the same command resumes"
        ) from None
    except Exception as error:  # Such as a worker that lacks v2x_nodes
        return {"error": f"{type(error).__name__}: {error}"}


@contextlib.contextmanager
def _client(scheduler: str | None, workers: int) -> Iterator[Client]:
    """The local cluster listens on loopback only, and has no dashboard."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with contextlib.ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=0,
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = stack.enter_context(Client(cluster, timeout=CONNECT_S))
        except (OSError, ValueError) as error:
            raise BadInput(f"--scheduler: cannot reach '{scheduler}': {error}") from None
        yield client
