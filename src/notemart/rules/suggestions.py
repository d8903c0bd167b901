"""Other ways in which a corpus writes a term: spellings, related words, abbreviations and long forms."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import polars as pl

from notemart.rules.term_patterns import words_of
from notemart.text import abbreviations
from notemart.text.spelling import is_misspelling, other_spellings, related_words
from notemart.text.words import FUNCTION_WORDS, is_word

MOST_GUESSED_LONG_FORMS = 8
MOST_SPELLINGS_OF_A_WORD = 12

Kind = Literal["spelling", "related word", "abbreviation", "long form"]


class Candidate(NamedTuple):
    term: str
    kind: Kind
    is_guess: bool = False  # only its letters fit, and no note defines it in brackets


class Suggester:
    """Proposes terms from a corpus's words. Whether each occurs as a whole phrase is left to a search for it."""

    def __init__(self, texts: pl.Series, vocabulary: list[str]) -> None:
        self.texts, self.vocabulary = texts, vocabulary

    def candidates(self, term: str) -> Iterator[Candidate]:
        words = words_of(term)
        yield from self._with_another_word(words)
        yield from self._with_other_spacing(words)
        if all(word.isascii() and word.isalnum() for word in words):
            phrase = " ".join(words)
            yield from self._abbreviations(phrase)
            yield from self._long_forms(phrase)

    def _with_another_word(self, words: list[str]) -> Iterator[Candidate]:
        vocabulary = self.vocabulary
        for index, word in enumerate(words):
            if not word.isalpha():
                continue
            spellings = other_spellings(word, vocabulary)
            if not is_word(word):  # the term itself may be the misspelling
                spellings += [other for other in vocabulary if is_misspelling(word, other) and other != word]
            others: dict[Kind, list[str]] = {"spelling": spellings, "related word": related_words(word, vocabulary)}
            for kind, replacements in others.items():
                for other in replacements[:MOST_SPELLINGS_OF_A_WORD]:
                    yield Candidate(" ".join([*words[:index], other, *words[index + 1 :]]), kind)

    def _with_other_spacing(self, words: list[str]) -> Iterator[Candidate]:
        """Such as "airspace" for "air space", and the reverse."""
        known = set(self.vocabulary)
        for index, (first, second) in enumerate(pairwise(words)):
            if first + second in known:
                yield Candidate(" ".join([*words[:index], first + second, *words[index + 2 :]]), "spelling")
        for index, word in enumerate(words):
            for first, second in ((word[:cut], word[cut:]) for cut in range(1, len(word) - 1)):
                if first in known and second in known:
                    yield Candidate(" ".join([*words[:index], first, second, *words[index + 1 :]]), "spelling")

    def _abbreviations(self, phrase: str) -> Iterator[Candidate]:
        for short, long in self._definitions:
            if " ".join(words_of(long)).removesuffix("s") == phrase.removesuffix("s") and self._is_abbreviation(short):
                yield Candidate(short, "abbreviation")
        for short in self.vocabulary:
            may_be_one = short[0] == phrase[0] and re.fullmatch(abbreviations.SHAPE, short)
            if may_be_one and self._is_abbreviation(short) and abbreviations.could_stand_for(short, phrase):
                yield Candidate(short, "abbreviation", is_guess=True)

    def _long_forms(self, short: str) -> Iterator[Candidate]:
        if not re.fullmatch(abbreviations.SHAPE, short):
            return
        yield from (Candidate(long, "long form") for defined, long in self._definitions if defined == short)
        if short in self.vocabulary and not self._is_abbreviation(short):
            return
        pattern = rf"(?i-u)\b(?:{abbreviations.phrase_pattern(short)}|{short[0]}[a-z]{{5,}})\b"
        phrases = _commonest_first(self.texts.str.extract_all(pattern))
        fitting = [phrase for phrase in phrases if abbreviations.could_stand_for(short, phrase)]
        for phrase in fitting[:MOST_GUESSED_LONG_FORMS]:
            yield Candidate(" ".join(words_of(phrase)), "long form", is_guess=True)

    def _is_abbreviation(self, word: str) -> bool:
        """Terms match in any case, so "AS" is of no use where "as" is commoner."""
        return word in self._written_in_capitals or not is_word(word)

    @cached_property
    def _definitions(self) -> list[tuple[str, str]]:
        texts = self.texts.filter(self.texts.str.contains("(", literal=True))
        return sorted({pair for text in texts for pair in abbreviations.definitions_in(text)})

    @cached_property
    def _written_in_capitals(self) -> set[str]:
        """The short words that mostly have two or more capitals, in lower case."""
        written = self.texts.str.extract_all(rf"(?-u)\b{abbreviations.SHAPE}\b").explode().drop_nulls()
        words = written.rename("written").value_counts()
        has_capitals = pl.col("written").str.contains("[A-Z].*[A-Z]")
        shares = words.group_by(word=pl.col("written").str.to_lowercase()).agg(
            share=pl.col("count").filter(has_capitals).sum() / pl.col("count").sum()
        )
        return set(shares.filter(pl.col("share") > 0.5)["word"]) - FUNCTION_WORDS


def _commonest_first(phrases_by_note: pl.Series) -> list[str]:
    """The distinct phrases in lower case, by the number of notes that have them."""
    phrases = phrases_by_note.list.eval(pl.element().str.to_lowercase()).list.unique().explode().drop_nulls()
    counts = phrases.rename("phrase").value_counts()
    return counts.sort("count", "phrase", descending=[True, False])["phrase"].to_list()
