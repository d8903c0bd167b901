"""Runs the workbench on the loopback address until it is interrupted."""

import errno
import logging
import secrets
import socket
import sys
from contextlib import suppress
from pathlib import Path

import waitress  # type: ignore[import-untyped]

from notemart.core.errors import NotemartError
from notemart.core.progress import show
from notemart.workbench.app import create_app
from notemart.workbench.guard import LOOPBACK
from notemart.workbench.state import Workbench

LAST_PORT = 65_535
# A verdict gives up Python's lock a hundred times. At the usual 5 ms, a busy search would keep it for half a second.
THREAD_SWITCH_SECONDS = 0.0002
LARGEST_BUFFER = 2**30  # bytes. Waitress would pass a larger response, and so its notes, through a temporary file


def serve(warehouse: Path, out: Path, port: int) -> None:
    """Port 0 is any free one."""
    with suppress(KeyboardInterrupt), _listening(port) as listener:
        token = secrets.token_urlsafe(32)
        workbench = Workbench(warehouse, out)
        workbench.study.index.vocabulary.result()  # so that the first fuzzy search is as quick as any
        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        app = create_app(workbench, token)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
        server = waitress.create_server(app, sockets=[listener], threads=8, outbuf_overflow=LARGEST_BUFFER)
        show(f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={token}")
        show("Open that address in a browser. Whoever has it can read the notes. Ctrl-C stops the workbench.")
        server.run()


def _listening(port: int) -> socket.socket:
    """Waitress's own socket would, on Windows, share a port that is in use."""
    if not 0 <= port <= LAST_PORT:
        raise NotemartError(f"--port must be between 1 and {LAST_PORT}.")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        fault = "is in use" if error.errno == errno.EADDRINUSE else "is not open to your account"
        raise NotemartError(f"Port {port} {fault}. Name another with --port, or leave that out.") from None
