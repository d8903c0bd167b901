"""Counts n-grams once for all texts, so that each fold only has to select and weigh columns.

An n-gram is known by a 64-bit hash of its words. That needs no dictionary of strings, and a fitted
vocabulary can be matched to texts that arrive later.
"""

from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from notemart.core.runtime import heavy_import
from notemart.core.scratch import runs_within

if TYPE_CHECKING:
    from scipy import sparse

WORDS = r"\w\w+"
LINES = r"[^\n]+"

BYTES_AT_ONCE = 4 * 2**20  # counting takes about twenty times as much memory

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class NgramCounts:
    hashes: np.ndarray  # sorted, one for each column
    counts: "sparse.csr_matrix"  # one row for each text

    def in_columns(self, hashes: np.ndarray, rows: np.ndarray | None = None) -> "sparse.csr_matrix":
        """The counts of all texts or some, with a column for each of these sorted hashes."""
        counts = self.counts if rows is None else self.counts[rows]
        places = np.searchsorted(hashes, self.hashes).astype(np.int32)
        if len(hashes):
            places[hashes[places.clip(max=len(hashes) - 1)] != self.hashes] = len(hashes)
        columns = places[counts.indices]
        known = columns < len(hashes)
        ends = np.concatenate([[0], np.cumsum(known, dtype=np.int32)])[counts.indptr]
        return heavy_import("scipy.sparse").csr_matrix(
            (counts.data[known], columns[known], ends), shape=(counts.shape[0], len(hashes))
        )


def stable_hashes(strings: pl.Series) -> np.ndarray:
    return np.frombuffer(b"".join(blake2b(string.encode(), digest_size=8).digest() for string in strings), "<u8")


def count_ngrams(texts: pl.Series, longest: int, token_pattern: str = WORDS) -> NgramCounts:
    sparse = heavy_import("scipy.sparse")
    runs = runs_within(texts.str.len_bytes(), BYTES_AT_ONCE)
    if len(runs) > 1:
        parts = [_counted(texts[run], longest, token_pattern) for run in runs]
        hashes = np.unique(np.concatenate([part.hashes for part in parts]))
        return NgramCounts(hashes, sparse.vstack([part.in_columns(hashes) for part in parts], format="csr"))
    return _counted(texts, longest, token_pattern)


def count_known_ngrams(texts: pl.Series, known: np.ndarray, longest: int, token_pattern: str) -> "sparse.csr_matrix":
    """A column for each of the sorted hashes `known`."""
    runs = runs_within(texts.str.len_bytes(), BYTES_AT_ONCE)
    parts = [_counted(texts[run], longest, token_pattern).in_columns(known) for run in runs]
    return heavy_import("scipy.sparse").vstack(parts, format="csr")


def _counted(texts: pl.Series, longest: int, token_pattern: str) -> NgramCounts:
    keys, rows = ngram_keys(texts, longest, token_pattern)
    hashes, columns = np.unique(keys, return_inverse=True)
    ones = np.ones(len(keys), np.float32)
    counts = heavy_import("scipy.sparse").csr_matrix((ones, (rows, columns)), shape=(len(texts), len(hashes)))
    return NgramCounts(hashes, counts)


def spelling(key: int, text: str, longest: int, token_pattern: str) -> str:
    """The words of the n-gram that has this hash, in a text that holds it."""
    texts = pl.Series([text])
    keys, _ = ngram_keys(texts, longest, token_pattern)
    tokens = _tokens(texts, token_pattern)[0].to_list()
    # The keys are in the order of the text: first the single words, then the pairs, and so on.
    ngrams = [
        tokens[start : start + length] for length in range(1, longest + 1) for start in range(len(tokens) - length + 1)
    ]
    return " ".join(ngrams[np.flatnonzero(keys == key)[0]])


def shingles(texts: pl.Series, length: int) -> tuple[np.ndarray, np.ndarray]:
    """The hash of each run of this many words, and the position of its text."""
    return ngram_keys(texts, length, WORDS, shortest=length)


def ngram_keys(
    texts: pl.Series, longest: int, token_pattern: str = WORDS, shortest: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """The hash of each n-gram, and the position of its text."""
    tokens_by_text = _tokens(texts, token_pattern)
    token_rows = np.repeat(np.arange(len(texts), dtype=np.int32), tokens_by_text.list.len().to_numpy())
    tokens = tokens_by_text.explode().drop_nulls()
    vocabulary = tokens.unique()
    token_keys = stable_hashes(vocabulary)[tokens.cast(pl.Enum(vocabulary)).to_physical().to_numpy()]
    keys, rows, running_keys = [token_keys], [token_rows], token_keys
    for offset in range(1, longest):
        # Each n-gram's hash is mixed with that of the next token, which gives the n-grams that are one longer.
        mixed = running_keys[:-1] ^ (running_keys[:-1] >> np.uint64(29))
        running_keys = mixed * _MULTIPLIER + token_keys[offset:]
        within_one_text = token_rows[: len(running_keys)] == token_rows[offset:]
        keys.append(running_keys[within_one_text])
        rows.append(token_rows[offset:][within_one_text])
    return np.concatenate(keys[shortest - 1 :]), np.concatenate(rows[shortest - 1 :])


def _tokens(texts: pl.Series, token_pattern: str) -> pl.Series:
    return texts.str.to_lowercase().str.extract_all(token_pattern)
