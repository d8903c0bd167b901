"""Code rules. Patterns are tried on each distinct code once, and only matching rows leave the database."""

from collections.abc import Mapping
from datetime import timedelta

import polars as pl
from duckdb import DuckDBPyRelation

from notemart.core.timeframes import Timeframe
from notemart.rules.settings import EVIDENCE_LENGTH, CodePattern, CodeSet, Rule

MEMBERS = pl.Schema(
    {"code_set": pl.String(), "code_system": pl.String(), "code": pl.String(), "only_before_index": pl.Boolean()}
)

_PLAIN_CODE = pl.col("code").str.replace_all(r"[\s.]", "")
_CODED_AT = pl.col("coded_at")
_INDEX_AT = pl.col("index_at")
# A bare date may stand for any hour of its day, so it is compared with the day of index_at.
_IS_BARE_DATE = _CODED_AT.eq(_CODED_AT.dt.truncate("1d"))
_ORIGIN = pl.when(_IS_BARE_DATE).then(_INDEX_AT.dt.truncate("1d")).otherwise(_INDEX_AT)
_DAYS_AFTER_INDEX = (_CODED_AT - _ORIGIN).dt.total_seconds() / 86400


def code_set_members(code_sets: Mapping[str, CodeSet], spellings: pl.DataFrame) -> pl.DataFrame:
    """Each code set with each of its codes, among the data's distinct pairs of `code_system` and `code`."""
    members = [pl.DataFrame(schema=MEMBERS)]
    for name, code_set in code_sets.items():
        for system, written_patterns in code_set.items():
            patterns = [CodePattern.parse(written, system) for written in written_patterns]
            at_any_time = [pattern for pattern in patterns if not pattern.only_before_index]
            matching = spellings.filter(_matches_any(patterns), code_system=system)
            labelled = matching.with_columns(code_set=pl.lit(name), only_before_index=~_matches_any(at_any_time))
            members.append(labelled.select(MEMBERS.names()))
    return pl.concat(members)


def codes_in_sets(case_codes: DuckDBPyRelation, members: DuckDBPyRelation) -> pl.DataFrame:
    """The cases' codes that are in a code set, each with the list of its `code_sets`."""
    sets_by_code = members.aggregate("code_system, code, only_before_index, list(code_set::varchar) as code_sets")
    joined = case_codes.filter("case_id is not null").join(sets_by_code, "code_system, code")
    codes = joined.select(
        "case_id, code_system || ' ' || code as code, code_sets, only_before_index, coded_at, index_at, names_case"
    ).pl()
    return codes.filter(~pl.col("only_before_index") | (_DAYS_AFTER_INDEX < 0))


def code_matches(rule: Rule, timeframe: Timeframe, codes: pl.DataFrame, cases: pl.DataFrame) -> pl.DataFrame:
    """The cases that meet a rule, and those that a missing date leaves undecided. `codes_in_sets` gives `codes`."""
    relevant = codes.lazy().filter(_is_in(rule.code_sets)).with_columns(in_window=_is_in_window(rule, timeframe))
    counts = pl.col("in_window").fill_null(False)
    wanted_sets = rule.any + rule.all
    is_wanted = _is_in(wanted_sets) & counts

    # A code that is exported twice, or spelt in two ways, was still given once.
    occasion = _CODED_AT.dt.date() if rule.separate_dates else pl.struct(_PLAIN_CODE, _CODED_AT)
    occasions = occasion.filter(is_wanted)
    occasion_count = occasions.drop_nulls().n_unique() if rule.min_count > 1 else occasions.len()
    lacks_dates = occasions.has_nulls() & (occasion_count < rule.min_count) & (occasions.len() >= rule.min_count)

    conditions = [~(_is_in(rule.none) & counts).any()]
    required_sets = [[name] for name in rule.all] + ([rule.any] if rule.any else [])
    conditions += [(_is_in(names) & counts).any() for names in required_sets]
    if wanted_sets:
        conditions.append(occasion_count >= rule.min_count)

    # The rule is met once the last of its parts is. If one has only undated codes, that time is unknown.
    part_times = [_CODED_AT.filter(is_wanted).filter(occasions.is_first_distinct()).shift(1 - rule.min_count).first()]
    part_times += [_CODED_AT.filter(_is_in(names) & counts).min() for names in required_sets]
    is_dated = pl.all_horizontal(time.is_not_null() for time in part_times)

    by_case = (
        relevant.sort("coded_at", nulls_last=True)
        .group_by("case_id")
        .agg(
            is_met=pl.all_horizontal(conditions),
            is_undecided=pl.col("in_window").has_nulls() | lacks_dates,
            met_at=pl.when(is_dated).then(pl.max_horizontal(part_times)),
            codes=pl.col("code").filter(is_wanted).unique().sort(),
        )
        .collect()
    )
    if wanted_sets:
        evidence = pl.col("codes").list.join(", ").str.head(EVIDENCE_LENGTH)
    else:
        # A rule with only `none` is also met by the cases that have no relevant code at all.
        by_case = cases.select("case_id").join(by_case, on="case_id", how="left")
        by_case = by_case.with_columns(pl.col("is_met").fill_null(True), pl.col("is_undecided").fill_null(False))
        evidence = pl.lit(f"no code of {', '.join(rule.none)}")
    matches = by_case.filter(pl.col("is_met") | pl.col("is_undecided")).with_columns(evidence=evidence)
    return matches.select("case_id", "evidence", "is_undecided", "met_at")


def _matches_any(patterns: list[CodePattern]) -> pl.Expr:
    exact_codes = pl.Series([pattern.first for pattern in patterns if pattern.is_exact], dtype=pl.String)
    in_ranges = [
        _PLAIN_CODE.ge(pattern.first) & _PLAIN_CODE.str.head(len(pattern.last)).le(pattern.last)
        for pattern in patterns
        if not pattern.is_exact
    ]
    return pl.any_horizontal(_PLAIN_CODE.is_in(exact_codes.implode()), *in_ranges)


def _is_in(code_sets: list[str]) -> pl.Expr:
    return pl.any_horizontal(pl.lit(False), *(pl.col("code_sets").list.contains(name) for name in code_sets))


def _is_in_window(rule: Rule, timeframe: Timeframe) -> pl.Expr:
    """Whether a code lies where the rule looks; null if that needs a date which it lacks."""
    days = _DAYS_AFTER_INDEX
    in_window = pl.lit(True)
    if rule.from_day is not None:
        in_window &= days.ge(rule.from_day)
    if rule.to_day is not None:
        in_window &= days.le(rule.to_day)
    if timeframe.purpose == "exclusion":
        # A code of the day of index_at, or an undated one of the case itself, is usually what the patient came with.
        came_with = days.le(0) & pl.lit(timeframe.predict_at >= 0)
        may_be_undated = pl.col("names_case") | _INDEX_AT.is_null() | rule.known_beforehand
        in_window &= (came_with | _is_known(rule, timeframe)).fill_null(pl.when(may_be_undated).then(True))
    if rule.undated_counts:
        in_window = in_window.fill_null(True)
    if timeframe.purpose == "prediction":
        is_known = _is_known(rule, timeframe)
        in_window &= is_known.fill_null(True) if rule.known_beforehand else is_known
    if timeframe.predict_at:
        in_window &= _INDEX_AT.is_not_null()  # such a case has no moment, and is left out of the task
    return in_window


def _is_known(rule: Rule, timeframe: Timeframe) -> pl.Expr:
    """Whether a code was known at the moment of prediction, as the macro `is_known_by` decides it in SQL."""
    moment = _INDEX_AT + timedelta(hours=timeframe.predict_at)
    may_be_later_that_day = _CODED_AT.eq(moment.dt.truncate("1d"))
    is_vouched_for = _CODED_AT.le(_INDEX_AT) & rule.known_beforehand
    return _CODED_AT.le(moment) & (is_vouched_for | ~may_be_later_that_day)
