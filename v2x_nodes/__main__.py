"""The entry of the `v2x` command. Unlike the library, it owns its process and configures it."""

import gc
import signal
import sys

YOUNG_OBJECTS = 50_000  # At the default of 700, collecting takes a tenth of the start.


def main(*first_words: str) -> None:
    """The executable of a node gives `node NAME` as the first words."""
    # Signals are blocked while the command loads, until `interruptible` is there to handle them.
    signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    gc.set_threshold(YOUNG_OBJECTS)
    from v2x_nodes.core import caches, interrupts, sumo_packages

    interrupts.take_over_signals()
    # Both must come before the libraries that they concern are imported.
    caches.replace_read_only_folders()
    sumo_packages.prefer_pinned_sumo()
    try:
        from v2x_nodes.cli import main as command
    except ModuleNotFoundError as error:
        sys.exit(
            f"v2x: error: {sys.executable} lacks {error.name}. Use the Python of the repository's "
            ".venv. `make setup` makes it, or `make workspace` before `colcon build`."
        )

    try:
        command.main([*first_words, *sys.argv[1:]])
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Python's exit would print a traceback.


if __name__ == "__main__":
    main()
