"""Pairs abbreviations with what they could stand for, by their letters alone."""

import re
from collections.abc import Iterator
from functools import lru_cache

from notemart.text.words import FUNCTION_WORDS

SHAPE = r"[A-Za-z][A-Za-z0-9]{1,6}"
SHORTEST_CLIPPED_WORD = 3  # as "fib" in "afib"
SHORTEST_WITH_AN_INNER_LETTER = 4  # as the E of "GERD"
SHORTEST_CONTRACTION = 3

_BETWEEN_WORDS = r"[ -]+(?:(?:of|the|and|with|to|in) +){0,2}"
# "heart failure (HF)" and "HF (heart failure)". Each has the groups `short` and `long`.
_DEFINITIONS = (
    rf"(?P<long>[A-Za-z][A-Za-z0-9' -]{{3,80}}) ?\((?P<short>{SHAPE})\)",
    rf"\b(?P<short>{SHAPE}) ?\((?P<long>[A-Za-z][A-Za-z0-9' -]{{3,80}})\)",
)


def definitions_in(text: str) -> Iterator[tuple[str, str]]:
    """Each abbreviation that the text defines in brackets, with its long form, both in lower case."""
    for bracket in re.finditer(r"\([A-Za-z][\w' -]{1,80}\)", text):
        around = text[max(0, bracket.start() - 80) : bracket.end()]
        for pattern in _DEFINITIONS:
            match = re.search(pattern + "$", around)
            if match and not match["short"].islower() and (long := _long_form(match["short"], match["long"])):
                yield match["short"].lower(), long


def _long_form(short: str, words: str) -> str | None:
    """The fewest last words that start with the abbreviation's first letter, and have its others in order.

    This is the method of Schwartz and Hearst (2003).
    """
    short, listed = short.lower(), words.lower().split()
    most_words = min(len(listed), len(short) + 2)
    phrases = [" ".join(listed[-count:]) for count in range(1, most_words + 1)]
    phrases = [phrase for phrase in phrases if len(phrase) > len(short) + 2]
    by_initials = [phrase for phrase in phrases if could_stand_for(short, phrase)]
    by_letters = [phrase for phrase in phrases if phrase[0] == short[0] and _has_in_order(phrase, short)]
    return next(iter(by_initials + by_letters), None)


def could_stand_for(short: str, phrase: str) -> bool:
    """As "chf" could for "congestive heart failure", and "htn" for "hypertension". Both are in lower case."""
    if phrase.isalpha():
        return _is_contraction(short, phrase)
    words = re.split("[ -]+", phrase)
    is_a_phrase = words[0] not in FUNCTION_WORDS and words[-1] not in FUNCTION_WORDS
    return is_a_phrase and re.fullmatch(phrase_pattern(short), phrase) is not None


@lru_cache(10_000)
def phrase_pattern(short: str) -> str:
    """Matches the phrases of several words that an abbreviation could be made from. polars can search for it too."""
    ways = [list(short)]
    for index in range(1, len(short) - SHORTEST_CLIPPED_WORD + 1):
        ways.append([*short[:index], short[index:]])
    if len(short) >= SHORTEST_WITH_AN_INNER_LETTER:
        for index in range(len(short) - 1):
            ways.append([*short[:index], f"{short[index]}[a-z]*{short[index + 1]}", *short[index + 2 :]])
    return "(?:" + "|".join(_BETWEEN_WORDS.join(f"{start}[a-z]+" for start in way) for way in ways) + ")"


def _is_contraction(short: str, word: str) -> bool:
    """It has the word's first letter, then only consonants, and it ends near where the word does."""
    if not (SHORTEST_CONTRACTION <= len(short) <= len(word) // 2 and short[0] == word[0]):
        return False
    last_consonants = re.sub("[aeiouy]", "", word)[-2:]
    ends_alike = short[-1] in (word[-1], *last_consonants)
    return ends_alike and not re.search("[aeiou]", short[1:-1]) and _has_in_order(word, short)


def _has_in_order(text: str, letters: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
