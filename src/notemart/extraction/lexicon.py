"""Turns a sentence into items: the report type's phrases, numbers, and the small words that join them.

An item's kind is one of these:

    structure   a part of the body: "aortic valve"
    name        what a field's number or class is called: "gradient", "stenosis"
    grade       "mild", "normal"
    side        "left", "both"
    aside       a condition under which a number is not the resting one: "Valsalva"
    number, unit
    link        one of the type's `qualifiers`, whose value is its group, or a small word
    join, of, break, colon, open, close    the small words and marks of SMALL_WORDS
    word        any other
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from math import inf
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from notemart.extraction.numerals import can_start_a_numeral, numeral_at
from notemart.extraction.report_types import ITSELF, ReportField, ReportType, Sign
from notemart.extraction.tokens import any_of, plain, spellings, tokens_in
from notemart.extraction.unit_places import unit_among_words
from notemart.extraction.units import Units
from notemart.text.cues import cues_with
from notemart.text.spelling import stands_for

SMALL_WORDS = {
    "join": "and or nor & / , +",
    "link": "is are was were be been appear appears appeared look looks seem seems remain remains shows show has have "
    "had demonstrates a an it its which that as to by at about around approx approximately roughly ~ = - | \" ' * . "
    "measures measure measuring measured estimated estimate est calculated calc visual visually "
    "method overall average avg also now again currently today still very quite grossly otherwise only up "
    "noted seen felt graded severity degree range end d value result ≈ diffusely uniformly averaging judged grade "
    "detected identified observed evident appreciated demonstrated appearing looking being some fairly rather entirely "
    "completely essentially somewhat clearly likewise too all just nearly any either neither both this these "
    "my your our their",
    "of": "of the across through in on at within involving over for into throughout",
    "break": "with without but however although while whereas though "
    "sparing spares nothing ; no not there except compared than",
    "colon": ":",
    "open": "( [",
    "close": ") ]",
}
KINDS = ("structure", "name", "grade", "side", "aside", "link")  # a phrase that can be several is the first
PUNCTUATION = frozenset(".,;:()[]|-")
TITLES = ("Mr", "Ms")
SHORTEST_MISSPELT = 8

# After these, "as" is the ordinary word: "as well", "as before".
AFTER_ORDINARY_AS = {"well", "described", "above", "before", "compared", "on", "per", "a", "the", "previously"}


class Sense(NamedTuple):
    """What a name can tell: a field's number, or through a sign its class."""

    name: str  # the field's
    field: ReportField
    structures: frozenset[str]
    sign: Sign | None
    needs_unit: bool = False


@dataclass
class Entry:
    """A node in the tree of phrases. One phrase can be of several kinds, each with its value."""

    senses: list[Sense] = field(default_factory=list)
    kinds: dict[str, Any] = field(default_factory=dict)
    following: dict[str, "Entry"] = field(default_factory=dict)  # by the next word

    @cached_property
    def first_kind(self) -> str | None:
        return next((kind for kind in KINDS if kind in self.kinds), None)


class Start(NamedTuple):
    """What can start with a word, whatever follows it."""

    starts_a_phrase: bool
    may_be_a_quantity: bool
    plain_kind: str  # its kind if it starts neither


@dataclass(slots=True)
class Item:
    kind: str
    start: int
    end: int
    text: str  # its first word, in lower case
    value: Any = None  # which structure, grade, side or unit it is, or a number's Quantity
    senses: list[Sense] | None = None
    cell: tuple[float, float] = (0, inf)  # in a table, no cue reaches it from outside this span

    @property
    def is_a_measure(self) -> bool:
        """Whether it is a name that takes numbers, for a field or not."""
        return self.kind == "name" and (not self.senses or any(not sense.sign for sense in self.senses))


class Lexicon:
    def __init__(self, report_type: ReportType) -> None:
        self.type = report_type
        self.cues = cues_with(report_type.cues)
        self.has_defaults = any(report_field.default for report_field in report_type.fields.values())
        self.group_of = {name: group for group, members in report_type.structures.items() for name in members}
        # What a structure tells when it stands without a name: "the aortic valve is normal".
        self.structure_senses: dict[str, list[Sense]] = {name: [] for name in self.group_of}
        self.words_of = {
            name: {word for phrase in phrases for words in spellings(phrase) for word in words}
            for members in report_type.structures.values()
            for name, phrases in members.items()
        }
        self._root = Entry()
        self._stems: set[str] = set()
        self._words: set[str] = set()
        self._small_word_kinds = {word: kind for kind, words in SMALL_WORDS.items() for word in words.split()}
        self._add_shared_phrases()
        for name, report_field in report_type.fields.items():
            self._add_field(name, report_field)
        self._long_words = sorted(word for word in self._words if len(word) >= SHORTEST_MISSPELT)
        self._keywords = any_of(report_type.keywords)
        self._other_studies = any_of(report_type.other_studies)
        self._elsewhere = any_of(word for words in report_type.elsewhere.values() for word in words)
        self.is_elsewhere = lru_cache(100_000)(self._is_elsewhere)
        self.units = Units(report_type)
        self._cached_forms = lru_cache(100_000)(self._forms)
        self._cached_start = lru_cache(100_000)(self._start)
        self._expansion = cache(partial(self.items, expands_abbreviations=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.type,)

    def has_keyword(self, lowered_text: str) -> bool:
        return bool(self._keywords.search(lowered_text))

    def names_another_study(self, lowered_text: str) -> bool:
        return bool(self.type.other_studies and self._other_studies.search(lowered_text))

    def items(self, text: str, expands_abbreviations: bool = True) -> list[Item]:
        text = plain(text)
        tokens = tokens_in(text, self._words)
        words = [token[0].lower() for token in tokens]
        if "\n" in text:
            words = [re.sub(r"-\s+", "", word) for word in words]
        forms = list(map(self._cached_forms, words))
        items: list[Item] = []
        position = 0
        while position < len(words):
            (start, end), word = tokens[position].span(), words[position]
            starts_a_phrase, may_be_a_quantity, plain_kind = self._cached_start(word)
            length, entry = _longest_phrase(self._root, forms, position) if starts_a_phrase else (0, None)
            if (may_be_a_quantity or (items and items[-1].kind == "number")) and (
                item := self._number_or_unit(text, tokens[position : position + (length or 1)], word, entry, items)
            ):
                items.append(item)
                position = bisect_left(tokens, item.end, position + 1, key=re.Match.start)
                continue
            position += length or 1
            if not entry:
                items.append(Item(plain_kind, start, end, word))
                continue
            end = tokens[position - 1].end()
            kinds = _kinds_as_written(entry, text[start:end])
            if (
                "abbreviation" in kinds
                and expands_abbreviations
                and self._is_abbreviation(word, items, words[position] if position < len(words) else None)
                and not _is_ordinary_as(text, start, end)
            ):
                expansion = self._expansion(kinds["abbreviation"])
                items += [Item(part.kind, start, end, part.text, part.value, part.senses) for part in expansion]
            elif kinds and (kind := entry.first_kind):
                items.append(Item(kind, start, end, word, kinds[kind], entry.senses))
            else:
                items.append(Item(plain_kind, start, end, word))
        return items

    def sides_named(self, text: str) -> list[Item]:
        """The words for a side, if the report type has sided fields."""
        if not any(report_field.sided for report_field in self.type.fields.values()):
            return []
        return [item for item in self.items(text) if item.kind == "side"]

    def _start(self, word: str) -> Start:
        return Start(
            starts_a_phrase=any(form in self._root.following for form in self._cached_forms(word)),
            may_be_a_quantity=self.units.can_start_with(word) or can_start_a_numeral(word),
            plain_kind=self._small_word_kinds.get(word, "word"),
        )

    def _number_or_unit(
        self, text: str, tokens: list[re.Match[str]], word: str, entry: Entry | None, before: list[Item]
    ) -> Item | None:
        """The number or unit that starts at these tokens, which are one word or else the phrase `entry`."""
        start, end = tokens[0].start(), tokens[-1].end()
        previous = before[-2:-1] if text[start - 1 : start] == "-" else before[-1:]  # as in "5-mm"
        follows_a_number = bool(previous) and previous[0].kind == "number"
        if (follows_a_number and word not in PUNCTUATION) or self.units.can_start_with(word):
            phrase_kinds = entry.kinds if entry else {}
            if unit := unit_among_words(self.units, text, start, end, phrase_kinds, follows_a_number):
                return Item("unit", start, unit[0], word, unit[1])
        if not entry and can_start_a_numeral(word) and (numeral := numeral_at(text, start)):
            return Item("number", start, numeral.end, word, numeral)
        return None

    def _add_shared_phrases(self) -> None:
        """The phrases that belong to no one field."""
        report_type = self.type
        structures = {name: phrases for members in report_type.structures.values() for name, phrases in members.items()}
        has_sides = any(report_field.sided for report_field in report_type.fields.values())
        sides = report_type.sides if has_sides else {}
        by_kind = {"structure": structures, "grade": report_type.grades, "side": sides, "link": report_type.qualifiers}
        for kind, phrases_by_value in by_kind.items():
            for value, phrases in phrases_by_value.items():
                self._add(phrases, kind, value)
        self._add(report_type.others, "name", None)
        self._add(report_type.asides, "aside", None)
        for phrase, meaning in report_type.abbreviations.items():
            self._add([phrase], "abbreviation", meaning)

    def _add_field(self, name: str, report_field: ReportField) -> None:
        structures = frozenset([report_field.of] if report_field.of else [])
        if report_field.range:
            self._add_sense(Sense(name, report_field, structures, None), report_field.names)
            self._add_sense(Sense(name, report_field, structures, None, needs_unit=True), report_field.with_unit)
        else:
            for sign in report_field.all_signs:
                self._add_sense(Sense(name, report_field, frozenset(sign.of) or structures, sign), sign.names)

    def _add_sense(self, sense: Sense, names: list[str]) -> None:
        for entry in self._entries([phrase for phrase in names if phrase != ITSELF]):
            entry.kinds["name"] = None
            if not any(other is sense for other in entry.senses):
                entry.senses.append(sense)
        if ITSELF in names:
            for structure in sense.structures:
                self.structure_senses[structure].append(sense)

    def _add(self, phrases: list[str], kind: str, value: Any) -> None:
        for entry in self._entries(phrases):
            entry.kinds[kind] = value

    def _entries(self, phrases: list[str]) -> list[Entry]:
        """The entry of each spelling of the phrases, which is made if it is new."""
        entries = []
        for words in [words for phrase in phrases for words in spellings(phrase) if words]:
            entry = self._root
            for word in words:
                if word.endswith("*"):
                    self._stems.add(word.rstrip("*"))
                else:
                    self._words.add(word)
                entry = entry.following.setdefault(word, Entry())
            entries.append(entry)
        return entries

    def _is_elsewhere(self, word: str) -> bool:
        return bool(self._elsewhere.fullmatch(word)) and not self.has_keyword(word)

    def _forms(self, word: str) -> tuple[str, ...]:
        """The words of the lexicon that a word can be: itself, its stems, or the word that it misspells."""
        stems = [f"{word[:length]}*" for length in range(min(len(word), 30), 1, -1) if word[:length] in self._stems]
        forms = (word, *stems) if word in self._words else tuple(stems)
        if forms or len(word) < SHORTEST_MISSPELT - 1 or word in self._small_word_kinds:
            return forms
        nearest = process.extractOne(word, self._long_words, scorer=OSA.distance, score_cutoff=1)
        if nearest and stands_for(word, nearest[0]):
            return self._forms(nearest[0])
        return ()

    def _is_abbreviation(self, word: str, before: list[Item], next_word: str | None) -> bool:
        """Whether a word such as "as" stands for a finding here, going by its neighbours."""
        if word not in self.type.ambiguous:
            return True
        if len(before) > 2 and before[-1].text == "-" and self.units.can_start_with(word):
            return False
        if next_word is None or next_word in (".", ";", "is", "with", "-", "|", "=", "severity"):
            return True
        if self._small_word_kinds.get(next_word) in ("join", "colon", "close"):
            return True
        if before:
            previous = before[-1]
            is_graded = previous.kind == "grade" and previous.value not in ("normal", "present")
            if is_graded or previous.text == "no":
                return next_word not in AFTER_ORDINARY_AS
        next_entry = self._root.following.get(next_word)
        if next_entry is None:
            return False
        return word != "as" or ((not before or before[-1].text in (",", ";")) and "grade" in next_entry.kinds)


def _kinds_as_written(entry: Entry, written: str) -> dict[str, Any]:
    """The kinds that a phrase can have in this letter case."""
    return {} if written in TITLES else entry.kinds


def _is_ordinary_as(sentence: str, start: int, end: int) -> bool:
    """In lower case and before another word, where the writer has capitals."""
    return sentence[start : end + 1] == "as " and not sentence.islower() and not sentence.startswith("and", end + 1)


def _longest_phrase(entry: Entry, forms: list[tuple[str, ...]], position: int) -> tuple[int, Entry | None]:
    """The longest phrase that goes on from an entry at this position, with the number of words that it adds."""
    longest: tuple[int, Entry | None] = (0, entry if entry.kinds else None)
    if position < len(forms):
        for form in forms[position]:
            if next_entry := entry.following.get(form):
                length, phrase = _longest_phrase(next_entry, forms, position + 1)
                if phrase and length + 1 > longest[0]:
                    longest = length + 1, phrase
    return longest
