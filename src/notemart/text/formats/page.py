"""Lays out the text of HTML and RTF in lines. A table's row is one line, with a tab between its cells."""

import re

from notemart.text.formats.rewriting import Rewriting

_EXPONENT = re.compile(r"[-−+]?\d")


class Page(Rewriting):
    """Spaces and breaks are held back until text follows, so that a paragraph in a cell does not end its row."""

    def __init__(self) -> None:
        super().__init__()
        self._line_breaks = self._tabs = 0
        self._has_space = self._starts_row = self._starts_superscript = False
        self._bullet = ""

    def show(self, string: str, source_start: int, source_end: int) -> None:
        if not string:
            return
        self.write(self._gap_before(string), source_start, source_start)
        self.write(string, source_start, source_end)
        self._line_breaks = self._tabs = 0
        self._has_space = self._starts_row = self._starts_superscript = False
        self._bullet = ""

    @property
    def is_between_lines_or_cells(self) -> bool:
        return bool(self._line_breaks or self._tabs or not self.last_character)

    @property
    def is_between_cells(self) -> bool:
        return bool(self._tabs or self._starts_row)

    def space(self) -> None:
        self._has_space = True

    def superscript(self) -> None:
        self._starts_superscript = True

    def end_line(self) -> None:
        """Two of these in a row leave a blank line."""
        if not self.is_between_cells:
            self._line_breaks += 1

    def end_block(self, line_breaks: int = 1) -> None:
        """Blocks that end together share their line breaks."""
        if not self.is_between_cells:
            self._line_breaks = max(self._line_breaks, line_breaks)

    def start_item(self) -> None:
        self.end_block()
        self._bullet = "- "

    def start_row(self) -> None:
        self.end_block()
        self._tabs, self._starts_row = 0, True

    def next_cell(self) -> None:
        if not self._starts_row:
            self._line_breaks = 0
        self._tabs += 1

    def end_row(self) -> None:
        if not self._starts_row:
            self._line_breaks = 1
        self._tabs, self._starts_row = 0, False

    def _gap_before(self, string: str) -> str:
        if not self.last_character:
            return self._bullet
        if self._line_breaks or self._tabs:
            return "\n" * self._line_breaks + "\t" * self._tabs + self._bullet
        if self._has_space:
            return " "
        if self._starts_superscript and self.last_character.isdigit() and _EXPONENT.match(string):
            return "^"  # 10^9 is not 109
        return ""
