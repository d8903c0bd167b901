"""HL7 version 2: the escapes in a text field, and the text segments of a whole message."""

import re
from itertools import zip_longest

from notemart.text.formats import rtf
from notemart.text.formats.escapes import PATH
from notemart.text.formats.rewriting import Rewriting, substituted

MESSAGE_START = "MSH|^~\\&"
TEXT_TYPES = ("TX", "FT", "")
STRING = "ST"  # a line of text, unless it has a unit
ATTACHMENT = "ED"
CHARACTERS = {"F": "|", "S": "^", "T": "&", "R": "~", "E": "\\", "P": "#"}
COMMANDS = {"br": "\n", "ce": "\n", "sp": "\n\n", "sk": " "}  # the rest only indent or wrap

_ESCAPE = re.compile(
    rf"{PATH}|(?P<shorthand>\b[A-Z]\\[FSRPHN]\\[A-Z]\b(?!\\[A-Z]\\))"  # such as M\R\G
    r"|\\(?:(?P<letter>[FSTREPHN])|\.(?P<command>(?i:br|ce|sp|sk|in|ti|fi|nf)) ?[+-]?\d{0,3}"
    r"|X(?P<bytes>(?:[\da-fA-F]{2})++)|[CM][\dA-F]{4,6})\\"
)
_REPEAT = re.compile(r"~(?! ?\d+(?![.)] )\b)")  # senders forget to escape the one in "EF ~55%"
_HEADING_OR_BREAK = re.compile(rf":(?!\d)|{_REPEAT.pattern}|(?i:\\\.(?:br|sp|ce)|\\X0[AD])")
_SEGMENT = re.compile(r"[^\r\n]+")

Span = tuple[int, int]


def read_hl7_escapes(source: str) -> Rewriting | None:
    return None if rtf.START in source else substituted(source, _ESCAPE, _unescaped)


def _unescaped(match: re.Match[str]) -> str:
    if match["path"] or match["shorthand"]:
        return match[0]
    if match["command"]:
        return COMMANDS.get(match["command"].lower(), "")
    if not match["bytes"]:
        return CHARACTERS.get(match["letter"], "")
    raw = bytes.fromhex(match["bytes"]).replace(b"\r\n", b"\n")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def read_hl7_message(source: str) -> Rewriting | None:
    """Each observation (OBX) and comment (NTE) becomes a line of what it says. Other segments stay as they are."""
    if not source.lstrip("\x0b\ufeff \r\n").startswith(MESSAGE_START):
        return None
    rewriting, last_name = Rewriting(), ""

    def write(span: Span, then: str) -> None:
        rewriting.write(_REPEAT.sub("\n", source[slice(*span)]), *span)
        rewriting.write(then, span[1], span[1])

    segments = list(_SEGMENT.finditer(source))
    for segment, following in zip_longest(segments, segments[1:]):
        fields = _split(source, segment.span(), "|")
        if segment[0].startswith("NTE|") and len(fields) > 3:
            write(fields[3], "\n")
        elif segment[0].startswith("OBX|") and len(fields) > 5:
            name_span = _split(source, fields[3], "^")[:2][-1]  # the words after a code
            name, value_type = source[slice(*name_span)], source[slice(*fields[2])]
            has_a_unit = any(start < end for start, end in fields[6:7])
            if value_type in TEXT_TYPES or (value_type == STRING and not has_a_unit):
                if name and name != last_name:
                    # A narrative starts on a line of its own, so that its first heading is still one.
                    goes_on = following and following[0].split("|")[3:4] == [source[slice(*fields[3])]]
                    write(name_span, ":\n" if goes_on or _HEADING_OR_BREAK.search(source, *fields[5]) else ": ")
                write(fields[5], "\n")
            elif value_type != ATTACHMENT:
                write(name_span, "\t")
                *parts, last_part = _value_and_unit(source, fields)
                for part in parts:
                    write(part, " ")
                write(last_part, "\n")
            last_name = name
        else:
            rewriting.write(segment[0], *segment.span())
            rewriting.write("\n", segment.end(), segment.end())
    return rewriting


def _value_and_unit(source: str, fields: list[Span]) -> list[Span]:
    units = [_split(source, unit, "^")[0] for unit in fields[6:7]]
    parts = [*_split(source, fields[5], "^"), *units]  # a number can be in parts, as >^55 is
    return [(start, end) for start, end in parts if start < end] or [fields[5]]


def _split(source: str, span: Span, separator: str) -> list[Span]:
    spans, start = [], span[0]
    for part in source[slice(*span)].split(separator):
        spans.append((start, start + len(part)))
        start += len(part) + 1
    return spans
