"""The block-size policies that the studies compare. Each fixed size counts as a policy."""

from v2x_nodes.results.plots import BLUE

FIXED = {"fixed 1": "#d0d0d0", "fixed 2": "#a8a8a8", "fixed 3": "#808080", "fixed 4": "#555555"}
COLOURS = FIXED | {"table": "#f58220", "bandit_paper": "#1a9641", "bandit": BLUE}


def settings_of(policy: str) -> tuple[str, ...]:
    """The number after `fixed` is the size's index, from the smallest."""
    name, _, index = policy.partition(" ")
    return f"tbs={name}", f"fixed.size_index={index or 'null'}"
