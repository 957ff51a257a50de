"""`v2x link-tables`."""

import importlib.util
from pathlib import Path

from v2x_nodes.cli.terminal import progress
from v2x_nodes.core.errors import BadInput
from v2x_nodes.results.run_folder import claim_folder
from v2x_nodes.scenario.fields import choose


def make_link_tables(names: list[str] | None, out: Path | None, blocks: int, seed: int) -> None:
    if not importlib.util.find_spec("sionna"):
        raise BadInput("this needs Sionna and Python 3.11 or later: pip install '.[link]'")
    from v2x_nodes.studies.link_tables import TABLES, write_tables

    wanted = list(dict.fromkeys(choose("table", name, TABLES) for name in names or TABLES))
    with claim_folder(out, "link-tables") as folder, progress("Sending blocks", 1) as show:
        write_tables(folder, wanted, blocks, seed, show)
    print(f"Tables: {folder.absolute()}")
