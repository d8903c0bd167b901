"""Fingerprints of files, by their content, and of the installed program."""

import os
import sys
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from notemart.core.cache import fingerprint
from notemart.core.project import PACKAGE_DIR, PROJECT_DIR, REPORT_TYPES_DIR
from notemart.core.runtime import versions
from notemart.pretrained.arithmetic import default_arithmetic
from notemart.pretrained.hub import file_hash

DBT_PATHS = ("dbt_project.yml", "profiles.yml", "macros", "models", "python_models", "tests/generic")
UNREAD_FOLDERS = (".git", "__pycache__")


def files_under(paths: Iterable[Path], but: Container[Path] = ()) -> Iterator[Path]:
    """Each of these that is a file, and every file in those that are folders, outside the folders `but`."""

    def refuse(error: OSError) -> None:
        raise error

    for path in paths:
        if path.is_file():
            yield path
        elif path.is_dir():
            for parent, folders, names in os.walk(path, onerror=refuse, followlinks=True):
                folders[:] = [
                    name for name in folders if name not in UNREAD_FOLDERS and Path(parent, name).resolve() not in but
                ]
                yield from filter(Path.is_file, (Path(parent, name) for name in names))


def contents_fingerprint(files: Iterable[Path]) -> str:
    return fingerprint({str(file): file_hash(file) for file in files})


def dbt_project_fingerprint() -> str:
    """Changes with whatever dbt's parse depends on."""
    return fingerprint(contents_fingerprint(files_under(PROJECT_DIR / name for name in DBT_PATHS)), _environment())


def program_fingerprint() -> str:
    """Changes with a new release, an edit to a checkout, a new version of any library, or another arithmetic."""
    own_files = files_under([PACKAGE_DIR, REPORT_TYPES_DIR])
    return fingerprint(contents_fingerprint(own_files), dbt_project_fingerprint(), versions(), default_arithmetic())


def _environment() -> list[str]:
    """Python's version, and the name and version of each installed library, which its folder of metadata bears."""
    libraries = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    return [sys.version, *sorted(libraries)]
