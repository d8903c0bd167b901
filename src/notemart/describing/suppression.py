"""Which counts of a table to hide, for a reader who knows its totals."""

from collections.abc import Sequence

import numpy as np

from notemart.core.privacy import FEWEST_PATIENTS, HIDES_SMALL, IS_SMALL


def is_small(counts: np.ndarray | int) -> np.ndarray:
    return np.logical_and(np.greater(counts, 0), np.less(counts, FEWEST_PATIENTS))


def hidden_rows(table: np.ndarray, already: np.ndarray | None = None) -> np.ndarray:
    """The rows that have a small count, and enough others that no column's total gives one away.

    The others are taken from the last row upwards. To take the largest or smallest would say something of its size.
    """
    hidden = np.asarray(is_small(table).any(axis=1))
    if already is not None:
        hidden |= already
    for row in reversed(np.flatnonzero(table.any(axis=1) & ~hidden)):
        if _is_covered(table[hidden]):
            break
        hidden[row] = True
    return hidden


def reasons_to_hide(counts: Sequence[int] | np.ndarray) -> list[str | None]:
    """For each part of a known total, why it is hidden, or None. A part is called small only where that is safe."""
    parts = np.array(counts, int)
    hidden = hidden_rows(parts[:, None])
    is_called_small = is_small(parts) & _leaves_room(parts[hidden])
    reasons = np.where(is_called_small, IS_SMALL, HIDES_SMALL).tolist()
    return [reason if is_hidden else None for reason, is_hidden in zip(reasons, hidden, strict=True)]


def _is_covered(hidden: np.ndarray) -> bool:
    """A small count can be otherwise only if another row makes up for it, in its own column and in the others."""
    has_large_row = bool((hidden >= FEWEST_PATIENTS).all(axis=1).any())
    return not is_small(hidden).any() or (has_large_row and all(map(_leaves_room, hidden.T)))


def _leaves_room(hidden: np.ndarray) -> bool:
    """Whether, given only the sum of these counts, each small one could be anything from 1 to 10."""
    small, large = int(is_small(hidden).sum()), int((hidden >= FEWEST_PATIENTS).sum())
    if not (small and large):
        return not small
    return bool(hidden.sum() >= small * (FEWEST_PATIENTS - 1) + large * FEWEST_PATIENTS)
