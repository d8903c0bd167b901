"""Models to freeze, and frozen models to score with."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from notemart.core.errors import NotemartError
from notemart.core.settings import Name, Settings
from notemart.encoders.encoder import kind_named_in
from notemart.prediction.settings import ScoreKind
from notemart.prediction.value_windows import MEASUREMENTS
from notemart.rules.former_rules import widen_ignoring
from notemart.rules.settings import Term

MANIFEST = "model.json"
PREDICTOR = "predictor.skops"
# Raise one when a change lets its rules flag other cases. A build then tells those who froze a model before.
RULE_ENGINES = {"codes": 2, "terms": 2, "markup": 1, "reports": 1}


class Freeze(Settings):
    model: Name
    task: Name
    for_another_site: bool = False


class ValueRead(Settings):
    """A measurement, or a field of a report, in one window and unit."""

    source: Name
    hours: float | None
    known_beforehand: bool
    name: str
    name_key: str
    unit: str
    other_units: list[str]  # that the training data had too, and that cannot be converted to it
    is_usual: bool  # whether most training cases had it


class Reads(Settings):
    fields: list[Name]
    attributes: list[Name]
    numeric_attributes: list[Name]
    rules: list[Name]
    vectors: list[tuple[Name, Name]]  # each pretrained embedder with a text field
    values: list[ValueRead] = []

    @property
    def sources(self) -> set[str]:
        return {read.source for read in self.values}

    @property
    def reports(self) -> list[str]:
        return sorted(self.sources - {MEASUREMENTS})


class Frozen(Settings):
    """A frozen model's manifest. Loading the study adds `folder` and `renamed_embedders`."""

    format_version: Literal[1, 2] = 2  # version 1 named Python classes in its predictor
    folder: str = ""
    renamed_embedders: dict[Name, Name] = Field(default={}, exclude_if=lambda names: not names)
    task: Name
    score_kind: ScoreKind
    threshold: float | None
    reads: Reads
    definitions: dict[str, dict[str, Any]]  # the parts of the study that it reads
    masked_terms: dict[Name, list[Term]] = {}  # for each text field, the terms that it learnt without
    scrubs: bool
    for_another_site: bool
    settings: list[dict[str, Any]]
    training_fingerprint: str
    training_cases: int
    accuracy: list[dict[str, Any]]
    score_bins: list[dict[str, Any]]
    versions: dict[str, str]
    rule_engines: dict[str, int] = {"codes": 1, "terms": 1}
    has_patient_ids: bool | None = None  # of every training case; release 0.1.0 did not record it


def patients_file(folder: Path) -> Path:
    """The hashed ids of the training patients. It stands beside the folder, which can be handed on without it."""
    return folder.with_name(f"{folder.name}.patients.npy")


def read_manifest(name: str, folder: Path) -> dict[str, Any]:
    """The manifest of the frozen model in a folder, as plain values."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version, definitions = manifest["format_version"], manifest["definitions"]
    except (ValueError, KeyError, TypeError):
        raise NotemartError(f"frozen.{name}: {folder / MANIFEST} is damaged.") from None
    if version not in (1, 2):
        raise NotemartError(f"frozen.{name} is of format {version}, which needs a later release of notemart.")
    if version == 1:
        # Its vectors were computed without any prompt that their model had saved.
        for embedder in definitions["embedders"].values():
            if not embedder.get("vectors_file"):
                embedder.setdefault("prefix", "")
    for embedder in definitions["embedders"].values():
        if kind_named_in(embedder) == "transformer":
            embedder.setdefault("arithmetic", "float32")  # all that there was, before it was recorded
    if manifest.get("rule_engines", {}).get("terms", 1) == 1:
        for rule in definitions["rules"].values():
            widen_ignoring(rule)
    return manifest | {"folder": str(folder.resolve())}
