"""Cuts a text into sentences, each with its section. Lines, table cells and wrapped prose all occur."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notemart.text.sections import Line, Sections, layout_words
from notemart.text.words import is_word

LONGEST_SENTENCE = 1000
LONGEST_ABBREVIATION = 6

_LABEL = r"[A-Za-z][\w /()'&-]{0,45}:"
_LINE = re.compile(r"[^\r\n]+")
_NEW_ITEM = re.compile(rf"\s*(?:{_LABEL}|[\w.]+ = |[-–*•>]\s|\d\d?[.)]\s)")
_COLUMNS = re.compile(r"[^\s.:] {2,}\S|\S\t|\|")
_UNFINISHED = re.compile(rf"(?i)(?:,|\w-|\b(?:{'|'.join(sorted(layout_words('unfinished')))}))\s*$")
_BOUNDARY = re.compile(
    r"(?=[.!?,\t]| [ |pfnA-Z])(?:"  # a quick test first
    r"(?<!\.)[.!](?=[\s,]|$)(?! \d+(?:[.,]\d| ?[%mc])| {3,}-?\d++(?![.)] ))"  # but not between a label and its number
    r"|(?<=[a-z\d%)])\.(?=[A-Z][a-z]{2}|[A-Z]{4}|[A-Z][a-z]? [a-z])"  # with the space left out
    r"|(?<=\w)\?(?=\s|$)(?!\s*(?i:yes|no|y|n|none|denies)\b *(?:[^\w ]|$))"  # but not before its answer
    r"|(?<!\ba)(?<!the)(?<!this)(?<!natal) (?:period|full stop|new paragraph)(?= (?!of))"  # as dictated
    rf"|(?<=[^\s:])(?: {{2,}}+|\t++| \| )(?={_LABEL}|[A-Z]{{2}} - [A-Z])"  # before the next label on a line
    r"|(?<=[^\sA-Z:]) (?=(?:[A-Z]{2,} ){0,4}[A-Z]{7,}:)|(?<=[^:]),(?=[A-Z][A-Z /]{2,40}:))"
)
_INSIDE_A_QUANTITY = re.compile(  # as in "7 lbs. 8 oz."
    r"(?i)(?:(?<=ft)|(?<=lb)|(?<=lbs)|(?<=\bst)|(?<=hr)|(?<=hrs)|(?<=wks))"
    r"\.,? \d[\d./]{0,4} ?(?:in|inches|oz|lbs?|mins?|days?)\b"
)
_LAST_WORD = re.compile(r"(?<![\w.])(?:[A-Za-z]\.)*[A-Za-z]+$")
_NEXT_WORD = re.compile(r"(?:, )? *(\w+)")
_ANSWER = re.compile(r"(?i)\s*(?:yes|no|none|nil|negative|absent|denies|denied)\W*")


class Sentence(NamedTuple):
    start: int
    end: int
    section: str | None  # the last heading, in lower case
    heading: str | None  # the heading or lead-in as written, if it still speaks for this sentence
    starts_line: bool
    starts_paragraph: bool


def sentences(text: str) -> Iterator[Sentence]:
    sections = Sections(text)
    for line in _lines(text):
        sections.start_line(line)
        for position, (start, end) in enumerate(_sentence_spans(text, line.start, line.end)):
            sections.start_sentence(start, end, line)
            starts_line = position == 0
            yield Sentence(
                start, end, sections.name, sections.heading, starts_line, line.follows_a_blank and starts_line
            )


def _lines(text: str) -> Iterator[Line]:
    start = end = 0
    previous, after_blank = "", True
    for line in _LINE.finditer(text):
        if line[0].isspace():
            continue
        gap = text[end : line.start()]
        follows_a_blank = max(gap.count("\n"), gap.count("\r")) > 1
        if not previous:
            start = line.start()
        elif follows_a_blank or not _continues(previous, line[0], is_wrapping=end - start > len(previous)):
            yield Line(start, end, after_blank)
            start, after_blank = line.start(), follows_a_blank
        previous, end = line[0], line.end()
    if previous:
        yield Line(start, end, after_blank)


def _continues(previous: str, line: str, is_wrapping: bool) -> bool:
    """Whether a line is the wrapped rest of the previous one. `is_wrapping` says that the previous one was, too."""
    if _UNFINISHED.search(previous[-12:]) and not re.match(r"\s*[-*•]\s", line):
        return True
    previous = previous.strip()
    if previous.endswith((":", "?")) and _ANSWER.fullmatch(line):
        return True
    if previous.endswith(":") or _NEW_ITEM.match(line) or _COLUMNS.search(line.strip()[:200]):
        return False
    if len(line) > len(previous) + 50:  # wrapped lines share a width
        return False
    if previous.endswith((".", "?")) or _COLUMNS.search(previous[-50:]):
        return False
    first_letter = line.lstrip()[0]
    previous_is_full = len(previous) >= 36 if first_letter.islower() else 55 <= len(previous) <= 100
    is_prose = is_wrapping or (". " in previous and len(previous) > 70)
    if is_prose and (previous_is_full or not first_letter.isupper()):
        return True
    could_have_wrapped = previous_is_full or (is_wrapping and line.isupper())
    return could_have_wrapped and (first_letter.islower() or bool(re.search(r"\.(?!\d)", line)))


def _sentence_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The sentences of a line, without the space around them. One that is too long is cut at a space."""
    marks = _BOUNDARY.finditer(text, start, end)
    boundaries = [mark.end() for mark in marks if not _ends_an_abbreviation(text, mark.start())]
    for boundary in [*boundaries, end]:
        while start < boundary:
            stop = boundary
            if boundary - start > LONGEST_SENTENCE:
                limit = start + LONGEST_SENTENCE
                stop = max(text.rfind(" ", limit - 100, limit), limit - 100)
            piece = text[start:stop]
            if stripped := piece.strip():
                first = start + len(piece) - len(piece.lstrip())
                yield first, first + len(stripped)
            start = stop


def _ends_an_abbreviation(text: str, mark: int) -> bool:
    """Whether the mark at this place is the full stop of "E. coli" or "hx. of"."""
    last_word = _LAST_WORD.search(text, max(0, mark - 2 * LONGEST_ABBREVIATION), mark) if text[mark] == "." else None
    if not last_word:
        return False
    written, word = last_word[0], last_word[0].lower()
    if word in layout_words("abbreviations") or written in layout_words("titles"):
        return True
    if _INSIDE_A_QUANTITY.match(text, mark):
        return True
    next_word = _NEXT_WORD.match(text, mark + 1)
    following = next_word[1] if next_word else ""
    if len(word) == 1:
        is_an_initial = text[max(0, mark - 5) : mark - 1].lower() == "dr. "
        is_a_genus = following.islower() and written.isupper() and text[mark - 2 : mark - 1] != "/"
        return is_an_initial or is_a_genus or following.lower() in layout_words("species")
    if not following.islower():
        return word in layout_words("final_abbreviations") and following.isupper() and not written.isupper()
    if "." in word or text[mark + 1] == "," or word in layout_words("final_abbreviations"):
        return True
    # Where sentences start with a capital, a small letter goes on with one.
    writes_capitals = not text[max(0, mark - 60) : mark].islower()
    is_cut_short = len(word) <= LONGEST_ABBREVIATION and not written.isupper() and not is_word(word)
    return writes_capitals and is_cut_short
