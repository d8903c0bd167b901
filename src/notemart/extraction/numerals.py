"""Reads one number, in digits or in words, from where it starts in a sentence."""

import re
import unicodedata
from math import inf
from typing import NamedTuple

from notemart.extraction.tokens import MASK

ONES = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SPOKEN = dict(zip(f"{ONES} {TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
LONGEST_NUMBER = 18  # digits; a longer run is an identifier
MASKED = inf  # the value of "___", which stands where a number would

_MASK = re.compile(rf"{MASK}|(?i:xx+)\b")
_NUMERIC_TOKEN = re.compile(r"\d*\.?\d+|\d{1,3}(?:\.\d{3})+|[¼½¾⅓⅔⅛]")  # and no date
_ENDS = r"(?!\d|[.,]\d)"
_DECIMALS = rf"(?:[.,]\d+)?{_ENDS}"
_MIXED_FRACTION = re.compile(
    rf"(?P<whole>\d{{1,2}})?(?: ?(?P<glyph>[¼½¾⅓⅔⅛])|(?<=\d)[ -](?P<fraction>1/[2348]|2/3|3/[48]|[57]/8){_ENDS})"
)
# Groups of three digits, or as in India of two and then three. The decimals follow the other mark.
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d?(?:,\d\d){1,3},\d{3})(?:\.(?P<decimals>\d+))?(?!\d|,\d)"
)
_GROUPED_BY_POINTS = re.compile(rf"(?P<whole>[1-9]\d{{0,2}}(?:\.\d{{3}}){{1,4}})(?:,(?P<decimals>\d+))?{_ENDS}")
# A plain space also stands between two numbers, as in "P 112 120/80" and "RR 16 100%".
_GROUPED_BY_SPACES = re.compile(
    rf"[1-9]\d{{0,2}}(?:(?:[\u00a0\u2009\u200a\u202f'’]\d{{3}}){{1,4}}| 0\d\d|(?: \d{{3}}){{1,3}} 000){_DECIMALS}"
    rf"|[1-9]\d{{0,2}}(?: \d{{3}}){{1,2}}{_DECIMALS}(?=\s?(?:/\s?[a-zA-Z]|per |cells))"
)
_PLURAL = re.compile(r"(?i)([1-9]\d?0)['’]?s\b")
_PERHAPS_GROUPED = re.compile(rf"([1-9]\d?) (\d{{3}}){_ENDS}(?! ?[%/\d]| ?(?:-|to) ?\d)")
# A comma is a decimal mark only between two whole numbers: "140,4.2" and "10,20,30" are lists.
_PLAIN = re.compile(rf"\d*[.·]\d+|(?<!\d,)\d+,\d+{_ENDS}|\d+")


def _any_of(words: list[str]) -> str:
    return rf"(?:{'|'.join(words)})\b"


_DIGIT = _any_of(ONES.split()[:10])
_UNDER_100 = rf"(?:{_any_of(TENS.split())}(?:[\s-]+{_DIGIT})?|{_any_of(ONES.split())})"
_UNDER_1000 = (
    rf"(?:(?:{_UNDER_100}[\s-]+)?hundred\b(?:\s+(?:and\s+)?{_UNDER_100}(?!\s+hundred))?"
    rf"|(?P<hundreds>one|two)\s+(?:oh\s+{_DIGIT}|(?!{_DIGIT}){_UNDER_100})|{_UNDER_100})"  # "one twenty" is 120
)
_SPOKEN = re.compile(
    rf"(?i)(?P<whole>{_UNDER_1000}(?:\s+thousand\b(?:\s+(?:and\s+)?{_UNDER_1000.replace('?P<hundreds>', '?:')})?)?"
    rf"|\d{{1,9}}(?=\s+point\s))(?:\s+point(?P<decimals>(?:\s+(?:{_DIGIT}|oh\b))+|\s+\d+\b)|(?P<half>\s+and a half\b))?"
)


class Numeral(NamedTuple):
    end: int
    value: float
    alternative: float | None = None  # a less likely reading: "1,250" can be 1.25
    is_plural: bool = False  # as in "the 80s"


def can_start_a_numeral(word: str) -> bool:
    if _MASK.fullmatch(word) or word[0] in "*#?":
        return len(word) > 1
    return word in SPOKEN or word == "hundred" or (word[-1].isnumeric() and bool(_NUMERIC_TOKEN.fullmatch(word)))


def numeral_at(text: str, start: int) -> Numeral | None:
    if mask := _MASK.match(text, start):
        return Numeral(mask.end(), MASKED)
    if text[start].isalpha():
        return _spoken(text, start)
    if match := _PLURAL.match(text, start):
        return Numeral(match.end(), int(match[1]), is_plural=True)
    if match := _MIXED_FRACTION.match(text, start):
        return Numeral(match.end(), int(match["whole"] or 0) + _fraction(match))
    return _grouped(text, start) or _spoken(text, start) or _plain(text, start)


def _fraction(match: re.Match[str]) -> float:
    if match["glyph"]:
        return unicodedata.numeric(match["glyph"])
    numerator, denominator = match["fraction"].split("/")
    return int(numerator) / int(denominator)


def _grouped(text: str, start: int) -> Numeral | None:
    """A number with thousands separators. A single mark before three digits can be read two ways."""
    if match := _GROUPED.match(text, start) or _GROUPED_BY_POINTS.match(text, start):
        digits = re.sub(r"\D", "", match["whole"])
        value = float(f"{digits}.{match['decimals'] or 0}")
        if len(match[0]) - len(digits) > 1:
            return Numeral(match.end(), value)
        readings = (value, value / 1000) if "," in match[0] else (value / 1000, value)
        return Numeral(match.end(), *readings)
    if match := _GROUPED_BY_SPACES.match(text, start):
        return Numeral(match.end(), float(re.sub(r"[^\d.]", "", match[0].replace(",", "."))))
    if match := _PERHAPS_GROUPED.match(text, start):
        return Numeral(match.end(), float(match[1] + match[2]), float(match[1]))
    return None


def _plain(text: str, start: int) -> Numeral | None:
    match = _PLAIN.match(text, start)
    if not match or len(match[0]) > LONGEST_NUMBER:
        return None
    return Numeral(match.end(), float(re.sub("[,·]", ".", match[0])))


def _spoken(text: str, start: int) -> Numeral | None:
    """As dictated: "one hundred ten", "ninety eight point six", "two and a half"."""
    match = _SPOKEN.match(text, start)
    if not match:
        return None
    words = re.findall(r"\w+", match["whole"].lower())
    if match["hundreds"]:
        words.insert(1, "hundred")
    decimals = "".join(str(SPOKEN.get(word, word)) for word in (match["decimals"] or "").lower().split())
    decimals = decimals.replace("oh", "0")
    return Numeral(match.end(), float(f"{_spoken_whole(words)}.{5 if match['half'] else decimals or 0}"))


def _spoken_whole(words: list[str]) -> int:
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        elif word == "hundred":
            rest = (rest or 1) * 100
        else:
            rest += int(word) if word.isdecimal() else SPOKEN.get(word, 0)
    return thousands + rest
