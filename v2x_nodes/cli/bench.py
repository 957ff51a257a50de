"""`v2x bench`."""

import os

from v2x_nodes.cli.terminal import print_table, progress
from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.options import RosOptions
from v2x_nodes.studies.bench import slots_per_second, time_run

SCALE_VEHICLES = (100, 300, 1000, 2000, 5000)
PARTS = ("traffic", "vehicles", "tbs_agent", "allocator", "channel", "results")


def print_benchmark(overrides: list[str], scale: bool) -> None:
    _print_hosts(overrides)
    print(f"underlay with random at 300 links: {slots_per_second():,.0f} slots per second")
    if scale:
        _print_scale()


def _print_scale() -> None:
    timings = []
    with progress("Timing", sum(SCALE_VEHICLES)) as show:
        for done, count in enumerate(SCALE_VEHICLES, start=1):
            arguments = ["highway_nr", "--duration=3", f"--set=traffic.vehicles={count}"]
            timings.append(time_run(arguments, ros=False))
            show(sum(SCALE_VEHICLES[:done]))
    print_table(
        ["highway_nr, vehicles", "× real time", "µs per vehicle-step", "Peak memory, MB"],
        [
            [
                f"{count:,}",
                f"{one.times_real_time:.2f}",
                f"{1e5 / one.times_real_time / count:.0f}",
                f"{one.peak_mb:.0f}",
            ]
            for count, one in zip(SCALE_VEHICLES, timings, strict=True)
        ],
    )


def _print_hosts(overrides: list[str]) -> None:
    hosts = {"embedded": False, "over ROS 2": True}
    try:
        RosOptions().prepare()
    except BadInput as reason:
        del hosts["over ROS 2"]
        print(f"Not timing the ROS 2 graph: {reason}")
    arguments = ["manhattan", *(word for text in overrides for word in ("--set", text))]
    timings = []
    with progress("Timing", len(hosts)) as show:
        for ros in hosts.values():
            timings.append(time_run(arguments, ros))
            show(len(timings))
    print_table(
        [f"manhattan on {len(os.sched_getaffinity(0))} cores", *hosts],
        [
            ["Speed, × real time", *(f"{timing.times_real_time:.2f}" for timing in timings)],
            ["Peak memory, MB", *(f"{timing.peak_mb:.0f}" for timing in timings)],
            ["Vehicles, mean", *(f"{timing.vehicles_mean:.1f}" for timing in timings)],
            *(
                [f"Share of {part}", *(f"{timing.shares[part]:.0%}" for timing in timings)]
                for part in PARTS
            ),
        ],
    )
