"""A large table is read in pieces, but each of its columns is read in one way. This carries what the pieces show."""

from collections.abc import Callable, Hashable

import polars as pl

from notemart.core.errors import NotemartError

SAMPLED_VALUES = 200


class NeedsWholeTableError(Exception):
    """What is asked of the rows cannot be done a piece at a time."""


class Findings:
    """Those of a table that is in one piece, which shows all that there is."""

    def anywhere(self, fact: Hashable, is_here: bool, matters: bool = True) -> bool:
        """Whether some piece shows a fact. `matters` is false if the answer changes nothing in this piece."""
        return is_here

    def kind_of(self, cells: pl.Series, judge: Callable[[pl.Series], str]) -> str:
        """What the first distinct values of the column of this name say that it holds."""
        return judge(first_values(cells))

    def refuse_unless_settled(self, error: NotemartError) -> None:
        """For a doubt that another piece might settle."""
        raise error

    def came_earlier(self, rows: pl.Series) -> pl.Series:
        """Whether an equal row stands before each. It remembers them all, so they must be few."""
        return ~rows.is_first_distinct()


class FindingsSoFar(Findings):
    """A piece is read by what has been found so far. If a later one proves that wrong, all are read again."""

    def __init__(self, earlier_pass: "FindingsSoFar | None" = None) -> None:
        self.facts: set[Hashable] = set(earlier_pass.facts if earlier_pass else ())
        self.samples: dict[str, pl.Series] = dict(earlier_pass.samples if earlier_pass else {})
        self._kinds: set[tuple[str, str]] = set()
        self.doubts: list[NotemartError] = []
        self._taken_as_false: set[Hashable] = set()
        self._rows: list[pl.Series] = []

    @property
    def were_misleading(self) -> bool:
        has_changed_a_kind = len(self._kinds) > len({name for name, _ in self._kinds})
        return has_changed_a_kind or not self.facts.isdisjoint(self._taken_as_false)

    def anywhere(self, fact: Hashable, is_here: bool, matters: bool = True) -> bool:
        if is_here:
            self.facts.add(fact)
        elif matters and fact not in self.facts:
            self._taken_as_false.add(fact)
        return fact in self.facts

    def kind_of(self, cells: pl.Series, judge: Callable[[pl.Series], str]) -> str:
        sample = first_values(pl.concat([self.samples.get(cells.name, cells.clear()), cells]))
        self.samples[cells.name] = pl.Series(sample.to_list(), dtype=sample.dtype)  # a copy, so the piece is freed
        self._kinds.add((cells.name, kind := judge(sample)))
        return kind

    def refuse_unless_settled(self, error: NotemartError) -> None:
        self.doubts.append(error)

    def came_earlier(self, rows: pl.Series) -> pl.Series:
        self._rows.append(rows)
        return super().came_earlier(pl.concat(self._rows)).tail(len(rows))


def first_values(cells: pl.Series) -> pl.Series:
    return cells.drop_nulls().unique(maintain_order=True).head(SAMPLED_VALUES)
