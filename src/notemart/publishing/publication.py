"""Each publication is a folder, which becomes `OUT/current` once it is whole and on disk."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import BaseFileLock, FileLock

from notemart.core.errors import NotemartError
from notemart.core.version import __version__
from notemart.publishing.current import make_current, new_folder, recover, remove_older

FORMAT_VERSION = 1
MANIFEST = "publication.json"
MODES = {"owner": (0o700, 0o600), "group": (0o750, 0o640)}


def require_same_study(out: Path, study: str) -> None:
    current = out / "current"
    if current.exists() and not (current / MANIFEST).exists():
        raise NotemartError(f"{current} is not a notemart publication. Move it, or choose another output folder.")
    if current.exists() and (other := json.loads((current / MANIFEST).read_bytes())["study"]) != study:
        raise NotemartError(
            f"{out} holds the study '{other}', not '{study}'. "
            f"Choose another output folder, or give this one `name: {other}` to take its place."
        )


def recover_publication(out: Path) -> None:
    """Puts the last publication back, if a build was killed as it replaced it."""
    if (out / "publications").is_dir():
        with _lock(out):
            recover(out)


@contextmanager
def new_publication(out: Path, study: str, synthetic: bool, readable_by: str) -> Iterator[tuple[Path, datetime]]:
    """Yields a folder to fill, and the time of publication. It becomes current only if the block finishes."""
    (out / "publications").mkdir(parents=True, exist_ok=True)
    with _lock(out):
        recover(out)
        require_same_study(out, study)
        now = datetime.now(UTC)
        folder = new_folder(out, now)
        manifest = {
            "format_version": FORMAT_VERSION,
            "study": study,
            "synthetic": synthetic,
            "notemart_version": __version__,
            "published_at": now.isoformat(timespec="seconds"),
        }
        try:
            yield folder, now
            (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
            _seal(folder, readable_by)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        make_current(folder, out)


def remove_earlier_publications(out: Path) -> list[Path]:
    """Leaves only the current one. Returns those that could not be removed."""
    if not (out / "publications").is_dir():
        return []
    with _lock(out):
        recover(out)
        return remove_older(out)


def _lock(out: Path) -> BaseFileLock:
    return FileLock(out / "publications" / ".lock", mode=0o600)


def _seal(folder: Path, readable_by: str) -> None:
    """Set who may read, and have everything on disk before it becomes current."""
    folder_mode, file_mode = MODES[readable_by]
    for path in (*folder.rglob("*"), folder, folder.parent):
        path.chmod(folder_mode if path.is_dir() else file_mode)
        _flush(path)
    if readable_by == "group":
        out = folder.parents[1]
        out.chmod(out.stat().st_mode | 0o050)


def _flush(path: Path) -> None:
    if path.is_file():
        with path.open("r+b") as file:  # Windows flushes only what is open for writing
            os.fsync(file.fileno())
        return
    with suppress(OSError):  # Windows cannot open a folder, and some network drives cannot flush one
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
