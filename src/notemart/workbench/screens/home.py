"""The tasks and report types, each with its queues and the form that draws a validation sample."""

from flask import Blueprint, g, render_template, request

from notemart.core.errors import NotemartError
from notemart.review import expected_widths as expected
from notemart.review.drawing import DrawPlan
from notemart.review.strata import flagged_cases
from notemart.steps.sampling import plan_sample, store_sample
from notemart.workbench.queues import queues_of
from notemart.workbench.queues.reports import report_queues

screen = Blueprint("home", __name__)


@screen.get("/")
def page() -> str:
    tasks = g.study.built.tasks.values()
    queues = {task.name: queues_of(g.study, task) for task in tasks}
    return render_template("home.html", tasks=tasks, queues=queues, report_queues=report_queues(g.study))


@screen.post("/sample/<task>/plan")
def plan_draw(task: str) -> str:
    plan = _plan(task)
    flagged = flagged_cases(plan.task)
    widths = expected.widths_around(plan, flagged)
    return render_template("draw.html", plan=plan, widths=widths, expected=expected, has_flags=not flagged.is_empty())


@screen.post("/sample/<task>/draw")
def draw(task: str) -> str:
    plan = _plan(task)
    if (request.form["sample"], request.form["number"]) != (plan.sample, str(plan.number)):
        raise NotemartError("Charts were drawn for this task in the meantime. Reload the page.")
    store_sample(g.study.built, g.study.out, plan)
    return ""


def _plan(task: str) -> DrawPlan:
    size, is_new = request.form.get("size", 0, type=int), bool(request.form.get("new"))
    return plan_sample(g.study.built, g.study.out, task, size, is_new, g.study.index.case_words)
