"""The mentions of the study's term rules, which SQL settles into cases, and the texts without a label's terms."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.rules import masking
from notemart.rules.corpus import SHOWN_COLUMNS, Corpus
from notemart.rules.settings import EVIDENCE_LENGTH, NOT_NEW
from notemart.steps.build import Build

COLUMNS = pl.Schema(
    {
        **dict.fromkeys(("rule", "timeframe", "case_id", "note_id", "code", "left_out"), pl.String()),
        "mention": pl.Int64(),
        **SHOWN_COLUMNS,
        "dropped_for": pl.String(),
        "context": pl.String(),
        "dated_at": pl.Datetime("us"),
    }
)


def find_mentions(build: Build, document_parts: pl.DataFrame) -> pa.Table:
    """A row for each rule, timeframe, case and mention. A mention has the same number in every timeframe."""
    in_order = document_parts.sort("dated_at", "note_id", "text", "code")
    timeframes_by_rule = build.plan.term_rules_run()
    rules = {name: build.study.rules[name] for name in timeframes_by_rule}
    fields = {rule.field for rule in rules.values()}
    corpora = {field: Corpus(in_order.filter(field=field), build.cache) for field in fields}
    tables = [pl.DataFrame(schema=COLUMNS)]
    for name, rule in rules.items():
        timeframes = [timeframe.name for timeframe in timeframes_by_rule[name]]
        mentions = corpora[rule.field].mentions(rule).filter(pl.col("timeframe").is_in(timeframes))
        tables.append(_as_rows(mentions).with_columns(rule=pl.lit(name)).select(COLUMNS.names()).cast(COLUMNS))
    return pl.concat(tables).to_arrow()


def mask_label_terms(build: Build, document_parts: DuckDBPyRelation) -> pa.Table:
    """A row for each field and distinct text from which terms are taken."""
    tables = [pl.DataFrame(schema={**masking.SCHEMA, "field": pl.String})]
    if terms_by_field := build.plan.masked_terms():
        read = document_parts.filter("timeframe = 'phenotype' and left_out is null")
        texts = read.select("field, coalesce(plain_text, text) as text").pl()
        for field, terms in terms_by_field.items():
            masked = masking.masked_texts(texts.filter(field=field)["text"], terms)
            tables.append(masked.with_columns(field=pl.lit(field)))
    return pl.concat(tables).to_arrow()


def _as_rows(mentions: pl.DataFrame) -> pl.DataFrame:
    left_out = pl.col("left_out")
    is_not_new = pl.any_horizontal(pl.col("assertions").list.contains(assertion) for assertion in NOT_NEW)
    is_no_outcome = is_not_new & (pl.col("timeframe") == "outcome")
    return mentions.with_columns(
        pl.col("span_start", "span_end") + pl.col("text_start"),  # null for a code, whose text is in no note
        pl.col("evidence", "cue").str.head(EVIDENCE_LENGTH),
        mention=pl.int_range(1, pl.len() + 1).over("timeframe", "case_id"),
        counts=pl.col("counts") & left_out.is_null() & ~is_no_outcome,
        dropped_for=pl.coalesce(left_out, pl.format("{}: {}", "dropped_for", "cue")),
    )
