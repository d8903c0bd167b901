"""A file's columns are text in SQL, where '10' comes before '7' and NULL can be a word. This keeps both from harm."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import polars as pl

from notemart.core.errors import NotemartError
from notemart.inputs import dates
from notemart.inputs.findings import Findings, first_values
from notemart.inputs.missing import DATABASE_NULLS, MISSING, NO_ANSWER, is_one_of, without
from notemart.inputs.queries import Node, Query
from notemart.inputs.table import Table
from notemart.inputs.values import NUMBER_STYLES, as_number

REMEDIES = {
    "numbers": "List it as `numbers` for its file under `files`.",
    "times": "List it as `times` for its file under `files`.",
    "times of day": "Cast it with ::time.",
}


def with_nulls(table: Table, query: Query) -> Table:
    """In the numbers and dates that a query computes from, turns NULL, NA and 1900-01-01 into nulls."""
    strings = pl.Series(sorted(query.strings - {""}), dtype=pl.String)
    spelt_out_nulls = strings.filter(is_one_of(strings, NO_ANSWER) | _is_no_date(strings))
    # Where the query compares a column with such a word, it deals with that column itself.
    names = query.computed_from - query.columns_beside(set(spelt_out_nulls))
    columns = []
    for cells in table.rows.select(pl.selectors.string() & pl.selectors.by_name(names, require_all=False)):
        answers = without(cells, MISSING)
        kind = table.findings.kind_of(answers, _kind_of)
        if kind == "times":
            columns.append(answers.set(_is_no_date(answers, table.findings), None))
        elif kind == "numbers":
            columns.append(without(cells, (*NO_ANSWER, ".")))
        else:
            columns.append(without(cells, DATABASE_NULLS))
    return replace(table, rows=table.rows.with_columns(columns))


def refuse_wrong_comparisons(query: Query, tables: Collection[Table], where: str) -> None:
    """Refuses a query only if, on these files, comparing text gives another answer than comparing values."""
    for expressions in query.orderings():
        columns, constants = _compared_texts(query, expressions, tables)
        if not columns:
            continue
        # Words such as "pending" can be a good part of a column's distinct values.
        kind = next((kind for kind in REMEDIES if _is_mostly(pl.concat(columns), kind, share=0.2)), None)
        if kind and not _sorts_as_its_values(pl.concat([*columns, constants]), kind):
            raise _refusal(where, columns[0].name, kind, "its order is not that of its values")
    for sides in query.equalities():
        columns, constants = _compared_texts(query, sides, tables)
        if columns and _differ_by_a_decimal_zero([*columns, constants]):
            raise _refusal(where, columns[0].name, "numbers", "1.0 is not 1")


def compared_columns(query: Query) -> set[str]:
    groups = [*query.orderings(), *query.equalities()]
    return {name for expressions in groups for expression in expressions for name in query.origins(expression).columns}


def _compared_texts(
    query: Query, expressions: Iterable[Node], tables: Collection[Table]
) -> tuple[list[pl.Series], pl.Series]:
    """The distinct values of each text column that the expressions hand on, and their string constants."""
    origins = [query.origins(expression) for expression in expressions]
    columns = [
        table.rows[name].drop_nulls().unique()
        for name in sorted({name for origin in origins for name in origin.columns})
        for table in tables
        if table.rows.schema.get(name) == pl.String
    ]
    return columns, pl.Series([string for origin in origins for string in origin.strings], dtype=pl.String)


def _refusal(where: str, column: str, kind: str, problem: str) -> NotemartError:
    return NotemartError(
        f"{where}: the column {column} holds {kind}, but is compared as text, where {problem}. "
        f"{REMEDIES[kind]} If text is meant, as for codes, write {column}::varchar."
    )


def _kind_of(answers: pl.Series) -> str:
    if _is_mostly(answers, "times"):
        return "times"
    return "numbers" if _is_mostly(answers, "numbers") or not answers.count() else "words"


def _is_mostly(cells: pl.Series, kind: str, share: float = 0.5) -> bool:
    sample = first_values(cells)
    return _values(sample, kind).count() > share * len(sample)


def _values(cells: pl.Series, kind: str) -> pl.Series:
    """The cells in the style that reads the most of them."""
    trimmed = cells.str.strip_chars()
    if kind == "numbers":
        readings = [as_number(trimmed.str.to_lowercase(), style) for style in NUMBER_STYLES]
    elif kind == "times of day":
        readings = [dates.parsed_times("2000-01-01 " + trimmed)["day_first"]]
    else:
        readings = dates.parsed_times(trimmed).select(*dates.STYLES).get_columns()
    return min(readings, key=lambda reading: reading.null_count())


def _sorts_as_its_values(texts: pl.Series, kind: str) -> bool:
    in_order = texts.unique().sort()
    if kind == "times":  # the start of an ISO date, such as 2021-03, sorts rightly among whole ones
        in_order = in_order.filter(~in_order.str.contains(r"^\d{4}(-\d\d)?$"))
    values = _values(in_order, kind)
    return not values.has_nulls() and values.is_sorted()


def _differ_by_a_decimal_zero(texts: list[pl.Series]) -> bool:
    """Whether one side writes whole numbers as 1.0 and another as 1, as pandas does in a column with a gap."""
    for side in texts:
        whole = side.str.extract(r"^(-?\d+)\.0+$").drop_nulls()
        unmatched = whole.filter(~whole.is_in(side.implode()))
        if len(whole) * 2 > len(side) and any(other.is_in(unmatched.implode()).any() for other in texts):
            return True
    return False


def _is_no_date(cells: pl.Series, findings: Findings | None = None) -> pl.Series:
    read = dates.parsed_times(cells.str.strip_chars())
    times = read.select(pl.coalesce(*dates.STYLES)).to_series()
    return (
        dates.is_placeholder(times)
        | dates.is_stray_epoch(times.alias(cells.name), findings)
        | (read["names_no_day"] & (cells != "0")).fill_null(False)
    )
