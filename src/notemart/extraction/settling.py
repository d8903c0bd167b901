"""How a report's mentions of a field become one value, and its status."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf

from notemart.extraction.mentions import NOT_FOUND, UNREAD, Mention
from notemart.extraction.report_types import UNCERTAIN, ReportField


def settled(mentions: Sequence[Mention], fields: dict[str, ReportField]) -> Iterator[tuple[Mention, str]]:
    """One mention for each field that has a value, with its status."""
    counted = defaultdict(list)
    unread: dict[str, Mention] = {}
    unproven = set()  # a finding that a model claimed but could not show is unknown, and gets no default
    for mention in mentions:
        if not mention.left_out:
            counted[mention.field].append(mention)
        elif mention.left_out == UNREAD:
            unread.setdefault(mention.field, mention)
        elif mention.left_out == NOT_FOUND and mention.value_text != fields[mention.field].default:
            unproven.add(mention.field)
    for name, field in fields.items():
        if name in counted:
            yield _number(counted[name], *field.range) if field.range else _class(counted[name], field)
        elif name in unread:
            yield unread[name], UNREAD
        elif field.default and name not in unproven:
            yield Mention(name, value_text=field.default), "default"


def _number(mentions: list[Mention], lowest: float, highest: float) -> tuple[Mention, str]:
    plausible = [mention for mention in mentions if lowest <= (mention.value_number or 0) <= highest]
    if not plausible:
        return mentions[0], "implausible"
    # "55-60%" in the summary does not contradict "58%" in the table.
    most_precise = min(plausible, key=_range_width)
    if all(_allows(mention, most_precise.value_number or 0) for mention in plausible):
        return most_precise, "stated"
    return most_precise._replace(value_number=None, range_low=None, range_high=None), "conflict"


def _is_exact(mention: Mention) -> bool:
    return mention.range_low is None and mention.range_high is None


def _bounds(mention: Mention) -> tuple[float, float]:
    low = -inf if mention.range_low is None else mention.range_low
    high = inf if mention.range_high is None else mention.range_high
    return low, high


def _range_width(mention: Mention) -> float:
    low, high = _bounds(mention)
    return 0 if _is_exact(mention) else high - low


def _allows(mention: Mention, value: float) -> bool:
    if _is_exact(mention):
        stated = mention.value_number or 0
        return abs(stated - value) <= _rounding_error(stated) + 1e-9
    low, high = _bounds(mention)
    return low <= value <= high


def _rounding_error(stated: float) -> float:
    """A summary often rounds what the table gives in full, but not to a single digit."""
    if stated % 1 == 0 and abs(stated) <= 9:
        return 0
    decimals = len(f"{stated:g}".partition(".")[2])
    return 0.5 * 10**-decimals


def _class(mentions: list[Mention], field: ReportField) -> tuple[Mention, str]:
    definite = [mention for mention in mentions if mention.value_text != UNCERTAIN] or mentions
    best, is_contradicted = _first_class(definite, field) if field.first_applies else _agreed_class(definite, field)
    if is_contradicted:
        return best._replace(value_text=None), "conflict"
    return best, "stated"


def _first_class(mentions: list[Mention], field: ReportField) -> tuple[Mention, bool]:
    """The mention whose class is listed first, and whether another contradicts it."""
    best = min(mentions, key=lambda mention: field.classes.index(mention.value_text or ""))
    particular_classes = {mention.value_text for mention in mentions if not mention.is_general}
    return best, best.value_text == "yes" and {"yes", "no"} <= particular_classes


def _agreed_class(mentions: list[Mention], field: ReportField) -> tuple[Mention, bool]:
    """The first mention that is not vague, and whether another contradicts it."""
    absent = field.classes[0]
    # "No paravalvular leak" does not deny one through the valve.
    mentions = [
        mention for mention in mentions if not (mention.is_general and mention.value_text == absent)
    ] or mentions
    best = next((mention for mention in mentions if mention.value_text not in field.vague), mentions[0])
    # "Aortic stenosis" adds nothing to "mild aortic stenosis", but does contradict "no aortic stenosis".
    agreeing = {best.value_text}
    if best.value_text != absent:
        agreeing.update(field.vague)
    return best, any(mention.value_text not in agreeing for mention in mentions)
