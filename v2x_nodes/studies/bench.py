"""Measure whole runs, each in a fresh process as a user would start it."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from v2x_nodes.core.errors import error_of
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.studies.parallel import episode_tally

SAMPLE_S = 0.5


@dataclass
class Timing:
    times_real_time: float
    shares: dict[str, float]  # Of the loop's wall time
    peak_mb: float  # Resident memory, summed over all processes
    vehicles_mean: float


def time_run(arguments: list[str], ros: bool) -> Timing:
    """Time `v2x run` with these arguments."""
    with (
        tempfile.TemporaryDirectory(prefix="v2x-bench-") as scratch,
        tempfile.TemporaryFile("w+") as log,
    ):
        command = [sys.executable, "-m", "v2x_nodes", "run", *arguments, "--out", scratch]
        command += ["--ros", "--namespace", f"bench{os.getpid()}"] if ros else []
        process, peak_bytes = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=log), 0
        try:
            while process.poll() is None:
                with contextlib.suppress(psutil.NoSuchProcess):
                    family = [process, *process.children(recursive=True)]
                    peak_bytes = max(peak_bytes, sum(member.memory_info().rss for member in family))
                time.sleep(SAMPLE_S)
        finally:
            if process.poll() is None:
                process.terminate()
                process.wait()
        if process.returncode:
            log.seek(0)
            raise error_of(process.returncode, log.read().rpartition("error: ")[2].strip())
        summary = RunFolder(Path(scratch)).read_summary()
    shares = {
        part: seconds / summary["wall_s"] for part, seconds in summary["wall_s_by_part"].items()
    }
    return Timing(
        summary["sim_s"] / summary["wall_s"],
        shares,
        peak_bytes / 1e6,
        summary["kpis"]["vehicles_mean"],
    )


def slots_per_second(episodes: int = 40) -> float:
    """Time the loop that allocators train in, on one thread, with each episode's set-up."""
    scenario = load_scenario("underlay", ["allocator=random", "traffic.vehicles=100"])
    episode_tally(scenario, episodes)
    start = time.perf_counter()
    for episode in range(episodes):
        episode_tally(scenario, episode)
    return episodes * scenario.steps * scenario.radio.slots_per_step / (time.perf_counter() - start)
