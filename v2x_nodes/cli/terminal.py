"""Progress on standard error, and tables on standard output."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn
from rich.table import Table


@contextlib.contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the amount done. Without a terminal, print a line per 10%."""
    if sys.stderr.isatty():
        with Progress(
            *Progress.get_default_columns(),
            TimeElapsedColumn(),
            console=Console(stderr=True),
            refresh_per_second=4,
        ) as bar:
            task = bar.add_task(label, total=total)
            yield lambda done: bar.update(task, completed=done)
        return
    shown = 0

    def log(done: float) -> None:
        nonlocal shown
        if (tenths := int(10 * done / total)) > shown:
            shown = tenths
            print(f"{label}: {10 * tenths}%", file=sys.stderr, flush=True)

    yield log


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*header, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False).print(table)
