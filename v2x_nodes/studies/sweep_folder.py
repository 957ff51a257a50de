"""The folder that a sweep writes. docs/sweeps.md describes its files."""

import contextlib
import csv
import hashlib
import itertools
import json
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.files import write_whole
from v2x_nodes.core.locks import locked
from v2x_nodes.sim.tables import POOLED_TABLES
from v2x_nodes.studies.code_versions import Versions
from v2x_nodes.studies.sweep_plan import FORMAT, Run
from v2x_nodes.studies.sweep_workers import Result

MARK = ".sweep"


class _StoredCode(BaseModel):
    code: Versions


class _StoredResult(_StoredCode):
    kpis: dict[str, float | None]
    sums: list[float]


S = TypeVar("S", bound=_StoredCode)


class SweepFolder:
    """A run's file is named by its settings and its code, so no result replaces another."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.results_file = path / "results.csv"
        self.comparisons_file = path / "comparisons.csv"
        self.report_file = path / "report.html"
        self._code_file = path / "code.json"
        self._runs = path / "runs"

    def table_file(self, name: str) -> Path:
        return self.path / f"{name}.csv"

    def read_results(self, keys: Container[str]) -> Iterator[tuple[str, Result]]:
        """Yield each stored result that has one of these keys, with its key."""
        for path in sorted(self._runs.glob("*-*.json")):
            key = path.name.partition("-")[0]
            if key in keys:
                stored = _read(path, _StoredResult)
                yield key, Result(stored.kpis, stored.sums, stored.code)

    def write_result(self, key: str, run: Run, result: Result) -> None:
        code_digest = hashlib.sha256(json.dumps(result.code, sort_keys=True).encode()).hexdigest()
        self._runs.mkdir(exist_ok=True)
        _write(
            self._runs / f"{key}-{code_digest[:12]}.json",
            point=run.point,
            seed=run.scenario.seed,
            kpis=result.kpis,
            sums=result.sums,
            code=result.code,
        )

    def has_results(self) -> bool:
        return any(self._runs.glob("*.json"))

    def read_code(self) -> Versions | None:
        """Return the versions that the sweep last ran with. Release 0.1.0 did not record them."""
        return _read(self._code_file, _StoredCode).code if self._code_file.exists() else None

    def write_code(self, code: Versions) -> None:
        _write(self._code_file, code=code)

    def read_rows(self) -> list[dict[str, str]]:
        if not self.results_file.exists():
            return []
        with self.results_file.open(newline="", encoding="utf-8", errors="replace") as file:
            return list(csv.DictReader(file))

    def archive_tables(self) -> Path:
        """Move the tables and the report to a new folder under earlier/, and return that."""
        candidates = (self.path / "earlier" / str(number) for number in itertools.count(1))
        archive = next(path for path in candidates if not path.exists())
        archive.mkdir(parents=True)
        tables = [*map(self.table_file, POOLED_TABLES), self.comparisons_file, self.results_file]
        for path in (self._code_file, self.report_file, *tables):
            if path.exists():
                path.rename(archive / path.name)
        return archive


@contextlib.contextmanager
def claim_sweep_folder(path: Path) -> Iterator[SweepFolder]:
    """Take a new folder or a sweep's own, and keep other sweeps out of it."""
    with contextlib.ExitStack() as stack:
        try:
            path.mkdir(parents=True, exist_ok=True)
            if any(path.iterdir()) and not (path / MARK).exists():
                raise BadInput(f"--out: '{path}' holds something else, which is never overwritten")
            stack.enter_context(locked(path / MARK))
        except BlockingIOError:
            raise BadInput(f"--out: another sweep is writing to '{path}'") from None
        except OSError as error:
            raise BadInput(f"--out: cannot write to '{path}': {error.strerror}") from None
        yield SweepFolder(path)


def _write(path: Path, **fields: Any) -> None:
    write_whole(path, json.dumps({"format": FORMAT, **fields}).encode())


def _read(path: Path, kind: type[S]) -> S:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise BadInput(
                f"{path}: it has format {stored['format']}, and this release reads {FORMAT}"
            )
        return kind.model_validate(stored)
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, ValidationError):
        raise BadInput(f"{path}: damaged; delete it, and the sweep makes it again") from None
