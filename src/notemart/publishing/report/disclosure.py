"""Hides small counts so that they cannot be solved for.

A hidden count becomes a range, and whatever follows from it is worked out from that range and never from the count.
The reader is assumed to know each row's total exactly, since exact figures elsewhere can give it away.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from notemart.core.privacy import FEWEST_PATIENTS, IS_SMALL

SMALLEST = FEWEST_PATIENTS
LARGEST_HIDDEN = SMALLEST - 1


@dataclass(frozen=True)
class Range:
    """What the page lets a reader know of a count or a figure."""

    low: float
    high: float

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Range") -> "Range":
        """Of counts, so never negative."""
        return Range(max(0, self.low - other.high), max(0, self.high - other.low))


HIDDEN = Range(0, LARGEST_HIDDEN)


def exact(value: float) -> Range:
    return Range(value, value)


def added(ranges: Iterable[Range]) -> Range:
    return sum(ranges, exact(0))


def is_small(count: float) -> bool:
    return 0 < count < SMALLEST


def hidden_if_small(count: float) -> Range:
    return HIDDEN if is_small(count) else exact(count)


def hidden_row(cells: Sequence[int]) -> list[Range]:
    """Cells under 11 are hidden, zeros among them. The largest is known only as what the others leave of the total."""
    total = sum(cells)
    if total < SMALLEST:
        return [HIDDEN if total else exact(0)] * len(cells)
    largest = cells.index(max(cells))
    others = [*cells[:largest], *cells[largest + 1 :]]
    second = max(others)
    # Which cell is the largest says too much if another is close to it.
    not_shown = total - sum(cell for cell in others if cell >= SMALLEST)
    room = not_shown - second if second >= SMALLEST else not_shown - 2 * second
    is_close = second > LARGEST_HIDDEN / 2 and room < LARGEST_HIDDEN
    if len(others) > 1 and min(others) < SMALLEST and is_close:
        ranges = [Range(0, total // 2)] * len(others)
    else:
        ranges = [exact(cell) if cell >= SMALLEST else Range(0, min(LARGEST_HIDDEN, total // 2)) for cell in others]
    rest = exact(total) - added(ranges)
    ranges.insert(largest, Range(max(rest.low, math.ceil(total / len(cells))), rest.high))
    return ranges


def hidden_parts(total: Range, parts: Sequence[tuple[int | None, str | None]]) -> list[Range]:
    """What is known of a total's parts, from a mart that gives each one's count or else why it is hidden."""
    known = [exact(count) if count is not None else HIDDEN if why == IS_SMALL else None for count, why in parts]
    rest = total - added(part for part in known if part)
    unknown = rest if known.count(None) == 1 else Range(0, rest.high)
    return [part or unknown for part in known]


def pooled(value: float, bounds: Range, swing: float = LARGEST_HIDDEN) -> Range:
    """A value that many hidden cells go into, where one of them can move it by `swing`.

    Well inside its bounds it is exact, because the other cells can make up for any one. Near a bound they cannot.
    """
    if bounds.high - bounds.low < 2 * swing:
        return bounds
    if value <= bounds.low + swing:
        return Range(bounds.low, bounds.low + swing)
    if value >= bounds.high - swing:
        return Range(bounds.high - swing, bounds.high)
    return exact(value)


def share(part: Range, others: Range) -> Range | None:
    """`part / (part + others)`, or None where both are certainly 0."""
    if part.high + others.high == 0:
        return None
    low = part.low / (part.low + others.high) if others.high else 1.0
    high = part.high / (part.high + others.low) if part.high else 0.0
    return Range(low, high)


def shown_count(count: float | Range) -> str:
    """A count on the page: hidden, or else rounded to 5. One of 11 or 12 would then pass for a count of 10."""
    known = count if isinstance(count, Range) else hidden_if_small(count)
    if is_small(known.high):
        return f"<{SMALLEST}"
    low, high = 5 * round(known.low / 5), 5 * round(known.high / 5)
    if low < SMALLEST <= known.low:
        low = SMALLEST
    if high < SMALLEST <= known.high:
        high = SMALLEST + 1
    return f"{low:,}" if low == high else f"{low:,}–{high:,}"


def shown_figure(figure: float | Range | None) -> str:
    """A figure on the page. Only one that lies between 0 and 1 is ever a range."""
    if figure is None:
        return "–"
    known = figure if isinstance(figure, Range) else exact(figure)
    if known.is_exact:
        return f"{known.low:z.2f}"
    return _bounded(known, lambda percent: f"{percent / 100:.2f}", at_least="≥", at_most="≤", to="–")


def shown_percentage(figure: Range) -> str:
    if figure.is_exact:
        return f"{figure.low:.0%}"
    return _bounded(figure, "{}%".format, at_least="at least ", at_most="at most ", to=" to ")


def shown_prevalence(figure: float) -> str:
    """Of two counts that are shown."""
    return "under 1%" if figure < 0.01 else "over 99%" if figure > 0.99 else f"{figure:.0%}"


def _bounded(figure: Range, written: Callable[[int], str], at_least: str, at_most: str, to: str) -> str:
    """Rounded outwards to whole percentages, so that it holds the truth."""
    low, high = math.floor(round(100 * figure.low, 6)), math.ceil(round(100 * figure.high, 6))
    if high == 100 and low > 0:
        return at_least + written(low)
    if low == 0 and high < 100:
        return at_most + written(high)
    return written(low) + to + written(high)
