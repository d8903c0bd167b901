"""Finds the files that a build could read, without reading them.

Every text in the study is tried as a file's name. That finds a few files too many, and never misses the file of a
setting that is added later.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, get_args

from notemart.inputs.files import files_in, holds_only_reports
from notemart.inputs.queries import Query
from notemart.inputs.settings import InputName
from notemart.review.reports.samples import report_files
from notemart.review.rounds import rounds_folder
from notemart.review.samples import sample_files
from notemart.runner.fingerprints import files_under
from notemart.steps.build import Build


def files_named(build: Build) -> list[Path]:
    """The study's own files are not among them. Their content is in its settings."""
    listing = cache(_entries_by_name)
    found: set[Path] = set()
    for name in _possible_names(build):
        with suppress(OSError, ValueError):  # most texts are no valid path
            wanted = build.data / name
            found.update(listing(wanted.parent).get(wanted.name.lower(), ()))
    is_one_folder_of_notes = not build.study.inputs and holds_only_reports(build.data)
    files = set(files_in(build.data, is_data_folder=True) if is_one_folder_of_notes or build.data in found else ())
    files.update(files_under([*found - {build.data, build.out}, rounds_folder(build.out)], but={build.out}))
    return sorted({*files, *sample_files(build.out), *report_files(build.out)})


def _possible_names(build: Build) -> set[str]:
    names = set(get_args(InputName))
    sections = build.study.model_dump(mode="json", by_alias=True, exclude_unset=True).values()
    for key, text in _texts(list(sections)):
        if key == "select":
            names.update(Query(text).tables)
        elif re.search(r"\w|^\.", text):  # a slash alone is a unit's, and not the root of the disk
            names.add(text)
    return names


def _texts(tree: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each key and each text in a tree of settings, with the key that it stands under."""
    if isinstance(tree, str):
        yield key, tree
    elif isinstance(tree, list):
        for item in tree:
            yield from _texts(item, key)
    elif isinstance(tree, dict):
        for own_key, value in tree.items():
            yield "", own_key
            yield from _texts(value, own_key)


def _entries_by_name(folder: Path) -> dict[str, list[Path]]:
    """Notes.csv.gz is listed under `notes`, `notes.csv` and `notes.csv.gz`."""
    entries = defaultdict(list)
    for entry in folder.iterdir() if folder.is_dir() else ():
        parts = entry.name.lower().split(".")
        for count in range(1, len(parts) + 1):
            entries[".".join(parts[:count])].append(entry)
    return entries
