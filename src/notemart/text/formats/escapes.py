"""Characters that were escaped on the way out of a system, and characters that a reader does not see."""

import json
import re

from notemart.text.formats import rtf
from notemart.text.formats.rewriting import Rewriting, substituted
from notemart.text.words import is_word

# A Windows path of two parts or more. "P:\nrest\nfluids" is a plan under its heading.
PATH = (
    r"(?P<path>(?:(?<![\w\\])[C-NQRT-Zc-z]:|(?<!\S)\\(?=\\\w{2}))"
    r"(?:\\{1,2}(?![nt][A-Z\d-]|r\\n|X0[AD]|E\\)\w[\w.$~-]*+){2,}+)"
)
ESCAPED_RTF = r"{\\rtf"

_EXCEL = re.compile(r"_x00(0[9AD]|A0)_(?:(?<=0D_)\r?\n|(?<=0D_)_x000A_)?")
_BACKSLASHED = re.compile(
    rf"{PATH}|(?P<space>\\{{1,2}}(?:r\\{{1,2}}n|[nrt]))(?=(?P<letters>[a-z]*))"
    r"|(?P<unicode>(?:\\u[dD][89abAB][\da-fA-F]{2})?\\u[\da-fA-F]{4})|\\(?P<quoted>[\"/\\])"
)
_JSON_ESCAPE = re.compile(r'\\[\\/"nrt]')
_UNSEEN = re.compile("[\xa0\xad\u2007\u200b\u200e\u200f\u2011\u2028\u2029\u202f\u2060\ufeff]")
_SEEN_AS = {"\xa0": " ", "\u2007": " ", "\u202f": " ", "\xad": "-", "\u2011": "-", "\u2028": "\n", "\u2029": "\n"}


def read_excel_escapes(source: str) -> Rewriting | None:
    """`_x000D_` is how a workbook stores a carriage return."""
    return substituted(source, _EXCEL, lambda escape: {"09": "\t", "A0": " "}.get(escape[1], "\n"))


def read_backslashes(source: str) -> Rewriting | None:
    """A literal `\\n`, and the other escapes of JSON, in a note where one of them can be nothing else."""
    if rtf.START in source:
        return None
    if ESCAPED_RTF in source:
        return substituted(source, _JSON_ESCAPE, lambda escape: json.loads(f'"{escape[0]}"'))
    if not any(map(_is_surely_an_escape, _BACKSLASHED.finditer(source))):
        return None
    return substituted(source, _BACKSLASHED, _unescaped)


def _is_surely_an_escape(match: re.Match[str]) -> bool:
    if not match["space"]:
        return bool(match["unicode"])
    letters = match["letters"]
    if letters:
        return not is_word(match[0][-1] + letters) and (is_word(letters) or match[0] != "\\r")
    around = match.string[max(0, match.start() - 2) : match.end() + 1]
    return not re.fullmatch(r"\W?[A-Za-z]\\[nrt][^\w\\]?", around)  # "d\t" and "y\n" are shorthand


def _unescaped(match: re.Match[str]) -> str:
    if match["unicode"]:
        return json.loads(f'"{match[0]}"').encode(errors="replace").decode()
    if match["path"] or match["quoted"]:
        return match["path"] or match["quoted"]
    letter, letters = match[0][-1], match["letters"]
    if len(letters) > 2 and is_word(letter + letters) and not is_word(letters) and not match[0].endswith("r\\n"):
        return match[0]  # as in "left\right"
    return "\t" if letter == "t" else "\n"


def read_unseen_characters(source: str) -> Rewriting | None:
    """Non-breaking spaces and hyphens become plain ones. Zero-width characters and soft hyphens are dropped."""

    def seen_as(match: re.Match[str]) -> str:
        neighbours = source[max(0, match.start() - 1) : match.start()] + source[match.end() : match.end() + 1]
        if match[0] == "\xad" and neighbours.isalpha():
            return ""  # elsewhere it is the hyphen of a range or of a line's end
        if match[0] == "\u202f" and neighbours.isdigit():
            return match[0]  # it separates thousands
        return _SEEN_AS.get(match[0], "")

    return None if source.isascii() else substituted(source, _UNSEEN, seen_as)
