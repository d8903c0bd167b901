"""Cuts sentences, and the phrases of a report type, into the same tokens."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import groupby, product

from notemart.core.errors import NotemartError

_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻–—−‐‑≥≤⩾⩽＞＜µμº˚⁄∕", "0123456789------><><><uu°°//")
# What stands where a value was removed, or never typed. Two asterisks are also the marks of bold type.
MASK = r"__+|\[\*\*[^\]]{0,60}\*\*\]|(?<![\w*])(?:\*\*+|##+|\?\?+)(?= ?(?:%|[cm]m\b))|\*\*\*+(?=[.,;]|$)"
_LETTERS = re.compile("[A-Za-z]+")
_LOWER_THEN_UPPER = re.compile("[a-z][A-Z]")
_TOKEN = re.compile(
    r"(?=\S)(?:[A-Za-z][a-z]++(?![\w-])"  # a plain word, tried first for speed
    r"|[A-Z]{4,}+-[ \r]*\n *(?!(?:MODERATE|SEVERE|TIME)\b)[A-Z]{3,}"  # a word in capitals, cut at a line's end
    r"|[A-Z]+(?=[A-Z][a-z]{3})|[a-z][A-Z](?![A-Za-z])"  # camelCase
    r"|(?:[A-Z]*[^\W\d_A-Z]+|[A-Z]+)(?:-[ \r]*\n *(?!(?:to|moderate|severe|time)\b)[a-z]+)?"  # words, even if cut
    r"|(?:\d\d?[/-]\d\d?[/-]\d\d(?:\d\d)?|\d{4}[/-]\d\d?[/-]\d\d?)(?!\.?\d)|\d+\.\d\d?\.\d+"  # a date is one word
    r"|\d+(?:\.\d+)*|(?<![\w.])\.\d+"  # digits
    rf"|{MASK}"
    r"|(?<![A-Za-z])-|-(?![A-Za-z])|[^\w\s-])"  # a hyphen between letters is a space
)


def plain(text: str) -> str:
    """The text with plain dashes, digits and signs, at the same length."""
    return text if text.isascii() else text.translate(_PLAIN)


def tokens_in(text: str, known_words: Container[str] = ()) -> list[re.Match[str]]:
    """A word in camelCase is cut at its capitals, unless it is known whole, as the start of "HbA1c" may be."""
    text = plain(text)
    tokens: list[re.Match[str]] = []
    start = 0
    if _LOWER_THEN_UPPER.search(text):
        for word in _LETTERS.finditer(text):
            if _LOWER_THEN_UPPER.search(word[0]) and word[0].lower() in known_words:
                tokens += [*_TOKEN.finditer(text, start, word.start()), word]
                start = word.end()
    return [*tokens, *_TOKEN.finditer(text, start)]


def spellings(phrase: str) -> Iterator[list[str]]:
    """Each way to spell a phrase such as `(aortic|av) stenos*`, as its words."""
    pieces = re.split(r"\(([^()]*\|[^()]*)\)", phrase.lower())  # fixed text and choices, in turn
    if any("|" in fixed_text for fixed_text in pieces[::2]):
        raise NotemartError(f"In the phrase '{phrase}', choices go in one pair of brackets, with none inside.")
    for choice in product(*(piece.split("|") for piece in pieces)):
        words: list[str] = []
        for token in tokens_in("".join(choice)):
            if token[0] != "*":
                words.append(token[0])
            elif words:
                words[-1] += "*"
            else:
                raise NotemartError(f"In the phrase '{phrase}', a * must follow a word.")
        yield words


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds any of the phrases, as whole words, in lower-case text."""
    choices = {
        r"[\s-]*".join(re.escape(word).replace(r"\*", "[a-z]*") for word in words)
        for phrase in phrases
        for words in spellings(phrase)
        if words
    }
    # Grouped by first letter, a search is several times faster.
    by_letter = groupby(sorted(choices), key=lambda choice: choice[0] if choice[0].isalnum() else "")
    groups = [f"{letter}(?:{'|'.join(choice[len(letter) :] for choice in group)})" for letter, group in by_letter]
    return re.compile(rf"(?<![a-z])(?:{'|'.join(groups) or '(?!)'})(?![a-z])")
