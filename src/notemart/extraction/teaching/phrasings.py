"""A bank of phrasings: a folder of marked reports and sentences. report_types/phrasings/README.md has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import yaml
from pydantic import ValidationError

from notemart.core.decoding import decoded
from notemart.core.errors import NotemartError
from notemart.core.settings import Settings
from notemart.extraction.report_types import ReportField
from notemart.extraction.teaching.marked import Label, Marked, on_other_side

WORDINGS = "wordings.yml"
_BLOCK_START = re.compile(r"\s*== ?([a-z]+|(?i:report|passage|lines)(?=\s*$)|Under\b)(.*)")


class Wordings(Settings):
    """What may be swapped in a bank's sentences."""

    synonyms: list[list[str]] = []
    grades: list[dict[str, list[str]]] = []  # each is a scale: the words for each of its classes
    sides: list[tuple[str, str]] = []  # a word for left, with its word for right
    earlier: list[str] = []  # after each, a sentence is not about this study


class Block(NamedTuple):
    file: str
    line_number: int
    kind: str
    headings: list[str]
    lines: list[str]

    def texts(self) -> list[tuple[int, str]]:
        """Each with the number of its first line."""
        is_one_text = self.kind in ("report", "passage")
        texts = ["\n".join(self.lines).strip("\n")] if is_one_text else [line.rstrip() for line in self.lines]
        return [(number, text) for number, text in enumerate(texts, self.line_number + 1) if text.strip()]


@dataclass(frozen=True)
class Section:
    headings: list[str]
    lines: list[Marked]


@dataclass(frozen=True)
class Phrasings:
    reports: list[Marked] = field(default_factory=list)
    passages: list[Marked] = field(default_factory=list)
    lines: list[Marked] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    wordings: Wordings = field(default_factory=Wordings)

    def __iter__(self) -> Iterator[Marked]:
        yield from (*self.reports, *self.passages, *self.lines)
        for section in self.sections:
            yield from section.lines

    @property
    def fields(self) -> set[str]:
        """The fields that it has marks for, on either side if it can be mirrored."""
        marked = {mark.label.field for text in self for mark in text.marks}
        return marked | {on_other_side(name) for name in marked} if self.wordings.sides else marked

    def split(self, every: int) -> tuple["Phrasings", "Phrasings"]:
        """Two banks with no text in common. The second has one in `every`."""

        def part(is_held_out: bool) -> Phrasings:
            def share(texts: list[Marked]) -> list[Marked]:
                return [text for number, text in enumerate(texts, 1) if (number % every == 0) == is_held_out]

            sections = [Section(section.headings, share(section.lines)) for section in self.sections]
            return Phrasings(share(self.reports), share(self.passages), share(self.lines), sections, self.wordings)

        return part(is_held_out=False), part(is_held_out=True)


def read_phrasings(folder: Path, fields: dict[str, ReportField], skips_misfits: bool = False) -> Phrasings:
    """A mark that these fields do not allow is an error. If misfits are skipped, its field has no marks at all."""
    bank = Phrasings(wordings=_wordings(folder / WORDINGS))
    lists = {"report": bank.reports, "passage": bank.passages, "lines": bank.lines}
    blocks = [(block, _parsed(block)) for block in _blocks(folder)]
    misfits = set()
    for block, parsed in blocks:
        for line_number, marked in parsed:
            for label, _, _ in marked.marks:
                if (fault := _misfit(label, fields)) and not skips_misfits:
                    raise NotemartError(f"{block.file}, line {line_number}: {fault}.")
                if fault:
                    misfits.add(label.field)
    for block, parsed in blocks:
        texts = [marked.without(misfits) for _, marked in parsed]
        if block.kind == "under":
            bank.sections.append(Section(block.headings, texts))
        else:
            lists[block.kind].extend(texts)
    return bank


def _parsed(block: Block) -> list[tuple[int, Marked]]:
    texts = []
    for line_number, written in block.texts():
        try:
            texts.append((line_number, Marked.parse(written)))
        except ValueError as error:
            raise NotemartError(f"{block.file}, line {line_number}: {error}.") from None
    return texts


def plain_lines(folder: Path) -> list[str]:
    """The sentences of a bank that need nothing around them, without their marks."""
    return [Marked.parse(line).text for block in _blocks(folder) if block.kind == "lines" for _, line in block.texts()]


def text_files(folder: Path) -> list[Path]:
    """Without the hidden copies that editors and file servers leave."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if path.suffix.lower() == ".txt" and not path.name.startswith((".", "~"))]


def _wordings(path: Path) -> Wordings:
    if not path.exists():
        return Wordings()
    try:
        stored = yaml.load(decoded(path.read_bytes(), path.name), yaml.BaseLoader)  # "no" stays a word
        return Wordings.model_validate(stored or {})
    except (yaml.YAMLError, ValidationError) as error:
        raise NotemartError(f"{path} cannot be read: {error}") from None


def _blocks(folder: Path) -> Iterator[Block]:
    """What comes before a file's first block is a comment."""
    for path in text_files(folder):
        blocks: list[Block] = []
        for number, line in enumerate(decoded(path.read_bytes(), path.name).splitlines(), 1):
            if start := _BLOCK_START.fullmatch(line):
                kind, headings = (
                    start[1].lower(),
                    [heading.strip() for heading in start[2].split("|") if heading.strip()],
                )
                if kind not in ("report", "passage", "lines", "under") or (kind == "under") != bool(headings):
                    raise NotemartError(
                        f"{path.name}, line {number}: a block is `report`, `passage`, `lines` or `under` headings."
                    )
                blocks.append(Block(path.name, number, kind, headings, []))
            elif blocks:
                blocks[-1].lines.append(line)
        if not blocks:
            raise NotemartError(f"{path.name} has no block. Put the line `== lines` above its sentences.")
        yield from blocks


def _misfit(label: Label, fields: dict[str, ReportField]) -> str | None:
    if label.field not in fields:
        return f"'{label.field}' is not a field of the report type"
    classes = fields[label.field].classes
    if label.class_name not in (classes or [""]):
        return f"a mark of {label.field} takes " + (f"one of {', '.join(classes)}" if classes else "no class")
    return None
