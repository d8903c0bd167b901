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
from notemart.text.ngrams import WORDS, NgramCounts, count_known_ngrams, count_ngrams, spelling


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
        texts, table = self._counts_with(cases, rows)
        counts = table.counts[np.searchsorted(texts, self._values(cases).index[rows])]
        holders = np.bincount(counts.indices, minlength=len(table.hashes))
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
        (counted, table), wanted = self._labelled_counts(cases), self.vocabulary[columns]
        holders = table.counts[:, np.searchsorted(table.hashes, wanted)].tocsc()
        texts = self._values(cases).distinct.gather(counted[holders.indices[holders.indptr[:-1]]])
        return [spelling(key, text, self.ngrams, self.token_pattern) for key, text in zip(wanted, texts, strict=True)]

    def transform(self, cases: Cases, rows: np.ndarray) -> SparseMatrix:
        weights = self._known_counts(cases, rows)
        weights.data = (1 + np.log(weights.data) if self.sublinear else weights.data) * self.idf[weights.indices]
        lengths = np.sqrt(np.asarray(weights.power(2).sum(axis=1)).ravel())
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        return weights

    def _known_counts(self, cases: Cases, rows: np.ndarray) -> SparseMatrix:
        """The rows' counts of the terms in the vocabulary, in its order."""
        values = self._values(cases)
        if self._are_labelled(cases, rows):
            texts, table = self._labelled_counts(cases)
            return table.in_columns(self.vocabulary, np.searchsorted(texts, values.index[rows])).astype(float)
        texts, positions = np.unique(values.index[rows], return_inverse=True)
        counts = count_known_ngrams(values.distinct.gather(texts), self.vocabulary, self.ngrams, self.token_pattern)
        return counts[positions].astype(float)

    def _values(self, cases: Cases) -> Values:
        return cases.text(self.field)

    def _are_labelled(self, cases: Cases, rows: np.ndarray) -> bool:
        return bool(cases.is_labelled()[rows].all())

    def _counts_with(self, cases: Cases, rows: np.ndarray) -> tuple[np.ndarray, NgramCounts]:
        return self._labelled_counts(cases) if self._are_labelled(cases, rows) else self._counts_of(cases, rows)

    def _labelled_counts(self, cases: Cases) -> tuple[np.ndarray, NgramCounts]:
        """Every fold reads these texts, so their counts are kept. Others may be too many, and are scored only once."""
        key = "ngrams", self.field, self.ngrams, self.token_pattern
        return cases.once(key, lambda: self._counts_of(cases, np.flatnonzero(cases.is_labelled())))

    def _counts_of(self, cases: Cases, rows: np.ndarray) -> tuple[np.ndarray, NgramCounts]:
        """The sorted numbers of the rows' distinct texts, and their counts."""
        values = self._values(cases)
        texts = np.unique(values.index[rows])
        return texts, count_ngrams(values.distinct.gather(texts), self.ngrams, self.token_pattern)
