"""Notes as systems export them, read as their plain text, with spans that lead back to the note as stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from notemart.text.formats.escapes import read_backslashes, read_excel_escapes, read_unseen_characters
from notemart.text.formats.hl7 import read_hl7_escapes, read_hl7_message
from notemart.text.formats.html import read_entities, read_html
from notemart.text.formats.rewriting import Rewriting
from notemart.text.formats.rtf import read_rtf

LONGEST_EVIDENCE = 200  # no mart holds more of a note, however much markup lies between two words

# From the outside in: a workbook can hold an HL7 message that holds RTF.
READERS = (
    read_excel_escapes,
    read_hl7_message,
    read_hl7_escapes,
    read_backslashes,
    read_rtf,
    read_entities,
    read_html,
    read_unseen_characters,
)
# No reader changes a text that lacks this. Both Python and polars search for it.
_SIGN_OF_MARKUP = "\\\\|<[A-Za-z/!?]|&[#A-Za-z0-9]+;|&nbsp|_x00|[\xa0\xad\u2007-\u2011\u2028\u2029\u202f\u2060\ufeff]"


@dataclass(frozen=True)
class PlainText:
    """The text that a reader of a note sees."""

    text: str
    stored: str
    rewritings: Sequence[Rewriting] = ()  # that led to it from the note as stored

    def stored_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the plain text lies in the note as stored. It is cut short if markup makes it too long."""
        longest = max(end - start, LONGEST_EVIDENCE)
        for rewriting in reversed(self.rewritings):
            start, end = rewriting.source_span(start, end)
        return start, min(end, start + longest)

    def plain_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the note as stored lies in the plain text. It is empty if a reader sees none of it."""
        for rewriting in self.rewritings:
            start, end = rewriting.span_from(start, end)
        return start, end


def plain_text(stored: str) -> PlainText:
    """Reads HTML, RTF, HL7 and escapes. A text without any comes back as it is."""
    text, rewritings = stored, []
    if re.search(_SIGN_OF_MARKUP, stored):
        for read in READERS:
            if rewriting := read(text):
                text = rewriting.text
                rewritings.append(rewriting)
    return PlainText(text, stored, rewritings)


def plain_texts(stored: pl.Series) -> pl.Series:
    """The plain text of each note. Only the distinct notes that may have markup reach Python."""
    marked_up = stored.filter(stored.str.contains(_SIGN_OF_MARKUP)).unique()
    if marked_up.is_empty():
        return stored
    return stored.replace(marked_up, pl.Series([plain_text(text).text for text in marked_up], dtype=pl.String))
