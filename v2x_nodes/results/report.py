"""report.html: one file that needs nothing else, made from what the run folder holds."""

import base64
import contextlib
import heapq
import io

import jinja2
from matplotlib.figure import Figure

from v2x_nodes.core.errors import V2xError
from v2x_nodes.core.files import cut_to_whole_lines, write_whole
from v2x_nodes.results import plots, run_plots
from v2x_nodes.results.labels import LABELS, kpi_text
from v2x_nodes.results.redaction import redacted
from v2x_nodes.results.replay import replay_of
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.scenario.yaml_text import to_yaml

MAX_ROWS, MAX_TIMELINES = 100, 12
TIMELINE_KPIS = ("outage", "energy_mj_per_payload", "v2i_mbps", "prr", "cbr", "safety_bits_class_5")


def data_uri(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=130)
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"


def render(template: str, **values: object) -> bytes:
    loader = jinja2.PackageLoader("v2x_nodes.results")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["data_uri"] = data_uri
    return environment.get_template(template).render(values).encode()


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


def write_report(folder: RunFolder) -> None:
    summary = redacted(folder.read_summary())
    scenario = folder.read_scenario()
    steps = min(steps_in(summary["sim_s"]), scenario.steps)
    incidents = heapq.nsmallest(
        MAX_TIMELINES, folder.read_table("incidents"), key=lambda row: row["outcome"] != "collision"
    )
    labels = LABELS | {"safety_bits_class_5": "Bits per addressee, class 5"}
    timeline = list(folder.read_table("timeline"))
    page = render(
        "report.html",
        name=folder.path.resolve().name,
        summary=summary,
        kpis={
            label: kpi_text(summary, name)
            for name, label in LABELS.items()
            if summary["kpis"].get(name) is not None  # Older run folders have fewer.
        },
        classes=[
            (
                risk,
                plots.risk_colour(risk),
                kpi_text(summary, f"safety_loss_class_{risk}"),
                kpi_text(summary, f"safety_bits_class_{risk}"),
            )
            for risk in RISK_CLASSES
            if summary["kpis"][f"safety_bits_class_{risk}"] is not None
        ],
        replay=replay_of(folder, scenario, steps, summary["kpis"]["vehicles_mean"] or 0),
        prr=run_plots.prr_by_distance(folder, scenario),
        block_sizes=run_plots.block_sizes(folder, scenario),
        have_set_sizes=scenario.messages.have_set_sizes,
        learned=run_plots.learned(folder, scenario),
        resource_grid=run_plots.resource_grid(folder, scenario),
        incidents=incidents and run_plots.timelines(incidents),
        timeline=len(timeline) > 1
        and plots.curves(
            timeline, "time_s", "Time, s", {name: labels[name] for name in TIMELINE_KPIS}
        ),
        tables={name: list(folder.read_table(name, MAX_ROWS)) for name in ("events", "collisions")},
        max_rows=MAX_ROWS,
        scenario_yaml=to_yaml(summary["scenario"]),
    )
    write_whole(folder.report_file, page)
