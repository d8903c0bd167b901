"""Reference values as a hospital has them: in a file with a column for each field, and with gaps."""

import polars as pl

from notemart.inputs import headings
from notemart.inputs.mapping import named_column
from notemart.inputs.missing import NO_ANSWER, is_one_of
from notemart.inputs.settings import ReadingOptions, Source, WideColumn
from notemart.inputs.table import Table

UNKNOWN = "?"


def with_field_columns(source: Source, table: Table, options: ReadingOptions) -> Source:
    """A file that has no column `field` is wide, in those of its columns that are named after fields."""
    if source.wide or "field" in source.columns or headings.standard_headings(table, ["field"]):
        return source
    found = [field for field in options.report_fields if named_column(table, field)]
    return source.model_copy(update={"wide": {field: WideColumn(value=field) for field in found}})


def with_gaps_settled(rows: pl.DataFrame, source: Source, table: Table, options: ReadingOptions) -> pl.DataFrame:
    """A gap means that the report states no value, unless it is marked as unknown here. `source` is as it was given."""
    classes = [name.lower() for names in options.report_fields.values() for name in names]
    words_for_empty = tuple(word for word in NO_ANSWER if word not in (UNKNOWN, *classes))
    values = rows["value"].set(is_one_of(rows["value"], words_for_empty), None)
    is_unknown = table.options.empty_means == "unknown"
    rows = rows.with_columns(values.fill_null(UNKNOWN) if is_unknown else values)
    # A file of three measurements says nothing of the other fields.
    if is_unknown or with_field_columns(source, table, options).wide != source.wide:
        notes = rows.drop("field", "value").unique("note_id", keep="first", maintain_order=True)
        every_field = notes.join(
            pl.DataFrame({"field": list(options.report_fields)}, {"field": pl.String}), how="cross"
        )
        given = rows.select("note_id", pl.col("field").str.to_lowercase())
        lacking = every_field.join(given, on=["note_id", "field"], how="anti", maintain_order="left")
        return pl.concat([rows, lacking.with_columns(value=pl.lit(UNKNOWN))], how="diagonal")
    return rows
