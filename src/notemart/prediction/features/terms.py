"""TF-IDF and bag of codes. The vocabulary and its weights come from the training rows alone."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from notemart.prediction.cases import Cases, Values
from notemart.text.ngrams import LINES, WORDS, NgramCounts, count_ngrams, spelling


@dataclass
class TermWeights:
    """Equal to scikit-learn's TfidfVectorizer, but for the order of the columns."""

    field: str
    ngrams: int = 1
    min_cases: int = 1
    sublinear: bool = False
    min_patients: int = 1
    token_pattern: ClassVar[str] = WORDS

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return self._values(cases).content(rows)

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        table = self._counts(cases)
        holders = np.bincount(table.counts[self._values(cases).index[rows]].indices, minlength=len(table.hashes))
        kept = holders >= self.min_cases
        self.vocabulary = table.hashes[kept]
        self.idf = np.log((1 + len(rows)) / (1 + holders[kept])) + 1
        if self.min_patients > 1:
            common = self.patient_counts(cases, rows) >= self.min_patients
            self.vocabulary, self.idf = self.vocabulary[common], self.idf[common]

    def patient_counts(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        """How many patients of these rows have each term."""
        owners = sparse.csr_matrix((np.ones(len(rows)), (cases.patients()[rows], np.arange(len(rows)))))
        return np.bincount((owners @ self._known_counts(cases, rows)).indices, minlength=len(self.vocabulary))

    def spelt(self, cases: Cases, columns: np.ndarray) -> list[str]:
        table, wanted = self._counts(cases), self.vocabulary[columns]
        holders = table.counts[:, np.searchsorted(table.hashes, wanted)].tocsc()
        texts = self._values(cases).distinct.gather(holders.indices[holders.indptr[:-1]])
        return [spelling(key, text, self.ngrams, self.token_pattern) for key, text in zip(wanted, texts, strict=True)]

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
        settings = self.ngrams, self.token_pattern
        return cases.once(
            ("ngrams", self.field, *settings), lambda: count_ngrams(self._values(cases).distinct, *settings)
        )


@dataclass
class BagOfCodes(TermWeights):
    """1 for each code that a case has."""

    token_pattern: ClassVar[str] = LINES

    def transform(self, cases: Cases, rows: np.ndarray) -> sparse.csr_matrix:
        return self._known_counts(cases, rows).sign()

    def _values(self, cases: Cases) -> Values:
        return cases.codes(self.field)
