"""Tables in which a norm comes before the result, as under the header "Pred  Actual  %Pred"."""

import re
from dataclasses import replace

from notemart.extraction.lexicon import Item
from notemart.extraction.numerals import MASKED
from notemart.extraction.quantities import Quantity

_COLUMN = re.compile(
    r"% ?(?:of )?[a-z]+|\b(?:(?:pred(?:icted)?|ref(?:erence)?|normal|expected|target|goal)(?: (?:range|values?)|%)?"
    r"|range|lln|uln|low|high|min|max|z(?:[ -]score)?"
    r"|(?P<result>actual|act|measured|meas|observed|obs|results?|value|patient|best|pre|post|last|latest|current))(?![a-z])"
)
_OF_ANOTHER_TIME = re.compile(r"\b(?:prior|previous|prev|baseline|last|current|today)\b")


def result_columns(text: str, items: list[Item], has_gaps: bool) -> list[bool]:
    """Whether each column of numbers holds a result, if this is a header whose first such column does not."""
    if (text.endswith(".") and not has_gaps) or any(item.kind == "number" or item.senses for item in items):
        return []
    if _OF_ANOTHER_TIME.search(text) and "max" not in text:  # it compares studies, unlike "Min  Max  Last"
        return []
    columns = [bool(column["result"]) for column in _COLUMN.finditer(text)]
    is_a_header = has_gaps or (len(columns) > 2 and len(_COLUMN.sub("", text).split()) <= 1)
    return columns if is_a_header and any(columns) and not columns[0] else []


def with_results_only(items: list[Item], columns: list[bool]) -> list[Item]:
    """A row without the numbers of its other columns. If they cannot be told apart, it is left to be unread."""
    numbers = [position for position, item in enumerate(items) if item.kind == "number"]
    if not numbers or any(item.kind in ("name", "join") for item in items[numbers[0] :]):
        return items
    if len(numbers) == len(columns):
        others = {position for position, is_a_result in zip(numbers, columns, strict=True) if not is_a_result}
        return [_without_number(item) if position in others else item for position, item in enumerate(items)]
    if sum(items[position].value.is_exact for position in numbers) < 2:
        return items
    return [*items[: numbers[0]], replace(items[numbers[0]], value=Quantity(MASKED, MASKED, None))]


def _without_number(item: Item) -> Item:
    """A norm's unit is the result's too, but a share of the norm is not."""
    unit = item.value.unit
    if unit and not item.value.is_exact:
        return replace(item, kind="unit", value=unit)
    return replace(item, kind="link", value=None)
