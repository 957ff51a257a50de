"""Make the best of a run that was stopped or failed."""

import contextlib

from v2x_nodes.core.errors import V2xError
from v2x_nodes.core.files import cut_to_whole_lines
from v2x_nodes.results.report import write_report
from v2x_nodes.results.run_folder import RunFolder


def report_incomplete(folder: RunFolder, error: V2xError) -> None:
    """Put the cause into summary.json, and report on the steps that were finished, if any."""
    if not folder.summary_file.exists():
        return
    cause = str(error).replace(str(folder.path.absolute()), folder.path.name)  # It may be shared.
    with contextlib.suppress(OSError):  # A full disk must not hide the first error.
        for partial in folder.path.glob(".*.partial"):
            partial.unlink()
        folder.write_summary(folder.read_summary() | {"complete": False, "error": cause})
        for table in folder.path.glob("*.csv"):
            cut_to_whole_lines(table)
        write_report(folder)
    print(f"The run is incomplete. What it finished is in {folder.path.absolute()}")
