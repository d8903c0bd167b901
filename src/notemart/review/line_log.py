"""A file of JSON lines that only grows, and that several processes can add to."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from notemart.core.errors import NotemartError

Entry = TypeVar("Entry", bound=BaseModel)


def append_lines(path: Path, entries: Sequence[BaseModel]) -> None:
    """They are on the disk when this returns. The file's folder must exist."""
    lines = "".join(f"{entry.model_dump_json()}\n" for entry in entries).encode()
    with FileLock(path.with_suffix(".lock")):
        path.touch(0o600)
        with path.open("r+b") as file:
            whole = _whole_lines(file.read())
            file.seek(len(whole.rstrip(b"\n")))
            file.write(b"\n" + lines if whole else lines)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())


def read_lines(path: Path) -> bytes:
    return _whole_lines(path.read_bytes()) if path.exists() else b""


def parsed_lines(content: bytes, model: type[Entry], path: Path, first_number: int = 1) -> list[Entry]:
    entries = []
    for number, line in enumerate(content.splitlines(), first_number):
        try:
            if line.strip():
                entries.append(model.model_validate_json(line))
        except ValidationError:
            raise NotemartError(f"Line {number} of {path} is damaged. Mend it or delete it.") from None
    return entries


def _whole_lines(content: bytes) -> bytes:
    """Without the half line that a crash leaves. A last line that an editor saved without its end is whole."""
    start = content.rfind(b"\n") + 1
    try:
        json.loads(content[start:])
    except ValueError:
        return content[:start]
    return content
