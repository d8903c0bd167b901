"""Follows the headings of a note. A section ends at the next heading, whether or not its name is known."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from notemart.core.project import shipped_yaml
from notemart.text.phrases import Words

LONGEST_INLINE_SECTION = 400
LONGEST_NAME = 6  # words
LONGEST_LEAD_IN = 200

_LABEL = re.compile(
    r"[\W\d_]{0,90}([A-Za-z2][\w /',&-]{0,55}?)(?![A-Za-z])"
    r"(?: ?\([^)]{0,40}\)| [\d/.-]{4,10})?[ *]{0,3}(:|[\W_]*$| - |= )"
)
_BULLET = re.compile(r"\s*(?:[-*•]|\d\d?[.)])\s")
_FORM_VALUES = frozenset(
    {"<number>", "<no_answer>", "<yes_answer>", "<relative>", "<affirming>", "maternal", "paternal"}
)


class Line(NamedTuple):
    """A line with its wrapped continuations."""

    start: int
    end: int
    follows_a_blank: bool


class Sections:
    """Is told each sentence of a text in turn, and knows the heading that it stands under."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.name: str | None = None  # of the last heading, in lower case
        self.heading: str | None = None  # as written, for as long as it speaks for what follows
        self._is_inline = False  # the heading had more on its line
        self._entries = 0  # the lines that have followed it
        self._is_double_spaced = False
        self._is_a_list = False  # the last entry had a bullet or a number
        self._is_answered = False

    def start_line(self, line: Line) -> None:
        is_bullet = bool(_BULLET.match(self.text, line.start, line.end))
        goes_on_with_list = is_bullet and self._is_a_list
        if not self._entries and not self._is_inline:
            self._is_double_spaced = line.follows_a_blank
        elif not goes_on_with_list and (self._is_inline or (line.follows_a_blank and not self._is_double_spaced)):
            self.heading = None
        self._is_a_list = is_bullet
        self._entries += 1

    def start_sentence(self, start: int, end: int, line: Line) -> None:
        # A report on one line need not close its indication with a heading.
        is_far_inline = self._is_inline and line.end - start > LONGEST_INLINE_SECTION
        if self._is_answered or is_far_inline:
            self.heading = None
        content_start = self._take_heading(start, end, line)
        content = self.text[content_start : min(end, content_start + 40)]
        self._is_answered = self._entries <= 1 and _is_an_empty_answer(content)

    def _take_heading(self, start: int, end: int, line: Line) -> int:
        """Opens a section if a sentence starts with a heading, and gives the place where its content starts."""
        label = _LABEL.match(self.text, start, end) if _may_be_a_label(self.text[start:end]) else None
        if label and self._is_a_heading(label, line):
            self.name = " ".join(label[1].lower().split())
            self._open(label[1], is_inline=self._has_content(label.end(), line))
            self._is_a_list = bool(_BULLET.match(self.text, label.end(), line.end))
            return label.end()
        if end == line.end and self.text[end - 1] == ":":  # "Call us if you have any of these:"
            self._open(self.text[max(start, end - LONGEST_LEAD_IN) : end - 1], is_inline=False)
        return start

    def _open(self, heading: str, is_inline: bool) -> None:
        self.heading, self._is_inline, self._entries = heading, is_inline, 0

    def _has_content(self, start: int, line: Line) -> bool:
        return any(map(str.isalnum, self.text[start : min(line.end, start + 40)]))

    def _is_a_heading(self, label: re.Match[str], line: Line) -> bool:
        name, ending = label.groups()
        words = name.lower().replace("/", " ").split()
        is_known = words[-1] in layout_words("heading_words")
        if len(words) > LONGEST_NAME or "." in ending:
            return False
        if ending == ":":
            return is_known or not self._is_an_entry(label, line)
        if is_known:
            return len(words) <= 4 and name[0].isupper() and words[0] not in ("no", "normal")
        if self._has_content(label.end(), line) or label.start() > line.start + 10:
            return False
        following = self.text[line.end : line.end + 80].strip().partition("\n")[0]
        is_no_acronym = len(words) > 2 or max(map(len, words)) >= 5
        is_in_capitals = name.isupper() and is_no_acronym and not following.isupper()
        return is_in_capitals or self.text.startswith(("#", "**"), label.start())

    def _is_an_entry(self, label: re.Match[str], line: Line) -> bool:
        """Whether a label is one line of a form, as "Mother: gout", "Stroke: yes" and "EF: 35%" are."""
        if not self._has_content(label.end(), line):
            return "<relative>" in _labels_in(label[1])[-1] and self.heading is not None
        if label[1].isupper() and len(label[1]) > 5:
            return False
        name = _labels_in(label[1])
        value = _labels_in(self.text[label.end() : min(line.end, label.end() + 40)])
        is_short_answer = len(value) <= 4 and not _FORM_VALUES.isdisjoint(value[0])
        return is_short_answer or any("<relative>" in labels for labels in name)


def _is_an_empty_answer(content: str) -> bool:
    return " ".join(re.findall(r"[\w/]+", content.lower())) in layout_words("empty_answers")


def _may_be_a_label(sentence: str) -> bool:
    """A quick test. Most sentences end with a word and a full stop, and have no mark that could end a heading."""
    return (
        not (sentence.endswith(".") and sentence[-2:-1].isalpha())
        or ":" in sentence
        or " - " in sentence
        or "= " in sentence
    )


@lru_cache(maxsize=4096)  # forms repeat their labels and answers
def _labels_in(text: str) -> list[frozenset[str]]:
    return Words(text.lower()).labels


@cache
def layout_words(name: str) -> frozenset[str]:
    return frozenset(shipped_yaml("text/cue_lists/layout.yml")[name])
