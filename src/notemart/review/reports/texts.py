"""Ties what is stored about a report to its text."""

from collections.abc import Iterable

import polars as pl

# SQL. Stored verdicts hold it, so the way in which it is made must never change.
TEXT_HASH = "md5(trim(replace(text, e'\\r', ''), e' \\t\\n'))"


def current_ids(stored: Iterable[tuple[str, str]], notes: pl.DataFrame) -> list[str | None]:
    """The id that each stored `note_id` and `text_hash` has now, or None if no report has that text.

    A text that has another id, as when row numbers move, is followed there.
    """
    stored = list(stored)
    with_same_text = notes.filter(pl.col("text_hash").is_in([text_hash for _, text_hash in stored]))
    present = set(with_same_text.select("note_id", "text_hash").iter_rows())
    first_with_text = {text_hash: note_id for note_id, text_hash in sorted(present, reverse=True)}
    return [
        note_id if (note_id, text_hash) in present else first_with_text.get(text_hash) for note_id, text_hash in stored
    ]
