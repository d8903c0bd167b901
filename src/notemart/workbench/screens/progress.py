"""The charts read, the estimates that they give, and the button that rebuilds."""

import polars as pl
from flask import Blueprint, g, render_template

from notemart.core.errors import NotemartError
from notemart.review.blocks import released_entries
from notemart.review.estimates import METRICS, running_estimates
from notemart.review.verdict_log import chart_verdicts, standing_verdicts
from notemart.workbench.queues.validation import Validation

screen = Blueprint("progress", __name__, url_prefix="/progress")


@screen.get("/")
def page() -> str:
    """The estimates can take seconds, so the page asks for them afterwards."""
    queues = [Validation(g.study, task) for task in g.study.built.tasks.values()]
    samples = [_counts(queue) for queue in queues if not queue.charts.is_empty()]
    return render_template("progress.html", samples=samples)


@screen.post("/<task>/estimates")
def estimates(task: str) -> str:
    study, built = g.study, g.study.built
    reviewed, sample, settings = built.task(task), study.sample_of(task), built.build.study
    drawn = sample.drawn.join(reviewed.cases, on="case_id", how="semi")
    entries = [entry for entry in study.log.entries() if entry.use == "validate" and entry.sample == sample.name]
    released, to_go = released_entries(entries, drawn, built.fingerprints, study.built_at)
    charts = chart_verdicts(standing_verdicts(released, built.fingerprints))
    figures = study.kept(
        f"estimates of {sample.name}",
        lambda: running_estimates(reviewed, sample, charts, settings.evaluation.resamples, settings.seed),
        version=(len(sample.draws), released),
    )
    return render_template(
        "estimates.html",
        task=reviewed,
        estimates=figures,
        metrics=METRICS,
        has_block=bool(released),
        to_go=to_go,
        is_behind=_labels(charts, drawn) != _labels(chart_verdicts(Validation(study, reviewed).verdicts()), drawn),
        were_rules_edited=sample.draws[0].rules != reviewed.rules,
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
    charts = chart_verdicts(queue.verdicts()).join(queue.charts, on="case_id", how="semi")
    disputed = charts.filter("is_disputed").height
    unsure = charts["label"].null_count() - disputed
    return {"queue": queue, "read": charts.height, "unsure": unsure, "disputed": disputed}


def _labels(charts: pl.DataFrame, drawn: pl.DataFrame) -> dict[str, str | None]:
    return dict(charts.join(drawn, on="case_id", how="semi").select("case_id", "label").iter_rows())
