"""Runs the last build's command again, beside the server."""

import time
from collections.abc import Callable
from pathlib import Path
from threading import Lock, Thread

from notemart.runner.command import BuildCommand
from notemart.steps.guard import safe_message


class Rebuild:
    def __init__(self, out: Path, when_built: Callable[[], None]) -> None:
        self.out, self.when_built = out, when_built
        self.lines: list[str] = []
        self.error = ""
        self.started_at: float | None = None
        self._running = Lock()

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    @property
    def seconds(self) -> int:
        return round(time.monotonic() - self.started_at) if self.started_at else 0

    def start(self, command: BuildCommand) -> None:
        """Does nothing while one is running."""
        if self._running.acquire(blocking=False):
            self.lines.clear()
            self.error, self.started_at = "", time.monotonic()
            Thread(target=self._run, args=[command], daemon=True).start()

    def _run(self, command: BuildCommand) -> None:
        try:
            command.run(self.out, self.lines.append)
            self.when_built()
        except Exception as error:
            self.error = safe_message(error)
        finally:
            self._running.release()
