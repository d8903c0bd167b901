"""Turns terms into regular expressions for folded text."""

import re
from collections.abc import Iterable, Mapping, Sequence

BETWEEN_WORDS = r"[\W_]{1,9}"
LINE_BREAK = r"(?:-\s+)?"  # a word may be hyphenated at the end of a line
GAP = r"((?:[^\W_]+[\W_]{1,9}){0,5}?)"  # what `...` in a term stands for
NO_LETTER = "[^a-z0-9]"  # or one that is not ASCII, which keeps the screen small

Spellings = Mapping[str, Sequence[str]]  # the other ways in which a word may be written


def words_of(term: str) -> list[str]:
    """A term's words, stems (`calcif*`) and gaps (`...`)."""
    return re.findall(r"\.\.\.|[^\W_]+\*?", term.lower())


def any_term(terms: Iterable[str], spellings: Spellings) -> re.Pattern[str]:
    """Matches the terms as whole words, the longest first. Each gap is a group."""
    patterns = [_term_pattern(term, spellings) for term in sorted(terms, key=len, reverse=True)]
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns) or '(?!)'})(?![^\W_])")


def screen(terms: Iterable[str], spellings: Spellings) -> str:
    """A looser pattern for text in any case, with which polars quickly rules out most notes."""
    patterns = []
    for term in terms:
        words = [_word_pattern(word, spellings) for word in words_of(term) if word != "..."]
        patterns.append((".*" if "..." in term else f"{NO_LETTER}+").join(words))
    return f"(?is)(?:^|{NO_LETTER})(?:{'|'.join(patterns)})(?:$|{NO_LETTER})"


def close_screen(terms: Iterable[str], spellings: Spellings) -> str:
    """`any_term` for polars, whose patterns cannot look around. It knows no sentences, so a phrase may span two."""
    patterns = "|".join(_term_pattern(term, spellings) for term in terms)
    # Each repeat of a class of all scripts' letters would be compiled on its own.
    return rf"(?i)(?:^|[\W_])(?:{patterns.replace('{1,9}', '+')})(?:$|[\W_])"


def _term_pattern(term: str, spellings: Spellings) -> str:
    pieces = [GAP if word == "..." else _word_pattern(word, spellings) + BETWEEN_WORDS for word in words_of(term)]
    return "".join(pieces).removesuffix(BETWEEN_WORDS)


def _word_pattern(word: str, spellings: Spellings) -> str:
    if word.endswith("*"):
        return rf"{word[:-1]}\w*"
    return f"(?:{'|'.join(LINE_BREAK.join(spelling) for spelling in [word, *spellings.get(word, ())])})"
