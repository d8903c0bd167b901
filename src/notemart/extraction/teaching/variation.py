"""Says a marked text in another way: with other numbers, grades, synonyms and sides, dictated or mistyped."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from notemart.extraction.lexicon import Lexicon
from notemart.extraction.numerals import ONES, TENS
from notemart.extraction.teaching.marked import Label, Marked, Piece, on_other_side
from notemart.extraction.teaching.phrasings import Wordings

SYNONYM_SHARE = 0.3
REGRADED_SHARE = 0.5
MISTYPED_SHARE = 0.04  # of the longer words, in a report that has typing errors

# A range would lose its order, and 0.4 cm can lie on the other side of a threshold from 0.9.
_KEPT_NUMBER = r"\d[\d.,]*\s?%?\s?(?:-|–|to|and)\s?\d[\d.,]*|(?<!\d)0[.,]\d(?!\d)"
_NUMBER = re.compile(rf"{_KEPT_NUMBER}|(?P<leading>\d[\d.,]*)\d")
_SENTENCE_END = re.compile(r"[.;]\s|\n")
_SMALL_NUMBER = re.compile(r"(?<![\w.,/^-])(\d\d?)(?:\.(\d+))?(?![\w/^]|[.,-]\d)")
_LONGER_WORD = re.compile(r"[A-Za-z]{5,}")
_PUNCTUATION = re.compile(r"[.,;:](?!\d)")


class Variation:
    def __init__(self, wordings: Wordings, lexicon: Lexicon, random: Random) -> None:
        self.lexicon, self.fields, self.random = lexicon, lexicon.type.columns, random
        self.synonyms = {phrase.lower(): phrases for phrases in wordings.synonyms for phrase in phrases}
        self.synonym_pattern = _any_phrase(phrase for phrases in wordings.synonyms for phrase in phrases)
        self.other_side = {one.lower(): other for pair in wordings.sides for one, other in (pair, pair[::-1])}
        self.side_pattern = _any_phrase(word for pair in wordings.sides for word in pair)
        self.scales = [
            (scale, _any_phrase(word for words in scale.values() for word in words)) for scale in wordings.grades
        ]

    def reworded(self, marked: Marked) -> Marked:
        """A text of the bank with other numbers, grades and synonyms, and perhaps mirrored."""
        pieces = [self._renumbered(piece) for piece in marked.pieces]
        marked = Marked(tuple(self._regraded(piece, _around(pieces, place)) for place, piece in enumerate(pieces)))
        text = marked.text
        is_in_capitals = 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))
        marked = marked.rewritten(partial(self.synonym_pattern.sub, partial(self._synonym, is_in_capitals)))
        return self._mirrored(marked) if self.other_side and self.random.random() < 0.5 else marked

    def retyped(self, report: Marked) -> Marked:
        """A whole report as another typist or system would leave it."""
        habits: list[tuple[float, Callable[[str], str]]] = [
            (0.25, lambda text: _LONGER_WORD.sub(self._mistyped, text)),
            (0.04, lambda text: _SMALL_NUMBER.sub(_spoken, text).replace("%", " percent")),
            (0.04, lambda text: _PUNCTUATION.sub("", text)),
            (0.08, lambda text: re.sub(" ", lambda _: "\n" if self.random.random() < 0.1 else " ", text)),
            (0.08, lambda text: re.sub(r"\s+", " ", text)),
            (0.06, str.upper),
            (0.06, str.lower),
        ]
        for share, habit in habits:
            if self.random.random() < share:
                report = report.rewritten(habit)
        return report

    def _renumbered(self, piece: Piece) -> Piece:
        """Numbers without a mark change too, or the digits would tell which have one. A grade's number stays."""
        if any(label.class_name for label in piece.labels):
            return piece

        def with_another_last_digit(number: re.Match[str]) -> str:
            return number["leading"] + self.random.choice("0123456789") if number["leading"] else number[0]

        return piece._replace(text=_NUMBER.sub(with_another_last_digit, piece.text))

    def _regraded(self, piece: Piece, around: str) -> Piece:
        """Not where another grade stands in or `around` it, as in "grade 1 (mild)" and "from severe to mild"."""
        classes = {label.class_name for label in piece.labels}
        if len(classes) != 1 or self.random.random() >= REGRADED_SHARE:
            return piece
        for scale, pattern in self.scales:
            fits = all(set(scale) <= set(self.fields[label.field].classes) for label in piece.labels)
            if not fits or not classes <= set(scale):
                continue
            own_words = [word.lower() for word in scale[piece.labels[0].class_name]]
            found = pattern.findall(piece.text)
            rest = f"{pattern.sub('', piece.text)} {around}"
            if (
                len(found) == 1
                and found[0].lower() in own_words
                and not any(any_grade.search(rest) for _, any_grade in self.scales)
            ):
                class_name = self.random.choice(list(scale))
                text = pattern.sub(self.random.choice(scale[class_name]), piece.text)
                return Piece(text, tuple(Label(label.field, class_name) for label in piece.labels))
        return piece

    def _synonym(self, is_in_capitals: bool, found: re.Match[str]) -> str:
        may_be_another_word = is_in_capitals and len(found[0]) <= 2  # AS and MS
        if may_be_another_word or self.random.random() >= SYNONYM_SHARE:
            return found[0]
        return self.random.choice(self.synonyms[found[0].lower()])

    def _mirrored(self, marked: Marked) -> Marked:
        """Unchanged if it names a side in a word that cannot be swapped."""

        def swapped(label: Label) -> Label:
            return label._replace(field=on_other_side(label.field)) if self.fields[label.field].sided else label

        unswapped = self.lexicon.sides_named(self.side_pattern.sub("x", marked.text))
        if any(word.value in ("left", "right", "left_right", "right_left") for word in unswapped):
            return marked
        marked = marked.rewritten(partial(self.side_pattern.sub, lambda word: self.other_side[word[0].lower()]))
        return Marked(tuple(Piece(text, tuple(map(swapped, labels))) for text, labels in marked.pieces))

    def _mistyped(self, word: re.Match[str]) -> str:
        """A letter is left out, doubled, or swapped with the next."""
        if self.random.random() >= MISTYPED_SHARE:
            return word[0]
        place = self.random.randrange(1, len(word[0]) - 1)
        before, letter, following, after = word[0][:place], word[0][place], word[0][place + 1], word[0][place + 2 :]
        return before + self.random.choice([following, letter + letter + following, following + letter]) + after


def _around(pieces: list[Piece], place: int) -> str:
    """The nearest unmarked words in the same sentence as a mark."""
    if not pieces[place].labels:
        return ""
    before = "".join(piece.text for piece in pieces[max(0, place - 1) : place] if not piece.labels)
    after = "".join(piece.text for piece in pieces[place + 1 : place + 2] if not piece.labels)
    return f"{_SENTENCE_END.split(before)[-1][-30:]} {_SENTENCE_END.split(after)[0][:30]}"


def _any_phrase(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds whole words, the longest first. A phrase in capitals, such as AS, is found only in capitals."""
    longest_first = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    choices = [re.escape(phrase) if phrase.isupper() else f"(?i:{re.escape(phrase)})" for phrase in longest_first]
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(choices) or '(?!)'})(?![^\W_])")


def _spoken(number: re.Match[str]) -> str:
    ones, whole = ONES.split(), int(number[1])
    words = [ones[whole]] if whole < 20 else [TENS.split()[whole // 10 - 2], ones[whole % 10]]
    if words[1:] == ["zero"]:
        words.pop()
    if number[2]:
        words += ["point", *(ones[int(digit)] for digit in number[2])]
    return " ".join(words)
