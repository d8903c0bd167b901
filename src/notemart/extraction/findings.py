"""A mention with what the rules know of how they came by it, and the side that it goes to."""

from typing import NamedTuple

from notemart.extraction.grammar.clause import SIDES, Clause
from notemart.extraction.grammar.sides import OPPOSITE, side_like_the_other, side_of
from notemart.extraction.grammar.studies import StandIn
from notemart.extraction.lexicon import Sense
from notemart.extraction.mentions import UNREAD, Mention
from notemart.extraction.report_types import UNCERTAIN

MOST_FINDINGS_COPIED = 100


class Finding(NamedTuple):
    sense: Sense  # of the name that gave the mention
    mention: Mention
    positions: list[int]  # of its words in their sentence
    has_a_guessed_side: bool = False  # neither its sentence nor its heading names one
    stand_in: StandIn = StandIn.NEVER


def for_each_side(finding: Finding, clause: Clause) -> list[Finding]:
    """Where no side is given, a normal finding holds for both, and any other for the side last spoken of."""
    sense, mention, topic = finding.sense, finding.mention, clause.topic
    side, is_stated = side_of(clause, finding.positions[0])
    is_general = mention.is_general or not (is_stated and side in SIDES)
    if sense.sign and mention.value_text == sense.field.default:
        side = side or "both"
    elif side := side or topic.affected_side or topic.last_side:
        if sense.sign and not mention.left_out:
            topic.affected_side = side
    elif sense.sign:
        side, mention = "both", as_uncertain(mention, sense)  # it could be on either
    elif mention.left_out in (None, UNREAD):
        side, mention = "both", as_unread(mention)
    else:
        return []
    return [
        Finding(
            sense,
            mention._replace(field=f"{prefix}_{sense.name}", is_general=is_general),
            finding.positions,
            has_a_guessed_side=not is_stated,
            stand_in=finding.stand_in,
        )
        for prefix in ([side] if side in SIDES else SIDES)
    ]


def copied_from_the_other_side(clause: Clause, sentence_start: int, earlier: list[Finding]) -> list[Finding]:
    """As in "the same changes on the left". A sentence that names a structure copies only what is said of that."""
    if not (likeness := side_like_the_other(clause)):
        return []
    side, position = likeness
    start, end = sentence_start + clause.items[position].start, sentence_start + clause.items[position].end
    named = set(clause.values(structure for structure in clause.structures if structure < position))
    named -= set(clause.lexicon.type.wholes)
    copies = {}
    for sense, mention, *_ in earlier[-MOST_FINDINGS_COPIED:]:
        is_of_other_side = mention.field == f"{OPPOSITE[side]}_{sense.name}"
        if is_of_other_side and sense.sign and not mention.left_out and (not named or named & sense.structures):
            copy = mention._replace(field=f"{side}_{sense.name}", span_start=start, span_end=end, is_general=True)
            copies[copy] = Finding(sense, copy, [position])
    return list(copies.values())


def as_uncertain(mention: Mention, sense: Sense) -> Mention:
    if mention.left_out == UNREAD:
        return mention
    if UNCERTAIN in sense.field.classes:
        return mention._replace(value_text=UNCERTAIN)
    if sense.field.default and not mention.left_out:
        return as_unread(mention)  # a doubt must not become the default
    return mention._replace(left_out=mention.left_out or UNCERTAIN)


def as_unread(mention: Mention) -> Mention:
    return Mention(mention.field, mention.span_start, mention.span_end, section=mention.section, left_out=UNREAD)
