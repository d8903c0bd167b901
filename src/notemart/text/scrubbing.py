"""Masks identifiers before text leaves the machine. The length is kept, so that spans still hold."""

import re
import unicodedata
from collections.abc import Iterable

from notemart.errors import NotemartError
from notemart.inputs.decoding import decoded
from notemart.study.build import Build

MASK = "#"
MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"  # noqa: E501
DAY, YEAR = r"(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?", r"(?:(?:19|2[01])\d\d|'\d\d)"
MARK = r"[-–/.]"
BEFORE_A_DATE = "|".join(rf"(?<=\b{word} )" for word in ("on", "since", "admitted", "discharged", "seen", "date:"))
ID_NAME = r"(?:mrn|nhs|ssn|id|acct|account|accession)\b|mr ?#|(?:record|hospital|patient|chart|case) (?=no\b|number|#)"
TITLES = {"mr", "ms", "mrs", "miss", "dr", "prof", "md", "rn"}  # no part of a name, and MR and MS are findings

IDENTIFIERS = {
    "address": r"(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "year first": rf"\d{{4}}{MARK}\d\d?{MARK}\d\d?(?:T[\d:.]+Z?)?",
    "year last": rf"{DAY}(?: ?{MARK} ?{DAY} ?{MARK} ?| {DAY} ){YEAR}(?!\d)",
    # With two different marks it is a measurement, such as 8.5-10.
    "short year": rf"{DAY}(?P<mark>{MARK}){DAY}(?P=mark)\d\d(?!\d)",
    "month and year": rf"[01]?\d/{YEAR}(?!\d)|(?:{BEFORE_A_DATE}){DAY}/{DAY}(?!\d)",
    "day first": rf"{DAY}(?:\s+of)?(?:\s|{MARK})?{MONTH}(?![a-z])(?:,?\s+{YEAR}|{MARK}?\d{{2,4}}(?![\d:]))?",
    "month first": rf"{MONTH}(?:,?\s*(?:of\s+)?{YEAR}|(?:\s*|{MARK}){DAY}(?:,?\s+{YEAR}|{MARK}\d{{2,4}})?)(?![\d%])",
    "time": r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?!\d)(?:\s?[ap]\.?m\b)?|[01]?\d(?:\.[0-5]\d)?\s?[ap]\.?m\b|[0-2]\d[0-5]\d ?h(?:rs)?\b",  # noqa: E501
    "named id": rf"(?:{ID_NAME})(?:\s*(?:no\b\.?|number))?[\s:#]{{0,40}}(?:[a-z]{{1,3}} (?=\d{{3}})|[a-z-]{{0,8}})(?!\d\d?(?:\.\d+)? ?[cm]m)\d(?:[\w/-]| (?=\d{{3}}))*",  # noqa: E501
    "postcode": r"(?-i:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)\b|[a-z]{1,2}\d[a-z\d]? \d(?!st|nd|rd|th|hr)[abd-hjlnp-uw-z]{2}\b",  # noqa: E501
    "phone": r"(?:\+|0)\d(?:[ ()-]{0,2}\d){8,13}(?![\d.]\d)|0\d(?:\.\d\d){4}",
    "grouped number": r"(?:\+\d{1,3}[ .-]?)?\(?\d{3,5}\)?[ ./-]?\d{2,4}[ .-]\d{4}(?!\d)|\d{3}-\d\d(?![05]0)\d\d(?!\d)",
    "long number": r"(?:[a-z\d]{0,8}[a-z])?-?\d{5,}(?:-?\w)*|[a-z]{1,4}-?\d\d-\d{3,}",
    "medicare id": r"\d[a-z][a-z\d]\d-?[a-z][a-z\d]\d-?[a-z]{2}\d\d",
}
_IDENTIFIER = re.compile(rf"(?<![a-z\d])(?<!\d\.)(?:{'|'.join(IDENTIFIERS.values())})", re.IGNORECASE)
_ACCENT = "[\u0300-\u036f]"
_WORD = re.compile(rf"(?:[^\W\d_]|{_ACCENT})+")


class Scrubber:
    """Each word of a listed name is masked wherever it stands, in any letter case, with or without its accents."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        words = {_bare(word) for name in names for word in _WORD.findall(name)}
        self.names = frozenset(word for word in words - TITLES if len(word) > 1)

    def __call__(self, text: str) -> str:
        text = _IDENTIFIER.sub(_masked, text)
        if not self.names:
            return text
        return _WORD.sub(lambda word: _masked(word) if _bare(word[0]) in self.names else word[0], text)


def site_scrubber(build: Build) -> Scrubber:
    privacy = build.study.privacy
    if not privacy.names_file:
        return Scrubber(privacy.names)
    path = build.data / privacy.names_file
    if not path.is_file():
        raise NotemartError(f"privacy.names_file: {path} does not exist.")
    return Scrubber([*privacy.names, decoded(path.read_bytes(), path.name)])


def _masked(match: re.Match[str]) -> str:
    return re.sub(r"\S", MASK, match[0])


def _bare(word: str) -> str:
    return (word if word.isascii() else re.sub(_ACCENT, "", unicodedata.normalize("NFD", word))).casefold()
