"""A stored reader: an ordinary model folder with its head, and a manifest. The cache and an export hold the same."""

import json
from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel, ValidationError

from notemart.core.errors import NotemartError
from notemart.core.files import folder_written_whole
from notemart.core.runtime import heavy_import
from notemart.core.text_store import hash_of_text
from notemart.extraction.reader.decoding import Calibration
from notemart.extraction.reader.reading import TrainedReader
from notemart.extraction.rules import Rules
from notemart.extraction.teaching.marked import Label
from notemart.text.markup import plain_text

FORMAT_VERSION = 1
MANIFEST = "reader.json"


class Manifest(BaseModel):
    format_version: int
    labels: list[Label]
    calibration: Calibration
    trained_on: list[str]  # the hash of each of the user's reports that it learnt from


def hash_of_report(text: str) -> str:
    """The same for a report that was saved again with other line breaks or markup."""
    return hash_of_text(" ".join(plain_text(text).text.split()))


def save_reader(reader: TrainedReader, trained_on: Collection[str], folder: Path) -> None:
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        labels=reader.network.labels,
        calibration=reader.calibration,
        trained_on=sorted(trained_on),
    )
    with folder_written_whole(folder) as staged:
        reader.network.save(staged)
        (staged / MANIFEST).write_text(manifest.model_dump_json(indent=2))


def read_manifest(folder: Path) -> Manifest:
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["format_version"] == FORMAT_VERSION:
            return Manifest.model_validate(stored)
    except (ValueError, KeyError, TypeError, ValidationError):
        raise NotemartError(f"{folder / MANIFEST} is damaged. Copy the folder again, or delete it.") from None
    raise NotemartError(f"{folder} is not a reader of format {FORMAT_VERSION}. It may come from a later release.")


def open_reader(folder: Path, rules: Rules) -> TrainedReader:
    manifest = read_manifest(folder)
    network = heavy_import("notemart.extraction.reader.network").Network.load(folder, manifest.labels)
    return TrainedReader(network, manifest.calibration, rules)
