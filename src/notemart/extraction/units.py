"""Reads a unit, such as "mg per dl" or "x109/L", from the report type's words for its parts."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from notemart.extraction.report_types import ReportField, ReportType
from notemart.extraction.tokens import plain, spellings, tokens_in
from notemart.extraction.unit_sizes import COUNT, Measure, Term, own_term

# What the sizes under a report type's `units` are multiples of. Any other kind there converts only within itself.
SIZED_IN = {
    "length": "mm",
    "area": "mm2",
    "indexed_area": "cm2/m2",
    "velocity": "cm/s",
    "pressure": "mmHg",
    "time": "ms",
    "share": "%",
    "volume": "mL",
}
MOST_DENOMINATORS = 3
FLAGS = ("H", "L")  # beside a result they say high and low, and elsewhere hours and litres

# Superscripts are often lost, so "x109/L" is 10^9/L.
_POWER_OF_TEN = re.compile(
    r"(?i)(?:[x×*]\s*)?(?:10\s?(?:\^|\*\*?|e)\s?\(?(\d\d?)\)?|10\s?\(?([34569]|12)\)?(?=\s?(?:/\s?[a-z]|per |cells)))"
    r"|[x×]\s*(?:10([369]|12)|1,?000)(?![\d.,]?\d)"
)
_PER = re.compile(r"(?i)\s?/\s?|\s*\bper\s+")
_AMOUNT = re.compile(r"(\d{1,4}(?:\.\d\d?)?)\s?")  # as in "/100 mL" and "/1.73 m2"
_EXPONENT = re.compile(r"(?i)\s?\^\s?([23])|([23])(?![.,]?\d)| ([23])(?=\s?(?:[/,;)]|\.(?!\d)|$))|\s?(sq)(?:uared?)?\b")
_POWER_WORD = re.compile(r"(?i)(sq|cu)(?:uare|bic)?\.?\s?")
_INVERSE = re.compile(r"\^?[-⁻]([123])(?![.,]?\d)")  # as in "g dL-1"
_GAP = re.compile(r"[\s.·]?")
_UNKNOWN_WORD = re.compile(r"(?i)[a-z]+")
_WORD_ENDS = r"(?:(?![a-z])|(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z]{2})))"  # or the next label is stuck to it
LABELS_A_NUMBER = re.compile(r"(?i)\+*\s*(?:[:=]|of\b|was\b|is\b)?\s*[<>-]?(?:\.?\d|__|xx)")
_EXPONENTS = {"2": 2, "3": 3, "sq": 2, "cu": 3}


class Unit(NamedTuple):
    """A symbol can mean several things: "mm" is a length, and also mmHg cut short. The likeliest is first."""

    meanings: tuple[Measure, ...]
    may_be_a_flag: bool = False

    @property
    def is_compound(self) -> bool:
        return bool(self.meanings[0].per) or self.meanings[0].scale > 1


class Part(NamedTuple):
    """What stands on one side of a slash."""

    end: int
    meanings: tuple[Measure, ...]


class Units:
    def __init__(self, report_type: ReportType) -> None:
        self._symbols = _Words(
            (_pattern(phrase), _named_measure(name))
            for name, phrases in report_type.unit_names.items()
            for phrase in phrases
        )
        own_words = [
            (_pattern(phrase.lower()), self._sized(kind, size))
            for kind, sizes in report_type.units.items()
            for phrase, size in sizes.items()
        ]
        # A field's unit that is none of those, such as "points", converts only to itself.
        spelt_units = {field.unit.lower() for field in report_type.fields.values() if field.unit}
        own_words += [
            (_pattern(spelling), Measure(1, own_term(spelling)))
            for spelling in sorted(spelt_units)
            if not self._is_made_of_symbols(spelling)
        ]
        self._own_words = _Words(own_words)
        own_phrases = [*spelt_units, *(phrase for sizes in report_type.units.values() for phrase in sizes)]
        self._first_words = {token[0].lower() for phrase in own_phrases for token in tokens_in(phrase)[:1]}
        self.named = cache(self._named)
        self._also_in = {self.named(unit): others for unit, others in report_type.also_in.items()}
        self.can_start_with = lru_cache(100_000)(self._can_start_with)

    def at(self, text: str, start: int) -> tuple[int, Unit] | None:
        """The end of the unit that starts here in a plain text, with the unit."""
        found = self._expression(text, start)
        if (own := self._own_words.at(text, start)) and not (found and found.end > own.end):
            found = Part(own.end, own.meanings + found.meanings) if found and found.end == own.end else own
        return (found.end, Unit(found.meanings, text[start : found.end] in FLAGS)) if found else None

    def usual_for(self, field: ReportField) -> list[Measure]:
        """The field's unit, and then those that reports leave unsaid."""
        own = self.named(field.unit)
        others = self._also_in.get(own, []) if field.also_in is None else field.also_in
        return [own, *map(self.named, others)]

    def _can_start_with(self, word: str) -> bool:
        """A quick test of a token in lower case."""
        return word in ("/", "x", "×", "per", "10", "103", "109") or word in self._first_words or bool(self.at(word, 0))

    def _named(self, spelling: str) -> Measure:
        """A unit as a report type gives it."""
        found = self.at(plain(spelling), 0)
        return found[1].meanings[0] if found and found[0] == len(spelling) else Measure(1, own_term(spelling))

    def _is_made_of_symbols(self, spelling: str) -> bool:
        part = self._expression(plain(spelling), 0)
        return part is not None and part.end == len(spelling)

    def _sized(self, kind: str, size: float) -> Measure:
        base = self._expression(SIZED_IN.get(kind, ""), 0)
        return (base.meanings[0] if base else Measure(1, own_term(kind))).times(size)

    def _expression(self, text: str, start: int) -> Part | None:
        """A power of ten, a numerator and denominators. Any of them can be missing."""
        whole = Part(start, (Measure(1, COUNT),))
        if power := _POWER_OF_TEN.match(text, start):
            exponent = next(filter(None, power.groups()), 3)
            whole = Part(power.end(), (Measure(10 ** int(exponent), COUNT),))
        if numerator := self._numerator(text, _after_gap(text, whole.end) if power else start):
            scale = whole.meanings[0].scale
            whole = Part(numerator.end, tuple(unit.times(scale) for unit in numerator.meanings)) if power else numerator
        for _ in range(MOST_DENOMINATORS):
            if not (denominator := self._denominator(text, whole.end, has_a_numerator=whole.end > start)):
                break
            pairs = product(whole.meanings, denominator.meanings)
            whole = Part(denominator.end, tuple(above.over(below) for above, below in pairs))
        return whole if whole.end > start else None

    def _numerator(self, text: str, start: int) -> Part | None:
        if symbol := self._symbol(text, start):
            is_inverse = _INVERSE.match(text, symbol.end) and not symbol.meanings[0].per
            return None if is_inverse else symbol
        word = _UNKNOWN_WORD.match(text, start)
        if word and text.startswith("/", word.end()) and self._symbol(text, word.end() + 1):
            return Part(word.end(), (Measure(1, own_term(word[0])),))  # as in "copies/mL"
        return None

    def _denominator(self, text: str, start: int, has_a_numerator: bool) -> Part | None:
        per = _PER.match(text, start)
        if not per:
            symbol = self._symbol(text, _after_gap(text, start)) if "-" in text[start : start + 8] else None
            inverse = symbol and _INVERSE.match(text, symbol.end)
            if not (symbol and inverse):
                return None
            return Part(inverse.end(), tuple(measure.raised(int(inverse[1])) for measure in symbol.meanings))
        amount = _AMOUNT.match(text, per.end()) if has_a_numerator else None
        if amount and float(amount[1]) in (1.73, 24, 100) and (symbol := self._symbol(text, amount.end())):
            return Part(symbol.end, tuple(measure.times(float(amount[1])) for measure in symbol.meanings))
        if symbol := self._symbol(text, per.end()):
            # As in "Na 140/K 4.1" and "R 5 mm / L 7 mm".
            is_the_next_label = per[0].endswith("/ ") and LABELS_A_NUMBER.match(text, symbol.end)
            return None if is_the_next_label or symbol.meanings[0].numerator == COUNT else symbol
        if has_a_numerator and per[0] == "/" and (word := _UNKNOWN_WORD.match(text, per.end())):
            return Part(word.end(), (Measure(1, own_term(word[0])),))  # as in "mg/tablet"
        return None

    def _symbol(self, text: str, start: int) -> Part | None:
        """One unit's name, which may be squared or cubed."""
        power_word = _POWER_WORD.match(text, start)
        if power_word and (symbol := self._symbols.at(text, power_word.end())):
            return _raised(symbol, symbol.end, power_word[1])
        symbol = self._symbols.at(text, start)
        if symbol and symbol.meanings[0].is_a_length and (exponent := _EXPONENT.match(text, symbol.end)):
            return _raised(symbol, exponent.end(), next(filter(None, exponent.groups())))
        return symbol


class _Words:
    """Finds the longest of some spellings, with all that it can mean."""

    def __init__(self, spelt: Iterable[tuple[list[str], Measure]]) -> None:
        self._meanings_by_pattern = [(pattern, measure) for patterns, measure in spelt for pattern in patterns]
        patterns = sorted({pattern for pattern, _ in self._meanings_by_pattern}, key=lambda text: (-len(text), text))
        by_letter: defaultdict[str, list[str]] = defaultdict(list)  # a match is several times faster so
        for pattern in patterns:
            by_letter[pattern.removeprefix("(?-i:").removeprefix("\\")[0].lower()].append(pattern)
        self._starting_with = {
            letter: re.compile(rf"(?i)(?:{'|'.join(group)}){_WORD_ENDS}") for letter, group in by_letter.items()
        }
        self._meanings = lru_cache(10_000)(self._meanings_of)

    def at(self, text: str, start: int) -> Part | None:
        pattern = self._starting_with.get(text[start : start + 1].lower())
        match = pattern and pattern.match(text, start)
        return Part(match.end(), self._meanings(match[0])) if match else None

    def _meanings_of(self, written: str) -> tuple[Measure, ...]:
        spelt = [pair for pair in self._meanings_by_pattern if re.fullmatch(pair[0], written, re.IGNORECASE)]
        return tuple(dict.fromkeys(measure for _, measure in spelt))


def _pattern(phrase: str) -> list[str]:
    """A pattern for each spelling of a phrase. One with a capital letter matches only as it is written."""
    if phrase != phrase.lower():
        return [f"(?-i:{re.escape(plain(phrase))})"]
    return [
        r"[\s-]*".join(re.escape(word.rstrip("*")) + ("[a-z]*" if word.endswith("*") else "") for word in words)
        for words in spellings(phrase)
        if words
    ]


def _named_measure(name: str) -> Measure:
    """A key of `unit_names`: a unit or a count, such as 1000, with any denominators after slashes."""
    numerator, *denominators = name.split("/")
    per = tuple(map(_named_term, denominators))
    return Measure(int(numerator), COUNT, per) if numerator.isdecimal() else Measure(1, _named_term(numerator), per)


def _named_term(name: str) -> Term:
    unit, _, exponent = name.partition("^")
    return Term(unit, int(exponent) if exponent.isdecimal() else 1)


def _raised(symbol: Part, end: int, exponent: str) -> Part:
    return Part(end, (symbol.meanings[0].raised(_EXPONENTS[exponent.lower()]),))


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position
