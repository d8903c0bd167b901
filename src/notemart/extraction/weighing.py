"""What only the whole text can decide: which study it is about, and which findings give way to others."""

import re

from notemart.extraction.findings import Finding
from notemart.extraction.grammar.sides import OPPOSITE
from notemart.extraction.grammar.studies import StandIn
from notemart.extraction.mentions import Mention

FEWEST_FINDINGS_OF_A_STUDY = 3
_DENIAL = re.compile(r"\b(?:no|not|nor|without) (?:\w+ ){0,2}$")


def weighed(findings: list[Finding], text: str) -> list[Mention]:
    findings = _without_restatements(_without_overruled(_with_stand_ins(findings), text))
    return list(dict.fromkeys(finding.mention for finding in findings))


def _with_stand_ins(findings: list[Finding]) -> list[Finding]:
    """A letter tells of "last week's scan", and has no other. A report that compares itself with that scan has.

    So such findings count, unless the rest of the text gives their field, or is itself a study.
    """
    stand_ins = [finding for finding in findings if finding.stand_in is not StandIn.NEVER]
    if not stand_ins:
        return findings
    counted = [finding for finding in findings if not finding.mention.left_out]
    first = stand_ins[0].mention
    if stand_ins[0].stand_in is StandIn.IF_FIRST:
        rivals = [finding for finding in counted if (finding.mention.span_start or 0) < (first.span_start or 0)]
    else:
        rivals = counted
    if _count(rivals) >= max(FEWEST_FINDINGS_OF_A_STUDY, _count(stand_ins)) or _are_updated(stand_ins, counted):
        return findings
    given = {finding.mention.field for finding in counted}
    return [
        finding._replace(mention=finding.mention._replace(left_out=None))
        if finding.stand_in is not StandIn.NEVER and finding.mention.field not in given
        else finding
        for finding in findings
    ]


def _are_updated(stand_ins: list[Finding], counted: list[Finding]) -> bool:
    """Whether the text goes on to give one of their measures another number."""
    earlier = {finding.mention.field: finding.mention for finding in stand_ins if finding.sense.field.range}
    return any(
        (before := earlier.get(mention.field))
        and (before.span_start or 0) < (mention.span_start or 0)
        and before.value_number != mention.value_number
        for _, mention, *_ in counted
    )


def _count(findings: list[Finding]) -> int:
    """One phrase can give several fields."""
    return len({finding.mention.span_start for finding in findings})


def _without_overruled(findings: list[Finding], text: str) -> list[Finding]:
    """Drops what a sign gives only for want of detail (`unless`), or for want of certain words (`except_with`)."""
    detailed_fields = {
        mention.field
        for sense, mention, *_ in findings
        if not mention.left_out and not (sense.sign and sense.sign.unless)
    }
    lowered = text.lower()
    exceptions = {phrase for sense, *_ in findings if sense.sign for phrase in sense.sign.except_with}
    exceptions_in_text = {phrase for phrase in exceptions if _is_said(phrase, lowered)}

    def is_overruled(finding: Finding) -> bool:
        if not (sign := finding.sense.sign):
            return False
        side_prefix = finding.mention.field.removesuffix(finding.sense.name)
        has_detail = any(side_prefix + field in detailed_fields for field in sign.unless)
        return has_detail or not exceptions_in_text.isdisjoint(sign.except_with)

    return [finding for finding in findings if not is_overruled(finding)]


def _is_said(phrase: str, lowered_text: str) -> bool:
    """Whether a phrase occurs other than just after a denial."""
    matches = re.finditer(re.escape(phrase), lowered_text)
    return any(not _DENIAL.search(lowered_text, max(match.start() - 30, 0), match.start()) for match in matches)


def _without_restatements(findings: list[Finding]) -> list[Finding]:
    """A summary often repeats a finding without its side. It is then not also of a side that was called normal."""
    if not any(finding.has_a_guessed_side for finding in findings):
        return findings
    signs = [finding for finding in findings if finding.sense.sign and not finding.mention.left_out]
    normal = {mention.field for sense, mention, *_ in signs if mention.value_text == sense.field.default}
    abnormal = {
        finding.mention.field
        for finding in signs
        if not finding.has_a_guessed_side and finding.mention.value_text != finding.sense.field.default
    }

    def is_a_restatement(finding: Finding) -> bool:
        sense, mention, *_ = finding
        if not finding.has_a_guessed_side or not sense.sign or mention.value_text == sense.field.default:
            return False
        side = mention.field.removesuffix(f"_{sense.name}")
        is_in_doubt = mention.field in normal or mention.value_text not in (
            sense.sign.present,
            *sense.sign.grades.values(),
        )
        return is_in_doubt and f"{OPPOSITE[side]}_{sense.name}" in abnormal

    return [finding for finding in findings if not is_a_restatement(finding)]
