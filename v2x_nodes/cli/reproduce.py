"""`v2x reproduce`."""

import importlib
from pathlib import Path

from v2x_nodes.cli.terminal import progress
from v2x_nodes.core.errors import BadInput
from v2x_nodes.results.run_folder import claim_folder
from v2x_nodes.scenario.fields import choose
from v2x_nodes.studies.findings import Findings, Request

# Each is a module of v2x_nodes.studies, with a function `reproduce`.
STUDIES = ("dqn", "tbs", "mode4", "mode2", "dsrc", "radios", "safety")


def reproduce_study(wanted: str, out: Path | None, overrides: list[str], train: bool) -> None:
    name = choose("study", wanted, STUDIES)
    if train and name != "dqn":
        raise BadInput(f"--train: the study '{name}' has nothing to train")
    study = importlib.import_module(f"v2x_nodes.studies.{name}")
    with claim_folder(out, f"reproduce-{name}") as folder:
        with progress("Reproducing", 1) as show:
            found: Findings = study.reproduce(Request(folder, overrides, train), show)
        found.write(folder)
    for number, claim in enumerate(found.claims, start=1):
        print(f"{number}. {claim.verdict.upper()}: {claim.text}")
        for check in claim.checks:
            print(f"     {'yes' if check.held else 'no ':3}  {check.text}")
    print(f"Report: {(folder / 'report.html').absolute()}")
