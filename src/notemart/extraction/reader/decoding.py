"""From the scores of tokens to mentions, each with a probability."""

from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from notemart.extraction.conversion import in_the_reports_units
from notemart.extraction.mentions import UNLIKELY, UNREAD, Mention
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.reader.tokens import Tokens
from notemart.extraction.report_types import ReportField
from notemart.extraction.settling import settled
from notemart.extraction.teaching.marked import Label

LOWEST_SCORE = -5.0  # of a token that is looked at
REACH = 5  # tokens on each side of the best one, which belong to the same mention of a class
EVIDENCE_REACH = 50  # characters on each side of that token, within its sentence
MOST_RIVALS = 6  # numbers that are weighed for a field which has one value
LIKELY = 0.5
WORTH_LISTING = 0.05
SURE = 0.99  # two values that are each this likely, on their own, are the report's own contradiction


class Calibration(NamedTuple):
    """Platt's scaling of a score to log odds."""

    slope: float = 1.0
    intercept: float = 0.0


class Peak(NamedTuple):
    label: Label
    token: int
    score: float


class Candidate(NamedTuple):
    mention: Mention
    token: int
    odds: float


def peaks(scores: np.ndarray, labels: Sequence[Label]) -> Iterator[Peak]:
    """Each token that may be a field's number, and the best place for each class."""
    for column in np.flatnonzero(scores.max(axis=0, initial=LOWEST_SCORE) > LOWEST_SCORE):
        label, its_scores = labels[column], scores[:, column]
        if label.class_name:
            best = int(its_scores.argmax())
            yield Peak(label, best, float(np.logaddexp.reduce(its_scores[max(0, best - REACH) : best + REACH + 1])))
        else:
            for token in np.flatnonzero(its_scores > LOWEST_SCORE):
                yield Peak(label, int(token), float(its_scores[token]))


def mentions_in(report: ReportText, tokens: Tokens, found: Sequence[Peak], calibration: Calibration) -> list[Mention]:
    fields = report.lexicon.type.columns
    by_field: dict[str, dict[tuple, Candidate]] = {}
    for peak in sorted(found, key=lambda peak: -peak.score):
        field, candidates = fields[peak.label.field], by_field.setdefault(peak.label.field, {})
        if field.classes or field.keeps_every_value or len(candidates) < MOST_RIVALS:
            mention = _mention(report, tokens, peak, field)
            odds = exp(min(30, calibration.slope * peak.score + calibration.intercept))
            candidates.setdefault((mention.span_start, mention.value_text), Candidate(mention, peak.token, odds))

    at_number: dict[int | None, list[Candidate]] = {}
    for candidates in by_field.values():
        for candidate in candidates.values():
            if candidate.mention.value_number is not None:
                at_number.setdefault(candidate.mention.span_start, []).append(candidate)

    mentions = []
    for name, candidates in by_field.items():
        field = fields[name]
        for candidate in candidates.values():
            rivals = (
                []
                if field.keeps_every_value
                else [other for other in candidates.values() if _are_rivals(candidate, other, field)]
            )
            # One number can be of both sides, and never of two measures.
            same_number = at_number.get(candidate.mention.span_start, []) if field.range else []
            rivals += [other for other in same_number if fields[other.mention.field] is not field]
            mentions.append(_weighed(candidate, rivals))
    listed = [mention for mention in mentions if (mention.probability or 0) >= WORTH_LISTING or not mention.left_out]
    return in_the_reports_units(sorted(listed, key=lambda mention: (mention.span_start, mention.field)))


def _mention(report: ReportText, tokens: Tokens, peak: Peak, field: ReportField) -> Mention:
    name, start, end = peak.label.field, int(tokens.starts[peak.token]), int(tokens.ends[peak.token])
    sentence = report.sentence_at(start)
    if field.range and (number := report.number_at(start, name, field)):
        return number._replace(section=sentence.section)
    start, end = _whole_words(report.text, max(sentence.start, start - EVIDENCE_REACH), start, end, sentence.end)
    value, left_out = (peak.label.class_name, None) if field.classes else (None, UNREAD)
    return Mention(name, start, end, value_text=value, section=sentence.section, left_out=left_out)


def _whole_words(text: str, earliest: int, start: int, end: int, sentence_end: int) -> tuple[int, int]:
    """The span of the words around a token."""
    latest = max(end, min(sentence_end, end + EVIDENCE_REACH))
    earliest = min(earliest, start)
    while earliest < start and (text[earliest].isspace() or text[earliest - 1 : earliest].isalnum()):
        earliest += 1
    while latest > end and (text[latest - 1].isspace() or text[latest : latest + 1].isalnum()):
        latest -= 1
    return earliest, latest


def _are_rivals(one: Candidate, other: Candidate, field: ReportField) -> bool:
    """Whether both cannot be right: "55-60%" allows "58%", and "stenosis" allows "mild stenosis"."""
    if one is other or one.mention.left_out or other.mention.left_out:
        return False
    if field.classes and one.token == other.token:
        return True
    return any(status == "conflict" for _, status in settled([one.mention, other.mention], {one.mention.field: field}))


def _weighed(candidate: Candidate, rivals: list[Candidate]) -> Mention:
    probability = candidate.odds / (1 + candidate.odds + sum(rival.odds for rival in rivals))
    is_alone_in_its_place = all(
        abs(rival.token - candidate.token) > REACH or rival.odds < candidate.odds for rival in rivals
    )
    counts = probability >= LIKELY or (candidate.odds / (1 + candidate.odds) >= SURE and is_alone_in_its_place)
    return candidate.mention._replace(
        probability=probability, left_out=candidate.mention.left_out if counts else UNLIKELY
    )
