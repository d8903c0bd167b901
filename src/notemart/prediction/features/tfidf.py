"""TF-IDF of word n-grams. The vocabulary and its weights come from the training rows alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field, PositiveInt

from notemart.core.runtime import heavy_import
from notemart.prediction.cases import Cases, Values
from notemart.prediction.features.base import FEATURES, Feature, FeatureContext, SparseMatrix, TextFeatureSettings
from notemart.prediction.grids import Choice
from notemart.text.ngrams import WORDS, NgramCounts, count_ngrams, spelling


@FEATURES.register
class Tfidf(TextFeatureSettings):
    kind = "tfidf"
    position = 4

    ngrams: Annotated[int, Field(ge=1, le=6)] = 2
    min_cases: PositiveInt = 1
    sublinear: bool = False

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        return [
            TermWeights(field, self.ngrams, self.min_cases, self.sublinear, context.min_patients)
            for field in self.fields
        ]

    def describe(self, embedder_names: Mapping[str, str]) -> str:
        return f"TF-IDF of word n-grams up to {self.ngrams}"


@dataclass
class TermWeights(Feature):
    """Equal to scikit-learn's TfidfVectorizer, but for the order of the columns."""

    kind = "tfidf"
    block_kind = "terms"
    token_pattern: ClassVar[str] = WORDS

    field: str
    ngrams: int = 1
    min_cases: int = 1
    sublinear: bool = False
    min_patients: int = 1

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
        owners = heavy_import("scipy.sparse").csr_matrix(
            (np.ones(len(rows)), (cases.patients()[rows], np.arange(len(rows))))
        )
        return np.bincount((owners @ self._known_counts(cases, rows)).indices, minlength=len(self.vocabulary))

    def spelt(self, cases: Cases, columns: np.ndarray) -> list[str]:
        """The terms of some columns. Only their hashes are kept, so each is looked up in a text that has it."""
        table, wanted = self._counts(cases), self.vocabulary[columns]
        holders = table.counts[:, np.searchsorted(table.hashes, wanted)].tocsc()
        texts = self._values(cases).distinct.gather(holders.indices[holders.indptr[:-1]])
        return [spelling(key, text, self.ngrams, self.token_pattern) for key, text in zip(wanted, texts, strict=True)]

    def transform(self, cases: Cases, rows: np.ndarray) -> SparseMatrix:
        weights = self._known_counts(cases, rows)
        weights.data = (1 + np.log(weights.data) if self.sublinear else weights.data) * self.idf[weights.indices]
        lengths = np.sqrt(np.asarray(weights.power(2).sum(axis=1)).ravel())
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        return weights

    def _known_counts(self, cases: Cases, rows: np.ndarray) -> SparseMatrix:
        """The rows' counts of the terms in the vocabulary, in its order."""
        table = self._counts(cases)
        counts = table.counts[self._values(cases).index[rows]]
        found = np.searchsorted(table.hashes, self.vocabulary).clip(max=len(table.hashes) - 1)
        present = np.flatnonzero(table.hashes[found] == self.vocabulary) if len(table.hashes) else found[:0]
        column_of = np.full(len(table.hashes), -1, np.int32)
        column_of[found[present]] = present
        columns = column_of[counts.indices]
        known = columns >= 0
        ends = np.concatenate([[0], np.cumsum(known, dtype=np.int32)])[counts.indptr]
        return heavy_import("scipy.sparse").csr_matrix(
            (counts.data[known].astype(float), columns[known], ends), shape=(len(rows), len(self.vocabulary))
        )

    def _values(self, cases: Cases) -> Values:
        return cases.text(self.field)

    def _counts(self, cases: Cases) -> NgramCounts:
        settings = self.ngrams, self.token_pattern
        return cases.once(
            ("ngrams", self.field, *settings), lambda: count_ngrams(self._values(cases).distinct, *settings)
        )
