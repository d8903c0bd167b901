"""What an extraction method is given to work with."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from notemart.core.cache import Cache
from notemart.extraction.rules import Rules
from notemart.inputs.mapping import DataFolder
from notemart.services.chat import Chat


class ChatOpener(Protocol):
    def __call__(self, llm: str, is_sampled: bool = True) -> Chat: ...


class Reference(NamedTuple):
    """A report whose true values are known."""

    text: str  # as stored
    patient_id: str  # the note's own id, where it has no patient
    values: dict[str, str | float | None]  # None where the report states none. A field that is unknown is left out.
    other_texts: tuple[str, ...] = ()  # the same patient's reports without known values, on one of its references


@dataclass(frozen=True)
class Context:
    """One extractor at work on one report type."""

    extractor: str  # its name
    report: str  # the report type's name
    is_only_report: bool  # whether the extractor has no other report type to read
    rules: Rules  # every method needs them, if only to locate a value in its report
    cache: Cache
    seed: int
    data_folder: DataFolder
    models_folder: Path  # where students are exported
    chat: ChatOpener
    scheduler: str | None
    references: Sequence[Reference] = ()  # of this report type, in the order of their notes' ids
