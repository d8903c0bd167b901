"""A report as the encoder's tokens, in windows that overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.lexicon import Item, Lexicon

WINDOW = 254  # tokens, without the two that the encoder adds
LOOK_BACK = 80  # a heading or a side can stand far before its value
LOOK_AHEAD = 16

# Each token has hints, which the encoder adds to its word. A tokenizer drops line breaks and often capitals, and to a
# pretrained encoder "left" and "right" are nearly the same word.
GAPS = ("none", "space", "cell", "line", "paragraph")
SIDES = ("none", "left", "right", "both", "left_right", "right_left")
HINTS = {"gap": len(GAPS), "capitals": 2, "side": len(SIDES), "last_side": len(SIDES), "next_side": len(SIDES)}
FIRST_OF_EACH_HINT = np.cumsum([0, *HINTS.values()])[:-1]
NEXT_SIDE_REACH = 12  # tokens, as in "dilated to 8 mm on the left"


class Window(NamedTuple):
    seen: slice
    answered: slice  # of the tokens that it sees, those that it answers for


@dataclass(frozen=True)
class Tokens:
    ids: np.ndarray
    hints: np.ndarray  # a column for each of HINTS
    starts: np.ndarray
    ends: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice) -> "Tokens":
        return Tokens(self.ids[part], self.hints[part], self.starts[part], self.ends[part])

    def within(self, start: int, end: int) -> range:
        """The positions of the tokens that overlap these characters."""
        return range(np.searchsorted(self.ends, start, "right"), np.searchsorted(self.starts, end))

    def windows(self) -> Iterator[Window]:
        """Each token is answered for by exactly one."""
        done = 0
        while done < len(self):
            first = max(0, done - LOOK_BACK)
            last = min(first + WINDOW, len(self))
            answered_to = last if last == len(self) else last - LOOK_AHEAD
            yield Window(slice(first, last), slice(done - first, answered_to - first))
            done = answered_to


def tokenised(tokenizer: Any, texts: Sequence[str], lexicon: Lexicon) -> list[Tokens]:
    plain = [as_plain_text(text) for text in texts]
    encoded = tokenizer(plain, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    parts = zip(plain, encoded["input_ids"], encoded["offset_mapping"], strict=True)
    return [_tokens(text, ids, offsets, lexicon) for text, ids, offsets in parts]


def _tokens(text: str, ids: list[int], offsets: list[tuple[int, int]], lexicon: Lexicon) -> Tokens:
    rows, previous_end = [], 0
    for token, (start, end) in zip(ids, offsets, strict=True):
        written = text[start:end].lstrip()
        start = end - len(written)  # some tokenizers count the space before a word
        extends_a_rule = not written.isalnum() and start >= 2 and text[start - 2 : start] == written * 2  # "-----"
        if not extends_a_rule:
            rows.append((token, start, end, _gap(text[previous_end:start]), written.isupper()))
        previous_end = end
    kept_ids, starts, ends, gaps, capitals = np.array(rows, np.int32).reshape(-1, 5).T
    hints = np.column_stack([gaps, capitals, *_side_hints(lexicon.sides_named(text), starts, ends)])
    return Tokens(kept_ids, (hints + FIRST_OF_EACH_HINT).astype(np.int8), starts, ends)


def _side_hints(words: list[Item], starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """For each token, the side that it names, the side that was last named, and one that is about to be."""
    own, last, following = hints = np.zeros((3, len(starts)), np.int32)
    side, previous_stop = "none", 0
    for word in words:
        first, stop = np.searchsorted(ends, word.start, "right"), np.searchsorted(starts, word.end)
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
