"""Names and values as SQL, quoted wherever they could be taken for anything else."""

import re
from functools import cache

import duckdb


def identifier(name: str) -> str:
    is_plain = re.fullmatch(r"[a-z][a-z0-9_]*", name) and name not in _keywords()
    return name if is_plain else '"' + name.replace('"', '""') + '"'


def literal(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def number_in(sql: str) -> str:
    """The first number in a cell such as `> 89`."""
    return f"regexp_extract({sql}, '-?[0-9]+[.,]?[0-9]*')"


@cache
def _keywords() -> frozenset[str]:
    with duckdb.connect() as connection:
        query = "select keyword_name from duckdb_keywords() where keyword_category != 'unreserved'"
        return frozenset(name for (name,) in connection.sql(query).fetchall())
