"""Many notes, searched for the terms of any number of rules."""

from collections.abc import Sequence
from functools import cached_property, partial

import polars as pl

from notemart.core.cache import Cache, fingerprint, source_fingerprint
from notemart.core.text_store import cached_rows, text_hashes
from notemart.rules.settings import FINDING_KEYS, Rule
from notemart.rules.term_patterns import screen
from notemart.rules.terms import Note, TermFinder, TermMention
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
# After `text_id` come the fields of a TermMention.
MENTIONS = pl.Schema(
    {
        "text_id": pl.UInt32(),
        **SHOWN_COLUMNS,
        "dropped_for": pl.String(),
        "context": pl.String(),
        "start_in_context": pl.Int64(),
        "end_in_context": pl.Int64(),
    }
)


class Corpus:
    """Each distinct text is read once. A mention knows its text by `text_id`, so that no row copies a whole note."""

    def __init__(self, notes: pl.DataFrame, cache: Cache | None = None) -> None:
        """`notes` has the column `text`, and any others. A build's `plain_text` and `is_english` save their work."""
        distinct = notes.unique("text", keep="first", maintain_order=True).with_row_index("text_id")
        self.notes = notes.join(distinct.select("text", "text_id"), on="text", maintain_order="left").drop("text")
        self.stored_texts = distinct["text"]
        known = distinct.get_column("plain_text", default=self.stored_texts.clear(distinct.height))
        self.texts = known.fill_null(plain_texts(self.stored_texts.set(known.is_not_null(), None)))
        self.cache = cache
        self.is_english: dict[int, bool] = {}  # for the texts that have been judged
        if "is_english" in notes.columns:
            self.is_english = dict(distinct.select("text_id", pl.col("is_english").fill_null(True)).iter_rows())
        self._notes_read: dict[int, Note] = {}
        self._markup_read: dict[int, PlainText] = {}

    def mentions(self, rule: Rule) -> pl.DataFrame:
        """A row for each mention, with its note's other columns, in the order of the notes and then of the spans."""
        spellings = spellings_in(self.vocabulary, rule.wanted_terms) if rule.fuzzy else {}
        candidates = self.texts.str.contains(screen(rule.wanted_terms, spellings)).arg_true()
        if not rule.any_language:
            candidates = self._in_english(candidates)
        read = partial(self._read, TermFinder(rule, spellings))
        if self.cache is None:
            mentions = read(candidates.to_list())
        else:
            key = fingerprint(source_fingerprint("core", "text", "rules"), rule.model_dump(include=set(FINDING_KEYS)))
            hashed = pl.DataFrame({"text_id": candidates, "text_hash": text_hashes(self.stored_texts[candidates])})
            mentions = cached_rows(self.cache, "term_mentions", key, hashed, MENTIONS, partial(map, read), "text_id")
        return self.notes.join(mentions, on="text_id", maintain_order="left_right").drop("text_id")

    @property
    def passed_over(self) -> int:
        """How many texts were found not to be in English. Only those that might hold a term are judged."""
        return list(self.is_english.values()).count(False)

    @cached_property
    def vocabulary(self) -> list[str]:
        return vocabulary_of(self.texts)

    def note(self, text_id: int) -> Note:
        if text_id not in self._notes_read:
            self._notes_read[text_id] = Note(self._plain_text(text_id).text)
        return self._notes_read[text_id]

    def _plain_text(self, text_id: int) -> PlainText:
        if text_id not in self._markup_read:
            self._markup_read[text_id] = plain_text(self.stored_texts[text_id])
        return self._markup_read[text_id]

    def _in_english(self, text_ids: pl.Series) -> pl.Series:
        for text_id in text_ids:
            if text_id not in self.is_english:
                self.is_english[text_id] = is_english(self.texts[text_id])
        return text_ids.filter(pl.Series([self.is_english[text_id] for text_id in text_ids], dtype=pl.Boolean))

    def _read(self, finder: TermFinder, text_ids: Sequence[int]) -> pl.DataFrame:
        rows = [
            (text_id, *self._as_stored(text_id, mention))
            for text_id in text_ids
            for mention in finder.mentions(self.note(text_id))
        ]
        return pl.DataFrame(rows, MENTIONS, orient="row")

    def _as_stored(self, text_id: int, mention: TermMention) -> TermMention:
        """The mention with the span and the evidence that it has in the note as stored."""
        note = self._plain_text(text_id)
        start, end = note.stored_span(mention.span_start, mention.span_end)
        return mention._replace(span_start=start, span_end=end, evidence=note.stored[start:end])
