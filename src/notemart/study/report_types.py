"""Completes the definition of a report type from the shipped ones."""

from typing import Any

from notemart.core.errors import NotemartError, nearest
from notemart.core.project import REPORT_TYPES_DIR
from notemart.study.cue_changes import extended
from notemart.study.yaml_files import read_yaml


def report_type_definition(given: Any, where: str) -> dict[str, Any]:
    """`given` is a shipped type's name, or a definition that may be `based_on` one. All share the common words."""
    shipped = {path.stem: path for path in REPORT_TYPES_DIR.glob("*.yml")}
    stated = dict(given) if isinstance(given, dict) else {"based_on": given}
    definition, _ = read_yaml(shipped["common"])
    if base := str(stated.get("based_on") or ""):
        if base not in shipped:
            raise NotemartError(f"{where}: '{base}' is not a shipped report type. {nearest(base, shipped)}")
        definition = extended(definition, read_yaml(shipped[base])[0])
    if "keywords" in definition and "keywords" not in stated:
        # The shipped keywords know nothing of what the user adds, which must be read wherever it stands.
        stated["keywords"] = [definition["keywords"], _own_phrases(stated)]
    return extended(definition, stated)


def _own_phrases(definition: Any, are_phrases: bool = False) -> list[str]:
    """The names, structures and abbreviations anywhere in a definition, which is not yet validated."""
    if isinstance(definition, list):
        return [phrase for part in definition for phrase in _own_phrases(part, are_phrases)]
    if not isinstance(definition, dict):
        return [definition] if are_phrases and isinstance(definition, str) else []
    phrases = []
    for key, value in definition.items():
        if key == "abbreviations" and isinstance(value, dict):
            phrases += _own_phrases(list(value), are_phrases=True)
        else:
            phrases += _own_phrases(value, are_phrases or key in ("names", "with_unit", "structures"))
    return phrases
