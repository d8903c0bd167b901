"""How well two reviewers agree on each task's sample."""

from flask import Blueprint, g, render_template, request

from notemart.review.agreement import agreement, double_readings, store_percent, stored_percent
from notemart.review.verdict_log import chart_verdicts
from notemart.workbench.queues.validation import Disagreements

screen = Blueprint("agreement", __name__, url_prefix="/agreement")


@screen.get("/")
def page() -> str:
    queues = [Disagreements(g.study, task) for task in g.study.built.tasks.values()]
    pairs = double_readings(g.study.log.lines(g.study.built.fingerprints))
    samples = [
        {
            "queue": queue,
            "percent": stored_percent(g.study.out, queue.sample),
            "shared": queue.charts["is_shared"].sum(),
            "agreement": agreement(pairs.filter(sample=queue.sample).join(queue.charts, on="case_id", how="semi")),
            "settled": chart_verdicts(queue.verdicts()).join(queue.charts, on="case_id")["is_settled"].sum(),
        }
        for queue in queues
        if queue.is_listed()
    ]
    return render_template("agreement.html", samples=samples)


@screen.post("/<task>/share")
def set_share(task: str) -> str:
    store_percent(g.study.out, g.study.sample_of(task).name, request.form.get("percent", -1, type=int))
    return ""
