"""How several methods' opinions of one field of one report become one value, with a confidence.

Each value that a member proposes has odds against "the report states none". They are the product of one factor from
each member, and the highest wins. Its confidence is its share of all the odds.
"""

from collections.abc import Callable, Sequence
from math import isclose, prod
from typing import NamedTuple

from notemart.extraction.mentions import UNLIKELY, UNREAD, Mention
from notemart.extraction.report_types import UNCERTAIN, ReportField
from notemart.extraction.settling import is_same_value

RULES_PROBABILITY = 0.96  # of what the rules state
RULES_FINDING = 0.85  # where that is a finding, whose words also stand in histories and lists of what is absent
RULES_CONFLICT = 0.995  # a model sees one side of a contradiction too easily, so one model does not settle it
MODEL_PROBABILITY = 0.9  # of what a model states without a probability
MOST_BELIEVED = 0.99  # of any model
SILENCE = 1 / 4  # the factor of a model that does not have the value
RULES_SILENCE = 1 / 2  # the rules miss more, so a model that is alone against them must be only 67% sure
RULED_OUT = 1 / 200  # of one that found the same words and left them out, as an earlier study's or a relative's
MOST_CONFIDENCE = 0.99  # methods share some mistakes

FLAGS = ("conflict", "implausible", UNREAD)  # in the order in which they stand, where no value does


class Opinion(NamedTuple):
    """What a member that answered made of the field."""

    method: str
    is_rules: bool
    status: str | None = None  # None if it has no row for the field
    value: Mention = Mention("")  # its settled row
    left_out: Sequence[Mention] = ()  # its mentions that did not count
    trust: Callable[[float], float] = lambda usual: usual  # in a value of the rules, given their record on this field


class Merged(NamedTuple):
    value: Mention  # its probability is the confidence
    status: str | None  # None for the likeliest value, where it is too unlikely to stand
    given_by: list[str]


class Candidate(NamedTuple):
    value: Mention
    status: str | None
    odds: float


def merged_value(opinions: Sequence[Opinion], field: ReportField) -> Merged | None:
    """None if no member has anything to say."""
    if field.default:
        # Without even the default, a member claimed a finding that it could not show, and does not know.
        opinions = [opinion for opinion in opinions if opinion.status]
    if len(opinions) == 1 and (only := opinions[0]).status:
        return Merged(only.value, only.status, [only.method])

    opinions = sorted(opinions, key=lambda opinion: _probability(opinion, field), reverse=True)
    candidates = _candidates(opinions, field)
    total = 1 + sum(candidate.odds for candidate in candidates)
    flag = next((opinion for status in FLAGS for opinion in opinions if opinion.status == status), None)
    if field.default and not flag:
        candidates = _with_default(candidates, opinions, field)
    candidates = sorted((each for each in candidates if each.status), key=lambda each: each.odds, reverse=True)

    if candidates and round(candidates[0].odds, 9) >= 1:
        best = candidates[0]
        rivals = candidates[1:]
        is_tied = bool(rivals) and best.status == "stated" and isclose(best.odds, rivals[0].odds)
        is_contested = best.status == "default" and len(rivals) > 1
        if is_tied or is_contested or best.status == "conflict":
            return _conflict(opinions)
        confidence = min(best.odds / total, MOST_CONFIDENCE)
        givers = [opinion.method for opinion in opinions if _gives(opinion, best.value, field)]
        return Merged(best.value._replace(probability=confidence), best.status, givers)
    if sum(candidate.status == "stated" for candidate in candidates) > 1:
        return _conflict(opinions)
    if flag:
        givers = [opinion.method for opinion in opinions if opinion.status == flag.status]
        return Merged(flag.value._replace(probability=None), flag.status, givers)
    if stated := [candidate for candidate in candidates if candidate.status == "stated"]:
        return Merged(stated[0].value._replace(left_out=UNLIKELY, probability=stated[0].odds / total), None, [])
    return None


def _candidates(opinions: Sequence[Opinion], field: ReportField) -> list[Candidate]:
    """Each distinct value, in the words of the most trusted member that has it. Unlikely ones only add doubt."""
    proposed: list[tuple[Mention, str | None]]
    proposed = [(opinion.value, opinion.status) for opinion in opinions if opinion.status in ("stated", "conflict")]
    proposed += [(mention, None) for opinion in opinions for mention in _unlikely(opinion)]
    candidates: list[Candidate] = []
    for value, status in proposed:
        if not any(is_same_value(value, earlier.value, field) for earlier in candidates):
            odds = prod(_factor(opinion, value, field) for opinion in opinions)
            candidates.append(Candidate(value, status, odds))
    return candidates


def _factor(opinion: Opinion, value: Mention, field: ReportField) -> float:
    """How much one member raises or lowers the odds of a value. A conflict is weighed as a value of its own."""
    if opinion.status in ("stated", "conflict") and is_same_value(opinion.value, value, field):
        return _odds(_probability(opinion, field))
    if any(_rules_out(mention, value, field) for mention in opinion.left_out):
        return RULED_OUT
    # It saw words for the field, or "stenosis" without a grade, which is nothing against another member's reading.
    is_less_exact = opinion.value.value_text in field.vague and value.value_text in field.classes[1:]
    if opinion.status in (UNREAD, "implausible") or (opinion.status == "stated" and is_less_exact):
        return 1
    if opinion.value.value_text == UNCERTAIN:  # it found those same words hedged, or only others
        return RULED_OUT if _overlap(opinion.value, value) else 1
    hints = [mention.probability or 0 for mention in _unlikely(opinion) if is_same_value(mention, value, field)]
    return max([_silence(opinion, value), *map(_odds, hints)])


def _silence(opinion: Opinion, value: Mention) -> float:
    """A model that is sure of a default counts for more. It is no judge of a hedge, which it is seldom taught."""
    if opinion.is_rules:
        return RULES_SILENCE
    if opinion.status == "default" and opinion.value.probability and value.value_text != UNCERTAIN:
        is_the_default = value.value_text == opinion.value.value_text
        return SILENCE if is_the_default else min(SILENCE, 1 / _odds(opinion.value.probability))
    return SILENCE


def _with_default(candidates: list[Candidate], opinions: Sequence[Opinion], field: ReportField) -> list[Candidate]:
    """Where silence means `no`, "none is stated" and a stated `no` are one outcome, and their odds add up."""
    same = [candidate for candidate in candidates if candidate.value.value_text == field.default]
    others = [candidate for candidate in candidates if candidate not in same]
    odds = 1 + sum(candidate.odds for candidate in same)
    if same and same[0].status:
        return [*others, same[0]._replace(odds=odds)]
    if opinions:
        return [*others, Candidate(Mention(opinions[0].value.field, value_text=field.default), "default", odds)]
    return others


def _conflict(opinions: Sequence[Opinion]) -> Merged:
    """No value, with the evidence of the most trusted member that is party to it."""
    parties = [opinion for opinion in opinions if opinion.status in ("stated", "conflict")]
    first = parties[0].value
    words = Mention(first.field, first.span_start, first.span_end, section=first.section)
    return Merged(words, "conflict", [opinion.method for opinion in parties])


def _gives(opinion: Opinion, value: Mention, field: ReportField) -> bool:
    return opinion.status in ("stated", "default") and is_same_value(opinion.value, value, field)


def _unlikely(opinion: Opinion) -> list[Mention]:
    return [mention for mention in opinion.left_out if mention.left_out == UNLIKELY and _has_value(mention)]


def _rules_out(mention: Mention, value: Mention, field: ReportField) -> bool:
    if mention.left_out in (UNLIKELY, UNREAD) or not _has_value(mention):
        return False
    return _overlap(mention, value) and is_same_value(mention, value, field)


def _overlap(one: Mention, other: Mention) -> bool:
    return (one.span_start or 0) < (other.span_end or 0) and (other.span_start or 0) < (one.span_end or 0)


def _has_value(mention: Mention) -> bool:
    return mention.value_number is not None or mention.value_text is not None


def _probability(opinion: Opinion, field: ReportField) -> float:
    if opinion.is_rules and opinion.status == "conflict":
        return RULES_CONFLICT
    if opinion.is_rules:
        is_a_finding = field.default and opinion.value.value_text not in (field.default, UNCERTAIN)
        return opinion.trust(RULES_FINDING if is_a_finding else RULES_PROBABILITY)
    given = opinion.value.probability
    return MODEL_PROBABILITY if given is None else min(given, MOST_BELIEVED)


def _odds(probability: float) -> float:
    return probability / (1 - probability)
