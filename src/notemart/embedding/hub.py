"""Finds out exactly which weights a model's name stands for, without importing torch."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from notemart.cache import fingerprint
from notemart.errors import NotemartError
from notemart.runtime import heavy_import

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


@dataclass(frozen=True)
class ModelSource:
    location: str  # a folder or a hub name
    revision: str | None
    identity: str
    on_disk: bool
    snapshot: str | None = None

    @property
    def folder(self) -> str:
        """Loaded by its name, even a downloaded model has transformers ask the hub for an adapter."""
        return self.snapshot or self.location


def resolve_model(name: str, revision: str | None) -> ModelSource:
    folder = Path(name).expanduser()
    if folder.is_dir():
        files = sorted(path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
        contents = [(path.relative_to(folder).as_posix(), file_hash(path)) for path in files]
        return ModelSource(str(folder), None, fingerprint(contents), on_disk=True)
    hub = heavy_import("huggingface_hub")
    try:
        config = _downloaded_config(name, revision) or _download_config(name, revision)
    except (OSError, ValueError) as error:
        raise NotemartError(
            f"The model '{name}' is not a folder, and could not be fetched from the Hugging Face hub "
            f"({type(error).__name__}). Check its name, or download it elsewhere and name its folder."
        ) from None
    commit = Path(config).parent.name
    # The hub's cache also records that a file does not exist. Until it knows, pooling could be guessed wrongly.
    known = hub.try_to_load_from_cache(name, "modules.json", revision=commit) is not None
    return ModelSource(name, commit, f"{name}@{commit}", on_disk=known, snapshot=str(Path(config).parent))


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _downloaded_config(name: str, revision: str | None) -> str | None:
    hub = heavy_import("huggingface_hub")
    found = (hub.try_to_load_from_cache(name, file, revision=revision) for file in ("config.json", "modules.json"))
    return next((path for path in found if isinstance(path, str)), None)


def _download_config(name: str, revision: str | None) -> str:
    hub = heavy_import("huggingface_hub")
    try:
        return hub.hf_hub_download(name, "modules.json", revision=revision)
    except hub.errors.EntryNotFoundError:
        return hub.hf_hub_download(name, "config.json", revision=revision)
