"""What each word of a sentence does in its clause, as far as the small words in cue_lists/ can tell."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from notemart.core.project import shipped_yaml
from notemart.text.phrases import PhraseFinder, Words

Kind = Literal[
    "word", "verb", "auxiliary", "subject", "preposition", "link", "join", "colon", "open", "close", "adjunct", "end"
]
# A word that is in several lists has the kind of the first.
KINDS: dict[str, Kind] = {
    "<clause_end>": "end",
    "<adjunct>": "adjunct",
    "<open>": "open",
    "<close>": "close",
    "<separator>": "colon",
    "<join>": "join",
    "<auxiliary>": "auxiliary",
    "<verb>": "verb",
    "<subject>": "subject",
    "<preposition>": "preposition",
}
VERBS = ("verb", "auxiliary")


class Item(NamedTuple):
    """The words between two commas or conjunctions."""

    join: str  # what brings it in: "," or "and" or "or", and nothing for the first
    positions: list[int]


class Syntax:
    """One sentence. Positions count its words and marks."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.labels = words.labels
        self.size = len(words)
        self.kinds = [self._kind(position) for position in range(self.size)]
        shortest_first = sorted(_fixed_phrases().matches(words), key=lambda match: match.after - match.first)
        for first, after, kind in shortest_first:
            self.kinds[first:after] = [kind] * (after - first)

    def is_in(self, position: int, *labels: str) -> bool:
        """Whether the word is one of these, or in one of these lists. Past the sentence's end, it is not."""
        return position < self.size and not self.labels[position].isdisjoint(labels)

    def any_is_in(self, positions: Iterable[int], *labels: str) -> bool:
        return any(self.is_in(position, *labels) for position in positions)

    def has(self, positions: Iterable[int], *kinds: str) -> bool:
        return any(self.kinds[position] in kinds for position in positions)

    def has_preposition(self, positions: Iterable[int], word: str) -> bool:
        return any(self.kinds[position] == "preposition" and self.is_in(position, word) for position in positions)

    def up_to(self, positions: Iterable[int], *kinds: str) -> list[int]:
        """The positions before the first that is of one of these kinds."""
        return list(takewhile(lambda position: self.kinds[position] not in kinds, positions))

    def starts_phrase(self, position: int) -> bool:
        earlier = takewhile(lambda other: self.kinds[other] == "word", reversed(range(position)))
        if not all(self.is_in(other, "<bullet>", "<number>") for other in earlier):
            return False
        return position == 0 or self.kinds[position - 1] not in (*VERBS, "preposition", "link")

    def ends_phrase(self, position: int) -> bool:
        """Whether a phrase ends before this position."""
        if self.is_in(position, "-") and self.is_in(position + 1, "<number>"):
            return False
        if position == self.size or self.kinds[position] not in ("word", "link", *VERBS):
            return True
        starts_a_label = self.is_in(position + 1, ":")
        return starts_a_label or self.is_in(position, "<adverb>", "<time>")

    @cached_property
    def brackets(self) -> dict[int, range]:
        """The positions inside each pair of brackets, by the position of the opening one."""
        brackets, unclosed = {}, []
        for position, kind in enumerate(self.kinds):
            if kind == "open":
                unclosed.append(position)
            elif kind == "close" and unclosed:
                opening = unclosed.pop()
                brackets[opening] = range(opening + 1, position)
        return brackets

    def own_clause(self, positions: Iterable[int], opening: Kind, closing: Kind) -> list[int]:
        """The positions, in either direction, up to the end of the clause or bracket, and outside inner brackets."""
        clause, depth = [], 0
        for position in positions:
            kind = self.kinds[position]
            depth += (kind == opening) - (kind == closing)
            if depth < 0 or (depth == 0 and kind == "end"):
                break
            if depth == 0 and kind != closing:
                clause.append(position)
        return clause

    def items(self, positions: list[int]) -> list[Item]:
        items: list[Item] = []
        join = ""
        for position in positions:
            if self.kinds[position] == "join":
                join = self._join(position, join)
            elif join or not items:
                items.append(Item(join, [position]))
                join = ""
            else:
                items[-1].positions.append(position)
        return items

    def head(self, positions: list[int]) -> list[int]:
        """A noun phrase up to its first preposition. It goes on past "of", unless what follows is known to exist."""
        for index, position in enumerate(positions):
            if self.kinds[position] != "preposition":
                continue
            if not self.is_in(position, "of") or self.any_is_in(positions[index + 1 : index + 2], "<definite>"):
                return positions[:index]
        return positions

    def is_a_statement(self, positions: list[int]) -> bool:
        """Whether an item has a subject or a verb of its own, or starts as one does: "admitted for ..."."""
        if self.has(positions, "subject", *VERBS) or self.kinds[positions[0]] == "preposition":
            return True
        words = [position for position in positions if not self.is_in(position, "<adverb>")]
        starts_with_a_participle = len(words) > 1 and self.is_in(words[0], "<participle>")
        return starts_with_a_participle and self.kinds[words[1]] in ("preposition", "link")

    def is_bare(self, positions: list[int]) -> bool:
        """Whether an item is only a name, as "murmur" is and "a loud murmur" is not."""
        if self.is_in(positions[0], "<determiner>") or self.kinds[positions[0]] != "word":
            return False
        return not self.any_is_in(positions, "<affirming>", "<number>")

    def _join(self, position: int, join_so_far: str) -> str:
        if join_so_far == "or" or self.is_in(position, "<or>"):
            return "or"
        return "," if self.is_in(position, ",") else "and"

    def _kind(self, position: int) -> Kind:
        kind = _listed_kind(self.labels[position])
        if kind == "word" and self.is_in(position + 1, "<determiner>"):
            # An unlisted verb gives itself away by its object: "sustained a fracture", "involving the liver".
            if self.is_in(position, "<participle>"):
                return "verb"
            if self.is_in(position, "<gerund>"):
                return "preposition"
        is_a_prefix = kind == "preposition" and self.words.is_hyphenated(position) and not self.is_in(position, "post")
        is_a_noun = kind in VERBS and position > 0 and self.is_in(position - 1, "<determiner>", "no", "any")
        return "word" if is_a_prefix or is_a_noun else kind  # "below-knee", "his reports"


@lru_cache(100_000)
def _listed_kind(labels: frozenset[str]) -> Kind:
    return next((kind for label, kind in KINDS.items() if label in labels), "word")


@cache
def _fixed_phrases() -> PhraseFinder[Kind]:
    """Phrases that do another job than their words would: "due to" ends a list, and "evidence for" does not."""
    finder = PhraseFinder[Kind]()
    for kind, phrases in shipped_yaml("text/cue_lists/syntax.yml").items():
        for phrase in phrases:
            finder.add(phrase, kind)
    return finder
