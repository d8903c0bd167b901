"""A validation sample as a blind spreadsheet, and the verdicts that come back in it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from notemart.core.errors import NotemartError, counted
from notemart.review.charts import Chart, Charts, Note, ReviewTask, Span
from notemart.review.given_labels import given_readings, merged_readings
from notemart.review.samples import Sample
from notemart.review.verdict_log import UNSURE, Verdict, VerdictLog, chart_verdicts, known_as

CHARACTERS_AROUND = 120
UNNAMED = "sheet "  # with the sheet's name, it stands for a reviewer who gave none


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
    """Appends those of a sheet's verdicts that the log lacks. Returns the lines to tell the user."""
    stored = log.standing(fingerprints).filter(~pl.col("settles"))
    known_names, spellings = log.reviewers(), {}
    for typed in dict.fromkeys(filter(None, [reviewer, *readings["reviewer"]])):
        spellings[typed] = known_as(typed, known_names)
        known_names.append(spellings[typed])
    readings = readings.with_columns(pl.col("comment").fill_null(""), pl.col("reviewer").replace(spellings))
    named = _with_reviewers(readings, stored, sheet, reviewer and spellings[reviewer])
    # A sheet that was cut down to its verdicts leaves their comments as they are.
    both = named.join(stored, on=["sample", "case_id", "reviewer"], how="left", maintain_order="left", suffix="_stored")
    has_new_comment = (pl.col("comment") != "") & pl.col("comment").ne_missing(pl.col("comment_stored"))
    fresh = both.filter(pl.col("label").ne_missing(pl.col("value")) | has_new_comment)

    sheet_samples = [sample for sample in samples if sample.name in readings["sample"]]
    rules = {
        (sample.name, case_id): sample.draws[draw - 1].rules
        for sample in sheet_samples
        for case_id, draw in sample.drawn.select("case_id", "draw").iter_rows()
    }
    rows = fresh.select("sample", "task", "case_id", "fingerprint", "reviewer", "comment", value="label").to_dicts()
    if rows:
        log.append([Verdict(use="validate", rules=rules[row["sample"], row["case_id"]], **row) for row in rows])

    summary = f"Stored {counted(fresh.height, 'verdict')}"
    if changed := fresh["value"].count():
        summary += f", {changed:,} in place of the same reviewer's earlier one"
    if known := readings.height - fresh.height:
        summary += f". {known:,} had been stored before"
    standing = log.standing(fingerprints)
    progress: list[str] = []
    for sample in sheet_samples:
        progress += _progress(sample, standing, given_readings(sample, samples, labels_input.filter(task=sample.task)))
    return [f"{summary}.", *progress, "The next build gives the figures for the population."]


def _with_reviewers(readings: pl.DataFrame, stored: pl.DataFrame, sheet: Path, reviewer: str | None) -> pl.DataFrame:
    """A name that was typed once is everyone's. Without any, another copy could be a revision or a second opinion."""
    names = readings["reviewer"].drop_nulls().unique()
    name = reviewer or (names.item() if len(names) == 1 else None)
    if name is None:
        unnamed = stored.filter(pl.col("reviewer").str.starts_with(UNNAMED)).unique(["sample", "case_id"], keep="last")
        earlier = unnamed.select("sample", "case_id", earlier="reviewer", earlier_label="value")
        readings = readings.join(earlier, on=["sample", "case_id"], how="left", maintain_order="left")
        name = f"{UNNAMED}{sheet.stem}"
        differs = (pl.col("label") != pl.col("earlier_label")) & (pl.col("earlier") != name)
        if (differing := readings.filter(pl.col("reviewer").is_null(), differs)).height:
            raise NotemartError(
                f"{sheet.name} names no reviewer, and differs from another such sheet on "
                f"{counted(differing.height, 'chart')}. If it is a second reviewer's, add --reviewer NAME. "
                f'If it revises the other, add --reviewer "{differing["earlier"][0]}".'
            )
        readings = readings.with_columns(reviewer=pl.coalesce("reviewer", "earlier"))
    named = readings.with_columns(pl.col("reviewer").fill_null(pl.lit(name)))
    return named.unique(["sample", "case_id", "reviewer"], keep="last", maintain_order=True)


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
    if skipped := unread_charts(sample, standing, given).filter(pl.col("position") < last_read).height:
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
    return " ".join(str(part).removesuffix(" 00:00:00") for part in parts if part is not None)
