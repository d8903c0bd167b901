"""What the baseline table tells of an attribute's levels, which a table of subgroups must not add to."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from notemart.core.privacy import OTHER_LEVELS
from notemart.publishing.report.disclosure import Range, exact, hidden_parts
from notemart.publishing.report.marts import Marts

Size = tuple[int, int | None]  # cases, and a binary task's events


@dataclass(frozen=True)
class LevelTotals:
    """Levels are in lower case, as the baseline table takes no heed of capitals."""

    sizes: Mapping[str | None, Size]  # of each level that it shows, and under None of all the others together
    hidden: frozenset[str]  # those others
    ranges: Mapping[str, Range]  # the cases of each level that is hidden even among all cases

    def total_with(self, subgroup: str) -> str | None:
        """The key of the size that this subgroup is a part of."""
        level = subgroup.lower()
        if level not in self.sizes and level not in self.hidden:
            level = OTHER_LEVELS
        return level if level in self.sizes else None


def level_totals(task: str, attribute: str, whole: Size, mart: Marts) -> LevelTotals:
    """Only the whole is told, unless the baseline table counts this attribute's levels among the same cases."""
    cases, events = whole
    cells = mart("baseline_characteristics").filter(task=task, kind="attribute", characteristic=attribute)
    cells = cells.with_columns(pl.col("level").str.to_lowercase())
    overall = cells.filter(slice="all", cases=cases)
    if overall.is_empty() or overall["level"].has_nulls():
        return LevelTotals({None: whole}, frozenset(), {})

    known = hidden_parts(exact(cases), overall.select("n", "hidden_because").rows())
    ranges = {level: count for level, count in zip(overall["level"], known, strict=True) if not count.is_exact}
    shown = overall.drop_nulls("n").select("level", "n")
    if events is None:
        sizes: dict[str | None, Size] = {level: (n, None) for level, n in shown.rows()}
        sizes[None] = cases - int(shown["n"].sum()), None
    else:
        shown = shown.join(cells.filter(slice="outcome=1").drop_nulls("n").select("level", events="n"), on="level")
        sizes = {level: (n, with_outcome) for level, n, with_outcome in shown.rows()}
        sizes[None] = cases - int(shown["n"].sum()), events - int(shown["events"].sum())
    return LevelTotals(sizes, frozenset(overall["level"]).difference(sizes), ranges)
