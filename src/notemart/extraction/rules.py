"""The method `rules`: reads a report sentence by sentence, following the structure and side under discussion."""

import re
from collections.abc import Iterator, Sequence

from notemart.extraction.forms import as_plain_text
from notemart.extraction.grammar import VERBS, Clause, Topic
from notemart.extraction.lexicon import Item, Lexicon, Sense
from notemart.extraction.mentions import EVIDENCE_LENGTH, Mention
from notemart.extraction.numbers import numbers_in
from notemart.extraction.quantities import with_quantities
from notemart.extraction.tables import Table
from notemart.study.report_types import UNCERTAIN, ReportType
from notemart.text.assertion import Assertion, Statement
from notemart.text.layout import Sentence, sentences

NOT_OF_THIS_STUDY: tuple[Assertion, ...] = ("indication", "historical", "planned", "other_person")


class Rules:
    def __init__(self, report_type: ReportType) -> None:
        self.lexicon = Lexicon(report_type)
        self.parts = re.compile(rf"\b(?:{'|'.join(map(re.escape, report_type.parts)) or '(?!)'})\b")

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        return [self.mentions(text) for text in texts]

    def mentions(self, text: str) -> list[Mention]:
        topic, table = Topic(), Table(self.lexicon)
        found: list[tuple[Sense, Mention]] = []
        for statement, items in self._statements(as_plain_text(text)):
            items = table.rearranged(statement, items)
            clause = Clause(self._disambiguated(items, topic), topic, self.lexicon)
            _open_heading(clause, statement.sentence)
            found += self._numbers(statement, clause, table.current_column)
            found += self._classes(statement, clause)
            _remember(clause)
        return _without_overruled(found, text)

    def _statements(self, text: str) -> Iterator[tuple[Statement, list[Item]]]:
        """A label whose value stands alone on the next line is read with it."""
        waiting: tuple[Statement, list[Item]] | None = None
        for sentence in sentences(text):
            statement = Statement(text, sentence)
            items = with_quantities(self.lexicon.items(statement.original))
            if waiting:
                kinds, label = {item.kind for item in items}, waiting[0].sentence
                if (
                    items
                    and items[0].kind in ("number", "grade")
                    and not kinds & {"name", "structure", "colon"}
                    and sentence.end - label.start < 150
                    and not re.fullmatch(r"\d+[.)]", statement.text)
                ):
                    statement = Statement(text, label._replace(end=sentence.end))
                    items = with_quantities(self.lexicon.items(statement.original))
                else:
                    yield waiting
            is_label = (
                0 < len(items) < 8
                and items[-1].kind in ("colon", "name", "structure", "close")
                and all(item.kind not in ("number", "grade") for item in items)
            )
            waiting = (statement, items) if is_label else None
            if not waiting:
                yield statement, items
        if waiting:
            yield waiting

    def _disambiguated(self, items: list[Item], topic: Topic) -> list[Item]:
        """ "Tricuspid" is a valve, but said of the aortic valve it is a sign."""
        for place, item in enumerate(items):
            quantity = next(
                (other for other in items[place + 1 : place + 3] if other.kind not in ("colon", "link")), None
            )
            if item.value == "normal" and quantity and quantity.kind == "number" and not quantity.value.is_exact:
                item.kind = "word"  # "normal 0.6-1.1" is a reference range
            elif item.kind == "side" and item.value == "opposite":
                item.value = {"left": "right", "right": "left"}.get(topic.last_side or "", "both")
            elif item.kind == "structure" and item.senses:
                earlier = [other.value for other in items[:place] if other.kind == "structure"] or topic.heading
                following = next(
                    (other for other in items[place + 1 :] if other.kind != "join" or other.text == ","), None
                )
                is_noun = following and (
                    following.kind in ("structure", "colon")
                    or (following.kind == "name" and following is items[place + 1])
                )
                if (
                    earlier
                    and earlier[-1] in item.senses[0].structures
                    and not is_noun
                    and (place and items[place - 1].text != "and")
                ):
                    item.kind = "name"
        kinds, latest = {item.kind for item in items}, topic.structures[-1:]
        if {"side", "number"} <= kinds and not kinds & {"name", "structure"} and latest:
            # "The left measures 5 mm" goes on about what was measured before.
            return [Item("structure", items[0].start, items[0].start, "", latest[0]), *items]
        return items

    def _numbers(self, statement: Statement, clause: Clause, column: int | None) -> Iterator[tuple[Sense, Mention]]:
        for name, place, sense, mention in numbers_in(clause, column):
            number = clause.items[place]
            left_out = mention.left_out or _not_of_this_study(statement, number)
            yield from self._placed(statement, clause, sense, mention._replace(left_out=left_out), [place, name])

    def _classes(self, statement: Statement, clause: Clause) -> Iterator[tuple[Sense, Mention]]:
        modifiers: set[int] | None = None
        for place, item in enumerate(clause.items):
            if item.kind == "structure" and (senses := self.lexicon.of_structures[item.value]):
                if modifiers is None:
                    modifiers = _modifiers(clause)
                if place in modifiers:
                    continue
            elif item.kind != "name" or not (senses := item.senses or []):
                continue
            for sense in senses:
                for subject in clause.subjects(place, sense) if sense.sign else ():
                    value, places = _class_of(statement, clause, place, subject, sense)
                    if value:
                        left_out = _not_of_this_study(statement, item)
                        is_sure = value in (sense.sign and sense.sign.absent, "no") or not statement.asserts(
                            "uncertain", item.start, item.end
                        )
                        if not is_sure:
                            value, left_out = (
                                (UNCERTAIN, left_out)
                                if UNCERTAIN in sense.field.classes
                                else (value, left_out or UNCERTAIN)
                            )
                        mention = Mention(sense.name, value_text=value, left_out=left_out)
                        yield from self._placed(
                            statement, clause, sense, mention, [place, *places, *([] if subject is None else [subject])]
                        )

    def _placed(
        self, statement: Statement, clause: Clause, sense: Sense, mention: Mention, places: list[int]
    ) -> Iterator[tuple[Sense, Mention]]:
        """The mention with its span and section, once for each side that it is about."""
        sentence, first = statement.sentence, clause.items[places[0]]
        start, end = min(clause.items[one].start for one in places), max(clause.items[one].end for one in places)
        if end - start > EVIDENCE_LENGTH:
            start, end = first.start, min(first.end, first.start + EVIDENCE_LENGTH)
        side, is_stated = clause.side(places[0]) if sense.field.sided else (None, True)
        is_general = (
            not is_stated
            or side not in ("left", "right")
            or not sense.sign
            or not sense.sign.contradicts
            or bool(self.parts.search(statement.text))
        )
        mention = mention._replace(
            span_start=sentence.start + start,
            span_end=sentence.start + end,
            section=sentence.section,
            is_general=is_general,
        )
        if not sense.field.sided:
            yield sense, mention
            return
        is_nothing = mention.value_text == sense.field.default and mention.value_number is None
        side = side or ("both" if is_nothing else clause.topic.last_side)
        if side is None and sense.sign:
            # A finding whose side is never said could be on either.
            side, mention = (
                "both",
                mention._replace(
                    value_text=UNCERTAIN,
                    left_out=mention.left_out or (None if UNCERTAIN in sense.field.classes else "no side"),
                ),
            )
        for own in [side] if side in ("left", "right") else ("left", "right") if side else ():
            yield sense, mention._replace(field=f"{own}_{mention.field}")


def _not_of_this_study(statement: Statement, item: Item) -> str | None:
    if statement.sentence.section_kind == "reference":
        return "reference"
    return next(
        (assertion for assertion in NOT_OF_THIS_STUDY if statement.asserts(assertion, item.start, item.end)), None
    )


def _modifiers(clause: Clause) -> set[int]:
    """Structures that only say whose a name is: "normal" in "normal mitral inflow" is not about the valve."""
    found = set()
    for place, item in enumerate(clause.items):
        if item.kind == "name":
            named = clause.named_structures(place)
            is_adjective = bool(item.senses and named and named[0] == place + 1)
            found.update(named if not is_adjective else ())
    return found


def _has_own_grade(clause: Clause, structure: int) -> bool:
    """As the valves have in "mild aortic and moderate mitral regurgitation"."""
    return clause.kind(structure - 1) == "grade" and clause.kind(structure + 1) == "join"


def _class_of(
    statement: Statement, clause: Clause, place: int, subject: int | None, sense: Sense
) -> tuple[str | None, list[int]]:
    sign, item = sense.sign, clause.items[place]
    assert sign
    anchor = subject if subject is not None and subject < place and _has_own_grade(clause, subject) else place
    places, is_own = ([anchor - 1], True) if anchor != place else clause.grades(place)
    if is_own and subject is not None:
        places = clause.respective_grade(place, subject, places)
    grades = [clause.items[one].value for one in places]
    if "not_assessed" in grades:
        return None, []
    if is_own and (denial := next((grade for grade in grades if grade in ("none", "absent")), None)):
        return sign.grades.get(denial, sign.absent), places
    graded = next((value for grade, value in sign.grades.items() if grade in grades), None)
    graded = graded or next((grade for grade in grades if grade in sense.field.classes and _takes_grades(sense)), None)
    if not (graded or sign.present or sign.absent):
        return None, []
    cue = statement.cue_for("negated", item.start, item.end)
    if cue and cue.start >= item.cell_start and anchor == place:
        cued = [one for one, other in enumerate(clause.items) if other.start < cue.end and cue.start < other.end]
        between = range(cued[-1] + 1, place) if cued and cue.role == "before" else range(0)
        is_listed = any(clause.kinds[one] == "join" for one in between)
        if not is_listed or not _is_new_statement(clause, place, between, is_own and bool(places)):
            if graded and "not_seen" in grades:
                return graded, places
            # "No severe stenosis" leaves the rest open, but "no increased echogenicity" is a plain no.
            if graded and is_own and not is_listed:
                return ("no" if graded == "yes" else graded if graded == sign.absent else None), [*places, *cued]
            return (
                sign.absent if item.kind == "name" or (cue.role == "after" and "not_seen" not in grades) else None
            ), cued
    if graded:
        return graded, places
    if is_own and {"normal", "not_seen"} & set(grades) and sign.absent:
        return (sign.absent if "normal" in grades and sign.present else None), places
    # "AI pressure half-time" names a measure, and states no finding.
    names_a_measure = clause.kind(place + 1) == "name" and sign.present in sense.field.vague
    is_blank_label = (clause.kind(place + 1) == "colon" or names_a_measure) and not grades
    return (None if is_blank_label else sign.present), places * is_own


def _takes_grades(sense: Sense) -> bool:
    """A sign that names one class, such as "bicuspid", is not graded."""
    sign = sense.sign
    return (
        bool(sign)
        and not sense.field.first_applies
        and (sign.present is None or sign.present in (*sense.field.vague, "yes", "present"))
    )  # type: ignore[union-attr]


def _is_new_statement(clause: Clause, place: int, between: range, has_own_grade: bool) -> bool:
    """Whether a name after "no X," is affirmed, and not a further thing denied."""
    joins = [clause.text(one) for one in range(between.start, len(clause.items)) if clause.kinds[one] == "join"]
    own_join = next(clause.text(one) for one in reversed(between) if clause.kinds[one] == "join")
    if own_join in ("or", "nor", "/"):
        return False
    has_verb = any(clause.text(one) in VERBS for one in between)
    if own_join == "and" and "," in joins and not has_verb and not any(clause.kinds[one] == "side" for one in between):
        return False
    is_or_list = own_join == "," and bool(
        {"or", "nor"} & set(joins[sum(clause.kinds[one] == "join" for one in between) :])
    )
    return not is_or_list and (has_own_grade or has_verb or clause.kind(place + 1) in ("structure", "side"))


def _open_heading(clause: Clause, sentence: Sentence) -> None:
    """A label at the start of a line sets what follows, until the next such label or paragraph."""
    topic = clause.topic
    if (sentence.starts_paragraph and topic.has_content) or (
        sentence.starts_line and topic.is_inline and any(kind in ("structure", "side") for kind in clause.kinds)
    ):
        topic.heading, topic.heading_side = [], None
    if sentence.starts_paragraph and topic.has_content:
        topic.structures = [name for name in topic.structures if name not in clause.lexicon.type.passing]
    topic.has_content = True
    label = list(clause.walk(-1, 1, ("structure", "side", "join", "link", "of", "number"), 2))
    after = label[-1] + 1 if label else 0
    is_label = clause.kind(after) in ("colon", None) or any(clause.text(one) in ("-", "|") and one for one in label)
    structures = [clause.items[one].value for one in label if clause.kinds[one] == "structure"]
    sides = [clause.items[one].value for one in label if clause.kinds[one] == "side"]
    if is_label and (structures or sides) and not any(clause.text(one) in VERBS for one in label):
        topic.heading, topic.is_inline = structures, after + 1 < len(clause.items)
        topic.has_content = topic.is_inline
        if sides:
            topic.heading_side, topic.side_is_inline = (
                sides[0] if sides[0] in ("left", "right") else None,
                topic.is_inline,
            )
        elif topic.side_is_inline and sentence.starts_line:
            topic.heading_side = None
    elif sentence.section != topic.section and sentence.section_kind is None and not structures:
        topic.heading, topic.heading_side, topic.side = [], None, None
    topic.section = sentence.section


def _remember(clause: Clause) -> None:
    topic = clause.topic
    for item in clause.items:
        if item.kind == "structure":
            topic.structures = [*(name for name in topic.structures if name != item.value), item.value]
        elif item.kind == "side":
            topic.side = item.value
            topic.last_side = item.value if item.value in ("left", "right") else topic.last_side


def _without_overruled(found: list[tuple[Sense, Mention]], text: str) -> list[Mention]:
    """Drops what a sign gives only for want of detail, or only where the report lacks certain words."""
    detailed = {
        mention.field for sense, mention in found if not mention.left_out and not (sense.sign and sense.sign.unless)
    }
    lowered, kept = text.lower(), []
    held = {
        phrase: phrase in lowered
        for phrase in {one for sense, _ in found if sense.sign for one in sense.sign.except_with}
    }
    for sense, mention in found:
        sign, side = sense.sign, mention.field.removesuffix(sense.name)
        if not sign or not (
            any(side + name in detailed for name in sign.unless) or any(map(held.get, sign.except_with))
        ):
            kept.append(mention)
    return list(dict.fromkeys(kept))
