"""The mentions of the study's term rules. SQL settles them into the cases that meet each rule."""

import polars as pl
import pyarrow as pa

from notemart.rules.corpus import SHOWN_COLUMNS, Corpus
from notemart.rules.settings import EVIDENCE_LENGTH
from notemart.steps.build import Build

COLUMNS = pl.Schema(
    {
        **dict.fromkeys(("rule", "purpose", "case_id", "note_id", "code", "left_out"), pl.String()),
        "mention": pl.Int64(),
        **SHOWN_COLUMNS,
        "dropped_for": pl.String(),
        "context": pl.String(),
    }
)


def find_mentions(build: Build, document_parts: pl.DataFrame) -> pa.Table:
    """A row for each rule, purpose, case and mention. A mention has the same number for every purpose."""
    in_order = document_parts.sort("dated_at", "note_id", "text", "code")
    purposes_by_rule = build.plan.term_rules_run()
    rules = {name: build.study.rules[name] for name in purposes_by_rule}
    fields = {rule.field for rule in rules.values()}
    corpora = {field: Corpus(in_order.filter(field=field), build.cache) for field in fields}
    tables = [pl.DataFrame(schema=COLUMNS)]
    for name, rule in rules.items():
        mentions = corpora[rule.field].mentions(rule).filter(pl.col("purpose").is_in(purposes_by_rule[name]))
        tables.append(_as_rows(mentions).with_columns(rule=pl.lit(name)).select(COLUMNS.names()).cast(COLUMNS))
    return pl.concat(tables).to_arrow()


def _as_rows(mentions: pl.DataFrame) -> pl.DataFrame:
    left_out = pl.col("left_out")
    return mentions.with_columns(
        pl.col("span_start", "span_end") + pl.col("text_start"),  # null for a code, whose text is in no note
        pl.col("evidence", "cue").str.head(EVIDENCE_LENGTH),
        mention=pl.int_range(1, pl.len() + 1).over("purpose", "case_id"),
        counts=pl.col("counts") & left_out.is_null(),
        dropped_for=pl.coalesce(left_out, pl.format("{}: {}", "dropped_for", "cue")),
    )
