"""Outcomes that are terms in a column of lists, such as `Opacity;Nodule`."""

import re
from dataclasses import replace

import polars as pl

from notemart.drafting.case_table import CaseTable
from notemart.drafting.outcome import Outcome, is_negative, says_death, task_name, with_events
from notemart.drafting.profiles import FEWEST_TO_QUOTE, Profile, share
from notemart.drafting.sql import identifier, literal

LISTED_TERMS = 10
FEWEST_INDEX_TERMS = 20
# A file with such a heading has a before and an after, or something to predict from.
SIGNS_OF_A_PREDICTION = ("late", "event", "label", "trait", "before", "at_start")


def commonest_terms(column: Profile) -> list[str]:
    """None unless the lists draw on one short vocabulary."""
    terms = _terms(column).explode().drop_nulls().alias("term")
    if terms.n_unique() > len(terms) / 10:
        return []
    counts = terms.value_counts().filter(pl.col("count") >= FEWEST_TO_QUOTE)
    commonest = counts.sort("count", "term", descending=[True, False])["term"].head(50)
    return [term for term in commonest if not is_negative(term)][:LISTED_TERMS]


def term_outcome(column: Profile, term: str, cases: CaseTable) -> Outcome:
    """A case with an empty list has none of the terms."""
    term, separator = term.lower(), re.escape(column.separator or ";")
    terms = f"regexp_split_to_array(lower(trim(coalesce({identifier(column.name)}, ''))), ' *{separator} *')"
    outcome = Outcome(task_name(term), f"{column.name}={term}", "", column=column, value=f"{literal(term)} in {terms}")
    outcome = replace(outcome, is_death=says_death(term), is_index_term=_indexes_the_text(column, cases))
    return with_events(outcome, _terms(column).list.contains(term).fill_null(False), "yes")


def _terms(column: Profile) -> pl.Series:
    terms = column.cells.str.to_lowercase().str.split(column.separator or ";")
    return terms.list.eval(pl.element().str.strip_chars().replace("", None)).list.unique()


def _indexes_the_text(column: Profile, cases: CaseTable) -> bool:
    """Whether undated reports have a list of terms, of many kinds, most of which are words of their own report."""
    prose = [
        other.cells for other in cases.own_columns if other.is_text and other is not column and not other.separator
    ]
    tells_of_events = any(other.is_time or other.heading.has(*SIGNS_OF_A_PREDICTION) for other in cases.view)
    if not prose or tells_of_events:
        return False
    rows = pl.select(term=_terms(column), text=pl.concat_str(prose, separator=" ", ignore_nulls=True)).head(500)
    listed = rows.explode("term").drop_nulls()
    if listed["term"].n_unique() < FEWEST_INDEX_TERMS or any(map(says_death, listed["term"].unique())):
        return False
    stem = pl.col("term").str.extract(r"(\p{L}{4,5})\p{L}*\W*$")
    return share(listed.select(pl.col("text").str.to_lowercase().str.contains(stem, literal=True)).to_series()) >= 0.5
