"""A validation sample as a blind spreadsheet, and the verdicts that come back in it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError, counted
from notemart.inputs.offsets import shown_time
from notemart.review.charts import Chart, Charts, Note, ReviewTask, Span
from notemart.review.given_labels import given_readings, merged_readings
from notemart.review.reading_order import fair_readings
from notemart.review.samples import Sample
from notemart.review.verdict_log import UNNAMED, UNSURE, Verdict, VerdictLog, chart_verdicts, known_as

CHARACTERS_AROUND = 120
CHART = ["sample", "case_id"]


def sheet_rows(task: ReviewTask, charts: Charts, case_ids: pl.Series) -> pl.DataFrame:
    """Nothing in them says what any rule or model made of a chart."""
    rows = []
    for case_id in case_ids:
        chart = charts.chart(case_id, task.term_rules)
        passages = "\n\n".join(passage for note in chart.notes for passage in _passages(note))
        notes = "\n\n".join(f"{_heading(note)}\n{note.text}" for note in chart.notes)
        rows.append((case_id, task.name, ", ".join([*task.classes, UNSURE]), passages, notes, _codes(chart)))
    columns = ("case_id", "task", "choices", "passages", "notes", "codes")
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")


def unread_charts(sample: Sample, standing: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    """In the order of reading. `given` are the sample's `given_readings`, of which a tie still wants a verdict."""
    read = pl.concat([standing.filter(sample=sample.name)["case_id"], given.drop_nulls("label")["case_id"]])
    return sample.drawn.remove(pl.col("case_id").is_in(read.implode()))


def store_readings(
    log: VerdictLog,
    readings: pl.DataFrame,
    samples: Sequence[Sample],
    labels_input: pl.DataFrame,
    fingerprints: pl.DataFrame,
    sheet: Path,
    reviewer: str | None,
) -> list[str]:
    """Appends the rows that changed since they were last imported. Returns the lines to tell the user."""
    stored = log.standing(fingerprints).filter(~pl.col("settles"))
    known_names, spellings = log.reviewers(), {}
    for typed in dict.fromkeys(filter(None, [reviewer, *readings["reviewer"]])):
        spellings[typed] = known_as(typed, known_names)
        known_names.append(spellings[typed])
    readings = readings.with_columns(pl.col("comment").fill_null(""), pl.col("reviewer").replace(spellings))
    named = _with_reviewers(readings, reviewer and spellings[reviewer])
    changed_rows = _changed_rows(named, log.lines(fingerprints).filter(settles=False))
    _refuse_unnamed_changes(changed_rows, stored, sheet)
    fresh = changed_rows.join(stored, on=[*CHART, "reviewer"], how="left", maintain_order="left", suffix="_stored")

    sheet_samples = [sample for sample in samples if sample.name in readings["sample"]]
    rules = {
        (sample.name, case_id): sample.draws[draw - 1].rules
        for sample in sheet_samples
        for case_id, draw in sample.drawn.select("case_id", "draw").iter_rows()
    }
    rows = fresh.select("sample", "task", "case_id", "fingerprint", "reviewer", "comment", value="label").to_dicts()
    if rows:
        log.append(
            [
                Verdict(use="validate", is_imported=True, rules=rules[row["sample"], row["case_id"]], **row)
                for row in rows
            ]
        )

    summary = f"Stored {counted(fresh.height, 'verdict')}"
    if changed := fresh.filter(pl.col("label") != pl.col("value")).height:
        summary += f", {changed:,} in place of the same reviewer's earlier one"
    if known := readings.height - fresh.height:
        summary += f". {known:,} had been stored before"
    standing = log.standing(fingerprints)
    progress: list[str] = []
    for sample in sheet_samples:
        progress += _progress(sample, standing, given_readings(sample, samples, labels_input.filter(task=sample.task)))
    return [
        f"{summary}.",
        *progress,
        *_about_unnamed(fresh, stored),
        "The next build gives the figures for the population.",
    ]


def _with_reviewers(readings: pl.DataFrame, reviewer: str | None) -> pl.DataFrame:
    """A name that was typed once is everyone's."""
    names = readings["reviewer"].drop_nulls().unique()
    name = reviewer or (names.item() if len(names) == 1 else UNNAMED)
    named = readings.with_columns(pl.col("reviewer").fill_null(pl.lit(name)))
    return named.unique([*CHART, "reviewer"], keep="last", maintain_order=True)


def _changed_rows(rows: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """A row that is as it was last imported does nothing, or an old sheet would undo later work in the workbench."""
    imported = lines.filter("is_imported").unique([*CHART, "reviewer"], keep="last", maintain_order=True)
    pairs = rows.with_row_index().join(imported, on=CHART, suffix="_then")
    pairs = pairs.join(lines.select(*CHART, "reviewer", has_read=True).unique(), on=[*CHART, "reviewer"], how="left")
    is_own = pl.col("reviewer") == pl.col("reviewer_then")
    # The sheet may have gained its name since. Then its rows are stored under that, unless they were read again.
    was_unnamed = (pl.col("reviewer_then") == UNNAMED) & pl.col("has_read") & ~is_own.any().over("index")
    # A sheet that was cut down to its verdicts leaves their comments as they are.
    has_same_comment = (pl.col("comment") == "") | (pl.col("comment") == pl.col("comment_then"))
    unchanged = pairs.filter(
        is_own | was_unnamed | (pl.col("reviewer") == UNNAMED), pl.col("label") == pl.col("value"), has_same_comment
    )
    return rows.with_row_index().join(unchanged, on="index", how="anti", maintain_order="left").drop("index")


def _refuse_unnamed_changes(rows: pl.DataFrame, stored: pl.DataFrame, sheet: Path) -> None:
    """Against a named reviewer's verdict, an unnamed one could be a revision or a second opinion."""
    both = rows.filter(reviewer=UNNAMED).join(stored.remove(reviewer=UNNAMED), on=CHART)
    if differing := both.filter((pl.col("label") != pl.col("value")).all().over(CHART)).n_unique(CHART):
        raise NotemartError(
            f"{sheet.name} names no reviewer, and differs from a named one on {counted(differing, 'chart')}. "
            "Say whose it is, with --reviewer NAME."
        )


def _about_unnamed(fresh: pl.DataFrame, stored: pl.DataFrame) -> Iterator[str]:
    earlier = stored.filter(reviewer=UNNAMED).select(*CHART, earlier="value")
    is_replaced = (pl.col("reviewer") != UNNAMED) | (pl.col("label") != pl.col("earlier"))
    if replaced := fresh.join(earlier, on=CHART).filter(is_replaced).n_unique(CHART):
        yield (
            f"This replaces {counted(replaced, 'verdict')} of a sheet that named no reviewer. If that was someone "
            "else's, import each sheet again with --reviewer NAME."
        )
    elif UNNAMED in fresh["reviewer"]:
        yield "The sheet names no reviewer. Before a second one reads its charts, import it with --reviewer NAME."


def _progress(sample: Sample, standing: pl.DataFrame, given: pl.DataFrame) -> Iterator[str]:
    charts = sample.drawn.join(
        merged_readings(chart_verdicts(standing.filter(sample=sample.name)), given), on="case_id"
    )
    disputed = int(charts["is_disputed"].sum())
    unsure = charts["label"].null_count() - disputed
    yield f"{sample.name}: {charts.height:,} of {counted(sample.drawn.height, 'chart')} read, {unsure:,} unsure."
    if disputed:
        yield f"Reviewers differ on {counted(disputed, 'chart')}. Each is unsure until you settle it in the workbench."
    last_read = charts.remove("is_carried")["position"].max() or 0
    if waiting := charts.height - fair_readings(sample, sample.frame, charts).height:
        yield (
            "The charts that were read are plainly unlike those that were passed over, as when a sheet is sorted. "
            f"So {counted(waiting, 'verdict')} cannot count yet. Sort the sheet by `order`, and fill its gaps."
        )
    elif skipped := unread_charts(sample, standing, given).filter(pl.col("position") < last_read).height:
        yield (
            f"{counted(skipped, 'chart')} before the last verdict had none. Read them, or mark them `{UNSURE}`: "
            "passing over the hard ones biases the figures."
        )


def _passages(note: Note) -> Iterator[str]:
    """The words around the mentions, each of which stands in double brackets. Near mentions share a passage."""
    groups: list[list[Span]] = []
    for span in note.highlights:
        if groups and span[0] - groups[-1][-1][1] <= 2 * CHARACTERS_AROUND:
            groups[-1].append(span)
        else:
            groups.append([span])
    for spans in groups:
        start, end = max(0, spans[0][0] - CHARACTERS_AROUND), spans[-1][1] + CHARACTERS_AROUND
        passage, reached = "..." if start else "", start
        for first, last in spans:
            passage += f"{note.text[reached:first]}[[{note.text[first:last]}]]"
            reached = last
        passage += note.text[reached:end] + ("..." if end < len(note.text) else "")
        yield f"{_heading(note)} {' '.join(passage.split())}"


def _heading(note: Note) -> str:
    return f"[{_joined(note.written_at, note.note_type) or note.note_id}]"


def _codes(chart: Chart) -> str:
    fields = ("coded_at", "code_system", "code", "description")
    return "\n".join(_joined(*(code[field] for field in fields)) for code in chart.codes)


def _joined(*parts: object) -> str:
    return " ".join(shown_time(part) if isinstance(part, datetime) else str(part) for part in parts if part is not None)
