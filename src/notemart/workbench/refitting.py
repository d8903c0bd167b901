"""Refits a training sample between verdicts, so that no reviewer waits for it."""

from functools import cached_property
from threading import Lock, Thread
from typing import NamedTuple

from notemart.core.errors import ERROR_PREFIX
from notemart.core.progress import say
from notemart.review.charts import ReviewTask
from notemart.review.training import TrainingSample
from notemart.steps.guard import safe_message
from notemart.workbench.note_index import NoteIndex

OFFERS = 100  # that a fit leaves, for the verdicts that come before the next one ends


class Evidence(NamedTuple):
    verdicts: dict[str, str | None]
    reserved: set[str]


class Refitter:
    """Refits in the background, and meanwhile gives what the last fit offered."""

    def __init__(self, task: ReviewTask, index: NoteIndex, seed: int) -> None:
        self.task, self.index, self.seed = task, index, seed
        self._wanted: Evidence | None = None
        self._last_offers: list[str] | None = None
        self.is_running = False
        self._lock = Lock()

    def offers(self, evidence: Evidence) -> list[str] | None:
        """None until the first fit has ended."""
        with self._lock:
            if evidence != self._wanted and not self.is_running:
                self.is_running = True
                Thread(target=self._refit, daemon=True).start()
            self._wanted = evidence
        if self._last_offers is None:
            return None
        unread = self._sample.unlike(self._last_offers, evidence.verdicts)
        return [case_id for case_id in unread if case_id not in evidence.reserved]

    @cached_property
    def _sample(self) -> TrainingSample:
        return TrainingSample(self.task, self.index.case_words(self.task.cases["case_id"]), self.seed)

    def _refit(self) -> None:
        fitted = None
        while True:
            with self._lock:
                if self._wanted is None or self._wanted == fitted:
                    self.is_running = False
                    return
                fitted = self._wanted
            try:
                self._last_offers = self._sample.offers(fitted.verdicts, fitted.reserved, OFFERS)
            except Exception as error:  # a thread's own traceback could quote a note
                say(f"{ERROR_PREFIX}Training of {self.task.name} goes on without this refit. {safe_message(error)}")
