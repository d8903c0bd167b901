"""The stage of a stay that a value is said to be from: "admission level 2.9", "peaked at 3.4", "1.1 at discharge"."""

import re
from collections.abc import Iterable

from notemart.extraction.grammar.clause import BACK, FORWARD, Clause, remembered
from notemart.extraction.grammar.number_lists import ratio_around
from notemart.extraction.mentions import Stage

WORDS = {
    Stage.START: "admission admit presentation arrival triage initial initially",
    Stage.EXTREME: "peak peaked peaking nadir nadired max maximum min minimum highest lowest",
    Stage.END: "discharge today now current currently latest",
    Stage.AFTERWARDS: "follow followup readmission readmitted",
}
STAGES = {word: stage for stage, words in WORDS.items() for word in words.split()}
SINCE = {"after", "post", "following", "since"}  # "two days after admission" is not its stage
AGAIN = {"second", "third", "next", "re"}
PREPOSITIONS = {"on", "at", "upon", "by", "before", "prior", "("}
LONGEST_LABEL = 8  # items
_WHOLE_NOTE = re.compile(r"summary|note|letter|report")


def stage_of(clause: Clause, owner: int, number: int) -> Stage | None:
    """By its own label, or else by the words that open its sentence, as in "On discharge, ..."."""
    if stage := own_stage(clause, number):
        return stage
    is_the_owners_first = not clause.has("number", range(owner, ratio_around(clause, number)[0]))
    return _opening_stage(clause) if is_the_owners_first else None


def own_stage(clause: Clause, number: int) -> Stage | None:
    ratio = ratio_around(clause, number)
    return _stage_among(clause, _label_after(clause, ratio[-1])) or _stage_among(
        clause, _label_before(clause, ratio[0])
    )


def stage_of_heading(heading: str | None) -> Stage | None:
    """As "Discharge labs" has. The title of a whole note says nothing of its values."""
    lowered = (heading or "").lower()
    stages = {STAGES.get(word) for word in re.findall("[a-z]+", lowered)} & {Stage.START, Stage.END}
    return stages.pop() if len(stages) == 1 and not _WHOLE_NOTE.search(lowered) else None


@remembered
def _opening_stage(clause: Clause) -> Stage | None:
    first_name = clause.first("name", range(clause.size)) or 0
    stage = _stage_among(clause, reversed(range(first_name)))
    return None if stage is Stage.EXTREME else stage


def _label_after(clause: Clause, number: int) -> list[int]:
    """Words that lead on to another name or number are that one's label, unless a preposition ties them here."""
    label: list[int] = []
    for position in clause.walk(number, FORWARD, ("of", "link", "word", "open")):
        if len(label) == LONGEST_LABEL or (clause.text(position) in ("to", "from", "-") and not label):
            break
        label.append(position)
        if clause.text(position) in STAGES:
            break
    is_tied = clause.text(number + 1) in PREPOSITIONS - {"("} or clause.text(number + 1) == "today"
    ahead = clause.walk(number + len(label), FORWARD, ("of", "link", "colon", "name", "number"))
    leads_on = any(clause.kinds[position] in ("name", "number") for position in ahead)
    is_an_extreme = STAGES.get(clause.text(number + len(label))) is Stage.EXTREME
    return label if not leads_on or (is_tied and not is_an_extreme) else []


def _label_before(clause: Clause, number: int) -> list[int]:
    label = list(clause.walk(number, BACK, ("of", "link", "word", "name", "colon", "structure", "grade", "unit")))
    start = min(label, default=number)
    taken = _label_after(clause, start - 1) if clause.kind(start - 1) == "number" else []
    return [position for position in label[:LONGEST_LABEL] if position not in taken]


def _stage_among(clause: Clause, positions: Iterable[int]) -> Stage | None:
    for position in positions:
        stage = STAGES.get(clause.text(position))
        if stage is None or clause.kinds[position] == "name":
            continue
        if clause.text(position - 1) in AGAIN and stage is Stage.START:
            return Stage.AFTERWARDS
        if clause.text(position - 1) in SINCE:
            return Stage.AFTERWARDS if clause.text(position) == "discharge" else None
        is_a_fluid = clause.text(position) == "discharge" and clause.kind(position - 1) == "word"
        if not is_a_fluid or clause.text(position - 1) in (*PREPOSITIONS, "his", "her", "hospital", "pre"):
            return stage
    return None
