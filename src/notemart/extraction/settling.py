"""How a report's mentions of a field become one value, and its status."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf, isclose

from notemart.extraction.mentions import NOT_FOUND, NOTHING_FOUND, UNREAD, Mention, Stage
from notemart.extraction.report_types import UNCERTAIN, ReportField


def settled(mentions: Sequence[Mention], fields: dict[str, ReportField]) -> Iterator[tuple[Mention, str]]:
    """One mention for each field that has a value, with its status."""
    counted = defaultdict(list)
    unread: dict[str, Mention] = {}
    defaults: dict[str, float | None] = {}
    unproven = set()  # a finding that a model claimed but could not show is unknown, and gets no default
    for mention in mentions:
        if not mention.left_out:
            counted[mention.field].append(mention)
        elif mention.left_out == UNREAD:
            unread.setdefault(mention.field, mention)
        elif mention.left_out == NOTHING_FOUND:
            defaults[mention.field] = mention.probability
        elif mention.left_out == NOT_FOUND and mention.value_text != fields[mention.field].default:
            unproven.add(mention.field)
    for name, field in fields.items():
        if name in counted:
            yield _number(counted[name], field) if field.range else _class(counted[name], field)
        elif name in unread:
            yield unread[name], UNREAD
        elif field.default and name not in unproven:
            yield Mention(name, value_text=field.default, probability=defaults.get(name)), "default"


def in_order(mentions: Sequence[Mention], field: ReportField) -> list[Mention]:
    """A field's plausible numbers, as they are written, but with those that are said to be earlier moved forward."""
    assert field.range
    lowest, highest = field.range
    plausible = [mention for mention in mentions if lowest <= _value(mention) <= highest]
    return _by_stage(sorted(dict.fromkeys(plausible), key=_time))


def is_same_value(one: Mention, other: Mention, field: ReportField) -> bool:
    """Numbers are the same within rounding or a range, unless the field is measured again and again."""
    if one.value_number is None or other.value_number is None:
        return (one.value_number, one.value_text) == (other.value_number, other.value_text)
    if field.keeps_every_value:
        return isclose(one.value_number, other.value_number)
    return _allows(one, other.value_number) or _allows(other, one.value_number)


def _by_stage(mentions: list[Mention]) -> list[Mention]:
    """Within a stay, admission comes before a peak, and a peak before discharge, however they are written.

    A value of no stage keeps to the one before it. A follow-up starts another stay, and so does a second admission.
    """
    stay, stage = 0, Stage.START
    at_start: set[float] = set()
    times = {}
    for mention in mentions:
        is_readmitted = (
            mention.stage is Stage.START and stage > Stage.START and at_start and _value(mention) not in at_start
        )
        if is_readmitted or mention.stage is Stage.AFTERWARDS:
            stay, stage, at_start = stay + 1, Stage.START, set()
        else:
            stage = mention.stage or stage
        if mention.stage is Stage.START:
            at_start.add(_value(mention))
        times[mention] = stay, stage
    return sorted(mentions, key=times.__getitem__)


def _number(mentions: list[Mention], field: ReportField) -> tuple[Mention, str]:
    if not (values := in_order(mentions, field)):
        return min(mentions, key=_value), "implausible"
    match field.settle:
        case "first":
            return values[0], "stated"
        case "last":
            return values[-1], "stated"
        case "lowest":
            return min(values, key=lambda mention: (_value(mention), _vagueness(mention))), "stated"
        case "highest":
            return min(values, key=lambda mention: (-_value(mention), _vagueness(mention))), "stated"
    return _agreed_number(values)


def _agreed_number(mentions: list[Mention]) -> tuple[Mention, str]:
    """The most precise value that all the others allow: "55-60%" in the summary does not contradict "58%"."""
    distinct = {(mention.value_number, *_bounds(mention)): mention for mention in reversed(mentions)}
    by_precision = sorted(distinct.values(), key=_vagueness)
    # Among bounds such as ">50" and ">55", either end may be the one that the rest allow.
    equally_precise = [mention for mention in by_precision if _range_width(mention) == _range_width(by_precision[0])]
    for candidate in (by_precision[0], min(equally_precise, key=_value), max(equally_precise, key=_value)):
        if all(_allows(mention, _value(candidate)) for mention in by_precision):
            return candidate, "stated"
    return by_precision[0]._replace(value_number=None, range_low=None, range_high=None), "conflict"


def _value(mention: Mention) -> float:
    return mention.value_number or 0


def _time(mention: Mention) -> tuple[float, int]:
    end = mention.span_end or 0
    return end if mention.place is None else mention.place, end


def _vagueness(mention: Mention) -> tuple[float, ...]:
    """It depends on the value alone, so that the order of mentions cannot change the result."""
    return _range_width(mention), -_decimals(_value(mention)), _value(mention), *_bounds(mention)


def _decimals(value: float) -> int:
    return len(f"{value:g}".partition(".")[2])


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
        stated = _value(mention)
        return abs(stated - value) <= _rounding_error(stated) + 1e-9
    low, high = _bounds(mention)
    return low <= value <= high


def _rounding_error(stated: float) -> float:
    """A summary often rounds what the table gives in full, but not to a single digit."""
    if stated % 1 == 0 and abs(stated) <= 9:
        return 0
    return 0.5 * 10 ** -_decimals(stated)


def _class(mentions: list[Mention], field: ReportField) -> tuple[Mention, str]:
    definite = [mention for mention in mentions if mention.value_text != UNCERTAIN] or mentions
    best, is_contradicted = _first_class(definite, field) if field.first_applies else _agreed_class(definite, field)
    if is_contradicted:
        return best._replace(value_text=None), "conflict"
    return best, "stated"


def _rank(mention: Mention, field: ReportField) -> int:
    return field.classes.index(mention.value_text or "")


def _first_class(mentions: list[Mention], field: ReportField) -> tuple[Mention, bool]:
    """The mention whose class is listed first, and whether another contradicts it."""
    best = min(mentions, key=lambda mention: _rank(mention, field))
    particular_classes = {mention.value_text for mention in mentions if not mention.is_general}
    return best, best.value_text == "yes" and {"yes", "no"} <= particular_classes


def _agreed_class(mentions: list[Mention], field: ReportField) -> tuple[Mention, bool]:
    """A mention that is not vague, if there is one, and whether another contradicts it."""
    absent = field.classes[0]
    # "No paravalvular leak" does not deny one through the valve.
    mentions = [
        mention for mention in mentions if not (mention.is_general and mention.value_text == absent)
    ] or mentions
    best = min(mentions, key=lambda mention: (mention.value_text in field.vague, _rank(mention, field)))
    # "Aortic stenosis" adds nothing to "mild aortic stenosis", but does contradict "no aortic stenosis".
    agreeing = {best.value_text}
    if best.value_text != absent:
        agreeing.update(field.vague)
    return best, any(mention.value_text not in agreeing for mention in mentions)
