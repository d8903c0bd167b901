"""Which words and word pairs each note or case has, for the quick models of chart review.

A term's column is the first bits of its hash, so texts are read once, a batch at a time, and no vocabulary is held.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from notemart.review.charts import Charts
from notemart.text.ngrams import ngram_keys

COLUMN_BITS = 21
COLUMNS = 2**COLUMN_BITS
BYTES_AT_ONCE = 4_000_000
ENTRIES_AT_ONCE = 2_000_000


class WordMatrix:
    """An entry takes 5 bytes, and only the rows in use are turned into numbers."""

    def __init__(self, present: sparse.csr_matrix) -> None:
        self.present = present

    @classmethod
    def of_texts(cls, texts: pl.Series) -> Self:
        ends = np.append(0, texts.str.len_bytes().to_numpy().cumsum(dtype=np.int64))
        batches = [_terms_present(texts[rows]) for rows in _batches(ends, BYTES_AT_ONCE)]
        return cls(sparse.vstack([sparse.csr_matrix((0, COLUMNS), dtype=bool), *batches], format="csr"))

    def of_cases(self, charts: Charts, case_ids: pl.Series) -> "WordMatrix":
        """A row for each case, from this matrix of `charts.notes`. A case without notes has an empty row."""
        links = case_ids.to_frame("case_id").with_row_index("case").join(charts.note_rows, on="case_id")
        notes_of_cases = sparse.csr_matrix(
            (np.ones(links.height, bool), (links["case"].to_numpy(), links["row"].to_numpy())),
            shape=(len(case_ids), len(self)),
        )
        return WordMatrix(notes_of_cases @ self.present)

    def __len__(self) -> int:
        return self.present.shape[0]

    def training_rows(self, rows: np.ndarray, fewest: int = 1) -> tuple[sparse.csr_matrix, np.ndarray]:
        """These rows as 0 and 1, in only the columns that `fewest` of them have, and those columns' numbers."""
        chosen = self.present[rows]
        columns = np.flatnonzero(np.bincount(chosen.indices, minlength=COLUMNS) >= fewest)
        narrowed = chosen[:, columns].astype(np.float64)
        narrowed.sort_indices()
        return narrowed, columns

    def sums(self, columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """For every row, the sum of the weights of the columns that it has: a linear model's score."""
        by_column = np.zeros(COLUMNS, np.float32)
        by_column[columns] = weights
        return self._times(by_column).astype(np.float64)

    def has_words(self, text: str) -> np.ndarray:
        """Which rows have every word of a text."""
        columns = np.unique(_terms_present(pl.Series(text.split(), dtype=pl.String)).indices)
        return self.sums(columns, np.ones(len(columns))) >= max(1, len(columns))

    @cached_property
    def signatures(self) -> np.ndarray:
        """A number for each row. Rows with the same terms share it, and an empty row has 0."""
        return self._times(np.random.default_rng(0).integers(2**64, size=COLUMNS, dtype=np.uint64))

    def likeness(self, row: int) -> np.ndarray:
        """The cosine between this row and every row, with each term weighted by its rarity."""
        columns = self.present[row].indices
        lengths = self.lengths * self.lengths[row]
        return self.sums(columns, self.idf[columns] ** 2) / np.where(lengths > 0, lengths, 1)

    def most_like(self, row: int, is_allowed: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The allowed rows that are most like this one, and their likeness. Copies of it or each other are left out."""
        likeness = self.likeness(row)
        rows = np.flatnonzero(is_allowed & (likeness > 0) & (self.signatures != self.signatures[row]))
        rows = self.distinct(rows[np.argsort(-likeness[rows], kind="stable")])[:count]
        return rows, likeness[rows]

    def distinct(self, rows: np.ndarray) -> np.ndarray:
        """Without each row that has the same terms as an earlier one."""
        _, firsts = np.unique(self.signatures[rows], return_index=True)
        return rows[np.sort(firsts)]

    @cached_property
    def idf(self) -> np.ndarray:
        """Each column's inverse document frequency."""
        holders = np.zeros(COLUMNS, np.int64)
        for block in self._blocks():
            holders += np.bincount(block.indices, minlength=COLUMNS)
        return np.log((1 + len(self)) / (1 + holders)) + 1

    @cached_property
    def lengths(self) -> np.ndarray:
        """The Euclidean length of each row, weighted by `idf`."""
        return np.sqrt(self.sums(np.arange(COLUMNS), self.idf**2))

    def _times(self, by_column: np.ndarray) -> np.ndarray:
        return np.concatenate([by_column[:0], *(block @ by_column for block in self._blocks())])

    def _blocks(self) -> Iterator[sparse.csr_matrix]:
        return (self.present[rows] for rows in _batches(self.present.indptr, ENTRIES_AT_ONCE))


def case_words(charts: Charts, case_ids: pl.Series) -> WordMatrix:
    return WordMatrix.of_texts(charts.notes["text"]).of_cases(charts, case_ids)


def _terms_present(texts: pl.Series) -> sparse.csr_matrix:
    keys, rows = ngram_keys(texts, longest=2)
    columns = (keys >> np.uint64(64 - COLUMN_BITS)).astype(np.int64)
    cells = np.sort(rows.astype(np.int64) * COLUMNS + columns)
    cells = cells[np.diff(cells, prepend=-1) > 0]
    row_starts = np.searchsorted(cells, np.arange(len(texts) + 1) * COLUMNS)
    return sparse.csr_matrix((np.ones(len(cells), bool), cells % COLUMNS, row_starts), shape=(len(texts), COLUMNS))


def _batches(starts: np.ndarray, size: int) -> list[slice]:
    """Runs of rows of about this size. `starts` has the total size before each row, and after the last."""
    edges = np.unique([0, *np.searchsorted(starts, np.arange(size, starts[-1], size)), len(starts) - 1])
    return [slice(first, last) for first, last in pairwise(edges.tolist())]
