"""A report as the encoder's tokens, in windows that overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from notemart.extraction.grammar.forms import as_plain_text
from notemart.extraction.lexicon import Lexicon
from notemart.extraction.reader.hints import hints_of

WINDOW = 254  # tokens, without the two that the encoder adds
LOOK_BACK = 80  # a heading or a side can stand far before its value
LOOK_AHEAD = 16


class Window(NamedTuple):
    seen: slice
    answered: slice  # of the tokens that it sees, those that it answers for


@dataclass(frozen=True)
class Tokens:
    ids: np.ndarray
    hints: np.ndarray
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
    rows = []
    for token, (start, end) in zip(ids, offsets, strict=True):
        written = text[start:end].lstrip()
        start = end - len(written)  # some tokenizers count the space before a word
        extends_a_rule = not written.isalnum() and start >= 2 and text[start - 2 : start] == written * 2  # "-----"
        if not extends_a_rule:
            rows.append((token, start, end))
    kept_ids, starts, ends = np.array(rows, np.int32).reshape(-1, 3).T
    return Tokens(kept_ids, hints_of(text, starts, ends, lexicon), starts, ends)
