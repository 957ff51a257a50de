"""The folder that a run writes. docs/results.md describes its files."""

import contextlib
import csv
import itertools
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.files import write_whole
from v2x_nodes.results.redaction import redacted
from v2x_nodes.scenario.loading import DIGESTS_KEY, Digests
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.scenario.yaml_text import parse_yaml, to_yaml

FORMAT = 1


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.summary_file = path / "summary.json"
        self.scenario_file = path / "scenario.yaml"
        self.report_file = path / "report.html"
        self.recording_file = path / "recording.mcap"
        self.claim_file = path / ".in-use"

    def read_summary(self) -> dict[str, Any]:
        return json.loads(self.summary_file.read_bytes())

    def write_summary(self, summary: dict[str, Any]) -> None:
        text = to_json(redacted(summary), indent=2, inf_nan_mode="null")
        write_whole(self.summary_file, text + b"\n")

    def read_scenario(self) -> Scenario:
        """Unlike the summary's copy, this one has whole paths."""
        settings = parse_yaml(self.scenario_file.read_bytes(), str(self.scenario_file))
        settings.pop(DIGESTS_KEY, None)
        return Scenario.model_validate(settings)

    def write_scenario(self, scenario: Scenario, digests: Digests) -> None:
        settings = scenario.model_dump(mode="json")
        if digests:
            settings[DIGESTS_KEY] = digests
        write_whole(self.scenario_file, to_yaml(settings).encode())

    def read_table(self, name: str, limit: int | None = None) -> Iterator[dict[str, str]]:
        """A run that was killed may lack a table, or end in half a line. Neither gives a row."""
        if (path := self.path / f"{name}.csv").exists():
            with path.open(newline="", encoding="utf-8", errors="replace") as file:
                whole = (line for line in file if line.endswith("\n"))
                yield from itertools.islice(csv.DictReader(whole), limit)


@contextlib.contextmanager
def claim_folder(wanted: Path | None, name: str, option: str = "--out") -> Iterator[Path]:
    """Take a new or empty folder, by default under runs/. If nothing is written, it goes again."""
    path = wanted or _new_default(name)
    claim = RunFolder(path).claim_file
    try:
        existed = wanted is not None and path.exists()
        if existed and (not path.is_dir() or any(path.iterdir())):
            raise FileExistsError
        path.mkdir(parents=True, exist_ok=True)
        claim.touch(exist_ok=False)
    except FileExistsError:
        raise BadInput(f"{option}: '{path}' exists, and results are never overwritten") from None
    except OSError as error:
        raise BadInput(f"{option}: cannot write to '{path}': {error.strerror}") from None
    try:
        yield path
    finally:
        claim.unlink(missing_ok=True)
        if not existed and not any(path.iterdir()):
            path.rmdir()


def _new_default(name: str) -> Path:
    stem = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
    for count in itertools.count(1):
        path = Path("runs", stem if count == 1 else f"{stem}-{count}")
        with contextlib.suppress(FileExistsError):
            path.mkdir(parents=True)
            break
    return path
