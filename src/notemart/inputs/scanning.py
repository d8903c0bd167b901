"""Works through a table that may be larger than memory, a piece at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TypeVar

import polars as pl

from notemart.inputs.findings import FindingsSoFar
from notemart.inputs.table import Table

Result = TypeVar("Result")


def scanned(pieces: Callable[[], Iterable[Table]], work: Callable[[Iterator[Table]], Result]) -> Result:
    """`work` is given each piece in turn, and starts afresh if a late one changes how an early one must be read."""
    findings = FindingsSoFar()
    while True:
        result = work(_with_findings(iter(pieces()), findings))
        if not findings.were_misleading:
            break
        findings = FindingsSoFar(findings)
    if findings.doubts:
        raise findings.doubts[0]
    return result


def in_one_piece(pieces: Iterable[Table]) -> Table:
    first, *others = pieces
    return replace(first, rows=pl.concat([first.rows, *(piece.rows for piece in others)]))


def _with_findings(pieces: Iterator[Table], findings: FindingsSoFar) -> Iterator[Table]:
    first = list(islice(pieces, 2))
    if len(first) == 1:
        return iter(first)
    return (replace(piece, findings=findings) for piece in chain(first, pieces))
