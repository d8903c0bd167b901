"""A study that names a frozen model gains whatever that model reads."""

from pathlib import Path
from typing import Any

from notemart.core.errors import NotemartError
from notemart.core.settings import named_after_themselves
from notemart.encoders.encoder import kind_named_in
from notemart.frozen.manifest import MANIFEST, read_manifest


def fill_frozen_models(tree: dict[str, Any], places: list[Path]) -> None:
    """Each frozen model's manifest takes the place of its name. The study's own definitions outrank a model's."""
    locations = named_after_themselves(tree.get("frozen"))
    if not (locations and isinstance(locations, dict)):
        return
    has_own_text = "text" in tree
    tree["frozen"] = {
        name: read_manifest(name, _folder(name, str(location or name), places)) for name, location in locations.items()
    }
    _keep_markup(tree)
    for manifest in tree["frozen"].values():
        _keep_arithmetic(tree.get("embedders") or {}, manifest)
        for section, definitions in manifest["definitions"].items():
            tree[section] = definitions | (tree.get(section) or {})
        _keep_cases_and_moment(tree["tasks"], manifest["definitions"]["tasks"])
    if not has_own_text:
        tree["text"] = {"text": None} | tree.get("text", {})


def _folder(name: str, location: str, places: list[Path]) -> Path:
    folders = [place / location for place in places]
    for folder in folders:
        if (folder / MANIFEST).is_file():
            return folder
    raise NotemartError(f"frozen.{name}: there is no frozen model in {' or '.join(map(str, folders))}.")


def _keep_markup(tree: dict[str, Any]) -> None:
    """Models that were frozen when notes were read as stored keep their scores, if nothing else reads those notes."""
    manifests = tree["frozen"].values()
    has_newer_model = any("markup" in manifest.get("rule_engines", ()) for manifest in manifests)
    if not (has_newer_model or tree.get("models") or tree.get("clusterings")):
        for manifest in manifests:
            for field in manifest["definitions"]["text"].values():
                field["as_stored"] = True


def _keep_arithmetic(embedders: dict[str, Any], manifest: dict[str, Any]) -> None:
    """An embedder that the study defines too takes the frozen model's arithmetic. If it has another, there are two."""
    frozen_embedders, renamed = manifest["definitions"]["embedders"], {}
    for name, frozen in list(frozen_embedders.items()):
        own = {"model": embedders[name]} if isinstance(embedders.get(name), str) else embedders.get(name) or {}
        if "arithmetic" not in frozen or name not in embedders or not isinstance(own, dict):
            continue
        if kind_named_in(own) != "transformer":
            continue
        if own.get("arithmetic") in (None, frozen["arithmetic"]):
            embedders[name] = own | {"arithmetic": frozen["arithmetic"]}
        else:
            renamed[name] = f"{name}_{frozen['arithmetic']}"
            frozen_embedders[renamed[name]] = own | {"arithmetic": frozen["arithmetic"]}
    manifest["renamed_embedders"] = renamed
    manifest["reads"]["vectors"] = [(renamed.get(name, name), field) for name, field in manifest["reads"]["vectors"]]


def _keep_cases_and_moment(tasks: dict[str, Any], frozen_tasks: dict[str, Any]) -> None:
    """A study that defines a frozen model's task again keeps its exclusions and times, unless it states its own."""
    for name, frozen_task in frozen_tasks.items():
        task = tasks[name] or {}
        if isinstance(task, str):
            task = {"kind": task}
        kept = {
            key: frozen_task[key] for key in ("exclude", "predict_at", "at_risk", "lost_if") if frozen_task.get(key)
        }
        if kept and isinstance(task, dict):
            tasks[name] = kept | task
