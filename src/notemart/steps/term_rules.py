"""The mentions of the study's term rules in each distinct text, and the texts without a label's terms."""

import polars as pl
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from notemart.core.scratch import mapped, pieces_of
from notemart.core.text_store import text_hashes
from notemart.rules import masking
from notemart.rules.corpus import SHOWN_COLUMNS, Corpus
from notemart.rules.settings import EVIDENCE_LENGTH, NOT_NEW
from notemart.steps.build import Build

COLUMNS = pl.Schema(
    {
        **dict.fromkeys(("rule", "field", "text_hash"), pl.String()),
        "timeframes": pl.List(pl.String),
        **SHOWN_COLUMNS,
        "is_new": pl.Boolean(),
        "dropped_for": pl.String(),
        "context": pl.String(),
    }
)
MASKED = pl.Schema(
    {**dict.fromkeys(("field", "text_hash", "masked_hash", "masked_text"), pl.String()), "masked_length": pl.Int64()}
)


def find_mentions(build: Build, parts: DuckDBPyRelation, part_texts: DuckDBPyRelation) -> pa.Table:
    """A row for each rule, distinct text and mention. `mention_id` follows the order of a text's mentions."""
    timeframes_by_rule = build.plan.term_rules_run()
    tables = [pl.DataFrame(schema=COLUMNS)]
    for field in sorted({build.study.rules[name].field for name in timeframes_by_rule}):
        rules = {name: rule for name in timeframes_by_rule if (rule := build.study.rules[name]).field == field}
        texts = _texts_in(build, _of_field(parts, field).select("text_hash"), part_texts)
        texts = texts.with_columns(
            plain_text=pl.coalesce("plain_text", "text"), is_english=pl.col("is_english").fill_null(True)
        )
        found = Corpus(texts, build.cache, build.scheduler).mentions_by_text(list(rules.values()))
        for name, mentions in zip(rules, found, strict=True):
            timeframes = pl.lit([timeframe.name for timeframe in timeframes_by_rule[name]], pl.List(pl.String))
            rows = _as_rows(mentions).with_columns(rule=pl.lit(name), field=pl.lit(field), timeframes=timeframes)
            tables.append(rows.select(COLUMNS.names()))
    return pl.concat(tables).with_row_index("mention_id").to_arrow()


def mask_label_terms(build: Build, parts: DuckDBPyRelation, part_texts: DuckDBPyRelation) -> pa.Table:
    """A row for each field and distinct text from which terms are taken."""
    tables = [pl.DataFrame(schema=MASKED)]
    for field, terms in build.plan.masked_terms().items():
        read = _of_field(parts, field).filter("timeframe = 'phenotype' and left_out is null")
        as_stored = _texts_in(build, read.filter("plain_hash is null").select("text_hash"), part_texts)["text"]
        plain = _texts_in(build, read.filter("plain_hash is not null").select("text_hash"), part_texts)["plain_text"]
        masked = masking.masked_texts(pl.concat([as_stored, plain]), terms)
        rows = masked.with_columns(
            field=pl.lit(field),
            text_hash=text_hashes(masked["text"]),
            masked_hash=text_hashes(masked["masked_text"]),
            masked_length=pl.col("masked_text").str.len_chars().cast(pl.Int64),
        )
        tables.append(rows.select(MASKED.names()))
    return pl.concat(tables).to_arrow()


def _of_field(parts: DuckDBPyRelation, field: str) -> DuckDBPyRelation:
    return parts.filter(ColumnExpression("field") == ConstantExpression(field))


def _texts_in(build: Build, hashes: DuckDBPyRelation, part_texts: DuckDBPyRelation) -> pl.DataFrame:
    return mapped(pieces_of(part_texts.join(hashes, "text_hash", "semi")), build.scratch)


def _as_rows(mentions: pl.DataFrame) -> pl.DataFrame:
    return mentions.with_columns(
        pl.col("evidence", "cue").str.head(EVIDENCE_LENGTH),
        is_new=~pl.any_horizontal(pl.col("assertions").list.contains(assertion) for assertion in NOT_NEW),
        dropped_for=pl.format("{}: {}", "dropped_for", "cue"),
    )
