"""Finds each table's keys, and the columns of other tables that refer to them."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from notemart.drafting.profiles import DataTable, Profile, median

MOST_KEYS = 4  # that are tried in one table
SAMPLED_IDS = 300
FEWEST_IDS = 10  # by which values alone can show a link
# The share of a column's values that the key must have, if their names agree and if they do not.
LEAST_SHARE_BY_NAME, LEAST_SHARE_BY_VALUES = 0.3, 0.9


@dataclass(frozen=True)
class Key:
    table: DataTable
    column: Profile
    qualifier: Profile | None = None  # the second column of a pair, such as a code's version


@dataclass(frozen=True)
class Link:
    """Each row of `table` names at most one row of the key's table."""

    table: DataTable
    column: Profile
    key: Key
    strength: tuple[int, float]  # how well the names agree, then the share of values that the key has

    @property
    def parent(self) -> DataTable:
        return self.key.table

    @property
    def is_one_to_one(self) -> bool:
        return self.column.distinct == self.column.cells.count() and not self.key.qualifier


class Links:
    """The keys of a folder's tables, and the links between them."""

    def __init__(self, tables: list[DataTable]) -> None:
        self.keys = {table: _keys_of(table) for table in tables}
        self._links = _settled(list(_candidates(tables, [key for keys in self.keys.values() for key in keys])))

    def out_of(self, table: DataTable) -> list[Link]:
        """The best first."""
        return [link for link in self._links if link.table is table]

    def into(self, table: DataTable) -> list[Link]:
        return [link for link in self._links if link.parent is table]

    def between(self, table: DataTable, parent: DataTable) -> Link | None:
        return next((link for link in self.out_of(table) if link.parent is parent), None)

    def own_id(self, table: DataTable) -> Profile | None:
        """The key that other tables use most, or else the one that is most like an id."""
        used = [link.key.column for link in self.into(table) if not link.key.qualifier]
        columns = [key.column for key in self.keys[table] if not key.qualifier]
        ids = [column for column in columns if column in used or column.is_id or _is_opening_serial(table, column)]
        return max(ids, key=lambda column: (used.count(column), column.heading.has("case")), default=None)


def _is_opening_serial(table: DataTable, column: Profile) -> bool:
    is_first = column.name == table.table.columns[0] and not column.heading.has("row")
    return is_first and column.share_matching(r"\d") == 1 and not column.heading.has("trait")


def _keys_of(table: DataTable) -> list[Key]:
    columns = [column for column in table.columns.values() if column.could_be_id and not _is_row_number(column)]
    unique = sorted((column for column in columns if column.is_unique), key=lambda column: not column.is_id)
    keys = [Key(table, column) for column in unique[:MOST_KEYS]]
    # In a dictionary of codes, a few can belong to two systems.
    qualifiers = [column for column in table.columns.values() if column.heading.has("system")][:1]
    for column in columns[:MOST_KEYS]:
        for qualifier in qualifiers:
            if not column.is_unique and pl.DataFrame({"a": column.cells, "b": qualifier.cells}).is_unique().all():
                keys.append(Key(table, column, qualifier))
    return keys


def _is_row_number(column: Profile) -> bool:
    return column.heading.has("row") and not column.heading.without("row", "id") - {"0"}


def _candidates(tables: list[DataTable], keys: list[Key]) -> Iterator[Link]:
    """One join of every column's sample with every key, so that no pair of columns is compared on its own."""
    columns = [
        (table, column)
        for table in tables
        for column in table.columns.values()
        if column.could_be_id and not _is_row_number(column)
    ]
    if len(tables) < 2 or not keys or not columns:
        return
    samples = [column.ids.drop_nulls().unique().sort() for _, column in columns]
    samples = [sample.gather_every(len(sample) // SAMPLED_IDS + 1) for sample in samples]
    shared = _numbered(samples, "column").join(_numbered([key.column.ids.unique() for key in keys], "key"), on="id")
    for column_number, key_number, count in shared.group_by("column", "key").len().sort("column", "key").iter_rows():
        (table, column), key = columns[column_number], keys[key_number]
        if table is key.table or (key.qualifier and key.qualifier.name not in table.columns):
            continue
        agreement, found = _name_agreement(column, key), count / len(samples[column_number])
        if agreement:
            is_link = found >= LEAST_SHARE_BY_NAME or key.table.is_cut_short
        else:
            is_link = found >= LEAST_SHARE_BY_VALUES and _is_beyond_chance(column, key.column)
        if is_link:
            yield Link(table, column, key, (agreement, found))


def _numbered(columns: list[pl.Series], name: str) -> pl.DataFrame:
    return pl.concat(ids.alias("id").to_frame().with_columns(pl.lit(n).alias(name)) for n, ids in enumerate(columns))


def _name_agreement(column: Profile, key: Key) -> int:
    """3 for the key's own name, 2 for its table's name or a synonym, 1 for a name that ends in the key's, else 0."""
    words, key_words = column.heading.without("id"), key.column.heading.without("id")
    if column.heading.words == key.column.heading.words:
        is_telling = key_words and (key.column.is_id or key.column.heading.has("code", "case", "patient"))
        opens_its_table = key_words and key.column.name == key.table.table.columns[0]  # as in a list of categories
        return 3 if is_telling or opens_its_table else int(not key_words)
    subject = key.column.heading if key_words else key.table.heading
    if words and (words == subject.without("id") or words == key.table.heading.without("id")):
        return 2
    if column.is_id and any(
        column.heading.has_only(topic, "id") and subject.has(topic) for topic in ("case", "patient")
    ):
        return 2 if words or column.heading.has("case", "patient") else 0
    return int(bool(key_words) and column.heading.words[-len(key.column.heading.words) :] == key.column.heading.words)


def _is_beyond_chance(column: Profile, key: Profile) -> bool:
    """Any small whole number is among the ids 1 to 1000, so such a column must also reach over most of them."""
    if column.distinct < FEWEST_IDS:
        return False
    if not key.is_whole_number:
        return True
    if median(key.numbers.sort().diff()) > 3:  # its ids lie far apart
        return True
    is_an_amount = column.heading.has("trait", "value", "offset", "duration", "row", "days", "hours", "minutes")
    is_another_id = column.is_unique and not column.heading.has("case")
    return column.distinct >= key.distinct / 2 and not is_an_amount and not is_another_id


def _settled(candidates: list[Link]) -> list[Link]:
    """Each column keeps its best links. Two tables that number their own rows alike are not linked by that."""
    best: dict[Profile, tuple[int, float]] = {}
    for link in candidates:
        best[link.column] = max(link.strength, best.get(link.column, link.strength))
    # Where several tables have the same key, such as the cases and their outcomes, the column names each of them.
    links = [link for link in candidates if link.strength == best[link.column] or _shares_an_id(link)]
    tables_with_many = {table for link in links if not link.is_one_to_one for table in (link.table, link.parent)}
    links = [
        link
        for link in links
        if not (link.is_one_to_one and link.strength[0] < 2 and {link.table, link.parent} <= tables_with_many)
    ]
    return sorted(links, key=lambda link: link.strength, reverse=True)


def _shares_an_id(link: Link) -> bool:
    return link.strength[0] >= 2 and link.column.heading.has("case", "patient")
