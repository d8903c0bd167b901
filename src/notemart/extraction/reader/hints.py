"""What the encoder is told of each token, beside its word.

A tokenizer drops line breaks, columns and often capitals. And to a pretrained encoder, "left" and "right" are
nearly the same word.
"""

from itertools import pairwise

import numpy as np

from notemart.extraction.lexicon import Item, Lexicon

GAPS = ("none", "space", "cell", "line", "paragraph")
SIDES = ("none", "left", "right", "both", "left_right", "right_left")
COLUMNS = 5  # none, or a cell's place from the end of its row
# How many values each can have.
HINTS = {"gap": len(GAPS), "capitals": 2, "column": COLUMNS} | dict.fromkeys(
    ("column_side", "side", "last_side", "next_side"), len(SIDES)
)
FIRST_OF_EACH_HINT = np.cumsum([0, *HINTS.values()])[:-1]
NEXT_SIDE_REACH = 12  # tokens, as in "dilated to 8 mm on the left"


def hints_of(text: str, starts: np.ndarray, ends: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    """A row for each token and a column for each of HINTS. Every value of every hint has its own number."""
    words = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    gaps = np.array(
        [_gap(text[end:start]) for end, start in zip([0, *ends.tolist()], starts.tolist(), strict=False)], int
    )
    sides = _side_hints(lexicon.sides_named(text), starts, ends)
    capitals = [word.isupper() for word in words]
    hints = np.column_stack([gaps, capitals, *_column_hints(words, gaps, own_sides=sides[0]), *sides])
    return (hints + FIRST_OF_EACH_HINT).astype(np.int8)


def _column_hints(words: list[str], gaps: np.ndarray, own_sides: np.ndarray) -> np.ndarray:
    """For each token in a table, its column and the side that heads that column.

    Columns count from the right, since a header often has nothing above the rows' labels.
    """
    columns, column_sides = hints = np.zeros((2, len(words)), int)
    is_a_bar = np.array([word == "|" for word in words], bool)
    starts_a_cell = ((gaps == GAPS.index("cell")) | np.roll(is_a_bar, 1)) & ~is_a_bar
    header = np.zeros(COLUMNS, int)
    for first, stop in pairwise([0, *np.flatnonzero(gaps >= GAPS.index("line")).tolist(), len(words)]):
        cells = np.cumsum([0, *starts_a_cell[first + 1 : stop]])[: stop - first]
        if not cells.any():
            continue
        columns[first:stop] = places = np.minimum(cells[-1] - cells + 1, COLUMNS - 1)
        named = np.zeros(COLUMNS, int)
        np.maximum.at(named, places, own_sides[first:stop])
        if named.any():  # a header names both sides, and any other row with a side ends its reach
            header = named if {SIDES.index("left"), SIDES.index("right")} <= set(named) else np.zeros(COLUMNS, int)
        column_sides[first:stop] = header[places]
    return hints


def _side_hints(words: list[Item], starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """For each token, the side that it names, the side that was last named, and one that is about to be."""
    own, last, following = hints = np.zeros((3, len(starts)), np.int32)
    side, previous_stop = "none", 0
    for word in words:
        first, stop = int(np.searchsorted(ends, word.start, "right")), int(np.searchsorted(starts, word.end))
        last[previous_stop:first] = SIDES.index(side)
        side = word.value if word.value in SIDES else _referred_to(word.value, side)
        own[first:stop] = last[first:stop] = SIDES.index(side)
        following[max(previous_stop, first - NEXT_SIDE_REACH) : first] = SIDES.index(side)
        previous_stop = stop
    last[previous_stop:] = SIDES.index(side)
    return hints


def _referred_to(reference: str, last_side: str) -> str:
    """By words such as "the other side" and "ipsilateral"."""
    return {"left": "right", "right": "left"}.get(last_side, last_side) if reference == "opposite" else last_side


def _gap(space: str) -> int:
    if breaks := space.count("\n") or space.count("\r"):
        return GAPS.index("line" if breaks == 1 else "paragraph")
    return GAPS.index("cell") if "\t" in space else min(len(space), GAPS.index("cell"))
