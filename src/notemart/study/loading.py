"""Reads a study file, and reports each fault with its file, line and key."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from notemart.core.errors import NotemartError, nearest
from notemart.core.project import STUDIES_DIR
from notemart.study.cue_changes import extended, share_cues
from notemart.study.faults import described
from notemart.study.frozen_models import fill_frozen_models
from notemart.study.references import reference_faults
from notemart.study.report_types import report_type_definition
from notemart.study.schema import Study
from notemart.study.versions import bring_up_to_date
from notemart.study.yaml_files import KeyPath, Places, read_yaml

SWITCHABLE = ("models", "clusterings", "llms", "extractors")
MEMBER_KEYS = ("average", "stack", "cascade", "merged")  # these are switched on with what lists them


def load_study(name_or_path: str, switched_on: Sequence[str] = (), frozen_models: Path = Path()) -> Study:
    path = find_study(name_or_path)
    places: Places = {(): path.name}
    tree = _read(path, places, ())
    tree.setdefault("name", re.sub(r"[^a-z0-9]+", "_", path.stem.lower()))
    _switch_on(tree, switched_on)
    _fill_report_types(tree)
    share_cues(tree)
    fill_frozen_models(tree, [frozen_models, path.parent])
    try:
        study = Study.model_validate(tree)
        faults = list(dict.fromkeys(reference_faults(study)))
    except ValidationError as error:
        faults = [described(details) for details in error.errors()]
    if faults:
        raise NotemartError("\n".join(_placed(at, message, places) for at, message in faults))
    return study


def find_study(name_or_path: str, beside: Path = Path()) -> Path:
    shipped = {path.stem: path for path in STUDIES_DIR.glob("*.yml")}
    if name_or_path in shipped:
        return shipped[name_or_path]
    if not (beside / name_or_path).is_file():
        raise NotemartError(
            f"'{name_or_path}' is neither a study file nor a shipped study. {nearest(name_or_path, shipped)}"
        )
    return (beside / name_or_path).resolve()


def _read(path: Path, places: Places, including: tuple[Path, ...]) -> dict[str, Any]:
    if path in including:
        raise NotemartError(f"{path.name} includes itself.")
    own, own_places = read_yaml(path)
    bring_up_to_date(own, own_places)
    included = own.pop("include", None) or []
    tree: dict[str, Any] = {}
    for other in included if isinstance(included, list) else [included]:
        tree = extended(tree, _read(find_study(str(other), path.parent), places, (*including, path)))
    tree.pop("name", None)
    places.update(own_places)
    return extended(tree, own)


def _fill_report_types(tree: dict[str, Any]) -> None:
    """Each report gets the whole definition of its type, which by default is the shipped one of its name."""
    if not isinstance(reports := tree.get("reports"), dict):
        return
    for name, given in reports.items():
        report = given if isinstance(given, dict) else {"type": given or name}
        reports[name] = report | {"type": report_type_definition(report.get("type", name), f"reports.{name}")}


def _switch_on(tree: dict[str, Any], names: Sequence[str]) -> None:
    sections = [tree[section] for section in SWITCHABLE if isinstance(tree.get(section), dict)]
    known = {name for section in sections for name in section}
    for name in names:
        if name not in known:
            raise NotemartError(f"The study has no '{name}' to switch on. {nearest(name, known)}")
        for part in (section[name] for section in sections if isinstance(section.get(name), dict)):
            if part.get("enabled") is not True:
                part["enabled"] = True
                members = (member for key in MEMBER_KEYS for member in part.get(key) or ())
                _switch_on(tree, [member for member in members if isinstance(member, str) and member in known])


def _placed(at: KeyPath, message: str, places: Places) -> str:
    # A shorthand leaves steps in the path that the file does not have.
    found: KeyPath = ()
    for key in at:
        if (*found, key) in places:
            found = (*found, key)
    keys = ".".join(key for key in at if isinstance(key, str))
    return f"{places[found]}: {keys}: {message}"
