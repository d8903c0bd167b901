"""What the workbench prepares from all the notes, in the background."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Any

import polars as pl

from notemart.review.charts import Charts
from notemart.review.word_matrix import WordMatrix
from notemart.rules.vocabulary import vocabulary_of


class NoteIndex:
    """It is kept in memory alone, so there is no further copy of the notes to protect or delete."""

    vocabulary: Future[list[str]]
    words: Future[WordMatrix]  # a row for each of `charts.notes`

    def __init__(self, charts: Charts, earlier: "NoteIndex | None" = None) -> None:
        """What was prepared for an `earlier` build is kept if the notes are the same."""
        self.charts = charts
        self._populations: list[tuple[pl.Series, WordMatrix]] = []
        self._lock = Lock()
        if earlier and earlier.charts.notes["text"].equals(charts.notes["text"]):
            self.vocabulary, self.words = earlier.vocabulary, earlier.words
        else:
            self.vocabulary, self.words = Future(), Future()
            # An executor's thread would keep the server from stopping until it was done.
            Thread(target=self._prepare, daemon=True).start()

    def case_words(self, case_ids: pl.Series) -> WordMatrix:
        """Waits until the notes have been read. Tasks with the same cases share one matrix."""
        with self._lock:
            for known_ids, words in self._populations:
                if known_ids.equals(case_ids):
                    return words
            words = self.words.result().of_cases(self.charts, case_ids)
            self._populations.append((case_ids, words))
            return words

    def _prepare(self) -> None:
        self._fill(self.vocabulary, vocabulary_of)
        self._fill(self.words, WordMatrix.of_texts)

    def _fill(self, future: Future[Any], make: Callable[[pl.Series], Any]) -> None:
        try:
            future.set_result(make(self.charts.notes["text"]))
        except Exception as error:
            future.set_exception(error)
