"""From the scores of tokens to mentions, each with a probability."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from notemart.extraction.conversion import in_the_reports_units
from notemart.extraction.mentions import NOTHING_FOUND, UNLIKELY, UNREAD, Mention
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.reader.tokens import Tokens
from notemart.extraction.report_types import ReportField
from notemart.extraction.settling import is_same_value, settled
from notemart.extraction.teaching.marked import Label

LOWEST_SCORE = -6.0  # of a token that is looked at
REACH = 5  # tokens on each side of the best one, which belong to the same mention of a class
EVIDENCE_REACH = 50  # characters on each side of that token, within its sentence
MOST_RIVALS = 6  # numbers that are weighed for a field which has one value
HIGHEST_LOG_ODDS = 30
LIKELY = 0.5
WORTH_LISTING = 0.01
# Where some value is surely stated, one that has this share beside a likelier one is the report's own contradiction.
SURE, CONTESTING = 0.95, 0.3


class Calibration(NamedTuple):
    """Platt's scaling of a score to log odds."""

    slope: float = 1.0
    intercept: float = 0.0
    least_doubt: float = 0.2  # that a field in which it sees nothing has a finding after all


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
    for column in np.flatnonzero(scores.max(axis=0, initial=LOWEST_SCORE) > LOWEST_SCORE).tolist():
        label, its_scores = labels[column], scores[:, column]
        if label.class_name:
            best = int(its_scores.argmax())
            yield Peak(label, best, float(np.logaddexp.reduce(its_scores[max(0, best - REACH) : best + REACH + 1])))
        else:
            for token in np.flatnonzero(its_scores > LOWEST_SCORE):
                yield Peak(label, int(token), float(its_scores[token]))


def mentions_in(report: ReportText, tokens: Tokens, found: Sequence[Peak], calibration: Calibration) -> list[Mention]:
    """Those that count, and the unlikely ones that are worth listing."""
    fields = report.lexicon.type.columns
    candidates = list(_candidates(report, tokens, found, calibration))
    by_field, by_number = defaultdict(list), defaultdict(list)
    for candidate in candidates:
        by_field[candidate.mention.field].append(candidate)
        if candidate.mention.value_number is not None:
            by_number[candidate.mention.span_start].append(candidate)

    mentions = []
    for candidate in candidates:
        mention, field = candidate.mention, fields[candidate.mention.field]
        others = [] if field.keeps_every_value else by_field[mention.field]
        rivals = [other for other in others if _are_rivals(candidate, other, field)]
        allies = [other for other in others if _agree(candidate, other, field)]
        if field.range:  # one number can be of both sides, but never of two measures
            rivals += [other for other in by_number[mention.span_start] if fields[other.mention.field] is not field]
        mentions.append(_weighed(candidate, allies, rivals))
    listed = [mention for mention in mentions if not mention.left_out or (mention.probability or 0) >= WORTH_LISTING]
    listed.sort(key=lambda mention: (mention.span_start, mention.field))
    return [*in_the_reports_units(listed), *_defaults(listed, fields, calibration)]


def _defaults(mentions: list[Mention], fields: dict[str, ReportField], calibration: Calibration) -> Iterator[Mention]:
    for name, field in fields.items():
        if field.default:
            doubts = [mention.probability or 0 for mention in mentions if mention.field == name]
            yield Mention(name, left_out=NOTHING_FOUND, probability=1 - max([calibration.least_doubt, *doubts]))


def _candidates(
    report: ReportText, tokens: Tokens, found: Sequence[Peak], calibration: Calibration
) -> Iterator[Candidate]:
    """One for each peak, except that a number has only its best token's."""
    fields = report.lexicon.type.columns
    seen, counts = set(), Counter[str]()
    for peak in sorted(found, key=lambda peak: -peak.score):
        field = fields[peak.label.field]
        if field.range and not field.keeps_every_value and counts[peak.label.field] == MOST_RIVALS:
            continue
        mention = _mention(report, tokens, peak, field)
        if (peak.label, mention.span_start) not in seen:
            seen.add((peak.label, mention.span_start))
            counts[peak.label.field] += 1
            log_odds = calibration.slope * peak.score + calibration.intercept
            yield Candidate(mention, peak.token, exp(min(log_odds, HIGHEST_LOG_ODDS)))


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


def _agree(one: Candidate, other: Candidate, field: ReportField) -> bool:
    """Whether they are two mentions of one value."""
    return one is not other and not other.mention.left_out and is_same_value(one.mention, other.mention, field)


def _weighed(candidate: Candidate, allies: list[Candidate], rivals: list[Candidate]) -> Mention:
    """Its probability is its value's share of the odds, beside its rivals and "there is none"."""
    odds = candidate.odds + sum(ally.odds for ally in allies)
    total = 1 + odds + sum(rival.odds for rival in rivals)
    is_outdone = any(abs(rival.token - candidate.token) <= REACH and rival.odds > odds for rival in rivals)
    contests = odds / total >= CONTESTING and 1 - 1 / total >= SURE and not is_outdone
    if odds / total >= LIKELY or contests:
        return candidate.mention._replace(probability=odds / total)
    return candidate.mention._replace(probability=odds / total, left_out=UNLIKELY)
