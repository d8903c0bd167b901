"""Assembles the application.

A view finds the `Workbench` in `g.workbench`, the `OpenStudy` in `g.study` and the reviewer's name in `g.reviewer`.
Whatever could identify a patient is sent by POST, since a browser's history keeps addresses.
"""

from flask import Flask, Response, g, render_template, request
from werkzeug.exceptions import HTTPException

from notemart.core.errors import ERROR_PREFIX, NotemartError, counted
from notemart.core.progress import say
from notemart.steps.guard import safe_message
from notemart.workbench.guard import guard
from notemart.workbench.screens import SCREENS
from notemart.workbench.state import Workbench

LARGEST_REQUEST = 2**18  # bytes
LONGEST_NAME = 60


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
            g.reviewer = _known_as(typed, g.study.reviewers())

    @app.url_defaults
    def add_reviewer(endpoint: str, values: dict[str, object]) -> None:
        """Each tab has its own reviewer, so two can share a browser."""
        if endpoint != "static":
            values.setdefault("reviewer", g.reviewer or None)

    app.register_error_handler(Exception, _error_response)
    for screen in SCREENS.values():
        app.register_blueprint(screen)
    return app


def _known_as(typed: str, reviewers: list[str]) -> str:
    """A reviewer who typed their name in another case would otherwise be their own second reader."""
    name = " ".join(typed[:LONGEST_NAME].split())
    return next((known for known in reviewers if known.casefold() == name.casefold()), name)


def _error_response(error: Exception) -> Response:
    """Takes the place of Flask's own handler, whose traceback could quote a note."""
    if isinstance(error, HTTPException):
        message, status = error.description, error.code
    elif isinstance(error, NotemartError):
        message, status = str(error), 400
    else:
        message, status = safe_message(error), 500
        say(f"{ERROR_PREFIX}{message}")
    if request.method == "GET" and "study" in g:
        return Response(render_template("error.html", message=message), status)
    return Response(message, status, mimetype="text/plain")
