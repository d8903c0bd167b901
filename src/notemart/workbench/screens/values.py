"""One report at a time, with its values to accept or correct."""

import json
import re
from functools import partial
from string import digits

from flask import Blueprint, g, render_template, request
from pydantic import FiniteFloat, TypeAdapter, ValidationError

from notemart.core.errors import NotemartError, counted
from notemart.extraction.lone_values import typed_number
from notemart.extraction.report_types import ReportField
from notemart.extraction.tokens import spellings
from notemart.review.reports.drawing import ReportDraw, plan_reports, store_reports
from notemart.review.reports.reports import Value
from notemart.review.reports.verdicts import ValueVerdict
from notemart.workbench.desk import after_storing, hand_out, require_reviewer
from notemart.workbench.queues.reports import ReportQueue, open_report_queue, report_queues

screen = Blueprint("values", __name__, url_prefix="/values")
VALUES = TypeAdapter(dict[str, FiniteFloat | str | None])
HAS_COLUMNS = re.compile(r"\S(\t| {3}| ?\|)")


@screen.get("/")
def page() -> str:
    return render_template("report_types.html", report_queues=report_queues(g.study))


@screen.post("/<report>/plan")
def plan_draw(report: str) -> str:
    return render_template("report_draw.html", draw=_plan(report))


@screen.post("/<report>/draw")
def draw(report: str) -> str:
    plan = _plan(report)
    if (request.form["sample"], request.form["number"]) != (plan.sample, str(plan.number)):
        raise NotemartError("Reports were drawn in the meantime. Reload the page.")
    store_reports(g.study.out, plan)
    return ""


@screen.post("/<report>/number")
def number(report: str) -> str:
    """What was typed, in its field's unit."""
    reports, name = g.study.built.reports_of(report), request.form["field"]
    field = reports.type.columns.get(name)
    if not (field and field.range):
        raise NotemartError("That field takes no number. Reload the page.")
    return json.dumps(typed_number(request.form["typed"].strip(), name, field, reports.lexicon))


@screen.get("/<report>/<kind>")
def queue_page(report: str, kind: str) -> str:
    queue = open_report_queue(g.study, report, kind)
    return render_template("values.html" if g.reviewer else "who.html", queue=queue)


@screen.post("/<report>/<kind>/next")
def next_report(report: str, kind: str) -> str:
    return _next_report(_reviewers_queue(report, kind))


@screen.post("/<report>/<kind>/verdict")
def give_verdict(report: str, kind: str) -> str:
    queue, form = _reviewers_queue(report, kind), request.form
    try:
        values = VALUES.validate_json(form["values"], strict=True)
    except ValidationError:
        raise NotemartError("The values could not be read. Reload the page.") from None
    verdict = queue.record(g.reviewer, form["note_id"], form["text_hash"], values)
    changes = f"with {counted(len(verdict.changed), 'change')}" if verdict.changed else "as it was"
    news = f"Saved {verdict.note_id} {changes}."
    return after_storing(news, partial(_next_report, queue, news), "report")


@screen.post("/<report>/<kind>/undo")
def undo(report: str, kind: str) -> str:
    queue = _reviewers_queue(report, kind)
    with g.workbench.handing_out:
        taken_back = queue.undo(g.reviewer)
        g.workbench.claims.claim(queue.sample, g.reviewer, taken_back.note_id)
    news = f"Took back your verdict on {taken_back.note_id}."
    again = partial(_rendered, queue, taken_back.note_id, f"{news} Here it is, as you left it.", taken_back)
    return after_storing(news, again, "report")


@screen.app_template_filter()
def other_names(field: ReportField) -> str:
    """What reports call a field, so that "hb" finds hemoglobin."""
    phrases = [*field.names, *field.with_unit, *(name for sign in field.signs for name in sign.names)]
    words = (word.rstrip("*") for phrase in phrases for spelling in spellings(phrase) for word in spelling)
    return " ".join(dict.fromkeys(words))


@screen.app_template_filter()
def class_keys(classes: list[str]) -> dict[str, str]:
    """Yes and no have their letters, and a class such as 2 has its digit. The others get the digits that are left."""
    own = {name: name[0] for name in classes if name in ("yes", "no", *digits)}
    free = iter(digit for digit in "1234567890" if digit not in own)
    return {name: own.get(name) or next(free, "") for name in classes}


@screen.app_template_filter()
def shown_unit(unit: str) -> str:
    return f"×{unit}" if unit[:1].isdigit() else unit


def _plan(report: str) -> ReportDraw:
    size, is_new = request.form.get("size", 0, type=int), bool(request.form.get("new"))
    return plan_reports(g.study.built.reports_of(report), g.study.out, size, g.study.built.build.study.seed, is_new)


def _reviewers_queue(report: str, kind: str) -> ReportQueue:
    require_reviewer()
    return open_report_queue(g.study, report, kind)


def _next_report(queue: ReportQueue, news: str = "") -> str:
    return _rendered(queue, hand_out(queue), news)


def _rendered(queue: ReportQueue, note_id: str | None, news: str, earlier: ValueVerdict | None = None) -> str:
    if note_id is None:
        return render_template("no_report.html", queue=queue, news=news)
    report = queue.reports.report(note_id)
    answers: dict[str, Value] = {}
    if earlier and earlier.values:
        answers = {name: earlier.values[name] for name, field, *_ in report.proposals if earlier.fits(name, field)}
    doubts = queue.doubts(note_id)
    # What was found comes first, in the order of the text, so that going down the list goes down the report.
    found = [one for one in report.proposals if one.value is not None or one.is_open or one.name in doubts]
    return render_template(
        "report.html",
        queue=queue,
        report=report,
        found=sorted(found, key=lambda proposal: proposal.span or (len(report.text), 0)),
        rest=[proposal for proposal in report.proposals if proposal not in found],
        answers=answers,
        doubts=doubts,
        has_columns=len(HAS_COLUMNS.findall(report.text)) > 2,
        news=news,
    )
