"""Takes terms out of texts, so that a model cannot read the words that define its label."""

import re
from collections.abc import Sequence

import polars as pl

from notemart.rules.corpus import Corpus
from notemart.rules.term_patterns import any_term, screen
from notemart.rules.vocabulary import spellings_in
from notemart.text.assertion import folded

SCHEMA = pl.Schema({"text": pl.String(), "masked_text": pl.String()})


def masked_texts(texts: pl.Series, terms: Sequence[str]) -> pl.DataFrame:
    """Each distinct text that has a term in any spelling, whatever it asserts of it, and the text without the terms."""
    corpus = Corpus(pl.DataFrame({"text": texts, "plain_text": texts}))
    spellings = spellings_in(corpus.vocabulary, terms)
    pattern = any_term(terms, spellings)
    candidates = corpus.texts.filter(corpus.texts.str.contains(screen(terms, spellings)))
    masked = pl.DataFrame([(text, _without(pattern, text)) for text in candidates], SCHEMA, orient="row")
    return masked.filter(pl.col("text") != pl.col("masked_text"))


def _without(pattern: re.Pattern[str], text: str) -> str:
    """Nothing marks the place, not even a second space, since a mark would tell as much as the term."""
    pieces, position = [], 0
    for match in pattern.finditer(folded(text)):
        pieces.append(text[position : match.start()].rstrip(" \t"))
        position = match.end()
    return "".join([*pieces, text[position:]]).strip() if pieces else text
