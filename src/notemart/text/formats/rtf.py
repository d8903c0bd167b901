"""RTF as the text that a word processor shows."""

import codecs
import re
from dataclasses import dataclass, replace

from notemart.text.formats.page import Page
from notemart.text.formats.rewriting import Rewriting

START = "{\\rtf"
# Groups that hold no text of the note. So does any that starts with \*.
UNSEEN_GROUPS = {
    *("colortbl", "filetbl", "fldinst", "fonttbl", "info", "listoverridetable", "listtable", "nonesttables"),
    *("nonshppict", "objdata", "pict", "pntxta", "pntxtb", "revtbl", "shprslt", "stylesheet", "tc", "xe"),
}
UNSEEN_FORMATS = {"v": "hidden", "deleted": "deleted", "strike": "struck", "striked": "struck"}
LINE_ENDS = {"par", "line", "sect", "page", "column", "\n", "\r"}
CHARACTERS = {
    **{"tab": "\t", "emspace": " ", "enspace": " ", "qmspace": " ", "~": " ", "_": "-", "emdash": "—", "endash": "–"},
    **{"bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "\\": "\\", "{": "{", "}": "}"},
}
CODE_PAGES = {  # of a font's character set
    **{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256},
    **{186: 1257, 204: 1251, 222: 874, 238: 1250},
}
SYMBOL_CHARACTER_SET = 2
SYMBOLS = str.maketrans("abgm£³´·®¯\xad", "αβγµ≤≥×•→↓↑")  # as the font Symbol shows them

_TOKEN = re.compile(
    r"(?P<bytes>(?:\\'[\da-fA-F]{2})++)"
    r"|(?:[\r\n]|\\r\\n|\\n(?![a-z]))++"  # line breaks, real or escaped, only lay out the source
    r"|\\(?P<word>[A-Za-z]{1,32})(?P<number>-?\d{1,10})? ?"
    r"|\\(?P<symbol>.?)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]++)",
    re.DOTALL,
)
_BYTE_LENGTH = len(r"\'hh")


@dataclass
class Group:
    """The state that a group inherits, and that ends with it."""

    is_unseen: bool = False
    unseen_formats: frozenset[str] = frozenset()
    font: int | None = None
    fallback_length: int = 1  # how many characters follow each \uN, for readers that lack Unicode


def read_rtf(source: str) -> Rewriting | None:
    return _Reader(source).read() if START in source else None


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.page = source, Page()
        self.groups: list[Group] = []
        self.position = 0
        self.code_page = 1252
        self.default_font: int | None = None
        self.character_sets: dict[int | None, int] = {}  # by font
        self.fallback_left = 0
        self.high_surrogate: tuple[int, int] | None = None  # its code, and where it starts
        self.is_in_a_row = False

    def read(self) -> Page:
        """A note can hold several documents, and plain text around them."""
        while (start := self.source.find(START, self.position)) >= 0:
            self._show_plain(start)
            self.page.end_block()
            self.groups, self.position = [Group()], start + 1
            while self.groups and (token := _TOKEN.match(self.source, self.position)):
                self.position = token.end()
                self._follow(token)
            self.page.end_row()
        self._show_plain(len(self.source))
        return self.page

    def _show_plain(self, end: int) -> None:
        if (text := self.source[self.position : end]).strip(" \t\r\n\0"):
            self.page.show(text, self.position, end)

    def _follow(self, token: re.Match[str]) -> None:
        if token["brace"] == "{":
            self.groups.append(replace(self.groups[-1]))
        elif token["brace"]:
            self.groups.pop()
            self.fallback_left = 0
        elif token["text"]:
            start = token.start() + self._skip_fallback(len(token["text"]))
            self._show(self._in_its_font(self.source[start : token.end()]), start, token.end())
        elif token["bytes"]:
            self._show_bytes(token)
        elif word := token["word"] or token["symbol"]:
            self.fallback_left = 0
            self._set_state(word, int(token["number"] or 1))
            if self._is_seen:
                self._lay_out(word, token)

    @property
    def _is_seen(self) -> bool:
        return not (self.groups[-1].is_unseen or self.groups[-1].unseen_formats)

    @property
    def _character_set(self) -> int:
        font = self.groups[-1].font
        return self.character_sets.get(self.default_font if font is None else font, 0)

    def _set_state(self, word: str, number: int) -> None:
        group = self.groups[-1]
        if word == "*" or word in UNSEEN_GROUPS:
            group.is_unseen = True
        elif word == "shptxt":  # a text box, within the settings of its shape
            group.is_unseen = False
        elif word in UNSEEN_FORMATS:
            unseen_format = {UNSEEN_FORMATS[word]}
            group.unseen_formats = (
                group.unseen_formats | unseen_format if number else group.unseen_formats - unseen_format
            )
        elif word == "plain":
            group.unseen_formats, group.font = frozenset(), None
        elif word == "f":
            group.font = number
        elif word == "deff":
            self.default_font = number
        elif word == "fcharset":
            self.character_sets[group.font] = number
        elif word == "ansicpg":
            self.code_page = number
        elif word == "uc":
            group.fallback_length = max(0, number)
        elif word == "bin":
            self.position = min(self.position + max(0, number), len(self.source))

    def _lay_out(self, word: str, token: re.Match[str]) -> None:
        if word in CHARACTERS:
            self._show(CHARACTERS[word], *token.span())
        elif word == "u" and token["number"]:
            self._show_unicode(int(token["number"]) % 0x10000, token)
        elif word in LINE_ENDS:
            self.page.end_line()
        elif word == "trowd" and not self.is_in_a_row:  # Word repeats it at the end of the row
            self.page.start_row()
            self.is_in_a_row = True
        elif word in ("cell", "nestcell"):
            self.page.next_cell()
            self.is_in_a_row = True
        elif word in ("row", "nestrow"):
            self.page.end_row()
            self.is_in_a_row = False
        elif word == "super":
            self.page.superscript()

    def _show(self, text: str, start: int, end: int) -> None:
        is_padding = text.isspace() and self.page.is_between_cells
        if self._is_seen and not is_padding:
            self.page.show(text, start, end)

    def _show_unicode(self, code: int, token: re.Match[str]) -> None:
        high, self.high_surrogate = self.high_surrogate, None
        self.fallback_left = self.groups[-1].fallback_length
        if 0xD800 <= code < 0xDC00:
            self.high_surrogate = code, token.start()
        elif 0xF000 <= code < 0xF100:  # where Word puts the characters of the font Symbol
            self._show(chr(code - 0xF000).translate(SYMBOLS), *token.span())
        elif not 0xDC00 <= code < 0xE000:
            self._show(chr(code), *token.span())
        elif high:
            pair = (chr(high[0]) + chr(code)).encode("utf-16", "surrogatepass").decode("utf-16")
            self._show(pair, high[1], token.end())

    def _show_bytes(self, token: re.Match[str]) -> None:
        """Shows a run of \\'hh. An East Asian character is two bytes, and the second can be written as a letter."""
        start = token.start() + _BYTE_LENGTH * self._skip_fallback(len(token[0]) // _BYTE_LENGTH)
        decoder = _decoder(1252 if self._is_symbol else CODE_PAGES.get(self._character_set, self.code_page))
        for end in range(start + _BYTE_LENGTH, token.end() + 1, _BYTE_LENGTH):
            if character := decoder.decode(bytes.fromhex(self.source[end - 2 : end])):
                self._show(self._in_its_font(character), start, end)
                start = end
        next_character = self.source[self.position : self.position + 1]
        if start < token.end() and next_character not in "\\{}":
            self.position += 1
            self._show(decoder.decode(next_character.encode("ascii", "replace"), final=True), start, self.position)

    @property
    def _is_symbol(self) -> bool:
        return self._character_set == SYMBOL_CHARACTER_SET

    def _in_its_font(self, text: str) -> str:
        return text.translate(SYMBOLS) if self._is_symbol else text

    def _skip_fallback(self, available: int) -> int:
        skipped = min(self.fallback_left, available)
        self.fallback_left -= skipped
        return skipped


def _decoder(code_page: int) -> codecs.IncrementalDecoder:
    try:
        return codecs.getincrementaldecoder({10000: "mac_roman"}.get(code_page, f"cp{code_page}"))("replace")
    except LookupError:
        return codecs.getincrementaldecoder("cp1252")("replace")
