"""What a reviewer is told when a request fails."""

from werkzeug.exceptions import HTTPException

from notemart.core.errors import ERROR_PREFIX, NotemartError
from notemart.core.progress import say
from notemart.steps.guard import safe_message


def reported(error: Exception) -> tuple[str, int | None]:
    """A message that quotes no note, and its HTTP status. An unforeseen error is also shown in the terminal."""
    if isinstance(error, HTTPException):
        return error.description or error.name, error.code
    if isinstance(error, NotemartError):
        return str(error), 400
    message = safe_message(error)
    say(f"{ERROR_PREFIX}{message}")
    return message, 500
