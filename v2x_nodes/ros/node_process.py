"""The entry point of a node's process: `python -m v2x_nodes.ros.node_process NAME JOB_FILE`."""

import importlib
import signal
import sys
from pathlib import Path

import rclpy
from rclpy.signals import SignalHandlerOptions

from v2x_nodes.errors import as_v2x_error
from v2x_nodes.interrupts import interruptible
from v2x_nodes.ros.job import Job


def main(name: str, job_file: Path) -> int:
    """The supervisor decides when the run ends, says so with SIGTERM, and reports any error."""
    try:
        with interruptible((signal.SIGTERM,)):
            job = Job.model_validate_json(job_file.read_text())
            node = importlib.import_module(f"v2x_nodes.ros.nodes.{name}")
            rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
            node.run(job)
    except Exception as cause:
        error = as_v2x_error(cause)
        job_file.with_name(f"{name}.error").write_text(
            str(error) if error is cause else f"the node '{name}' failed: {error}"
        )
        return error.exit_status
    finally:
        rclpy.try_shutdown()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
