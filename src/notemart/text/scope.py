"""How far a cue reaches in its sentence.

A sentence is cut at its commas and conjunctions into items. An item either goes on with a list, as "cough" does in
"no fever, cough or rash", or makes a statement of its own, as it does in "no fever, cough is worse". Within an item, a
cue is about the head and not about what a preposition hangs on it: "no tablets for asthma" does not deny the asthma.
The small words that tell these apart are in cue_lists/words.yml.
"""

from collections.abc import Container, Iterable
from functools import cache, cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from notemart.core.project import shipped_yaml
from notemart.text.cues import Scope
from notemart.text.phrases import PhraseFinder, Words

Kind = Literal[
    "word", "verb", "auxiliary", "subject", "preposition", "link", "join", "colon", "open", "close", "adjunct", "end"
]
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
LONGEST_BARE_ITEM = 4  # words, in a list that no "and" or "or" closes


class Item(NamedTuple):
    join: str  # what brings it in: "," or "and" or "or", and nothing for the first
    positions: list[int]


class Syntax:
    """What each word of a sentence does in its clause."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.labels = words.labels
        self.kinds = [self._kind(position) for position in range(len(words))]
        for first, after, kind in sorted(_fixed_phrases().matches(words), key=lambda match: match.after - match.first):
            self.kinds[first:after] = [kind] * (after - first)

    def after(self, cue: range, scope: Scope, stops: Container[int]) -> list[int]:
        """The positions that a cue reaches on its right."""
        if scope == "word":
            return [cue.stop]
        onward = list(takewhile(lambda position: position not in stops, range(cue.stop, len(self.kinds))))
        if scope == "sentence":
            bracket_ends = [bracket.stop for bracket in self._brackets.values() if cue.start in bracket]
            return [position for position in onward if position < min(bracket_ends, default=len(self.kinds))]
        level = self._own_level(onward, opening="open", closing="close")
        items = self._items(level if scope in ("clause", "until_verb") else self._up_to_kind(level, "adjunct"))
        if scope in ("clause", "until_verb"):
            items = items if scope == "clause" else self._before_a_label(items)
            reached = self._clause_after(cue, items, takes_a_verb=scope == "clause")
        else:
            items = self._before_a_label([item for item in items[:1] if not item.join] if scope == "phrase" else items)
            reached = self._list_after(cue, items, needs_or=scope == "alternatives")
        return self._with_brackets(reached, every_one=scope in ("clause", "until_verb"))

    def before(self, cue: range, scope: Scope, stops: Container[int]) -> list[int]:
        """The positions that a cue reaches on its left."""
        if scope == "word":
            return [cue.start - 1]
        if scope == "sentence":
            return list(takewhile(lambda position: position not in stops, reversed(range(cue.start))))
        is_adjacent = scope in ("phrase", "alternatives")
        lead = range(cue.start, cue.start) if is_adjacent else self._lead_of(cue)
        backward = list(takewhile(lambda position: position not in stops, reversed(range(lead.start))))
        level = self._own_level(backward, opening="close", closing="open")
        items = self._items(self._up_to_kind(level, "colon", "adjunct")[::-1])
        if not items or (is_adjacent and self.kinds[cue.start - 1] == "join"):
            return list(lead)  # an acronym can look like a small word: "ALL was excluded"
        if scope in ("clause", "until_verb"):
            reached = self._clause_before(items)
        else:
            reached = self._list_before(range(lead.start, cue.stop), items, scope)
        return [*self._with_brackets(reached, every_one=False), *lead]

    def starts_phrase(self, position: int) -> bool:
        earlier = takewhile(lambda other: self.kinds[other] == "word", reversed(range(position)))
        before = [other for other in earlier if not self._is(other, "<bullet>", "<number>")]
        return not before and (position == 0 or self.kinds[position - 1] not in (*VERBS, "preposition", "link"))

    def ends_phrase(self, position: int) -> bool:
        """Whether a phrase ends before this position."""
        if position + 1 < len(self.kinds) and self._is(position, "-") and self._is(position + 1, "<number>"):
            return False
        if position == len(self.kinds) or self.kinds[position] not in ("word", "link", *VERBS):
            return True
        starts_a_label = position + 1 < len(self.kinds) and ":" in self.labels[position + 1]
        return starts_a_label or self._is(position, "<adverb>", "<time>")

    def _kind(self, position: int) -> Kind:
        labels = self.labels[position]
        kind = _listed_kind(labels)
        if kind == "word" and position + 1 < len(self.labels) and self._is(position + 1, "<determiner>"):
            # An unlisted verb gives itself away by its object: "sustained a fracture", "involving the liver".
            return "verb" if "<participle>" in labels else "preposition" if "<gerund>" in labels else "word"
        if kind == "preposition" and self.words.is_hyphenated(position) and "post" not in labels:
            return "word"
        if kind in VERBS and position and self._is(position - 1, "<determiner>", "no", "any"):
            return "word"  # "his reports", "no complaints"
        return kind

    def _is(self, position: int, *labels: str) -> bool:
        return not self.labels[position].isdisjoint(labels)

    def _has(self, positions: Iterable[int], *kinds: str) -> bool:
        return any(self.kinds[position] in kinds for position in positions)

    def _has_label(self, positions: Iterable[int], *labels: str) -> bool:
        return any(self._is(position, *labels) for position in positions)

    def _up_to_kind(self, positions: Iterable[int], *kinds: str) -> list[int]:
        return list(takewhile(lambda position: self.kinds[position] not in kinds, positions))

    def _own_level(self, positions: list[int], opening: Kind, closing: Kind) -> list[int]:
        """The positions up to the clause's end, outside any brackets. A cue in brackets stays in them."""
        level, depth = [], 0
        for position in positions:
            kind = self.kinds[position]
            depth += (kind == opening) - (kind == closing)
            if depth < 0 or (depth == 0 and kind == "end"):
                break
            if depth == 0 and kind != closing:
                level.append(position)
        return level

    def _with_brackets(self, reached: list[int], every_one: bool) -> list[int]:
        """Adds the brackets that only name again what they follow: "no stroke (CVA)"."""
        inside = []
        for position in reached:
            if bracket := self._brackets.get(position + 1):
                is_a_name = all(self.kinds[other] in ("word", "join", "link") for other in bracket)
                if every_one or (is_a_name and not self._has_label(bracket, "<affirming>", "<number>")):
                    inside += bracket
        return reached + inside

    @cached_property
    def _brackets(self) -> dict[int, range]:
        brackets, unclosed = {}, []
        for position, kind in enumerate(self.kinds):
            if kind == "open":
                unclosed.append(position)
            elif kind == "close" and unclosed:
                opening = unclosed.pop()
                brackets[opening] = range(opening + 1, position)
        return brackets

    def _items(self, positions: list[int]) -> list[Item]:
        items: list[Item] = []
        join = ""
        for position in positions:
            if self.kinds[position] == "join":
                if join != "or":
                    join = "or" if self._is(position, "<or>") else "," if self._is(position, ",") else "and"
            elif join or not items:
                items.append(Item(join, [position]))
                join = ""
            else:
                items[-1].positions.append(position)
        return items

    def _before_a_label(self, items: list[Item]) -> list[Item]:
        """A colon ends a list, unless it brings the list in: "denies the following: fever"."""
        kept = []
        for join, positions in items:
            colon = next((position for position in positions if self.kinds[position] == "colon"), None)
            if colon is None:
                kept.append(Item(join, positions))
                continue
            label = [position for position in positions if position < colon]
            if not kept and (not label or self._has_label(label, "<announcing>")):
                kept.append(Item(join, positions[len(label) + 1 :]))
            else:
                is_listed = not kept or join == "or" or self._is(colon, "-")
                kept += [Item(join, label)] if is_listed else []
                break
        return [item for item in kept if item.positions]

    def _list_after(self, cue: range, items: list[Item], needs_or: bool) -> list[int]:
        reached: list[int] = []
        for index, (join, positions) in enumerate(items):
            if not join or join == "or":
                # The cue's own verb and preposition: "not been on warfarin".
                opening = list(takewhile(lambda position: not self._is_a_noun(position), positions))
                if self._has(opening, "subject") and join:
                    break
            elif self._goes_on_with_list(cue, items[index:], needs_or):
                opening = []
            else:
                break
            rest = positions[len(opening) :]
            subject = list(takewhile(lambda position: self.kinds[position] not in (*VERBS, "subject"), rest))
            reached += opening + self._head(subject)
            predicate = rest[len(subject) :]
            if predicate and join in ("", "or") and self._reaches_predicate(cue, predicate):
                reached += self._head(predicate)
                if self._has_label(predicate, "<observed>", "<performed>"):
                    break
                needs_or = True
            elif predicate or self._turns_to_a_reason(subject):
                break
            needs_or = needs_or or self._has_preposition(subject, "with")
        return reached

    def _reaches_predicate(self, cue: range, predicate: list[int]) -> bool:
        """Whether a cue in the subject also denies what is said of it: "neither ureter is dilated"."""
        is_a_denied_subject = self._is(cue.start, "no", "none", "neither", "nothing") and self._opens_clause(cue)
        return is_a_denied_subject and self._is(predicate[0], "<be>", "<shows>", "<contains>")

    def _goes_on_with_list(self, cue: range, items: list[Item], needs_or: bool) -> bool:
        """Whether the first of some items, which a comma or "and" brings in, belongs to the list before it."""
        join, positions = items[0]
        if self.kinds[positions[0]] == "link":
            return self._is(positions[0], "<exemplifying>", "<evidence>")
        if self._is_a_statement(positions):
            shares_the_verb = join == "and" and self._has_label(positions, "<plural_verb>")
            return shares_the_verb and self._opens_clause(cue) and self._is_bare(positions[:1])
        closing = self._closing_join(items)
        if closing == "or":
            return True
        if needs_or or not self._is_bare(positions):
            return False
        return closing == "and" or len(self._head(positions)) <= LONGEST_BARE_ITEM

    def _closing_join(self, items: list[Item]) -> str | None:
        """The "or" or "and" that closes a list, if one comes before the next statement."""
        closing = None
        for join, positions in items:
            if join == "or":
                return join
            describes = self._has(positions, "preposition") and not self._is_bare(positions)
            if self._is_a_statement(positions) or describes or self._is(positions[0], "<denial>"):
                break
            if join == "and":
                closing = join
        return closing

    def _is_a_statement(self, positions: list[int]) -> bool:
        """Whether an item has a subject or a verb of its own, or starts as one does: "admitted for ..."."""
        if self._has(positions, "subject", *VERBS) or self.kinds[positions[0]] == "preposition":
            return True
        words = [position for position in positions if not self._is(position, "<adverb>")]
        starts_with_a_participle = len(words) > 1 and self._is(words[0], "<participle>")
        return starts_with_a_participle and self.kinds[words[1]] in ("preposition", "link")

    def _is_bare(self, positions: list[int]) -> bool:
        """Whether an item is only a name. Nobody denies "a loud murmur" without an "or" to say so."""
        if self._is(positions[0], "<determiner>", "<number>") or self.kinds[positions[0]] != "word":
            return False
        return not self._has_label(positions, "<affirming>", "<number>")

    def _is_a_noun(self, position: int) -> bool:
        return self.kinds[position] == "word" and not self._is(position, "<adverb>")

    def _is_named(self, positions: list[int]) -> bool:
        return not self._is(positions[0], "<participle>", "<definite>")

    def _opens_clause(self, cue: range) -> bool:
        earlier = [position for position in self._up_to(cue) if position not in cue]
        return not self._follows_a_verb(cue) and not self._has(earlier, "preposition")

    def _follows_a_verb(self, cue: range) -> bool:
        return self._has(self._up_to(cue), *VERBS)

    def _up_to(self, cue: range) -> list[int]:
        """A cue, and what comes before it in its item."""
        earlier = takewhile(lambda position: self.kinds[position] not in ("end", "adjunct", "join"), reversed(range(cue.start)))
        return [*earlier, *cue]

    def _head(self, positions: list[int]) -> list[int]:
        """A noun phrase up to its first preposition. "Of" goes on, unless what follows is known to exist."""
        for index, position in enumerate(positions):
            if self.kinds[position] == "preposition":
                is_known = self._has_label(positions[index + 1 : index + 2], "<definite>")
                if is_known or not self._is(position, "of"):
                    return positions[:index]
        return positions

    def _has_preposition(self, positions: list[int], label: str) -> bool:
        return any(self.kinds[position] == "preposition" and self._is(position, label) for position in positions)

    def _turns_to_a_reason(self, positions: list[int]) -> bool:
        """After "no admissions for", the rest of a list gives more reasons, but not after "no fever for 3 days"."""
        return self._has_preposition(positions, "for") and not self._has_label(positions, "<time>")

    def _clause_after(self, cue: range, items: list[Item], takes_a_verb: bool) -> list[int]:
        reached: list[int] = []
        has_verb = self._has(cue, *VERBS)
        for join, positions in items:
            if not takes_a_verb:
                # In "a man with a history of gout and stroke presents", the last item runs into the clause's verb.
                may_be_an_item = self.kinds[positions[0]] == "preposition" or not self._follows_a_verb(cue)
                if join and self._is_a_statement(positions) and not (may_be_an_item and self._is_named(positions)):
                    break
                opening = [] if join else list(takewhile(lambda position: self.kinds[position] in VERBS, positions))
                rest = positions[len(opening) :]
                nouns = list(takewhile(lambda position: self.kinds[position] not in (*VERBS, "subject"), rest))
                reached += opening + nouns
                if len(nouns) < len(rest):
                    break
            elif has_verb and self._starts_clause(join, positions):
                break
            else:
                reached += positions
                has_verb = has_verb or self._has(positions, *VERBS)
        return reached

    def _starts_clause(self, join: str, positions: list[int]) -> bool:
        """After "and" or "or", a bare verb still has the subject of the clause before."""
        if not join or join == "or" or not self._has(positions, "subject", *VERBS):
            return False
        return join == "," or self.kinds[positions[0]] not in VERBS

    def _lead_of(self, cue: range) -> range:
        """The words between a subject and its cue: "is felt to be" before "unlikely", or ", which has"."""
        start = cue.start
        while start > 0 and self._is(start - 1, "<auxiliary>", "<adverb>", "<linking>"):
            start -= 1
        if start > 0 and self._is(start - 1, "which", "that", "it", "this", "they"):
            start -= 1
        while start > 0 and self._is(start - 1, ",", "<open>", "<separator>", "and", "but"):
            start -= 1
        return range(start, cue.start)

    def _list_before(self, predicate: range, items: list[Item], scope: Scope) -> list[int]:
        *earlier, last = items
        is_an_aside = self._is(predicate.start, ",", "<open>", "which", "that", "but")
        if self._is(predicate.start, "and"):
            return self._head(self._subject_of(items))  # "the fever was treated and has resolved"
        reached = self._last_noun_phrase(last.positions, takes_head=scope == "list" and not is_an_aside)
        is_whole_item = reached[:1] == last.positions[:1]
        is_singular = self._has_label(predicate, "<singular_verb>")
        if scope == "phrase" or not is_whole_item or last.join == "," or (is_singular and last.join == "and"):
            return reached
        for item in reversed(earlier):
            if self._is_a_statement(item.positions) or self._is(item.positions[0], "<denial>"):
                break
            if scope == "alternatives" and (
                self._has(item.positions, "preposition", "link") or len(item.positions) > 3
            ):
                break
            reached += self._head(item.positions)
            if item.join == "and":
                break
        return reached

    def _last_noun_phrase(self, positions: list[int], takes_head: bool) -> list[int]:
        """Of the words after the last verb, the head if they are a subject, or else those nearest the cue."""
        nouns = list(takewhile(lambda position: self.kinds[position] not in (*VERBS, "subject"), positions[::-1]))[::-1]
        if takes_head and nouns and self.kinds[nouns[0]] == "word" and len(nouns) == len(positions):
            return self._head(nouns)
        return list(takewhile(lambda position: self.kinds[position] != "preposition", nouns[::-1]))[::-1]

    def _subject_of(self, items: list[Item]) -> list[int]:
        for _, positions in reversed(items):
            subject = list(takewhile(lambda position: self.kinds[position] not in VERBS, positions))
            if 0 < len(subject) < len(positions):
                return subject
        return []

    def _clause_before(self, items: list[Item]) -> list[int]:
        """Back to the item that has the clause's verb, or to the last comma if there is none."""
        reached: list[int] = []
        for _, positions in reversed(items):
            reached += positions
            if self._has(positions, *VERBS):
                return reached
        return items[-1].positions


@cache
def _listed_kind(labels: frozenset[str]) -> Kind:
    return next((kind for label, kind in KINDS.items() if label in labels), "word")


@cache
def _fixed_phrases() -> PhraseFinder[Kind]:
    """Phrases that do another job than their words would: "due to" ends a clause, and "evidence for" does not."""
    finder = PhraseFinder[Kind]()
    for kind, phrases in shipped_yaml("text/cue_lists/syntax.yml").items():
        for phrase in phrases:
            finder.add(phrase, kind)
    return finder
