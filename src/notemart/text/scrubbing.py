"""Masks identifiers before text leaves the machine. The length is kept, so that spans still hold."""

import re
from collections.abc import Iterable

from notemart.errors import NotemartError
from notemart.inputs.decoding import decoded
from notemart.study.build import Build

MASK = "#"
MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"  # noqa: E501
DAY, YEAR = r"[0-3]?\d(?:st|nd|rd|th)?", r"(?:(?:19|2[01])\d\d|'\d\d)"

IDENTIFIERS = {
    "address": r"https?://\S+|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "numeric date": r"\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)?|[0-3]?\d[-/.][0-3]?\d[-/.](?:\d{4}|\d\d)(?!\d)",
    "month and year": rf"[01]?\d/{YEAR}(?!\d)|(?<=\bon )[0-3]?\d/[0-3]?\d(?!\d)",
    "day first": rf"{DAY}(?:\s+of)?[\s-]?{MONTH}(?![a-z])(?:,?\s+{YEAR}|-?\d{{2,4}}(?![\d:]))?",
    "month first": rf"{MONTH}\s*(?:(?:of\s+)?{YEAR}|{DAY}(?:,?\s+{YEAR})?)(?!\d)",
    "time": r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?!\d)(?:\s?[ap]\.?m\b)?|[01]?\d(?:\.[0-5]\d)?\s?[ap]\.?m\b",
    "named id": r"(?:mrn|nhs|ssn|id|acct|account|accession)\b(?:\s*(?:no\b\.?|number))?[\s:#]{0,5}[a-z-]{0,8}\d(?:[\w/-]| (?=\d{3}))*",  # noqa: E501
    "postcode": r"(?-i:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)\b",
    "grouped number": r"(?:\+\d{1,3}[ .-]?)?\(?\d{3,5}\)?[ .-]?\d{2,4}[ .-]\d{4}(?!\d)",
    "long number": r"[a-z]{0,8}-?\d{5,}(?:-?\w)*|[a-z]{1,4}\d\d-\d{3,}",
}
_IDENTIFIER = re.compile(rf"(?<![a-z\d])(?<!\d\.)(?:{'|'.join(IDENTIFIERS.values())})", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")


class Scrubber:
    """Each word of a listed name is masked wherever it stands, in any letter case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = frozenset(word.casefold() for name in names for word in _WORD.findall(name) if len(word) > 1)

    def __call__(self, text: str) -> str:
        text = _IDENTIFIER.sub(_masked, text)
        if not self.names:
            return text
        return _WORD.sub(lambda word: _masked(word) if word[0].casefold() in self.names else word[0], text)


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
