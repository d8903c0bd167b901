"""Many notes, searched for the terms of any number of rules."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from notemart.core.cache import Cache, fingerprint, source_fingerprint
from notemart.core.progress import progress
from notemart.core.text_store import RowStore, runs_of_texts, text_hashes
from notemart.core.workers import in_processes, spread
from notemart.rules.settings import FINDING_KEYS, Rule
from notemart.rules.term_patterns import screen
from notemart.rules.terms import Note, TermFinder
from notemart.rules.vocabulary import spellings_in, vocabulary_of
from notemart.text.language import is_english
from notemart.text.markup import PlainText, plain_text, plain_texts

# The columns that users see, in the mart and from `notemart.find`.
SHOWN_COLUMNS = {
    "span_start": pl.Int64(),
    "span_end": pl.Int64(),
    "evidence": pl.String(),
    "section": pl.String(),
    "assertions": pl.List(pl.String),
    "cue": pl.String(),
    "counts": pl.Boolean(),
}
# After `text_hash` come the fields of a TermMention.
MENTIONS = pl.Schema(
    {
        "text_hash": pl.String(),
        **SHOWN_COLUMNS,
        "dropped_for": pl.String(),
        "context": pl.String(),
        "start_in_context": pl.Int64(),
        "end_in_context": pl.Int64(),
    }
)
MOST_KEPT_NOTES = 5000  # cut into sentences, for the next rule that is tried on them


class Corpus:
    """Each distinct text is read once. A mention knows its text by its hash, so that no row copies a whole note."""

    def __init__(self, notes: pl.DataFrame, cache: Cache | None = None, scheduler: str | None = None) -> None:
        """`notes` has `text` and any other columns. `text_hash`, `plain_text` and `is_english` save their work."""
        if "text_hash" not in notes.columns:
            notes = notes.with_columns(text_hashes(notes["text"]))
        distinct = notes.filter(pl.col("text_hash").is_first_distinct() & pl.col("text").is_not_null())
        self.notes = notes.drop("text")
        self.stored_texts, self.hashes = distinct["text"], distinct["text_hash"]
        self.texts = distinct["plain_text"] if "plain_text" in notes.columns else plain_texts(self.stored_texts)
        self.cache, self.scheduler = cache, scheduler
        # Null for a text that has not been judged.
        self.is_english = distinct.get_column(
            "is_english", default=pl.Series([None] * distinct.height, dtype=pl.Boolean)
        )
        self._kept_notes: dict[str, tuple[PlainText, Note]] = {}

    def mentions(self, rule: Rule) -> pl.DataFrame:
        """A row for each mention, with its note's other columns, in the order of the notes and then of the spans."""
        [mentions] = self.mentions_by_text([rule])
        return self.notes.join(mentions, on="text_hash", maintain_order="left_right").drop("text_hash")

    def mentions_by_text(self, rules: Sequence[Rule]) -> list[pl.DataFrame]:
        """Each rule's `MENTIONS`. The rules go through the texts together, so that each is cut into sentences once."""
        finders = [
            TermFinder(rule, spellings_in(self.vocabulary, rule.wanted_terms) if rule.fuzzy else {}) for rule in rules
        ]
        stores = [self._store(finder) for finder in finders]
        is_wanted = np.column_stack(list(map(self._screened, finders, stores)))
        positions = np.flatnonzero(is_wanted.any(axis=1))
        batches = [positions[run] for run in runs_of_texts(self.stored_texts.gather(positions))]
        items = (
            _Batch(self.hashes[batch].to_list(), self.stored_texts[batch].to_list(), is_wanted[batch])
            for batch in batches
        )
        search = _Search(finders, self._kept_notes if self.cache is None else None)
        with progress("Finding terms", len(positions), "texts") as bar:
            for found, batch in zip(spread(self.scheduler, search, items, in_processes), batches, strict=True):
                for store, rows, is_its in zip(stores, found, is_wanted[batch].T, strict=True):
                    store.add(self.hashes[batch[is_its]], rows)
                bar.update(len(batch))
        return [store.rows() for store in stores]

    @property
    def passed_over(self) -> int:
        """How many texts were found not to be in English. Only those that might hold a term are judged."""
        return int((~self.is_english).sum())

    @cached_property
    def vocabulary(self) -> list[str]:
        return vocabulary_of(self.texts)

    def _store(self, finder: TermFinder) -> RowStore:
        settings = finder.rule.model_dump(include={*FINDING_KEYS, "any_language"})
        key = fingerprint(source_fingerprint("core", "text", "rules"), settings)
        return RowStore(self.cache, "term_mentions", key, MENTIONS, self.hashes)

    def _screened(self, finder: TermFinder, store: RowStore) -> np.ndarray:
        """Whether each text is yet to be read, and might hold one of the rule's terms. The store learns of the rest."""
        is_missing = self.hashes.is_in(store.missing.implode())
        might_match = self.texts.filter(is_missing).str.contains(screen(finder.rule.wanted_terms, finder.spellings))
        candidates = is_missing.arg_true().filter(might_match)
        is_wanted = np.zeros(len(self.hashes), bool)
        is_wanted[candidates if finder.rule.any_language else self._in_english(candidates)] = True
        store.add(self.hashes.filter(is_missing & ~pl.Series(is_wanted)), pl.DataFrame(schema=MENTIONS))
        return is_wanted

    def _in_english(self, positions: pl.Series) -> pl.Series:
        unjudged = positions.filter(self.is_english[positions].is_null())
        verdicts = pl.Series(map(is_english, self.texts[unjudged]), dtype=pl.Boolean)
        self.is_english = self.is_english.clone().scatter(unjudged, verdicts)
        return positions.filter(self.is_english[positions])


class _Batch(NamedTuple):
    hashes: list[str]
    texts: list[str]  # as stored
    is_wanted: np.ndarray  # a row for each text, and a column for each rule


class _Search:
    def __init__(self, finders: Sequence[TermFinder], kept_notes: dict[str, tuple[PlainText, Note]] | None) -> None:
        self.finders, self.kept_notes = finders, kept_notes

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker keeps no notes."""
        return _Search, (self.finders, None)

    def __call__(self, batch: _Batch) -> list[pl.DataFrame]:
        rows: list[list[tuple]] = [[] for _ in self.finders]
        for text_hash, text, is_wanted in zip(*batch, strict=True):
            plain, note = self._read(text_hash, text)
            for number in np.flatnonzero(is_wanted).tolist():
                rows[number] += ((text_hash, *mention) for mention in _as_stored(self.finders[number], plain, note))
        return [pl.DataFrame(its_rows, MENTIONS, orient="row") for its_rows in rows]

    def _read(self, text_hash: str, text: str) -> tuple[PlainText, Note]:
        if self.kept_notes and text_hash in self.kept_notes:
            return self.kept_notes[text_hash]
        plain = plain_text(text)
        read = plain, Note(plain.text)
        if self.kept_notes is not None and len(self.kept_notes) < MOST_KEPT_NOTES:
            self.kept_notes[text_hash] = read
        return read


def _as_stored(finder: TermFinder, plain: PlainText, note: Note) -> Iterator[tuple]:
    """The mentions, with the span and the evidence that each has in the note as stored."""
    for mention in finder.mentions(note):
        start, end = plain.stored_span(mention.span_start, mention.span_end)
        yield mention._replace(span_start=start, span_end=end, evidence=plain.stored[start:end])
