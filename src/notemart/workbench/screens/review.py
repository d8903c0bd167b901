"""One chart at a time, from any queue."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from threading import Thread
from typing import NamedTuple

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from notemart.core.errors import NotemartError
from notemart.inputs.offsets import shown_time
from notemart.review.charts import Note, ReviewTask
from notemart.review.verdict_log import UNSURE
from notemart.workbench.desk import after_storing, hand_out, require_reviewer
from notemart.workbench.queues import open_queue, queues_of
from notemart.workbench.queues.base import Queue

screen = Blueprint("review", __name__, url_prefix="/review")
CLASS_KEYS = "1234567890abdefghilmnopqrtvwxy"  # without the letters that review.html gives to other jobs


class Choice(NamedTuple):
    value: str
    name: str
    key: str


@screen.get("/")
def page() -> ResponseReturnValue:
    """Leads back to the queue of the reviewer's last verdict, or else to the first in which a chart waits."""
    queues = [queue for task in g.study.built.tasks.values() for queue in queues_of(g.study, task)]
    last = g.study.verdicts().filter(reviewer=g.reviewer).tail(1).select("sample", "settles").rows()
    resumed = [queue for queue in queues if (queue.sample, queue.settles) in last and queue.left(g.reviewer) != 0]
    if offered := resumed or [queue for queue in queues if queue.left(g.reviewer)]:
        return redirect(url_for(".queue_page", task=offered[0].task.name, kind=offered[0].kind))
    if not queues and g.study.built.reports:
        return redirect(url_for("values.page"))
    return render_template("nothing_to_review.html")


@screen.get("/<task>/<kind>")
def queue_page(task: str, kind: str) -> str:
    queue = open_queue(g.study, task, kind)
    return render_template("review.html" if g.reviewer else "who.html", queue=queue)


@screen.post("/<task>/<kind>/next")
def next_chart(task: str, kind: str) -> str:
    return _next_chart(_reviewers_queue(task, kind))


@screen.post("/<task>/<kind>/verdict")
def give_verdict(task: str, kind: str) -> str:
    queue, form = _reviewers_queue(task, kind), request.form
    if form["sample"] != queue.sample:
        raise NotemartError("A new sample has been started for this task. Reload the page.")
    case_id = g.study.current_id(form["case_id"], form.get("fingerprint"))
    queue.record(g.reviewer, case_id, form["value"], form.get("comment", "").strip())
    news = f"Saved “{queue.task.class_name(form['value'])}” for {case_id}."
    return after_storing(news, partial(_next_chart, queue, news))


@screen.post("/<task>/<kind>/undo")
def undo(task: str, kind: str) -> str:
    queue = _reviewers_queue(task, kind)
    with g.workbench.handing_out:
        taken_back = queue.undo(g.reviewer)
        g.workbench.claims.claim(queue.sample, g.reviewer, taken_back.case_id)
    news = f"Took back “{queue.task.class_name(str(taken_back.value))}”."
    again = partial(_rendered, queue, taken_back.case_id, f"{news} Here is that chart again.", taken_back.comment)
    return after_storing(news, again)


@screen.app_template_filter()
def pieces(note: Note) -> Iterator[tuple[str, bool]]:
    """The note's text in pieces, each with whether it is highlighted. A browser would count the offsets otherwise."""
    position = 0
    for start, end in note.highlights:
        yield note.text[position:start], False
        yield note.text[start:end], True
        position = end
    yield note.text[position:], False


@screen.app_template_filter()
def when(moment: datetime | None) -> str:
    return shown_time(moment) if moment else ""


def _reviewers_queue(task: str, kind: str) -> Queue:
    require_reviewer()
    return open_queue(g.study, task, kind)


def _next_chart(queue: Queue, news: str = "") -> str:
    markup = _rendered(queue, hand_out(queue), news)
    claims = g.workbench.claims
    Thread(target=_prepare_following, args=[queue, g.reviewer, claims.open_charts(queue.sample)], daemon=True).start()
    return markup


def _prepare_following(queue: Queue, reviewer: str, open_charts: dict[str, str]) -> None:
    """Finds the highlights of the chart that is likely to come next, while this one is being read."""
    with suppress(Exception):  # the request that needs the chart reports it, without a traceback
        following = next(case_id for case_id in queue.waiting(reviewer) if case_id not in open_charts.values())
        queue.study.chart(queue.task.name, following)


def _rendered(queue: Queue, case_id: str | None, news: str, comment: str = "") -> str:
    chart = None if case_id is None else g.study.chart(queue.task.name, case_id)
    return render_template(
        "chart.html", queue=queue, chart=chart, choices=_choices(queue.task), news=news, comment=comment
    )


def _choices(task: ReviewTask) -> list[Choice]:
    if task.kind == "binary":
        keys = {"1": "y", "0": "n"}
    else:
        keys = dict.fromkeys(task.labels, "") | dict(zip(task.labels, CLASS_KEYS, strict=False))
    return [*(Choice(label, task.class_name(label), key) for label, key in keys.items()), Choice(UNSURE, UNSURE, "u")]
