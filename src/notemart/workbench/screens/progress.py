"""The charts and reports read, the estimates that they give, and the button that rebuilds."""

import polars as pl
from flask import Blueprint, g, render_template

from notemart.core.errors import NotemartError
from notemart.review.blocks import released_entries
from notemart.review.designs import edited_rules
from notemart.review.estimates import METRICS, running_estimates
from notemart.review.given_labels import merged_readings
from notemart.review.reading_order import fair_readings
from notemart.review.verdict_log import chart_verdicts, standing_verdicts
from notemart.workbench.queues.reports import report_queues
from notemart.workbench.queues.validation import Validation

screen = Blueprint("progress", __name__, url_prefix="/progress")


@screen.get("/")
def page() -> str:
    """The estimates can take seconds, so the page asks for them afterwards."""
    g.study = g.workbench.newest()
    queues = [Validation(g.study, task) for task in g.study.built.tasks.values()]
    samples = [_counts(queue) for queue in queues if not queue.charts.is_empty()]
    return render_template("progress.html", samples=samples, report_queues=report_queues(g.study))


@screen.post("/<task>/estimates")
def estimates(task: str) -> str:
    study, built = g.study, g.study.built
    reviewed, sample, settings = built.task(task), study.sample_of(task), built.build.study
    queue = Validation(study, reviewed)
    was_read = pl.col("is_carried") | pl.col("case_id").is_in(queue.given.drop_nulls("label")["case_id"].implode())
    drawn = sample.drawn.join(reviewed.cases, on="case_id", how="semi").with_columns(was_read=was_read)
    entries = [entry for entry in study.log.entries() if entry.use == "validate" and entry.sample == sample.name]
    released, to_go = released_entries(entries, drawn, built.fingerprints, study.built_at)
    charts = merged_readings(chart_verdicts(standing_verdicts(released, built.fingerprints)), queue.given)
    readings = charts.join(drawn, on="case_id", how="semi")
    figures = study.kept(
        f"estimates of {sample.name}",
        lambda: running_estimates(
            reviewed, sample, charts, settings.evaluation.resamples, settings.seed, built.build.cache
        ),
        version=(len(sample.draws), released),
    )
    return render_template(
        "estimates.html",
        task=reviewed,
        estimates=figures,
        metrics=METRICS,
        has_block=not charts.is_empty(),
        out_of_order=readings.height - fair_readings(sample, drawn, readings).height,
        to_go=to_go,
        is_behind=_labels(charts, drawn) != _labels(queue.readings(), drawn),
        were_rules_edited=bool(edited_rules(sample, queue.verdicts(), queue.given, reviewed.rules)),
    )


@screen.post("/rebuild")
def rebuild() -> str:
    if not (command := g.workbench.build_command()):
        raise NotemartError("This warehouse was not made by `notemart build`. Build it as you did before.")
    g.workbench.rebuild.start(command)
    return build_state()


@screen.post("/build-state")
def build_state() -> str:
    return render_template("build_state.html")


def _counts(queue: Validation) -> dict[str, object]:
    charts = queue.readings()
    disputed = charts.filter("is_disputed").height
    unsure = charts["label"].null_count() - disputed
    return {"queue": queue, "read": charts.height, "unsure": unsure, "disputed": disputed}


def _labels(charts: pl.DataFrame, drawn: pl.DataFrame) -> dict[str, str | None]:
    return dict(charts.join(drawn, on="case_id", how="semi").select("case_id", "label").iter_rows())
