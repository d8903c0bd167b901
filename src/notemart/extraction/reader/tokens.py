"""A report as the encoder's tokens, in windows that overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from notemart.extraction.grammar.forms import as_plain_text

WINDOW = 254  # tokens, without the two that the encoder adds
LOOK_BACK = 80  # a heading or a side can stand far before its value
LOOK_AHEAD = 16
# A tokenizer drops line breaks, and often capitals, so each token's shape says what it dropped.
GAPS = ("none", "space", "cell", "line", "paragraph")
SHAPES = 2 * len(GAPS)


class Window(NamedTuple):
    seen: slice
    answered: slice  # of the tokens that it sees, those that it answers for


@dataclass(frozen=True)
class Tokens:
    ids: np.ndarray
    shapes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice) -> "Tokens":
        return Tokens(self.ids[part], self.shapes[part], self.starts[part], self.ends[part])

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


def tokenised(tokenizer: Any, texts: Sequence[str]) -> list[Tokens]:
    plain = [as_plain_text(text) for text in texts]
    encoded = tokenizer(plain, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    return [_tokens(*parts) for parts in zip(plain, encoded["input_ids"], encoded["offset_mapping"], strict=True)]


def _tokens(text: str, ids: list[int], offsets: list[tuple[int, int]]) -> Tokens:
    rows, previous_end = [], 0
    for token, (start, end) in zip(ids, offsets, strict=True):
        written = text[start:end]
        extends_a_rule = not written.isalnum() and start >= 2 and text[start - 2 : start] == written * 2  # "-----"
        if not extends_a_rule:
            rows.append((token, 2 * _gap(text[previous_end:start]) + written.isupper(), start, end))
        previous_end = end
    return Tokens(*np.array(rows, np.int32).reshape(-1, 4).T)


def _gap(space: str) -> int:
    if breaks := space.count("\n") or space.count("\r"):
        return GAPS.index("line" if breaks == 1 else "paragraph")
    return GAPS.index("cell") if "\t" in space else min(len(space), GAPS.index("cell"))
