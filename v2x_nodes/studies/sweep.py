"""Find which runs of a sweep are still to do, do them, and keep each result as it comes."""

import contextlib
import hashlib
from collections.abc import Iterable

import numpy as np

from v2x_nodes.core.errors import BadInput, V2xError
from v2x_nodes.sim.file_settings import named_files, with_file_names
from v2x_nodes.sim.kpis import Kpis
from v2x_nodes.sim.tally import TALLY, Tally
from v2x_nodes.studies.code_versions import (
    OUR_CODE,
    OUR_DATA,
    SearchPath,
    Versions,
    base_versions,
    is_installed,
)
from v2x_nodes.studies.job_bundle import JobBundle, bundle_of, named_modules
from v2x_nodes.studies.parallel import Show
from v2x_nodes.studies.sweep_folder import SweepFolder
from v2x_nodes.studies.sweep_plan import Run
from v2x_nodes.studies.sweep_workers import Job, Result, Workers


class Sweep:
    """All of a sweep's results come from one version of the code, which is `code`."""

    def __init__(self, runs: list[Run]) -> None:
        self.runs = runs
        self.kpis: dict[int, Kpis] = {}  # By the run's index
        self.tallies: dict[int, Tally] = {}
        self.errors: dict[int, str] = {}
        self._jobs: list[Job] = []
        self._keys: list[str] = []
        bundles: dict[object, tuple[JobBundle, str]] = {}
        for run in runs:
            needs = (named_files(run.scenario), named_modules(run.scenario))
            if needs not in bundles:
                bundle = bundle_of(run.scenario)
                bundles[needs] = (bundle, _inputs_digest(bundle))
            bundle, digest = bundles[needs]
            self._jobs.append(Job(run.scenario, bundle))
            self._keys.append(_key(run, digest))
        self._modules = {name for run in runs for name in named_modules(run.scenario)}
        self._search = SearchPath(self._modules)
        # Runs use the bundled copies, whatever happens to the originals from now on.
        bundled = {
            self._search.name_of(path) for one, _ in bundles.values() for path in one.modules
        }
        self.code: Versions = {name: self._search.version_of(name) for name in bundled}

    def resume(self, folder: SweepFolder, workers: Workers) -> list[str]:
        """Take the stored results that today's code would give again.

        Return the names of the code that has changed since the sweep last ran.
        """
        stored = list(folder.read_results(set(self._keys)))
        last_code = folder.read_code()
        names = {name for _, result in stored for name in result.code}
        names |= {*(last_code or {}), *map(self._search.name_of, self._search.modules)}
        self._settle_code(names - self.code.keys(), workers)
        valid = {key: result for key, result in stored if not self._differences(result.code)}
        for index, key in enumerate(self._keys):
            if key in valid:
                self._take(index, valid[key])
        if last_code is None:
            return [OUR_CODE] if folder.has_results() else []
        return self._differences(last_code)

    def finish(self, folder: SweepFolder, workers: Workers, show: Show) -> None:
        folder.write_code(self.code)
        waiting = [index for index in range(len(self.runs)) if index not in self.kpis]
        with contextlib.closing(workers.run([self._jobs[index] for index in waiting])) as outcomes:
            for place, outcome in outcomes:
                if isinstance(outcome, V2xError):
                    self.errors[waiting[place]] = str(outcome)
                else:
                    self._keep(folder, waiting[place], outcome)
                show((len(self.kpis) + len(self.errors)) / len(self.runs))

    def _settle_code(self, names: set[str], workers: Workers) -> None:
        theirs = workers.versions(names, self._modules)
        ours = base_versions()
        required = self._users_versions(names) | {name: ours[name] for name in (OUR_CODE, OUR_DATA)}
        # A worker that lacks a file may not need it. If it does, its runs fail and say so.
        differing = [name for name in required if theirs[name] not in (required[name], None)]
        if differing:
            raise BadInput(
                f"--scheduler: the workers' {', '.join(sorted(differing))} and this machine's "
                "differ; install the same on both, and restart the workers"
            )
        self.code |= theirs | required

    def _users_versions(self, names: Iterable[str]) -> Versions:
        """Return the versions here of the user's own files. Libraries may differ on workers."""
        paths = {name: self._search.find(name) for name in names}
        return {
            name: self._search.version_of(name)
            for name, path in paths.items()
            if path and (path in self._search.modules or not is_installed(path))
        }

    def _keep(self, folder: SweepFolder, index: int, result: Result) -> None:
        new = {name: version for name, version in result.code.items() if not self.code.get(name)}
        if new:
            self.code |= new | self._users_versions(new)
            folder.write_code(self.code)
        if differing := self._differences(result.code):
            self.errors[index] = (
                f"it ran with another version of {', '.join(differing)}: "
                "that was changed during the sweep, or differs on a worker"
            )
            return
        folder.write_result(self._keys[index], self.runs[index], result)
        self._take(index, result)

    def _take(self, index: int, result: Result) -> None:
        self.kpis[index] = result.kpis
        self.tallies[index] = np.array(result.sums).view(TALLY)

    def _differences(self, code: Versions) -> list[str]:
        return sorted(name for name, version in code.items() if version != self.code[name])


def _inputs_digest(bundle: JobBundle) -> str:
    digests = [hashlib.sha256(contents).digest() for contents in bundle.inputs.values()]
    return hashlib.sha256(b"".join(digests)).hexdigest()


def _key(run: Run, inputs_digest: str) -> str:
    """It changes with any setting and with the contents of the files, but not with their folder."""
    settings = with_file_names(run.scenario).model_dump_json()
    return hashlib.sha256((settings + inputs_digest).encode()).hexdigest()[:20]
