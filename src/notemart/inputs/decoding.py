from bs4 import UnicodeDammit

from notemart.errors import NotemartError


def decoded(raw: bytes, file: str, encoding: str | None = None) -> str:
    """Text in the stated encoding, or else by its byte-order mark, as UTF-8 or as Windows-1252."""
    try:
        if encoding:
            return raw.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise NotemartError(f"{file} cannot be read as '{encoding}'. Correct its `encoding` under `files`.") from None
    return UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
