"""TF-IDF and bag of codes. The vocabulary and its weights come from the training rows alone."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from notemart.prediction.cases import Cases, Values
from notemart.text.ngrams import LINES, NgramCounts, count_ngrams


@dataclass
class TermWeights:
    """Equal to scikit-learn's TfidfVectorizer, but for the order of the columns."""

    field: str
    ngrams: int = 1
    min_cases: int = 1
    sublinear: bool = False

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self._values(cases).content(rows)

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        table = self._counts(cases)
        holders = np.bincount(table.counts[self._values(cases).index[rows]].indices, minlength=len(table.hashes))
        kept = holders >= self.min_cases
        self.vocabulary = table.hashes[kept]
        self.idf = np.log((1 + len(rows)) / (1 + holders[kept])) + 1

    def transform(self, cases: Cases, rows: np.ndarray) -> sparse.csr_matrix:
        weights = self._known_counts(cases, rows)
        weights.data = (1 + np.log(weights.data) if self.sublinear else weights.data) * self.idf[weights.indices]
        lengths = np.sqrt(np.asarray(weights.power(2).sum(axis=1)).ravel())
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        return weights

    def _known_counts(self, cases: Cases, rows: np.ndarray) -> sparse.csr_matrix:
        table = self._counts(cases)
        counts = table.counts[self._values(cases).index[rows]]
        found = np.searchsorted(table.hashes, self.vocabulary).clip(max=len(table.hashes) - 1)
        present = np.flatnonzero(table.hashes[found] == self.vocabulary) if len(table.hashes) else found[:0]
        column_of = np.full(len(table.hashes), -1, np.int32)
        column_of[found[present]] = present
        columns = column_of[counts.indices]
        known = columns >= 0
        ends = np.concatenate([[0], np.cumsum(known, dtype=np.int32)])[counts.indptr]
        return sparse.csr_matrix(
            (counts.data[known].astype(float), columns[known], ends), shape=(len(rows), len(self.vocabulary))
        )

    def _values(self, cases: Cases) -> Values:
        return cases.text(self.field)

    def _counts(self, cases: Cases) -> NgramCounts:
        return cases.once(
            ("ngrams", self.field, self.ngrams), lambda: count_ngrams(self._values(cases).distinct, self.ngrams)
        )


@dataclass
class BagOfCodes(TermWeights):
    """1 for each code that a case has."""

    def transform(self, cases: Cases, rows: np.ndarray) -> sparse.csr_matrix:
        return self._known_counts(cases, rows).sign()

    def _values(self, cases: Cases) -> Values:
        return cases.codes(self.field)

    def _counts(self, cases: Cases) -> NgramCounts:
        return cases.once(("code counts", self.field), lambda: count_ngrams(self._values(cases).distinct, 1, LINES))
