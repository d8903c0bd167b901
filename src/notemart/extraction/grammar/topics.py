"""Keeps the topic up to date: the heading before a sentence is read, and its structures and side afterwards."""

from collections import Counter

from notemart.extraction.grammar.clause import BRACKETS, FORWARD, SIDES, VERBS, Clause
from notemart.extraction.grammar.headings import is_set_apart
from notemart.extraction.grammar.left_out import RESTING
from notemart.extraction.grammar.sides import is_only_compared
from notemart.extraction.lexicon import Lexicon
from notemart.text.layout import Sentence

LONGEST_LABEL = 12  # items


def update_heading(clause: Clause, sentence: Sentence) -> None:
    """A label at the start of a line sets what follows, until the next such label or paragraph."""
    topic = clause.topic
    names_a_subject = bool(clause.structures) or "side" in clause.kinds
    changes_subject = sentence.starts_line and topic.heading_is_inline and names_a_subject
    if changes_subject or (sentence.starts_paragraph and topic.heading_has_content):
        topic.heading, topic.heading_side = [], None
    if sentence.starts_line and topic.heading_has_content and not topic.heading:
        topic.structures = [structure for structure in topic.structures if structure not in clause.lexicon.type.passing]
    _update_aside(clause, sentence)
    _update_unit(clause, sentence)
    topic.heading_has_content = True

    over = ["structure", "side", "join", "link", "of", "number"]
    if clause.kind(0) == "open":
        over += BRACKETS  # "[Aortic valve]"
    label = list(clause.walk(-1, FORWARD, over, skipping_words=2)) if names_a_subject else []
    if label and _is_a_heading(clause, label):
        _start_heading(clause, label, sentence)
    elif sentence.section != topic.section and _leaves_the_topic(clause, label, sentence):
        topic.heading, topic.heading_side, topic.side = [], None, None
        if sentence.starts_line:
            topic.structures = _without_rivals(topic.structures, clause.lexicon)
    topic.section = sentence.section


def update_subject(clause: Clause, measured: str | None) -> None:
    """Remembers the structures and the side that a sentence was about. `measured` is whose number it gave last."""
    topic = clause.topic
    if named := clause.values(clause.structures):
        earlier = [structure for structure in topic.structures if structure not in named]
        topic.structures = [*earlier, *reversed(dict.fromkeys(reversed(named)))]
        if len(set(topic.heading)) > 1 and named[-1] in topic.heading and named != topic.heading:
            topic.heading = []  # under "Valves", it is now the one that was named last
        is_a_title = {"number", "grade", "side"}.isdisjoint(clause.kinds) and clause.size < 6
        # Where a whole organ was measured too, the next number may be its size.
        is_of_two_things = named[0] in clause.lexicon.type.wholes and clause.kinds.count("number") > 1
        topic.measured = named[-1] if is_a_title else None if is_of_two_things else measured
    if "side" in clause.kinds:
        positions = clause.of_kind("side", range(clause.size))
        positions = [side for side in positions if not is_only_compared(clause, side)] or positions
        sides = clause.values(positions)
        # After "the right is 8 cm and the left 9 cm", neither has become the subject.
        are_compared = set(SIDES) <= set(sides) and clause.kind(positions[-1] + 1) == "number"
        topic.side = "both" if are_compared or _labels_both_sides(clause) else sides[-1]
        if (_is_dismissed(clause) or _ends_with_a_normal_side(clause, positions)) and topic.affected_side:
            topic.side = topic.affected_side
        topic.last_side = next((side for side in reversed(sides) if side in SIDES), topic.last_side)


def _labels_both_sides(clause: Clause) -> bool:
    """As in "right pelvis: 4 mm; left pelvis: 6 mm"."""
    return clause.kinds.count("colon") > 1 and set(SIDES) <= set(
        clause.values(clause.of_kind("side", range(clause.size)))
    )


def _is_dismissed(clause: Clause) -> bool:
    """Whether a sentence only calls a whole organ normal, after which a finding is still of the other side."""
    is_of_a_whole = any(structure in clause.lexicon.type.wholes for structure in clause.values(clause.structures))
    grades = clause.values(clause.of_kind("grade", range(clause.size)))
    return is_of_a_whole and grades == ["normal"] and {"name", "number", "colon", "word"}.isdisjoint(clause.kinds)


def _ends_with_a_normal_side(clause: Clause, sides: list[int]) -> bool:
    """As in "left ureter dilated; right side normal"."""
    said = list(clause.walk(sides[-1], FORWARD, ("structure", "link", "join", "grade"), skipping_words=1))
    is_complete = clause.kind(max(said, default=sides[-1]) + 1) in (None, "break")
    return len(sides) > 1 and is_complete and clause.values(clause.of_kind("grade", said)) == ["normal"]


def _update_aside(clause: Clause, sentence: Sentence) -> None:
    """A label such as "Stress:" holds until the next label or paragraph."""
    topic = clause.topic
    if not topic.is_an_aside and "aside" not in clause.kinds:
        return
    colon = clause.first("colon", range(min(clause.size, LONGEST_LABEL)))
    label = range(colon or 0)
    if clause.has("aside", label):
        is_a_title = any(clause.is_a_keyword(position) for position in label)
        topic.is_an_aside = not is_a_title and not clause.has("name", label[1:]) and RESTING not in clause.values(label)
    elif (
        sentence.starts_paragraph
        or (label and not clause.has("name", label))
        or RESTING in clause.values(range(clause.size))
    ):
        topic.is_an_aside = False


def _update_unit(clause: Clause, sentence: Sentence) -> None:
    """A label or title with a unit in brackets holds until the next paragraph."""
    if sentence.starts_paragraph:
        clause.topic.unit = None
    if "unit" in clause.kinds:
        unit = clause.kinds.index("unit")
        ends_the_label = clause.kind(unit + 1) == "close" and clause.kind(unit + 2) in ("colon", None)
        if ends_the_label and {"number", "structure"}.isdisjoint(clause.kinds[:unit]):
            clause.topic.unit = clause.value(unit)


def _without_rivals(structures: list[str], lexicon: Lexicon) -> list[str]:
    """A summary does not go on about whichever of several valves came last."""
    lasting = [structure for structure in structures if structure not in lexicon.type.passing]
    sizes = Counter(lexicon.group_of[structure] for structure in lasting)
    return [structure for structure in lasting if sizes[lexicon.group_of[structure]] == 1]


def _leaves_the_topic(clause: Clause, label: list[int], sentence: Sentence) -> bool:
    """A new section does, unless it is an aside, or its name is one of the report type's own words."""
    is_of_the_report = clause.has("structure", label) or "name" in clause.kinds[: len((sentence.section or "").split())]
    return not is_of_the_report and not is_set_apart(sentence, clause.lexicon.cues)


def _is_a_heading(clause: Clause, label: list[int]) -> bool:
    has_a_side = clause.has("side", label)
    if not (has_a_side or clause.has("structure", label)) or not VERBS.isdisjoint(clause.texts(label)):
        return False
    following = clause.kind(label[-1] + 1)
    if following is None and clause.has("number", label[-2:]) and not has_a_side:
        return False  # a row of a table: "LVOT  1.0 m/s"
    has_a_dash = any(position > 0 and clause.text(position) in ("-", "|") for position in label)
    return following in ("colon", None) or has_a_dash


def _start_heading(clause: Clause, label: list[int], sentence: Sentence) -> None:
    topic = clause.topic
    structures = clause.values(clause.of_kind("structure", label))
    sides = clause.values(clause.of_kind("side", label))
    content_start = label[-1] + 2  # past the colon
    own_block = topic.heading if not topic.heading_is_inline else []  # "Right:" may stand under "Ureters"
    if not sides and clause.kind(content_start) == "number" and clause.size < content_start + 3:
        topic.heading = []  # "LA: 38 mm" is a measure, and heads nothing
    elif structures or topic.measured is None:
        topic.heading = structures
    else:
        topic.heading = topic.structures[-1:]  # under the heading "Ureters", "Right:" names only the side
    topic.heading_has_content = topic.heading_is_inline = content_start < clause.size
    if sides:
        is_of_one_side = sides[0] in SIDES and len(set(sides) & set(SIDES)) == 1 and not _labels_both_sides(clause)
        topic.heading_side = sides[0] if is_of_one_side else None
        topic.side_is_inline = topic.heading_is_inline
        ended = set(clause.lexicon.type.foreign) - set(own_block)
        topic.structures = [structure for structure in topic.structures if structure not in ended]
    elif topic.side_is_inline and sentence.starts_line:
        topic.heading_side = None
