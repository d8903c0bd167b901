"""A large table is read in pieces, but each of its columns is read in one way. This carries what the pieces show."""

from collections.abc import Hashable

import polars as pl

from notemart.core.errors import NotemartError


class NeedsWholeTableError(Exception):
    """What is asked of the rows cannot be done a piece at a time."""


class Findings:
    """Those of a table that is in one piece, which shows all that there is."""

    def anywhere(self, fact: Hashable, is_here: bool, matters: bool = True) -> bool:
        """Whether some piece shows a fact. `matters` is false if the answer changes nothing in this piece."""
        return is_here

    def refuse_unless_settled(self, error: NotemartError) -> None:
        """For a doubt that another piece might settle."""
        raise error

    def came_earlier(self, rows: pl.Series) -> pl.Series:
        """Whether an equal row stands before each. It remembers them all, so they must be few."""
        return ~rows.is_first_distinct()


class FindingsSoFar(Findings):
    """A piece is read by what has been found so far. If a later one proves that wrong, all are read again."""

    def __init__(self, facts: frozenset[Hashable] = frozenset()) -> None:
        self.facts = set(facts)
        self.doubts: list[NotemartError] = []
        self._taken_as_false: set[Hashable] = set()
        self._rows: list[pl.Series] = []

    @property
    def were_misleading(self) -> bool:
        return not self.facts.isdisjoint(self._taken_as_false)

    def anywhere(self, fact: Hashable, is_here: bool, matters: bool = True) -> bool:
        if is_here:
            self.facts.add(fact)
        elif matters and fact not in self.facts:
            self._taken_as_false.add(fact)
        return fact in self.facts

    def refuse_unless_settled(self, error: NotemartError) -> None:
        self.doubts.append(error)

    def came_earlier(self, rows: pl.Series) -> pl.Series:
        self._rows.append(rows)
        return super().came_earlier(pl.concat(self._rows)).tail(len(rows))
