"""Text in which the span of each value is known. In files it is written as "EF {55|ejection_fraction}%"."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import NamedTuple

_MARK = re.compile(r"\{([^{}]+)\|([^{}|]+)\}")


class Label(NamedTuple):
    field: str
    class_name: str = ""  # empty for a number, which the marked words give


class Piece(NamedTuple):
    text: str
    labels: tuple[Label, ...] = ()


class Mark(NamedTuple):
    label: Label
    start: int
    end: int


@dataclass(frozen=True)
class Marked:
    pieces: tuple[Piece, ...] = ()

    @classmethod
    def parse(cls, written: str) -> "Marked":
        """Raises ValueError for a brace that belongs to no mark."""
        pieces, position = [], 0
        for mark in _MARK.finditer(written):
            labels = tuple(Label(*label.strip().split("=", 1)) for label in mark[2].split(","))
            pieces += [Piece(written[position : mark.start()]), Piece(mark[1], labels)]
            position = mark.end()
        pieces.append(Piece(written[position:]))
        if any("{" in piece.text or "}" in piece.text for piece in pieces):
            raise ValueError("a brace is not part of a mark such as {55|field} or {mild|field=class}")
        return cls(tuple(piece for piece in pieces if piece.text))

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def marks(self) -> list[Mark]:
        marks, start = [], 0
        for piece in self.pieces:
            marks += [Mark(label, start, start + len(piece.text)) for label in piece.labels]
            start += len(piece.text)
        return marks

    def rewritten(self, rewrite: Callable[[str], str]) -> "Marked":
        return Marked(tuple(Piece(rewrite(text), labels) for text, labels in self.pieces))

    def without(self, fields: Container[str]) -> "Marked":
        """The same text, without the marks of these fields."""
        return Marked(
            tuple(
                Piece(text, tuple(label for label in labels if label.field not in fields))
                for text, labels in self.pieces
            )
        )

    def unmarked(self) -> "Marked":
        return joined([self.text])


def on_other_side(field: str) -> str:
    side, _, name = field.partition("_")
    return {"left": f"right_{name}", "right": f"left_{name}"}.get(side, field)


def joined(parts: Iterable[Marked | str], separator: str = "") -> Marked:
    """The parts that are not empty, with the separator between them."""
    pieces: list[Piece] = []
    for part in parts:
        if added := [piece for piece in ([Piece(part)] if isinstance(part, str) else part.pieces) if piece.text]:
            pieces += [Piece(separator), *added] if pieces and separator else added
    return Marked(tuple(pieces))
