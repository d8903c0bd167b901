"""Assertions against people's labels: on case reports (MACCROBAT), and on the ConText kit's sentences.

Usage: python benchmarks/assertions.py SHARED [--unread], where SHARED holds the folder data. With --unread it scores
the half of the case reports that the cues were not developed on.
"""

import sys
from pathlib import Path

import polars as pl
from maccrobat import half

import notemart
from notemart.rules.settings import Rule

IGNORED = Rule.model_fields["ignoring"].default


def with_assertions(notes: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    texts = dict(notes.rows())
    spans = mentions.select("note_id", "start", "end").rows()
    found = [sorted(notemart.assertions(texts[note_id], start, end)) for note_id, start, end in spans]
    return mentions.with_columns(found=pl.Series(found, dtype=pl.List(pl.String)))


def has(*assertions: str) -> pl.Expr:
    return pl.col("found").list.eval(pl.element().is_in(assertions)).list.any()


def f1(truth: pl.Expr, found: pl.Expr) -> pl.Expr:
    return 2 * (truth & found).sum() / (truth.sum() + found.sum())


def case_reports(shared: Path, is_read: bool = True) -> dict[str, float]:
    """Its annotators mark a resolved finding as negated."""
    rows = with_assertions(half(shared, "notes", is_read), half(shared, "mentions", is_read))
    is_affirmed = pl.col("assertion") == "affirmed"
    figures = rows.select(
        mentions=pl.len(),
        negation_f1=f1(pl.col("assertion") == "negated", has("negated", "resolved")),
        wrongly_kept_or_dropped=(is_affirmed == has(*IGNORED, "resolved")).mean(),
        the_same_if_resolved_is_kept=(is_affirmed == has(*IGNORED)).mean(),
    )
    return figures.row(0, named=True)


def context_kit(shared: Path) -> dict[str, float]:
    folder = shared / "data/context_kit"
    rows = with_assertions(pl.read_csv(folder / "notes.csv"), pl.read_csv(folder / "mentions.csv"))
    figures = rows.select(
        mentions=pl.len(),
        negation_f1=f1(pl.col("negation") == "Negated", has("negated", "resolved")),
        hypothetical_f1=f1(pl.col("temporality") == "Not particular", has("hypothetical")),
        historical_f1=f1(pl.col("temporality") == "Historical", has("historical")),
    )
    return figures.row(0, named=True)


if __name__ == "__main__":
    shared = Path(sys.argv[1])
    results = {"case reports": case_reports(shared, "--unread" not in sys.argv), "ConText kit": context_kit(shared)}
    for name, figures in results.items():
        print(f"{name}: {', '.join(f'{figure} {value:.4g}' for figure, value in figures.items())}")
