"""A text that was made from another, and knows where each of its pieces came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple


class Piece(NamedTuple):
    start: int
    end: int
    source_start: int
    source_end: int

    @property
    def is_copy(self) -> bool:
        """Whether each character stands for one of the source's. Otherwise the piece stands for its span as a whole."""
        return self.end - self.start == self.source_end - self.source_start


class Rewriting:
    """It is written from left to right. What no piece stands for was dropped."""

    def __init__(self) -> None:
        self._strings: list[str] = []
        self._pieces: list[Piece] = []

    @property
    def text(self) -> str:
        return "".join(self._strings)

    @property
    def last_character(self) -> str:
        return self._strings[-1][-1] if self._strings else ""

    def write(self, string: str, source_start: int, source_end: int) -> None:
        if string:
            start = self._pieces[-1].end if self._pieces else 0
            self._strings.append(string)
            self._pieces.append(Piece(start, start + len(string), source_start, source_end))

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The span of the source that gave a span of the text."""
        if not self._pieces:
            return 0, 0
        first = self._pieces[bisect_right(self._pieces, start, key=attrgetter("start")) - 1]
        source_start = first.source_start + (start - first.start if first.is_copy else 0)
        if end <= start:
            return source_start, source_start
        last = self._pieces[bisect_left(self._pieces, end, key=attrgetter("start")) - 1]
        return source_start, last.source_end - (last.end - end if last.is_copy else 0)

    def span_from(self, source_start: int, source_end: int) -> tuple[int, int]:
        """The span of the text that a span of the source gave. It is empty if all of that was dropped."""
        first_index = bisect_right(self._pieces, source_start, key=attrgetter("source_end"))
        last_index = bisect_left(self._pieces, source_end, key=attrgetter("source_start")) - 1
        if source_end <= source_start or last_index < first_index:
            return 0, 0
        first, last = self._pieces[first_index], self._pieces[last_index]
        start = first.start + (max(0, source_start - first.source_start) if first.is_copy else 0)
        return start, last.end - (max(0, last.source_end - source_end) if last.is_copy else 0)


def substituted(source: str, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> Rewriting | None:
    """Like `pattern.sub`, or None if that changes nothing."""
    rewriting, position = Rewriting(), 0
    for match in pattern.finditer(source):
        if (replacement := replace(match)) != match[0]:
            rewriting.write(source[position : match.start()], position, match.start())
            rewriting.write(replacement, *match.span())
            position = match.end()
    if position == 0:
        return None
    rewriting.write(source[position:], position, len(source))
    return rewriting
