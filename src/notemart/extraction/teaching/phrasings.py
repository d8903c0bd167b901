"""A bank of phrasings: a folder of marked reports and sentences. report_types/phrasings/README.md has the format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from pydantic import ValidationError

from notemart.core.errors import NotemartError
from notemart.core.settings import Settings
from notemart.extraction.report_types import ReportField
from notemart.extraction.teaching.marked import Marked, on_other_side

BLOCK = "=="
WORDINGS = "wordings.yml"


class Wordings(Settings):
    """What may be swapped in a bank's sentences."""

    synonyms: list[list[str]] = []
    grades: list[dict[str, list[str]]] = []  # each is a scale: the words for each of its classes
    sides: list[tuple[str, str]] = []  # a word for left, with its word for right
    earlier: list[str] = []  # after each, a sentence is not about this study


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
    """A text with a mark that these fields do not allow is an error, or else is skipped."""

    def parsed(texts: list[str]) -> list[Marked]:
        marked = [Marked.parse(text) for text in texts if text.strip()]
        misfits = [_misfit(text, fields) for text in marked]
        if any(misfits) and not skips_misfits:
            raise ValueError(next(filter(None, misfits)))
        return [text for text, misfit in zip(marked, misfits, strict=True) if not misfit]

    bank = Phrasings(wordings=_wordings(folder / WORDINGS))
    for path in sorted(folder.glob("*.txt")):
        for line_number, title, lines in _blocks(path):
            try:
                kind, _, headings = title.partition(" ")
                is_one_text = kind in ("report", "passage")
                _add_block(bank, kind, headings, parsed(["\n".join(lines).strip("\n")] if is_one_text else lines))
            except ValueError as error:
                raise NotemartError(f"{path.name}, in the block at line {line_number}: {error}.") from None
    return bank


def plain_lines(folder: Path) -> list[str]:
    """The sentences of a bank that need nothing around them, without their marks."""
    blocks = [block for path in sorted(folder.glob("*.txt")) for block in _blocks(path)]
    return [Marked.parse(line).text for _, title, lines in blocks if title == "lines" for line in lines if line.strip()]


def _wordings(path: Path) -> Wordings:
    if not path.exists():
        return Wordings()
    try:
        return Wordings.model_validate(yaml.load(path.read_bytes(), yaml.BaseLoader) or {})  # "no" stays a word
    except (yaml.YAMLError, ValidationError) as error:
        raise NotemartError(f"{path} cannot be read: {error}") from None


def _blocks(path: Path) -> list[tuple[int, str, list[str]]]:
    """Each block's line number, title and lines. What comes before the first is a comment."""
    blocks: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if line.startswith(f"{BLOCK} ") and line[len(BLOCK) + 1 :][:1].islower():
            blocks.append((number, line.removeprefix(BLOCK).strip(), []))
        elif blocks:
            blocks[-1][2].append(line)
    return blocks


def _add_block(bank: Phrasings, kind: str, headings: str, texts: list[Marked]) -> None:
    lists = {"report": bank.reports, "passage": bank.passages, "lines": bank.lines}
    if kind in lists:
        lists[kind].extend(texts)
    elif kind == "under" and headings:
        bank.sections.append(Section([heading.strip() for heading in headings.split("|")], texts))
    else:
        raise ValueError("a block is `report`, `passage`, `lines`, or `under` with its headings")


def _misfit(text: Marked, fields: dict[str, ReportField]) -> str | None:
    for (name, class_name), _, _ in text.marks:
        if name not in fields:
            return f"'{name}' is not a field of the report type"
        if class_name not in (fields[name].classes or [""]):
            wanted = f"one of {', '.join(fields[name].classes)}" if fields[name].classes else "no class"
            return f"a mark of {name} takes {wanted}"
    return None
