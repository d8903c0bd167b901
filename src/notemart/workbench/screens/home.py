"""The tasks, each with its queues of charts."""

from flask import Blueprint, g, render_template

from notemart.workbench.queues import queues_of

screen = Blueprint("home", __name__)


@screen.get("/")
def page() -> str:
    tasks = g.study.built.tasks.values()
    return render_template("home.html", tasks=tasks, queues={task.name: queues_of(g.study, task) for task in tasks})
