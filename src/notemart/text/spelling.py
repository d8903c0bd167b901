"""Tells a word's misspellings and other forms from the real words that only look like it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import yaml
from rapidfuzz import process
from rapidfuzz.distance import OSA

from notemart.text.words import bare, is_word, words_starting_with

SHORTEST_WITH_OTHER_FORMS = 4
SHORTEST_WITH_ONE_EDIT = 6
SHORTEST_WITH_TWO_EDITS = 11
MOST_EDITS_OF_A_FORM = 3  # as from "varix" to "varices"
SHORTEST_STEM = 4

# Each pattern, with what makes both of its spellings alike.
SPELLING_VARIANTS = (
    (r"[ao]e(?=[a-z]{3}|[a-z]?as?$)", "e"),
    (r"(?<=[a-z]{3})our", "or"),
    (r"(?<=[a-z]{2}[bt])re(?=s?$)", "er"),
    (r"(?<=[a-z]{3}[iy])s(?=e[dsr]?$|ing$|ation)", "z"),
    (r"(?<=sul)ph", "f"),
    (r"(?<=[a-z]{2}[^aeiou])y(?=c[a-z]|x)", "i"),
    (r"(?<=eu)c(?=[aeo])", "k"),
)
SAME_SOUNDS = ((r"c(?=[eiy])|z", "s"), (r"ph", "f"), (r"e$", ""), (r"[aeiouy]", "a"), (r"(.)\1", r"\1"))
PLURAL_ENDINGS = (
    (r"(?<!s)$", "s"),
    (r"(?<=[sxz])$|(?<=[cs]h)$", "es"),
    (r"y$", "ies"),
    (r"(?:(?<=s)|(?<=st))is$", "es"),
    (r"us$", "i"),
    (r"um$", "a"),
    (r"a$", "ae"),
    (r"ma$", "mata"),
    (r"[ei]x$", "ices"),
)
DERIVING_ENDINGS = (
    *("s", "es", "e", "ed", "ing", "y", "ies", "a", "ia", "i", "us", "um", "ism", "ion", "ions", "ation", "ations"),
    *("al", "ar", "ic", "ics", "ive", "ous", "tous", "ant", "ent", "ance", "ence", "ency", "sis", "ses", "sed", "tic"),
)


def other_spellings(word: str, vocabulary: Sequence[str]) -> list[str]:
    """The words of a vocabulary in lower case that stand for this one."""
    near = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=MOST_EDITS_OF_A_FORM, limit=None)
    return [written for written, _, _ in near if written != word and stands_for(written, word)]


def related_words(word: str, vocabulary: Sequence[str]) -> list[str]:
    """The words of a vocabulary that add another ending to this one's stem, as "stenotic" does for "stenosis"."""
    stems = _stems(word)
    beginnings = tuple(stems)
    return [other for other in vocabulary if other.startswith(beginnings) and other != word and stems & _stems(other)]


def stands_for(written: str, word: str) -> bool:
    """Whether what is written is a form of the word, or a misspelling of it."""
    return is_same_word(written, word) or is_misspelling(written, word)


def is_same_word(one: str, other: str) -> bool:
    """Whether they differ only in accents, as British and American spellings, or as singular and plural."""
    if min(len(one), len(other)) < SHORTEST_WITH_OTHER_FORMS:
        return one == other
    return _respelt(one) in _forms(other) or _respelt(other) in _forms(one)


def is_misspelling(written: str, word: str) -> bool:
    """Whether what is written is no real word, is an edit or two from this one, and is as near to no other."""
    edits = OSA.distance(written, word)
    if written[0] != word[0] or edits > _most_edits(word) or is_word(written) or _is_coined(written, word):
        return False
    rivals = process.extract(written, words_starting_with(word[0]), scorer=OSA.distance, score_cutoff=edits, limit=None)
    for rival, rival_edits, _ in rivals:
        # "abcess" is as near to "access" as to "abscess", but it sounds like only one of them.
        is_told_by_sound = rival_edits == edits and _sound(word) == _sound(written) != _sound(rival)
        if not (is_told_by_sound or is_same_word(rival, word)):
            return False
    return True


def _stems(word: str) -> set[str]:
    stems = {word, *(word.removesuffix(ending) for ending in DERIVING_ENDINGS)}
    return {stem for stem in stems if len(stem) >= SHORTEST_STEM}


def _most_edits(word: str) -> int:
    if len(word) >= SHORTEST_WITH_TWO_EDITS:
        return 2
    return 1 if len(word) >= SHORTEST_WITH_ONE_EDIT else 0


def _is_coined(written: str, word: str) -> bool:
    """Whether it is made of other parts than the word: "hyporeflexia" or "hyperextension", but not "hypertention"."""
    beginning, ending = _word_parts()
    for part in (beginning, ending):
        written_part, word_part = part.search(written), part.search(word)
        if written_part and word_part and written_part[0] != word_part[0]:
            return True
    stem = beginning.sub("", written)
    return len(stem) > SHORTEST_STEM and is_word(stem)


@cache
def _word_parts() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns of a beginning and of an ending."""
    parts = yaml.safe_load(Path(__file__).with_name("word_parts.yml").read_bytes())
    beginnings, endings = ("|".join(parts[place].split()) for place in ("beginnings", "endings"))
    return re.compile(f"^(?:{beginnings})"), re.compile(f"(?:{endings})$")


def _respelt(word: str) -> str:
    return _replaced(bare(word), SPELLING_VARIANTS)


def _sound(word: str) -> str:
    return _replaced(word, SAME_SOUNDS)


def _replaced(word: str, replacements: Sequence[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        word = re.sub(pattern, replacement, word)
    return word


@lru_cache(10_000)
def _forms(word: str) -> set[str]:
    """The word and each plural that it might have, respelt."""
    return {_respelt(word), *(_respelt(re.sub(ending, plural, word)) for ending, plural in PLURAL_ENDINGS)}
