"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from notemart.core.errors import NotemartError
from notemart.core.runtime import heavy_import

# Characters in UTF-8. As Windows-1252 these bytes spell nothing that anyone writes, such as "Ã©" and "â€“".
UTF_8_CHARACTER = re.compile(
    rb"[\xc2-\xc5\xce-\xd1][\x80-\xbf]|[\xe2-\xe7\xeb-\xf0][\x80-\xbf]{2}|(?:[\xe0-\xef][\x80-\xbf]{2}){2}"
)
NOT_IN_WINDOWS_1252 = re.compile(rb"[\x81\x8d\x8f\x90\x9d]")


def decoded_blocks(stream: BinaryIO, file: str, encoding: str | None, size: int) -> Iterator[str]:
    """As `decoded`, for a file of any size: in blocks of whole lines, of about `size` bytes."""
    raw, lines_before = stream.read(size), 0
    is_large = bool(stream.read(1))
    stream.seek(0)
    if is_large and (encoding or raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))):
        yield from _in_one_encoding(stream, file, encoding or "utf-16", size)
        return
    are_utf_8 = set()  # for the blocks that are not ASCII
    while raw := stream.read(size) + stream.readline():
        text = decoded(raw, file, encoding, lines_before)
        if is_large and not raw.isascii():
            are_utf_8.add(raw.endswith(text.encode()))
        if len(are_utf_8) > 1:
            raise NotemartError(
                f"{file}: only some parts are in UTF-8, as shows after line {lines_before}. Save the file in one "
                "encoding. If it is in one already, state its `encoding` under `files`."
            )
        yield text
        lines_before += raw.count(b"\n")


def _in_one_encoding(stream: BinaryIO, file: str, encoding: str, size: int) -> Iterator[str]:
    """In some encodings a line does not end in the byte of a line feed."""
    try:
        lines = io.TextIOWrapper(stream, encoding, newline="")
        while block := lines.read(size) + lines.readline():
            yield block.removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise NotemartError(
            f"{file} cannot be read as '{encoding}'. Correct the file, or its `encoding` under `files`."
        ) from None


def decoded(raw: bytes, file: str, encoding: str | None = None, lines_before: int = 0) -> str:
    """Text in the stated encoding, or else by its byte-order mark, as UTF-8 or as Windows-1252."""
    if not raw:
        return ""
    try:
        if encoding:
            return raw.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise NotemartError(f"{file}: '{encoding}' is not an encoding. Correct it under `files`.") from None
    except UnicodeDecodeError as error:
        raise NotemartError(
            f"{file}, line {lines_before + _line_of(raw, error.start)}: this cannot be read as '{encoding}'. "
            "Correct the line, or the file's `encoding` under `files`."
        ) from None
    with suppress(UnicodeDecodeError):
        return raw.decode("utf-8-sig")
    text = heavy_import("bs4").UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"])
    if not (text.original_encoding or "").startswith("utf"):
        _refuse_unless_windows_1252(raw, file, lines_before)
    return text.unicode_markup or ""


def _refuse_unless_windows_1252(raw: bytes, file: str, lines_before: int) -> None:
    if character := UTF_8_CHARACTER.search(raw):
        stray_byte = re.search("[\udc80-\udcff]", text := raw.decode(errors="surrogateescape"))
        line = lines_before + text.count("\n", 0, stray_byte.start() if stray_byte else 0) + 1
        other_line = lines_before + _line_of(raw, character.start())
        raise NotemartError(
            f"{file}, line {line}: a character is not in UTF-8, although line {other_line} is. "
            "Save the file in one encoding. If it is in one already, state its `encoding` under `files`."
        )
    if unknown := NOT_IN_WINDOWS_1252.search(raw):
        line = lines_before + _line_of(raw, unknown.start())
        raise NotemartError(
            f"{file}, line {line}: a character is in neither UTF-8 nor Windows-1252. "
            "Correct the line, or state the file's `encoding` under `files`."
        )


def _line_of(raw: bytes, position: int) -> int:
    return raw.count(b"\n", 0, position) + 1
