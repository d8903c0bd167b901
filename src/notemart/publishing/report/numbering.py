"""Numbers the page's headings, so that a link also finds its place on paper."""

import re
from typing import NamedTuple

from markupsafe import Markup

# Users' text is escaped by now, so every tag is the templates' own or a chart's.
HEADING_OR_ANCHOR = re.compile(
    r"(?P<opening>(?:<(?:section|div|details|summary)\b[^<>]*>\s*)*<h(?P<level>[23])\b[^<>]*>)(?P<title>.*?)(?=</h[23]>)"
    r"|<(?:div|table|figure|p|dl|dt|ul|ol|li|details)\b[^<>]*>",
    re.DOTALL,
)
ANCHOR = re.compile(r' id="([^"]+)"')


class Heading(NamedTuple):
    number: str  # such as 4 or 4.2
    title: Markup


class NumberedPage(NamedTuple):
    html: Markup
    places: dict[str, Heading]  # for each anchor, in the page's order: the heading that it opens or stands under

    @property
    def contents(self) -> dict[str, Heading]:
        """The first anchor of each main section."""
        anchors: dict[Heading, str] = {}
        for anchor, heading in self.places.items():
            if "." not in heading.number:
                anchors.setdefault(heading, anchor)
        return {anchor: heading for heading, anchor in anchors.items()}


def numbered(html: str) -> NumberedPage:
    places: dict[str, Heading] = {}
    section, subsection, heading = 0, 0, Heading("", Markup())

    def with_number(found: re.Match[str]) -> str:
        nonlocal section, subsection, heading
        if found["level"] == "2":
            section, subsection = section + 1, 0
            heading = Heading(f"{section}", Markup(found["title"]))
        elif found["level"] == "3":
            subsection += 1
            heading = Heading(f"{section}.{subsection}", Markup(found["title"]))
        places.update(dict.fromkeys(ANCHOR.findall(found["opening"] or found[0]), heading))
        if not found["level"]:
            return found[0]
        return f'{found["opening"]}<span class="section-number">{heading.number}</span> {found["title"]}'

    return NumberedPage(Markup(HEADING_OR_ANCHOR.sub(with_number, html)), places)
