"""HTML, and XML narrative such as CDA's, as the text that a browser shows.

HTML parsers take `<PERSON>` and `<normal and HR >` for tags, and drop them. Here a tag must be one of HTML's, or be
closed somewhere in the note, and all else is text.
"""

import re
from collections import Counter
from html import unescape
from html.entities import html5, name2codepoint

from notemart.text.formats.html_elements import (
    BLOCKS,
    CELLS,
    ENDS,
    INLINE,
    ITEMS,
    KNOWN,
    PARAGRAPHS,
    UNSEEN,
    VOID,
    Element,
    styles_by_class,
)
from notemart.text.formats.page import Page
from notemart.text.formats.rewriting import Rewriting, substituted
from notemart.text.formats.xml_fields import field_label

CDA_WRAPPERS = ("clinicaldocument", "component", "structuredbody")

_NAME = r"[A-Za-z][\w:.-]*+"
_ATTRIBUTE = rf"""({_NAME})(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'<>]++))?"""
_ENTITY = r"&(?:#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z][A-Za-z\d]{1,30};|nbsp)"
_TOKEN = re.compile(
    rf"<(?P<slash>/?)(?P<name>{_NAME})(?P<attributes>(?:\s*+{_ATTRIBUTE}){{0,50}}+)\s*+(?P<empty>/?)>"
    r"|(?P<comment><!--)|(?P<declaration>(?i:<!doctype|<\?xml|<!\[(?:if|endif))[^<>]*+>)|(?P<cdata><!\[CDATA\[|\]\]>)"
)
_TEXT_TOKEN = re.compile(rf"(?P<entity>{_ENTITY})|[ \t\r\n]{{2,}}|[\t\r\n]|^ | \Z")
_END_TAG = re.compile(rf"</({_NAME})\s*>")
_SIGN_OF_HTML = re.compile(
    rf"</{_NAME}\s*>|<(?:p|li|hr|td|div)>|<!--"
    r"|(?i:<br\s*/?>|<(?:p|hr)\s*/>|<(?:br|div|font|img|p|span|td) +\w+=|<html[ >]|<!doctype|<\?xml)"
)
_SURE_ATTRIBUTE = re.compile(r"(?i)=|^ (?:hidden|selected|nowrap|noshade)$")


def read_html(source: str) -> Rewriting | None:
    return _Reader(source).read() if _SIGN_OF_HTML.search(source) else None


def read_entities(source: str) -> Rewriting | None:
    """Entities in a text without tags, which may itself be escaped HTML. `er&pr;` is one only in HTML5, and stays."""

    def character(entity: re.Match[str]) -> str:
        name = entity[0].strip("&;")
        return unescape(entity[0]) if name[0] == "#" or name in name2codepoint or name == "apos" else entity[0]

    if "&" not in source or _SIGN_OF_HTML.search(source):
        return None
    return substituted(source, re.compile(_ENTITY), character)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.page = source, Page()
        self.closed_names = Counter(name.lower() for name in _END_TAG.findall(source))
        self.last_closed_name = source[source.rfind("</") + 2 :].partition(">")[0].lower()
        self.last_comment_end = source.rfind("-->")
        self.has_fields = self.closed_names.keys().isdisjoint(CDA_WRAPPERS)
        self.open_elements = [Element("")]
        self.open_names: Counter[str] = Counter()
        self.class_styles: dict[str, str] = {}
        self.row_has_a_cell = False
        self.starts_a_line = True  # an XML element here is a field, and within a line it only marks some words

    def read(self) -> Page:
        shown_to = position = 0
        while token := _TOKEN.search(self.source, position):
            position = token.end()
            if self._is_markup(token):
                self._show(shown_to, token.start())
                shown_to = position = self._follow(token)
        self._show(shown_to, len(self.source))
        return self.page

    def _is_markup(self, token: re.Match[str]) -> bool:
        if token["comment"]:
            return token.end() <= self.last_comment_end
        if not token["name"]:
            return True
        name = token["name"].lower()
        if name in self.closed_names:
            return True
        if _SURE_ATTRIBUTE.search(token["attributes"]) or token["empty"]:
            return name in KNOWN or bool(self.closed_names)
        is_placeholder = token["name"].isupper() and len(name) > 2  # <ADDRESS>, <TIME> or <LINK>
        return name in KNOWN and not (is_placeholder or token["attributes"] or name in UNSEEN)

    def _follow(self, token: re.Match[str]) -> int:
        """Does what a token says, and gives the position at which to go on."""
        if token["comment"]:
            return self.source.index("-->", token.end()) + len("-->")
        name = (token["name"] or "").lower()
        if token["slash"]:
            self._close(name)
        elif name in ("script", "style") and not token["empty"]:
            return self._skip_code(name, token.end())
        elif name:
            self._open(name, token)
        return token.end()

    def _skip_code(self, name: str, start: int) -> int:
        end_tag = re.compile(rf"(?i)</{name}\s*>").search(self.source, start)
        end = end_tag.start() if end_tag else len(self.source)
        if name == "style":
            self.class_styles |= styles_by_class(self.source[start:end])
        return end

    def _open(self, name: str, tag: re.Match[str]) -> None:
        while self.open_elements[-1].name in ENDS.get(name, ()):
            self._close(self.open_elements[-1].name)
        pairs = re.findall(_ATTRIBUTE, tag["attributes"])
        attributes = {key.lower(): unescape(value.strip("\"'")) for key, value in pairs}
        element = self.open_elements[-1].child(name, attributes, self.class_styles)
        if not element.is_unseen:
            self._start_layout(name)
            is_a_field = element.is_xml or name in UNSEEN or (name == "section" and "title" in attributes)
            if is_a_field and self.starts_a_line:
                self._start_field(tag, attributes)
            if attributes.get("type", "").lower() in ("checkbox", "radio"):
                self.page.show("[x] " if "checked" in attributes else "[ ] ", *tag.span())
        if name not in VOID and not tag["empty"]:
            self.open_elements.append(element)
            self.open_names[name] += 1

    def _close(self, name: str) -> None:
        """Closes an element, and any within it that were left open."""
        while self.open_names[name]:
            element = self.open_elements.pop()
            self.open_names[element.name] -= 1
            if not element.is_unseen:
                self._end_layout(element.name)
            if element.name == name:
                break

    def _start_layout(self, name: str) -> None:
        if name == "br":
            self.page.end_line()
        elif name == "tr":
            self.page.start_row()
            self.row_has_a_cell = False
        elif name in CELLS:
            if self.row_has_a_cell:
                self.page.next_cell()
            self.row_has_a_cell = True
        elif name in ITEMS:
            self.page.start_item()
        elif name == "sup":
            self.page.superscript()
        elif name in PARAGRAPHS:
            self.page.end_block(2)
        elif name in BLOCKS:
            self.page.end_block()

    def _start_field(self, tag: re.Match[str], attributes: dict[str, str]) -> None:
        self.page.end_block()
        name = tag["name"].lower()
        is_root = len(self.open_elements) == 1 and self.closed_names[name] == 1 and name == self.last_closed_name
        if self.has_fields and not is_root:
            self.page.show(field_label(tag["name"], attributes), *tag.span())
            self.page.space()

    def _end_layout(self, name: str) -> None:
        if name in ("tr", "table"):
            self.page.end_row()
            self.row_has_a_cell = name == "table" and any(self.open_names[cell] for cell in CELLS)
        if name in PARAGRAPHS:
            self.page.end_block(2)
        elif name in BLOCKS or name in ITEMS:
            self.page.end_block()
        if name not in INLINE and ":" not in name:
            self.starts_a_line = True

    def _show(self, start: int, end: int) -> None:
        """Shows the text between two tags."""
        element, text = self.open_elements[-1], self.source[start:end]
        if element.is_unseen:
            return
        if text.strip():
            self.starts_a_line = text.rstrip(" \t").endswith("\n")
        position = 0
        for token in _TEXT_TOKEN.finditer(text):
            self.page.show(text[position : token.start()], start + position, start + token.start())
            position = token.end()
            if token["entity"]:
                self._show_entity(token[0], start + token.start())
            elif element.is_flowing:
                self.page.space()
            else:
                self._show_space(token[0], start + token.start())
        self.page.show(text[position:], start + position, end)

    def _show_entity(self, entity: str, start: int) -> None:
        character = unescape(entity) if entity[1] == "#" or entity[1:] in html5 or entity == "&nbsp" else entity
        self.page.show(character, start, start + len(entity))

    def _show_space(self, space: str, start: int) -> None:
        if self.page.is_between_lines_or_cells:
            return  # it only lays out the source
        if line_breaks := max(space.count("\n"), space.count("\r")):
            self.page.end_block(line_breaks)
        else:
            self.page.show(space, start, start + len(space))
