"""In XML that holds data, a tag says what its text is. It reads as a label, as on a form."""

import re

NAMING_ATTRIBUTES = ("label", "title", "displayname", "name")
UNIT_ATTRIBUTES = ("unit", "units", "uom")
SIDE_ATTRIBUTES = ("side", "laterality")


def field_label(tag_name: str, attributes: dict[str, str]) -> str:
    """`<PelvisDiameter side="left" unit="mm">` gives `left Pelvis Diameter (mm):`."""
    words = re.sub(r"[_.-]|(?<=[a-z]{2})(?=[A-Z])", " ", tag_name)
    name, side, unit = (_first(attributes, keys) for keys in (NAMING_ATTRIBUTES, SIDE_ATTRIBUTES, UNIT_ATTRIBUTES))
    label = " ".join(filter(None, [side, name or words, unit and f"({unit})"]))
    return f"{label}: {attributes.get('value', '')}".rstrip()


def _first(attributes: dict[str, str], keys: tuple[str, ...]) -> str:
    return next((attributes[key] for key in keys if attributes.get(key)), "")
