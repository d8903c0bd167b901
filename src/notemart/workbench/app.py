"""Assembles the application.

A view finds the `Workbench` in `g.workbench`, the `OpenStudy` in `g.study` and the reviewer's name in `g.reviewer`.
Whatever could identify a patient is sent by POST, since a browser's history keeps addresses.
"""

from flask import Flask, Response, g, render_template, request

from notemart.core.errors import counted
from notemart.review.verdict_log import known_as
from notemart.workbench.failures import reported
from notemart.workbench.guard import guard
from notemart.workbench.screens import SCREENS
from notemart.workbench.state import Workbench

LARGEST_REQUEST = 2**18  # bytes


def create_app(workbench: Workbench, token: str) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(screens=SCREENS, counted=counted)
    guard(app, token)

    @app.before_request
    def open_study() -> None:
        g.workbench, g.study, g.reviewer = workbench, workbench.current(), ""
        if typed := request.args.get("reviewer"):
            g.reviewer = known_as(typed, g.study.reviewers())

    @app.url_defaults
    def add_reviewer(endpoint: str, values: dict[str, object]) -> None:
        """Each tab has its own reviewer, so two can share a browser."""
        if endpoint != "static":
            values.setdefault("reviewer", g.reviewer or None)

    app.register_error_handler(Exception, _error_response)
    for screen in SCREENS.values():
        app.register_blueprint(screen)
    return app


def _error_response(error: Exception) -> Response:
    """Takes the place of Flask's own handler, whose traceback could quote a note."""
    message, status = reported(error)
    if request.method == "GET" and "study" in g:
        return Response(render_template("error.html", message=message), status)
    return Response(message, status, mimetype="text/plain")
