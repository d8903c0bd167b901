"""Headings under which nothing is a finding of this study."""

import re
from functools import lru_cache

from notemart.text.assertion import asserted_by_heading
from notemart.text.cues import Cues
from notemart.text.layout import Sentence

_NORMS = re.compile(r"(?i)\b(?:key|legend|criteria|(?:grading|severity) scale|normal (?:values|ranges?)|reference)\b")
_VALUES_BESIDE_NORMS = re.compile(r"(?i)measure|parameter|value|result|.*\s(?:results?|actual|measured)\b")


def is_under_norms(sentence: Sentence) -> bool:
    """Whether its heading gives reference values, or the key to some grades."""
    return sentence.heading is not None and _heads_norms(sentence.heading)


@lru_cache(maxsize=4096)
def _heads_norms(heading: str) -> bool:
    return bool(_NORMS.search(heading)) and not _VALUES_BESIDE_NORMS.match(heading)


def is_set_apart(sentence: Sentence, cues: Cues) -> bool:
    """Whether it stands under norms, or under a heading such as the indication or an earlier study."""
    if sentence.heading is None:
        return False
    return is_under_norms(sentence) or bool(asserted_by_heading(sentence.heading, cues))
