"""The arguments and options that several subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

LAUNCHED = "--launched"  # Our launch files give it to the processes that they start.

Source = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO",
        help="A built-in name, a YAML file, a SUMO configuration or a mobility trace.",
    ),
]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. `v2x settings` lists them."),
]
Seed = Annotated[str | None, typer.Option(metavar="N", help="The same as --set seed=N.")]
Duration = Annotated[
    str | None, typer.Option(metavar="SECONDS", help="The simulated time of an episode.")
]
Episodes = Annotated[
    str | None, typer.Option(metavar="N", help="Several give each KPI an interval.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A new folder. The default is under runs/.")
]
Namespace = Annotated[str, typer.Option(help="A ROS namespace, for several runs in one domain.")]
OpenNetwork = Annotated[
    bool, typer.Option("--open-network", help="Let ROS 2 reach other machines, as it is set up to.")
]
Launched = Annotated[bool, typer.Option(LAUNCHED, hidden=True)]
