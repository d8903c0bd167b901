"""A table with the columns that its links add to it, and the source under `inputs` that reads them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import polars as pl

from notemart.drafting.links import Link
from notemart.drafting.profiles import DataTable, Profile
from notemart.drafting.sql import identifier
from notemart.drafting.vocabulary import Heading
from notemart.inputs.settings import InputName
from notemart.inputs.table import run_together


class Join(NamedTuple):
    """At most one row of `table` for each row of a view."""

    table: DataTable
    on: tuple[tuple[Profile, Profile], ...]  # the view's columns, each with the table's

    @classmethod
    def to_parent(cls, link: Link) -> "Join":
        on = [(link.column, link.key.column)]
        if qualifier := link.key.qualifier:
            on.append((link.table.columns[qualifier.name], qualifier))
        return cls(link.parent, tuple(on))

    @classmethod
    def to_child(cls, link: Link, own_column: Profile) -> "Join":
        return cls(link.table, ((own_column, link.column),))

    def rows(self) -> pl.Series:
        """For each row of the view, the number of its row in the table."""
        own, other = (pl.DataFrame({str(n): pair[side].ids for n, pair in enumerate(self.on)}) for side in (0, 1))
        return own.join(other.with_row_index("row"), on=own.columns, how="left", maintain_order="left")["row"]


class Origin(NamedTuple):
    join: Join
    name: str  # in the joined table
    is_title: bool  # whether it only spells out one of the view's own codes


class View:
    def __init__(self, table: DataTable) -> None:
        self.table = table
        self.columns = dict(table.columns)
        self.origins: dict[Profile, Origin] = {}  # of the joined columns

    def __iter__(self) -> Iterator[Profile]:
        return iter(self.columns.values())

    def add(self, join: Join, columns: Iterable[Profile], looked_up_by: Profile | None = None) -> list[Profile]:
        """A column from a dictionary also takes the heading of the one that it is `looked_up_by`."""
        rows = join.rows()
        added: dict[Profile, Profile] = {}
        asked = list(columns)
        times_of_day = [column.time_of_day for column in asked if column.time_of_day]
        for column in dict.fromkeys([*asked, *times_of_day]):
            name = column.name
            if name in self.columns or (looked_up_by and name == "name"):
                name = f"{looked_up_by.name if looked_up_by else join.table.name}_{name}"
            heading = column.heading
            if looked_up_by:
                heading = Heading(tuple(sorted(looked_up_by.heading.without("id", "code")))) + heading
            profile = Profile(name, heading, replace(column.source, cells=column.source.cells.gather(rows)))
            self.columns[name] = profile
            self.origins[profile] = Origin(join, column.name, is_title=bool(looked_up_by))
            added[column] = profile
        for column in asked:
            if column.time_of_day:
                added[column].time_of_day = added[column.time_of_day]
        return [added[column] for column in asked]

    def table_of(self, column: Profile) -> DataTable:
        return self.origins[column].join.table if column in self.origins else self.table

    def named(self, heading: str) -> Profile | None:
        """The column that a user means, with or without its table's name."""
        wanted = run_together(heading)
        return next((own for own in self if wanted in (run_together(own.name), run_together(self.shown(own)))), None)

    def own_name(self, column: Profile) -> str:
        """In its own table."""
        return self.origins[column].name if column in self.origins else column.name

    def qualified(self, column: Profile) -> str:
        """As SQL in a `where`, in which a joined table can have a column of the same name."""
        others = {origin.join.table for origin in self.origins.values()}
        is_ambiguous = column not in self.origins and any(column.name in table.columns for table in others)
        return f"{identifier(self.table.name)}.{identifier(column.name)}" if is_ambiguous else identifier(column.name)

    def shown(self, column: Profile) -> str:
        return f"{self.table_of(column).name}.{self.own_name(column)}"


@dataclass
class Mapping:
    """One source of a standard input. Its columns are SQL over a view."""

    input: InputName
    view: View
    columns: dict[str, str]
    wide: dict[str, Any] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)  # which its rows meet
    kept: list[Profile] = field(default_factory=list)  # joined columns that it reads without mapping them
    unpivoted: list[Profile] = field(default_factory=list)  # columns that become rows of `name` and `value`

    @property
    def tables(self) -> list[DataTable]:
        """Those of the data folder that it reads."""
        joined = [self.view.table_of(column) for column in self._joined()]
        return list(dict.fromkeys([self.view.table.derived_from or self.view.table, *joined]))

    def as_source(self) -> dict[str, Any]:
        """As the study file has it."""
        is_plain = not (self._joined() or self.conditions or self.unpivoted or self.view.table.query)
        origin = {"from": self.view.table.name} if is_plain else {"select": self._select()}
        columns = {target: sql for target, sql in self.columns.items() if sql != identifier(target)}
        wide = list(self.wide) if all(name == sql for name, sql in self.wide.items()) else self.wide
        return origin | {key: value for key, value in (("columns", columns), ("wide", wide)) if value}

    def columns_behind(self, target: str) -> list[Profile]:
        """Those that a standard column's SQL reads."""
        words = re.findall(r"\w+", self.columns.get(target, ""))
        return [self.view.columns[word] for word in dict.fromkeys(words) if word in self.view.columns]

    def _joined(self) -> list[Profile]:
        wide = [sql for entry in self.wide.values() for sql in (entry.values() if isinstance(entry, dict) else [entry])]
        words = set(re.findall(r"\w+", " ".join([*self.columns.values(), *wide, *self.conditions])))
        return [column for column in self.view.origins if column.name in words or column in self.kept]

    def _select(self) -> str:
        table, joined = self.view.table, self._joined()
        name = identifier(table.name)
        if table.query and not joined and not self.conditions:
            return table.query
        clauses = [f"from ({table.query}) as {name}" if table.query else f"from {name}"]
        if joined:
            aliases = _aliases(self.view.origins[column].join for column in joined)
            selected = [self._selected(column, aliases) for column in joined]
            clauses = [f"select {name}.*, {', '.join(selected)}", *clauses]
            clauses += [_join_clause(name, join, alias) for join, alias in aliases.items()]
        if self.conditions:
            clauses.append(f"where {' and '.join(self.conditions)}")
        if self.unpivoted:
            names = ", ".join(identifier(column.name) for column in self.unpivoted)
            rows = f"({' '.join(clauses)})" if len(clauses) > 1 else name
            return f"from {rows} unpivot (value for name in ({names}))"
        return ("\n" if joined else " ").join(clauses)

    def _selected(self, column: Profile, aliases: dict[Join, str]) -> str:
        origin = self.view.origins[column]
        selected = f"{aliases[origin.join]}.{identifier(origin.name)}"
        return selected if origin.name == column.name else f"{selected} as {identifier(column.name)}"

    def require(self, *columns: Profile) -> None:
        """Leave out the rows in which all of these are empty."""
        if all(column.cells.has_nulls() or self.view.table.is_cut_short for column in columns):
            is_filled = " or ".join(f"{self.view.qualified(column)} is not null" for column in columns)
            self.conditions.append(f"({is_filled})" if len(columns) > 1 else is_filled)


def _aliases(joins: Iterable[Join]) -> dict[Join, str]:
    """A table that is joined twice is named after the column that it is joined by."""
    distinct = list(dict.fromkeys(joins))
    uses = Counter(join.table for join in distinct)
    return {
        join: identifier(join.table.name if uses[join.table] == 1 else f"by_{join.on[0][0].name}") for join in distinct
    }


def _join_clause(name: str, join: Join, alias: str) -> str:
    table = identifier(join.table.name)
    pairs = []
    for own, other in join.on:
        sides = [f"{name}.{identifier(own.name)}", f"{alias}.{identifier(other.name)}"]
        if not (own.ids.equals(own.cells) and other.ids.equals(other.cells)):  # pandas writes the id 12 as 12.0
            sides = [f"{side}::double" for side in sides]
        elif own.source.cells.dtype != other.source.cells.dtype:
            sides = [f"{side}::varchar" for side in sides]
        pairs.append(" = ".join(sides))
    return f"left join {table if table == alias else f'{table} as {alias}'} on " + "\n  and ".join(pairs)
