"""Where this report has each item of TRIPOD+AI. An item points only to sections that the page really has."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from notemart.core.project import shipped_yaml
from notemart.publishing.report.numbering import Heading

ITEMS = "publishing/report/tripod_ai.yml"


class Item(NamedTuple):
    number: str
    topic: str
    asks: str
    status: str  # reported, partly, stated, authors or not applicable
    places: dict[str, str]  # the anchor of each section, by its number
    note: str  # what the authors must add, or why it does not apply


def checklist(places: Mapping[str, Heading], tasks: Collection[str], facts: Collection[str]) -> list[Item]:
    """`tasks` are the predictions, and `facts` those of the items' conditions that hold for this study."""
    return [_item(entry, places, tasks, facts) for entry in shipped_yaml(ITEMS)["items"]]


def _item(entry: dict[str, Any], places: Mapping[str, Heading], tasks: Collection[str], facts: Collection[str]) -> Item:
    heading = entry["item"], entry["topic"], entry["asks"]
    if "only_if" in entry and entry["only_if"] not in facts:
        return Item(*heading, "not applicable", {}, shipped_yaml(ITEMS)["unless"][entry["only_if"]])

    def anchors_of(patterns: list[str]) -> set[str]:
        return {pattern.replace("TASK", task) for pattern in patterns for task in tasks}

    statement = f"about-{entry.get('about')}"
    wanted = anchors_of([*entry.get("at", []), *entry.get("also_at", []), statement])
    found: dict[str, str] = {}
    for anchor, place in places.items():
        if anchor in wanted:
            found.setdefault(place.number, anchor)
    if not found:
        return Item(*heading, "authors", {}, entry.get("hint", ""))
    if statement in places:
        return Item(*heading, "stated", found, "Nothing checked that their words are complete.")
    if "authors_add" in entry:
        return Item(*heading, "partly", found, entry["authors_add"])
    if anchors_of(entry.get("at", [])) - places.keys():
        return Item(*heading, "partly", found, "What was not measured, or had too few cases to show.")
    for fact, note in entry.get("partly_if", {}).items():
        if fact in facts:
            return Item(*heading, "partly", found, note)
    return Item(*heading, "reported", found, "")
