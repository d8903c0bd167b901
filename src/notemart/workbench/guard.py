"""What every request must show, and what every response forbids.

The token travels in each address and never in a cookie, which a browser would also send to this computer's other ports.
"""

import re
import secrets

from flask import Flask, Response, request

LOOPBACK = "127.0.0.1"
OWN_HOST = re.compile(rf"({re.escape(LOOPBACK)}|localhost)(:\d+)?")  # an SSH tunnel may change the port
REFUSAL = "Open the whole address that `notemart serve` printed. It changes at each start."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guard(app: Flask, token: str) -> None:
    """Call this before any other hook is registered. It also covers static files and unknown paths."""

    @app.before_request
    def refuse_strangers() -> Response | None:
        has_token = secrets.compare_digest(request.args.get("token", "").encode(), token.encode())
        if has_token and _is_from_own_page():
            return None
        return Response(REFUSAL, 403, mimetype="text/plain")

    @app.url_defaults
    def add_token(endpoint: str, values: dict[str, object]) -> None:
        values["token"] = token

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _is_from_own_page() -> bool:
    """Another site's page names itself in Origin, or in Host if it has pointed its name at this computer."""
    host = request.headers.get("Host", "")
    return bool(OWN_HOST.fullmatch(host)) and request.headers.get("Origin") in (None, f"http://{host}")
