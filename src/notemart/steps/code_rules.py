"""The members of the study's code sets, and the cases that meet its code rules."""

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.rules.codes import code_matches, code_set_members, codes_in_sets
from notemart.steps.build import Build

MATCHES = pl.Schema(
    {
        **dict.fromkeys(("rule", "timeframe", "case_id", "evidence"), pl.String()),
        "is_undecided": pl.Boolean(),
        "met_at": pl.Datetime("us"),
    }
)


def list_code_set_members(build: Build, codes: DuckDBPyRelation) -> pa.Table:
    """Each code set that a rule names, with each spelling in the data of a code that is in it."""
    names = sorted({name for rule in build.study.rules.values() for name in rule.code_sets})
    code_sets = {name: build.plan.all_code_sets[name] for name in names}
    return code_set_members(code_sets, codes.select("code_system, code").distinct().pl()).to_arrow()


def match_code_rules(
    build: Build, case_codes: DuckDBPyRelation, members: DuckDBPyRelation, cases: pl.DataFrame
) -> pa.Table:
    codes = codes_in_sets(case_codes, members)
    tables = [pl.DataFrame(schema=MATCHES)]
    for name, timeframe in sorted(build.plan.rules_run()):
        rule = build.study.rules[name]
        if rule.code_sets:
            matches = code_matches(rule, timeframe, codes, cases)
            named = matches.with_columns(rule=pl.lit(name), timeframe=pl.lit(timeframe.name))
            tables.append(named.select(list(MATCHES)))
    return pl.concat(tables).to_arrow()
