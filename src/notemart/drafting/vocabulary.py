"""Splits a heading into words, and says what the word lists make of them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from notemart.inputs.table import column_name
from notemart.text.words import is_plain_word

LONGEST_TOKEN = 60
SHORTEST_ENGLISH_WORD = 4  # shorter ones turn up by chance inside abbreviations
# The cheapest split of a run-together heading wins.
LISTED_WORD_COST, ENGLISH_WORD_COST, STRAY_LETTER_COST = 1.0, 2.1, 1.2


@dataclass(frozen=True)
class Heading:
    """The name of a column or a table. A topic is the name of a list in heading_words.yml."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, written: str) -> "Heading":
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", written.replace("#", " number "))
        tokens = re.findall(r"\d+|[^\W\d_]+", column_name(spaced))
        return cls(tuple(word for token in tokens for word in _split(token)))

    def __add__(self, other: "Heading") -> "Heading":
        return Heading(self.words + other.words)

    def has(self, *topics: str) -> bool:
        return not _words_of(topics).isdisjoint(self.words)

    def has_only(self, *topics: str) -> bool:
        return bool(self.words) and _words_of(topics).issuperset(self.words)

    def starts_with(self, *topics: str) -> bool:
        return bool(self.words) and self.words[0] in _words_of(topics)

    def ends_with(self, *topics: str) -> bool:
        return bool(self.words) and self.words[-1] in _words_of(topics)

    def without(self, *topics: str) -> set[str]:
        return set(self.words) - _words_of(topics)

    @property
    def names_a_case(self) -> bool:
        """As `encounter_id` does, and `encounter_diagnosis_id` does not."""
        return self.has("case") and not self.has("text", "diagnosis", "code", "value", "label", "kind")

    @property
    def has_number(self) -> bool:
        return any(word.isdigit() for word in self.words)


@cache
def cell_words(topic: str) -> list[str]:
    return _word_file("cell_words.yml")[topic]


@cache
def _word_file(name: str) -> dict:
    return yaml.load(Path(__file__).with_name(name).read_text(encoding="utf-8"), yaml.BaseLoader)


@cache
def _words_of(topics: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for topic in topics for word in _word_file("heading_words.yml")[topic].split())


@cache
def _listed_words() -> dict[str, str]:
    """Each listed word, by its singular and its plural."""
    words = _words_of(tuple(_word_file("heading_words.yml")))
    plurals = {f"{word[:-1]}ies" if word.endswith("y") else f"{word}s": word for word in words if len(word) > 2}
    return plurals | {f"{word}s": word for word in words if word.endswith("ay")} | {word: word for word in words}


@cache
def _split(token: str) -> tuple[str, ...]:
    """`dischargeweight` is two words. `stage` is one, and does not hold `age`."""
    listed = _listed_words()
    if token in listed or is_plain_word(token) or len(token) > LONGEST_TOKEN:
        return (listed.get(token, token),)
    cheapest: list[tuple[float, tuple[str, ...]]] = [(0, ())]  # for each length of the token's start
    for end in range(1, len(token) + 1):
        splits = [
            (cheapest[start][0] + cost, (*cheapest[start][1], token[start:end]))
            for start in range(end)
            if (cost := _cost(token[start:end]))
        ]
        cheapest.append(min(splits))
    pieces = cheapest[-1][1]
    words = tuple(listed.get(piece, piece) for piece in pieces if len(piece) > 1)
    stray_letters = len(pieces) - len(words)
    is_convincing = 3 * stray_letters <= len(token) and any(len(word) > 2 for word in words)
    # What the stray letters mean is unknown, so the whole token stays among the words.
    return ((token, *words) if stray_letters else words) if is_convincing else (token,)


def _cost(piece: str) -> float | None:
    if len(piece) == 1:
        return STRAY_LETTER_COST
    if piece in _listed_words() and piece not in _words_of(("never_inside",)):
        return LISTED_WORD_COST
    return ENGLISH_WORD_COST if len(piece) >= SHORTEST_ENGLISH_WORD and is_plain_word(piece) else None
