"""What the screens that take verdicts share."""

from collections.abc import Callable

from flask import g, render_template

from notemart.core.errors import NotemartError
from notemart.workbench.failures import reported
from notemart.workbench.queues.base import WaitingList


def require_reviewer() -> None:
    if not g.reviewer:
        raise NotemartError("Give your name first, under Tasks.")


def hand_out(queue: WaitingList) -> str | None:
    """Claims the reviewer's next chart or report."""
    claims = g.workbench.claims
    with g.workbench.handing_out:
        chosen = queue.next_case(g.reviewer, claims.open_charts(queue.sample))
        claims.claim(queue.sample, g.reviewer, chosen)
    return chosen


def after_storing(news: str, render: Callable[[], str], noun: str = "chart") -> str:
    """The page takes a failed request to mean that nothing was stored, so a later failure must not be one."""
    try:
        return render()
    except Exception as error:
        return render_template("no_chart.html", news=news, noun=noun, message=reported(error)[0])
