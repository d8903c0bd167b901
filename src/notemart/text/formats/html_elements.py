"""The elements of HTML and of CDA's narrative: how each is laid out, and whether a reader sees it."""

import re
from typing import NamedTuple


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


VOID = _names("area base br col embed hr img input link meta param source track wbr")
PARAGRAPHS = _names("blockquote h1 h2 h3 h4 h5 h6 hr p paragraph section table title")
BLOCKS = _names(
    "address article aside caption center dd details div dl dt fieldset figcaption figure footer form header legend "
    "list main nav noscript ol pre summary text ul"
)
ITEMS = _names("item li")
CELLS = _names("td th")
INLINE = _names(
    "a abbr acronym b bdi big button cite code content em font i ins label linkhtml mark nobr option q select small "
    "span strong sub sup textarea time tt u"
)
UNSEEN = _names("del head s script strike style template xml")
FRAMES = _names("body colgroup html tbody tfoot thead tr")
KNOWN = VOID | PARAGRAPHS | BLOCKS | ITEMS | CELLS | INLINE | UNSEEN | FRAMES
# In these a run of white space is one space. Elsewhere it is kept, as in a plain note that has a word in bold.
FLOWING = (PARAGRAPHS | BLOCKS | ITEMS | CELLS) - {"pre", "text"}
# An element, with those that it ends if they were left open.
ENDS = {
    "body": _names("head"),
    "li": _names("li p"),
    "option": _names("option"),
    "p": _names("p"),
    "td": _names("p td th"),
    "th": _names("p td th"),
    "tr": _names("p td th tr"),
}

_UNSEEN_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|line-through")
_KEEPS_SPACE = re.compile(r"(?i)white-space\s*:\s*(?:pre|break-spaces)")


class Element(NamedTuple):
    name: str
    is_unseen: bool = False  # hidden, deleted or struck out, so that a reader would not take it as said
    is_flowing: bool = False

    @property
    def is_xml(self) -> bool:
        """Word's own elements, such as `o:p`, are part of its HTML."""
        return bool(self.name) and self.name not in KNOWN and ":" not in self.name

    def child(self, name: str, attributes: dict[str, str], class_styles: dict[str, str]) -> "Element":
        styles = [class_styles.get(style_class, "") for style_class in attributes.get("class", "").split()]
        style = ";".join([*styles, attributes.get("style", "")])
        is_unseen = (
            self.is_unseen
            or (name in UNSEEN and not (self.is_xml and name in ("head", "s")))  # of an exam, or of a SOAP note
            or (name == "option" and "selected" not in attributes)
            or "hidden" in attributes
            or attributes.get("revised") == "delete"
            or bool(_UNSEEN_STYLE.search(style))
        )
        keeps_space = name == "pre" or bool(_KEEPS_SPACE.search(style))
        return Element(name, is_unseen, not keeps_space and (self.is_flowing or name in FLOWING))


def styles_by_class(sheet: str) -> dict[str, str]:
    """The style of each class in a style sheet. Rules from `@media` on are for other devices, such as printers."""
    styles = {}
    for rule in sheet.partition("@media")[0].split("}"):
        selectors, _, style = rule.partition("{")
        for selector in selectors.replace("<!--", "").split(","):
            if of_a_class := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()):
                styles[of_a_class[1]] = style
    return styles
