"""Code rules. Patterns are tried on each distinct code once, and only matching rows leave the warehouse."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.study.base import Purpose
from notemart.study.rules import CodePattern, Rule
from notemart.study.schema import Study

EVIDENCE_LENGTH = 200
MEMBERS = dict.fromkeys(("code_set", "code_system", "code"), pl.String)
MATCHES = dict.fromkeys(("rule", "purpose", "case_id", "evidence"), pl.String) | {"is_undecided": pl.Boolean}


def code_set_members(study: Study, codes: DuckDBPyRelation) -> pa.Table:
    """Each code set that a rule names, with each spelling in the data of a code that is in it."""
    spellings = codes.select("code_system, code").distinct().pl()
    found = [pl.DataFrame(schema=MEMBERS)]
    for name in sorted({name for rule in study.rules.values() for name in rule.code_sets}):
        for system, texts in study.all_code_sets[name].items():
            matching = spellings.filter(
                _is_among([CodePattern.parse(text, system) for text in texts]), code_system=system
            )
            found.append(matching.select(pl.lit(name).alias("code_set"), "code_system", "code"))
    return pl.concat(found).to_arrow()


def _is_among(patterns: list[CodePattern]) -> pl.Expr:
    key = pl.col("code").str.replace_all(r"[\s.]", "")
    ranges = ((key >= first) & (key.str.head(len(last)) <= last) for first, last, is_exact in patterns if not is_exact)
    return pl.any_horizontal(key.is_in([pattern.first for pattern in patterns if pattern.is_exact]), *ranges)


def match_code_rules(
    study: Study, case_codes: DuckDBPyRelation, members: DuckDBPyRelation, cases: pl.DataFrame
) -> pa.Table:
    """The cases that meet each rule, and those for which a missing date leaves it undecided."""
    sets = members.aggregate("code_system, code, list(code_set::varchar) as code_sets")
    columns = "case_id, code_system || ' ' || code as code, code_sets, coded_at, index_at"
    hits = case_codes.filter("case_id is not null").join(sets, "code_system, code").select(columns).pl()
    found = [pl.DataFrame(schema=MATCHES)]
    for name, purpose in sorted(study.rules_run()):
        if (rule := study.rules[name]).code_sets:
            matches = _matches(rule, purpose, hits, cases).with_columns(rule=pl.lit(name), purpose=pl.lit(purpose))
            found.append(matches.select(list(MATCHES)))
    return pl.concat(found).to_arrow()


def _matches(rule: Rule, purpose: Purpose, hits: pl.DataFrame, cases: pl.DataFrame) -> pl.DataFrame:
    def is_in(names: list[str]) -> pl.Expr:
        return pl.any_horizontal(pl.lit(False), *(pl.col("code_sets").list.contains(name) for name in names))

    relevant = hits.lazy().filter(is_in(rule.code_sets)).with_columns(counts=_counts(rule, purpose))
    counts, wanted = pl.col("counts").fill_null(False), rule.any + rule.all
    conditions = [
        *((is_in(names) & counts).any() for names in [rule.any, *([name] for name in rule.all)] if names),
        (is_in(wanted) & counts).sum() >= (rule.min_count if wanted else 0),
        ~(is_in(rule.none) & counts).any(),
    ]
    by_case = (
        relevant.group_by("case_id")
        .agg(
            is_met=pl.all_horizontal(conditions),
            is_undecided=pl.col("counts").has_nulls(),
            codes=pl.col("code").filter(is_in(wanted) & counts).unique().sort(),
        )
        .collect()
    )
    evidence = pl.col("codes").list.join(", ").str.head(EVIDENCE_LENGTH)
    if not wanted:
        by_case = cases.select("case_id").join(by_case, on="case_id", how="left")
        by_case = by_case.with_columns(pl.col("is_met").fill_null(True), pl.col("is_undecided").fill_null(False))
        evidence = pl.lit(f"no code of {', '.join(rule.none)}")
    return by_case.filter(pl.col("is_met") | pl.col("is_undecided")).with_columns(evidence=evidence)


def _counts(rule: Rule, purpose: Purpose) -> pl.Expr:
    """Whether a code lies where the rule looks; null if that needs a date which it lacks."""
    coded_at, index_at = pl.col("coded_at"), pl.col("index_at")
    # A bare date may stand for any hour of its day, so it is compared with the day of index_at.
    is_bare = coded_at == coded_at.dt.truncate("1d")
    days = (coded_at - pl.when(is_bare).then(index_at.dt.truncate("1d")).otherwise(index_at)).dt.total_seconds() / 86400
    counts = pl.lit(True)
    if rule.from_day is not None:
        counts &= days >= rule.from_day
    if rule.to_day is not None:
        counts &= days <= rule.to_day
    if rule.undated_counts:
        counts = counts.fill_null(True)
    if purpose == "prediction":
        counts &= (days <= 0).fill_null(True) if rule.known_beforehand else (days < 0) | ((days == 0) & ~is_bare)
    return counts
