"""A sentence as a row of items, and the topic that it continues."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar

from notemart.extraction.lexicon import Item, Lexicon
from notemart.extraction.units import Unit

T = TypeVar("T")

BACK, FORWARD = -1, 1
BRACKETS = ("open", "close")
SIDES = ("left", "right")
COPULAS = {"is", "are", "was", "were", "appear", "appears", "appeared", "look", "looks", "remain", "remains"}
VERBS = {*COPULAS, "measure", "measures", "has", "have", "shows"}


@dataclass
class Topic:
    """What earlier sentences were about."""

    structures: list[str] = field(default_factory=list)  # the latest last
    left_behind: set[str] = field(default_factory=set)  # the structures of passages that have ended
    heading: list[str] = field(default_factory=list)  # the structures that the heading names
    measured: str | None = None  # the structure whose size was last given, while nothing else has come up
    side: str | None = None
    heading_side: str | None = None
    last_side: str | None = None  # left or right, from anywhere above
    affected_side: str | None = None  # the last with a finding
    unknown_words: int | None = 0  # since the subject was last named; None once the text has turned to another
    is_an_aside: bool = False  # the heading names one, as "Stress:" does
    unit: Unit | None = None  # that the heading gives its rows, as "Velocities (m/s)" does
    section: str | None = None
    heading_with_results: str | None = None  # the last under which a sentence said what a study showed
    heading_is_inline: bool = False  # it had more on its line
    side_is_inline: bool = False  # the heading that named the side had
    heading_has_content: bool = False  # anything has followed it


class Clause:
    def __init__(self, items: list[Item], topic: Topic, lexicon: Lexicon, lowered: str, has_keyword: bool) -> None:
        self.items, self.topic, self.lexicon = items, topic, lexicon
        self.lowered, self.has_keyword = lowered, has_keyword
        self.kinds = [item.kind for item in items]
        self.size = len(items)
        self.structures = [position for position, kind in enumerate(self.kinds) if kind == "structure"]
        self.answers: dict[tuple[Any, ...], Any] = {}  # of the functions that are `remembered`

    @cached_property
    def known_structures(self) -> set[str]:
        """All that a name could be about. The topic must be this sentence's by the time it is asked for."""
        topic, named = self.topic, self.values(self.structures)
        return {*named, *topic.heading, *topic.structures, *topic.left_behind, *self.lexicon.type.usual}

    def kind(self, position: int) -> str | None:
        """None beyond either end."""
        return self.kinds[position] if 0 <= position < self.size else None

    def text(self, position: int) -> str:
        """Empty beyond either end."""
        return self.items[position].text if 0 <= position < self.size else ""

    def value(self, position: int) -> Any:
        return self.items[position].value

    def values(self, positions: Iterable[int]) -> list[Any]:
        return [self.items[position].value for position in positions]

    def texts(self, positions: Iterable[int]) -> list[str]:
        return [self.items[position].text if 0 <= position < self.size else "" for position in positions]

    def is_a_keyword(self, position: int) -> bool:
        item = self.items[position]
        return self.lexicon.has_keyword(self.lowered[item.start : item.end])

    def walk(
        self, start: int, step: int, over: Container[str], skipping_words: int = 0, past_brackets: bool = False
    ) -> Iterator[int]:
        """The positions outward from `start`, for as long as their kinds are among `over`.

        The first few unknown words, up to `skipping_words`, neither end the walk nor are given. With `past_brackets`,
        nor does anything in brackets.
        """
        opening, closing = ("open", "close") if step == FORWARD else ("close", "open")
        position = start + step
        while 0 <= position < self.size:
            kind = self.kinds[position]
            if past_brackets and kind == opening:
                if (end := self.first(closing, range(position, self.size if step == FORWARD else -1, step))) is None:
                    return
                position = end
            elif kind == "word" and skipping_words > 0:
                skipping_words -= 1
            elif kind in over:
                yield position
            else:
                return
            position += step

    def of_kind(self, kind: str, positions: Iterable[int]) -> list[int]:
        return [position for position in positions if self.kinds[position] == kind]

    def first(self, kind: str, positions: Iterable[int]) -> int | None:
        for position in positions:
            if self.kinds[position] == kind:
                return position
        return None

    def has(self, kind: str, positions: Iterable[int]) -> bool:
        return kind in self.kinds and self.first(kind, positions) is not None

    def list_around(self, position: int) -> list[int]:
        """The run of numbers or names, joined by "/" or "and", that a position is in."""
        first = last = position
        while self.text(first - 1) in ("/", "and") and self.kind(first - 2) == self.kinds[position]:
            first -= 2
        while self.text(last + 1) in ("/", "and") and self.kind(last + 2) == self.kinds[position]:
            last += 2
        return list(range(first, last + 1, 2))

    def closes_a_bracket(self, start: int, end: int) -> bool:
        """Whether a bracket that is open at one position has closed before another."""
        between = self.kinds[start:end]
        return between.count("close") > between.count("open")


def remembered(question: Callable[..., T]) -> Callable[..., T]:
    """Answers a question about a clause once, though every field that shares a word will ask it."""

    @wraps(question)
    def answer(clause: Clause, *arguments: Any) -> T:
        key = (question, arguments)
        if (known := clause.answers.get(key)) is None:
            known = clause.answers[key] = question(clause, *arguments)
        return known

    return answer
