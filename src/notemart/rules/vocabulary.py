"""The distinct words of many texts, and among them the other spellings of a rule's words."""

import string
from collections.abc import Sequence

import polars as pl

from notemart.rules.term_patterns import Spellings, words_of
from notemart.text.spelling import other_spellings

TEXTS_AT_ONCE = 50
# Turns every ASCII character that is no letter into a space.
_ONLY_LETTERS = bytes(code if code > 127 or chr(code) in string.ascii_letters else 32 for code in range(256))


def vocabulary_of(texts: pl.Series) -> list[str]:
    """The distinct words in lower case, also those that are cut at a line's end.

    So each text supplies its own misspellings, and its mentions depend on no other.
    """
    runs: set[bytes] = set()
    for batch in texts.drop_nulls().to_frame("text").iter_slices(TEXTS_AT_ONCE):
        # Splitting bytes is several times as quick as a pattern, which then has only the distinct runs to read.
        runs.update(" ".join(batch["text"].to_list()).encode().translate(_ONLY_LETTERS).split())
    whole = pl.Series(list(runs), dtype=pl.Binary).cast(pl.String).str.extract_all(r"\p{L}+").explode()
    hyphenated = texts.filter(texts.str.contains(r"-\s"))
    cut = hyphenated.str.extract_all(r"\p{L}+(?:-\s+\p{L}+)+").explode().str.replace_all(r"-\s+", "")
    return pl.concat([whole, cut]).drop_nulls().str.to_lowercase().unique().sort().to_list()


def spellings_in(vocabulary: Sequence[str], terms: Sequence[str]) -> Spellings:
    """The other ways in which a vocabulary writes the terms' words."""
    words = {word for term in terms for word in words_of(term) if word.isalpha()}
    return {word: other_spellings(word, vocabulary) for word in words}
