"""The entry of the `v2x` command."""

import signal


def main() -> None:
    """Hold back signals while the command loads, until `interruptible` is there to take them."""
    signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
    from v2x_nodes.cli import main as command

    try:
        command.main()
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Python's exit would print a traceback.


if __name__ == "__main__":
    main()
