"""The verdicts on charts, as a file of JSON lines that only grows. An undo is a further line."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl
from pydantic import BaseModel, Field

from notemart.review.fingerprints import with_current_ids
from notemart.review.line_log import append_lines, parsed_lines, read_lines
from notemart.review.samples import private_samples_folder, sample_files, samples_folder

UNSURE = "unsure"
UNNAMED = "(unnamed sheet)"  # the reviewer of a sheet that names none
LONGEST_NAME = 60
Use = Literal["validate", "train", "correct"]  # `correct` is for the queue of doubted labels


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Verdict(BaseModel, frozen=True):
    """A reviewer's later verdict on a chart replaces their earlier one."""

    use: Use
    sample: str
    task: str
    case_id: str
    fingerprint: str | None = None  # where ids are row numbers
    reviewer: str
    value: str | None  # one of the task's `labels`, or UNSURE. None takes the reviewer's verdict back
    comment: str = ""
    settles: bool = False  # it ends a disagreement, and stands over the other verdicts
    is_imported: bool = False  # from a sheet
    rules: dict[str, str] = {}  # the version of each of the task's rules when the chart was read
    round: int | None = None  # of a correction
    suggested: str | None = None  # the label that a correction's model proposed
    at: str = Field(default_factory=now)


VERDICTS = pl.Schema(
    {name: pl.String() for name in Verdict.model_fields}
    | {"settles": pl.Boolean(), "is_imported": pl.Boolean(), "round": pl.Int32()}
)


class _Parsed(NamedTuple):
    content: bytes
    entries: list[Verdict]
    rows: pl.DataFrame


_NOTHING_PARSED = _Parsed(b"", [], VERDICTS.to_frame())


class VerdictLog:
    def __init__(self, out: Path) -> None:
        self.out, self.path = out, samples_folder(out) / "verdicts.jsonl"
        self._parsed = _NOTHING_PARSED

    def append(self, verdicts: Sequence[Verdict]) -> None:
        """They are on the disk when this returns."""
        append_lines(private_samples_folder(self.out) / self.path.name, verdicts)

    def entries(self) -> list[Verdict]:
        """Every line, in the order in which they were written."""
        return list(self._read().entries)

    def lines(self, fingerprints: pl.DataFrame) -> pl.DataFrame:
        """The entries as a table, under current ids."""
        return with_current_ids(self._read().rows, fingerprints)

    def reviewers(self) -> list[str]:
        return self._read().rows.remove(reviewer=UNNAMED)["reviewer"].unique().sort().to_list()

    def standing(self, fingerprints: pl.DataFrame) -> pl.DataFrame:
        return _last_words(self._read().rows, fingerprints)

    def _read(self) -> _Parsed:
        """Parses only the lines that are new since the last call, unless the file was edited."""
        content = read_lines(self.path)
        known = self._parsed
        if not (content.startswith(known.content) and known.content.endswith(b"\n")):
            known = _NOTHING_PARSED
        new = parsed_lines(content[len(known.content) :], Verdict, self.path, known.content.count(b"\n") + 1)
        self._parsed = parsed = _Parsed(content, known.entries + new, pl.concat([known.rows, _rows(new)], rechunk=True))
        return parsed


def known_as(typed: str, reviewers: Sequence[str]) -> str:
    """A reviewer who typed their name in another case would otherwise be their own second reader."""

    def tidy(name: str) -> str:
        return " ".join(name[:LONGEST_NAME].split())

    return next((known for known in reviewers if tidy(known).casefold() == tidy(typed).casefold()), tidy(typed))


def has_fingerprints(out: Path) -> bool:
    """Whether any draw or verdict was stored under fingerprints."""
    if any(entry.fingerprint for entry in VerdictLog(out).entries()):
        return True
    with suppress(OSError, pl.exceptions.PolarsError):  # `stored_samples` says which draw is damaged
        drawn = (pl.read_csv(path, infer_schema=False) for path in sample_files(out) if path.name == "drawn.csv")
        return any(rows["fingerprint"].count() for rows in drawn)
    return False


def standing_verdicts(entries: Sequence[Verdict], fingerprints: pl.DataFrame) -> pl.DataFrame:
    """Each reviewer's last word on each chart, in the order of writing, under current ids. `rules` is JSON."""
    return _last_words(_rows(entries), fingerprints)


def _rows(entries: Sequence[Verdict]) -> pl.DataFrame:
    rows = [vars(entry) | {"rules": json.dumps(entry.rules, sort_keys=True)} for entry in entries]
    return pl.DataFrame(rows, VERDICTS)


def _last_words(rows: pl.DataFrame, fingerprints: pl.DataFrame) -> pl.DataFrame:
    verdicts = with_current_ids(rows, fingerprints)
    last = verdicts.unique(["sample", "case_id", "reviewer", "settles", "round"], keep="last", maintain_order=True)
    # An unnamed sheet may be anybody's, so it is never a second opinion: it gives way to a named reviewer.
    is_unnamed = pl.col("reviewer") == UNNAMED
    return last.drop_nulls("value").filter(~is_unnamed | is_unnamed.all().over("sample", "case_id"))


def chart_verdicts(standing: pl.DataFrame) -> pl.DataFrame:
    """A row for each sample and chart that was read, in the order of first reading.

    `label` is null if the chart is unsure, or if its reviewers differ and nobody has settled it: then `is_disputed`.
    """
    value, settles = pl.col("value"), pl.col("settles")
    charts = standing.group_by("use", "sample", "task", "case_id", maintain_order=True).agg(
        verdict=pl.when(settles.any()).then(value.filter(settles).last()).otherwise(value.first()),
        reviewers=(~settles).sum(),
        is_settled=settles.any(),
        is_disputed=(value.n_unique() > 1) & ~settles.any(),
    )
    is_decided = (pl.col("verdict") != UNSURE) & ~pl.col("is_disputed")
    return charts.with_columns(label=pl.when(is_decided).then("verdict")).drop("verdict")
