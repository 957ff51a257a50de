"""report.html: one file that needs nothing else, made from what the run folder holds."""

import base64
import io
import itertools

import jinja2
from matplotlib.figure import Figure

from v2x_nodes.files import write_whole
from v2x_nodes.results import plots
from v2x_nodes.results.labels import LABELS, kpi_text
from v2x_nodes.results.run_folder import RunFolder
from v2x_nodes.scenario.behaviours import RISK_CLASSES
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.traffic.site import site_of

MAX_ROWS = 100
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


def write_report(folder: RunFolder) -> None:
    summary = folder.read_summary()
    scenario = Scenario.model_validate(summary["scenario"])
    digest = plots.VehicleDigest(folder, min(summary["sim_s"], scenario.duration_s))
    labels = LABELS | {"safety_bits_class_5": "Bits an addressee, class 5"}
    timeline = list(folder.read_table("timeline"))
    page = render(
        "report.html",
        name=folder.path.resolve().name,
        summary=summary,
        kpis={
            label: kpi_text(summary, name)
            for name, label in LABELS.items()
            if summary["kpis"][name] is not None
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
        street_map=plots.street_map(digest, site_of(scenario.traffic)),
        prr=plots.prr_by_distance(folder, scenario.messages.addressee_range_m),
        block_sizes=plots.block_sizes(digest, scenario.pool.sizes_bits),
        timeline=len(timeline) > 1
        and plots.curves(
            timeline, "time_s", "Time, s", {name: labels[name] for name in TIMELINE_KPIS}
        ),
        tables={
            name: list(itertools.islice(folder.read_table(name), MAX_ROWS))
            for name in ("events", "collisions")
        },
        max_rows=MAX_ROWS,
        scenario_yaml=folder.scenario_file.read_text(),
    )
    write_whole(folder.report_file, page)
