"""A content-addressed cache. Each entry is renamed into place, so a killed run leaves no half entry."""

import hashlib
import json
import os
import sys
import threading
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from notemart.core.files import patiently, private_folder, written_whole

FORMAT = "v1"

Arrays = dict[str, np.ndarray]

# NumPy parses a file's header with `ast`, which can raise SystemError in Python 3.11.7 if two threads use it at once.
reading_arrays = threading.Lock()


def fingerprint(*parts: object) -> str:
    """A key for settings, plain values and numeric arrays."""

    def plain(part: object) -> object:
        if isinstance(part, BaseModel):
            return part.model_dump(mode="json")
        if isinstance(part, np.ndarray) and part.dtype != object:
            return [part.dtype.str, part.shape, hashlib.sha256(part.tobytes()).hexdigest()]
        raise TypeError(f"{type(part).__name__} has no stable fingerprint")

    return hashlib.sha256(json.dumps(parts, default=plain, sort_keys=True).encode()).hexdigest()[:40]


@cache
def source_fingerprint(*packages: str) -> str:
    """A key for the code and data files of some of this library's packages, wherever it is installed."""
    library = Path(__file__).parents[1]
    suffixes = (".py", ".csv", ".txt", ".yml")
    files = [path for package in packages for path in (library / package).rglob("*") if path.suffix in suffixes]
    digests = sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in files)
    # Python's version decides which characters are letters.
    return fingerprint(digests, sys.version_info[:2])


class Key(NamedTuple):
    """An entry's key, and the one that an earlier release gave the same entry."""

    current: str
    former: str

    def within(self, before: Sequence[object] = (), after: Sequence[object] = ()) -> "Key":
        """The key of something that follows from this entry and more."""
        return Key(fingerprint(*before, self.current, *after), fingerprint(*before, self.former, *after))


def mark_used(path: Path) -> None:
    """Pruning removes whatever the latest build did not mark."""
    with suppress(FileNotFoundError):
        os.utime(path)


class Cache:
    def __init__(self, root: Path) -> None:
        self.root = private_folder(private_folder(root) / FORMAT)

    def folder(self, kind: str) -> Path:
        return private_folder(self.root / kind)

    def stored(self, kind: str, key: str) -> Arrays | None:
        path = self.root / kind / f"{key}.npz"
        try:
            with reading_arrays, np.load(path, allow_pickle=False) as stored:
                arrays = dict(stored)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return None
        mark_used(path)
        return arrays

    def arrays(self, kind: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
        """The arrays stored under a key. They are computed when missing or damaged."""
        if (stored := self.stored(kind, key)) is not None:
            return stored
        arrays = compute()
        with written_whole(self.root / kind / f"{key}.npz") as partial, partial.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        return arrays

    def migrated(self, kind: str, key: Key, suffix: str = ".npz") -> str:
        """The current key, under which an entry that an earlier release stored is now found."""
        current, former = (self.root / kind / f"{name}{suffix}" for name in (key.current, key.former))
        if not current.exists():
            with suppress(FileNotFoundError):
                patiently(former.replace, current)
        return key.current

    def start_build(self) -> None:
        (self.root / "started").touch(0o600)

    def finish_build(self) -> None:
        with suppress(FileNotFoundError):
            patiently((self.root / "started").replace, self.root / "finished")

    def running_start(self) -> int | None:
        """When the build that has not finished yet began, in nanoseconds on the file system's own clock."""
        marker = self.root / "started"
        return marker.stat().st_mtime_ns if marker.exists() else None

    def last_finished_start(self) -> int | None:
        """When the last build that finished began, in nanoseconds on the file system's own clock."""
        marker = self.root / "finished"
        return marker.stat().st_mtime_ns if marker.exists() else None
