"""Training samples: the charts from which a text model would learn the most, given the verdicts so far.

That is uncertainty sampling (Lewis and Gale, 1994) with a quick copy of the default text model. The rule only finds
the first examples. It is no feature, since the model that a build trains has to learn its words from the verdicts.
"""

from collections.abc import Collection, Mapping

import numpy as np
import polars as pl

from notemart.prediction.learners.auto import lasso_classifier
from notemart.prediction.learners.linear_svm import liblinear_lock
from notemart.review.charts import ReviewTask
from notemart.review.word_matrix import WordMatrix

FEWEST_OF_A_CLASS = 3  # until a class has this many examples, more are sought
MOST_OF_A_CLASS = 1000  # of the labels that the study came with, which keeps a refit quick
STRENGTH = 3.0  # c, where the default model searches from 0.3 to 30


class TrainingSample:
    def __init__(self, task: ReviewTask, words: WordMatrix, seed: int = 0) -> None:
        """`words` has a row for each of the task's cases."""
        self.task, self.words, self.seed = task, words, seed
        self.case_ids = task.cases["case_id"]
        self.signatures = words.signatures
        self.shuffled = np.random.default_rng(seed).permutation(len(words))
        self.is_flagged = _is_flagged(task)
        if not self.is_flagged.any():
            self.is_flagged = words.has_words(task.name.replace("_", " "))

    def offers(self, verdicts: Mapping[str, str | None], reserved: Collection[str], count: int) -> list[str]:
        """The next cases to read, the best first. No two have the same words, as each other or as a read one.

        `verdicts` has the label of each case that was read for training, or None if it is undecided. The `reserved`
        cases are neither offered nor learnt from.
        """
        is_free = ~_among(self.case_ids, reserved)
        is_read = _among(self.case_ids, verdicts)
        classes = np.where(is_read, self._classes(verdicts), self._classes(self.task.given_labels))
        classes[~is_free] = -1
        seen = np.append(self.signatures[is_read | (classes >= 0)], np.uint64(0))  # a chart without words has 0
        is_open = is_free & ~np.isin(self.signatures, seen)
        rows = _in_turns(self._queues(self.shuffled[is_open[self.shuffled]], classes, is_read), len(verdicts))
        return self.case_ids.gather(self.words.distinct(rows)[:count]).to_list()

    def unlike(self, case_ids: list[str], read: Collection[str]) -> list[str]:
        """Those of the cases whose words no read case has."""
        repeats = set(self.case_ids.filter(np.isin(self.signatures, self.signatures[_among(self.case_ids, read)])))
        return [case_id for case_id in case_ids if case_id not in repeats]

    def _queues(self, rows: np.ndarray, classes: np.ndarray, is_read: np.ndarray) -> list[np.ndarray]:
        """Orders of the open rows, which take turns."""
        counts = np.bincount(classes[classes >= 0], minlength=len(self.task.labels))
        queues = []
        if (counts >= FEWEST_OF_A_CLASS).sum() >= 2:
            queues.append(rows[np.argsort(self._margins(classes, is_read)[rows], kind="stable")])
        if (counts < FEWEST_OF_A_CLASS).any():
            queues += [rows[self.is_flagged[rows]], rows[~self.is_flagged[rows]]]
        for scarce in np.flatnonzero((counts > 0) & (counts < FEWEST_OF_A_CLASS)):
            # Where the rule is no help, a class that is rare is found sooner near its first example.
            if counts.max() >= 2 * FEWEST_OF_A_CLASS:
                examples = np.flatnonzero(classes == scarce).tolist()
                likeness = np.sum([self.words.likeness(row) for row in examples], axis=0)
                queues.append(rows[np.argsort(-likeness[rows], kind="stable")])
        return queues

    def _margins(self, classes: np.ndarray, is_read: np.ndarray) -> np.ndarray:
        """For each row, how far its likeliest class is ahead of the next."""
        rows = self._rows_to_learn(classes, is_read)
        terms, columns = self.words.training_rows(rows, fewest=2)
        if not len(columns):
            return np.zeros(len(classes))
        present = np.unique(classes[rows])
        logits = []
        for number in present[1:] if len(present) == 2 else present:
            with liblinear_lock:
                model = lasso_classifier(STRENGTH, self.seed).fit(terms, classes[rows] == number)
            logits.append(self.words.sums(columns, model.coef_[0]) + model.intercept_[0])
        if len(logits) == 1:
            return np.abs(logits[0])
        runner_up, best = np.sort(logits, axis=0)[-2:]
        return best - runner_up

    def _rows_to_learn(self, classes: np.ndarray, is_read: np.ndarray) -> np.ndarray:
        is_learnt = is_read & (classes >= 0)
        for number in range(len(self.task.labels)):
            is_learnt[self.shuffled[classes[self.shuffled] == number][:MOST_OF_A_CLASS]] = True
        return np.flatnonzero(is_learnt)

    def _classes(self, labels: Mapping[str, str | None]) -> np.ndarray:
        """Each row's class as a number, and -1 where it has none."""
        number_of = {label: number for number, label in enumerate(self.task.labels)}
        numbers = {case_id: number_of[label] for case_id, label in labels.items() if label in number_of}
        return self.case_ids.replace_strict(numbers, default=-1, return_dtype=pl.Int64).to_numpy()


def offers_by_rule(task: ReviewTask, read: Collection[str], reserved: Collection[str], count: int) -> list[str]:
    """Flagged cases and others in turn, at random. That needs no word matrix, so reading can start while it is made."""
    case_ids, is_flagged = task.cases["case_id"], _is_flagged(task)
    is_open = ~_among(case_ids, [*read, *reserved, *task.given_labels])
    rows = np.random.default_rng(0).permutation(len(case_ids))
    rows = rows[is_open[rows]]
    return case_ids.gather(_in_turns([rows[is_flagged[rows]], rows[~is_flagged[rows]]], len(read))[:count]).to_list()


def _is_flagged(task: ReviewTask) -> np.ndarray:
    """The build's models are no guide, since they may have learnt from validation verdicts."""
    return _among(task.cases["case_id"], task.flags.filter(pl.col("source") != "models")["case_id"].to_list())


def _in_turns(queues: list[np.ndarray], first_turn: int) -> np.ndarray:
    """A row from each queue in turn."""
    turns = [
        np.arange(len(queue)) * len(queues) + (number - first_turn) % len(queues) for number, queue in enumerate(queues)
    ]
    return np.concatenate(queues)[np.argsort(np.concatenate(turns))]


def _among(case_ids: pl.Series, others: Collection[str]) -> np.ndarray:
    return case_ids.is_in(pl.Series(list(others), dtype=pl.String).implode()).to_numpy()
