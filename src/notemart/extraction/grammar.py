"""Which structure, side and grade a name in a sentence goes with. It knows how reports are phrased, and no medicine."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from notemart.extraction.lexicon import Item, Lexicon, Sense

BRACKETS = ("open", "close")
PLACES = frozenset(["behind", "near", "above", "below", "beside", "adjacent"])
VERBS = frozenset(["is", "are", "was", "were", "appear", "appears", "remain", "remains", "measures", "has", "shows"])


@dataclass
class Topic:
    """What earlier sentences were about."""

    structures: list[str] = field(default_factory=list)  # the latest last
    heading: list[str] = field(default_factory=list)
    side: str | None = None
    last_side: str | None = None  # left or right, from anywhere above
    heading_side: str | None = None
    section: str | None = None
    # Whether the heading had more on its line, whether the side's had, and whether anything has followed it.
    is_inline: bool = False
    side_is_inline: bool = False
    has_content: bool = False


class Clause:
    """One sentence's items, with the topic that it continues."""

    def __init__(self, items: list[Item], topic: Topic, lexicon: Lexicon) -> None:
        self.items, self.topic, self.lexicon = items, topic, lexicon
        self.kinds = [item.kind for item in items]

    def walk(self, place: int, step: int, over: Container[str], most_words: int = 0) -> Iterator[int]:
        """Places outward from one, while they are of these kinds or among the first few unknown words."""
        while 0 <= (place := place + step) < len(self.items):
            if self.kinds[place] == "word" and (most_words := most_words - 1) >= 0:
                continue
            if self.kinds[place] not in over:
                return
            yield place

    def kind(self, place: int) -> str | None:
        return self.kinds[place] if 0 <= place < len(self.kinds) else None

    def text(self, place: int) -> str:
        return self.items[place].text if 0 <= place < len(self.items) else ""

    def named_structures(self, place: int) -> list[int]:
        """The structures that a name is put directly with: "mitral and aortic stenosis", "stenosis of the valve"."""
        return self._structures_before(place) or self._structures_after(place)

    def _structures_before(self, place: int) -> list[int]:
        found: list[int] = []
        for other in self.walk(place, -1, ("structure", "join", "grade", "side", "link", "of", "break", *BRACKETS), 1):
            kind = self.kinds[other]
            if kind == "break" and not (found and self.text(other) == "no" and self.kind(other - 3) == "grade"):
                break
            if kind == "structure":
                # In "a normal aortic valve and mitral regurgitation", the first valve has been dealt with.
                if found and (self.kind(other + 1) != "join" or self._is_complete(other, found[-1])):
                    break
                found.append(other)
            elif (not found and (kind in ("join", "grade", "of") or self.text(other) in VERBS)) or (
                found and self.text(other) in VERBS
            ):
                break
        return found

    def _is_complete(self, earlier: int, later: int) -> bool:
        if self.kind(earlier - 1) == "name" and self.kind(earlier - 2) != "structure":
            return True
        grades = [self.items[other].value for other in self.walk(earlier, -1, ("grade",))]
        return "normal" in grades or (self.text(earlier + 1) == "," and not grades and self.kind(later - 1) == "grade")

    def _structures_after(self, place: int) -> list[int]:
        found: list[int] = []
        is_label = self.kind(place + 1) == "colon"
        for other in self.walk(
            place, 1, ("structure", "of", "join", "name", "side", "grade", "link", *["colon"] * is_label), 2
        ):
            kind = self.kinds[other]
            if kind == "structure":
                # In "stenosis and mitral regurgitation", the valve belongs to the name after it.
                has_own_name = self.kind(other + 1) == "name" and any(
                    self.kinds[one] == "join" for one in range(place, other)
                )
                is_new_clause = self.kind(other - 1) == "join" and not found
                if (
                    has_own_name
                    or is_new_clause
                    or PLACES & {self.text(other - 1), self.text(other - 2)}
                    or (found and self.text(other + 1) in VERBS and self.text(other - 1) == ",")
                ):
                    break
                found.append(other)
            elif (
                (found and kind not in ("join", "of", "side"))
                or self.text(other) in VERBS
                or (kind == "grade" and self.kind(other + 1) != "name")
            ) or (kind in ("of", "side") and self.kind(other - 1) == "join" and not found):
                break
        return found

    def subjects(self, place: int, sense: Sense) -> list[int | None]:
        """For each of the sense's structures that the name is about, where this sentence names it, if it does."""
        if not sense.structures or self.kinds[place] == "structure":
            return [None]
        lexicon = self.lexicon
        groups = {lexicon.group_of[name] for name in sense.structures}
        is_usual = not sense.structures.isdisjoint(lexicon.type.usual)
        if named := self.named_structures(place):
            own = [other for other in named if self.items[other].value in sense.structures]
            own = own or [
                one for one in self._structures_after(place) if sense.sign and self.items[one].value in sense.structures
            ]
            # "Echogenic kidney" names only the organ, of which the structure is a part.
            if own or not sense.sign or any(self.items[other].value not in lexicon.type.wholes for other in named):
                return [*own]
            if is_usual:
                return [None]
        earlier = [other for other in range(place - 1, -1, -1) if self._is_a_subject(other, place, is_usual)]
        in_sentence_at_all = {item.value for item in self.items if item.kind == "structure"}
        if is_usual and in_sentence_at_all and in_sentence_at_all <= set(lexicon.type.foreign):
            return []
        in_sentence = [self.items[other].value for other in earlier]
        remembered = self.topic.heading if is_usual else [*self.topic.heading, *reversed(self.topic.structures)]
        if not (earlier or is_usual or self.topic.heading):
            # "A prosthesis is well seated in the aortic position."
            later = (
                one
                for one in range(place, len(self.items))
                if self.kinds[one] == "structure" and self.kind(one - 1) == "of"
            )
            remembered[:0] = [
                self.items[one].value for one in later if lexicon.group_of[self.items[one].value] in groups
            ][:1]
        for rank, name in enumerate([*in_sentence, *remembered]):
            if name in sense.structures:
                return [None]
            is_rival = lexicon.group_of[name] in groups or (
                rank == 0 and bool(earlier and sense.sign) and not is_usual and name not in lexicon.type.wholes
            )
            if name in lexicon.type.wholes and is_usual:
                return [None]
            if rank == 0 and earlier and self._listed_with(earlier[0], sense.structures):
                return [None]
            is_alone = (
                rank == 0
                and bool(earlier)
                and not sense.sign
                and sense.structures.isdisjoint(in_sentence + self.topic.heading)
            )
            if is_rival and is_alone:
                return []
            if is_rival and not (name in lexicon.type.passing and not self._could_mean(place, name)):
                return []
        return [None] if is_usual else []

    def _is_a_subject(self, structure: int, name: int, is_usual: bool) -> bool:
        """Not a place, as in "behind the bladder", nor the start of an earlier cell: "LA EF 31% GLS -15%"."""
        if self.kinds[structure] != "structure" or PLACES & {self.text(structure - 1), self.text(structure - 2)}:
            return False
        return not (is_usual and self.kind(name - 1) == "number" and self.kind(structure + 1) in ("name", "number"))

    def _could_mean(self, place: int, structure: str) -> bool:
        return any(structure in sense.structures for sense in self.items[place].senses or ())

    def _listed_with(self, place: int, structures: Container[str]) -> bool:
        """Whether a structure ends a list that has one of these: "the aortic and mitral valves are thickened"."""
        listed = self.walk(place, -1, ("structure", "join", "of", "side"))
        return self.kind(place - 1) != "structure" and any(
            self.kinds[one] == "structure" and self.items[one].value in structures for one in listed
        )

    def grades(self, place: int) -> tuple[list[int], bool]:
        """The grades of a name or structure, and whether they are its own or shared from earlier in a list."""
        before, is_shared = self._grades_before(place)
        if before and not is_shared and self.kind(place + 1) != "colon":
            return before + self._grades_after(place) * (self.text(place + 1) in VERBS), True
        after = self._grades_after(place)
        return (after, True) if after else (before, False)

    def _grades_before(self, place: int) -> tuple[list[int], bool]:
        is_shared = False
        for other in self.walk(place, -1, ("structure", "name", "join", "side", "link", "of", "grade", *BRACKETS), 3):
            kind = self.kinds[other]
            if kind == "grade":
                if is_shared and self.text(other + 1) == "in" and self.text(place + 1) in VERBS:
                    break
                if self._follows_its_name(other) or self.text(other + 1) == "," and self.kinds[place] == "structure":  # noqa: RUF021
                    break
                return [
                    other,
                    *(one for one in self.walk(other, -1, ("grade", "link", *BRACKETS)) if self.kinds[one] == "grade"),
                ], is_shared
            if self.text(other) in VERBS:
                break
            is_shared = (
                is_shared
                or (self.text(other) == "and" and self.kind(other - 1) == "grade")
                or (kind == "name" and any(self.kinds[one] == "join" for one in range(other, place)))
            )
        return [], False

    def _follows_its_name(self, grade: int) -> bool:
        """As in "stenosis: mild" and "stenosis is mild, ...", where the grade is not for the name after it."""
        if self.kind(grade + 1) in ("name", "structure") and self.kind(grade - 1) != "colon":
            return False
        for other in self.walk(grade, -1, ("link", "colon", "grade", "name")):
            if self.kinds[other] == "name":
                is_label_next = any(self.kind(one + 1) == "colon" for one in self.walk(grade, 1, ("structure", "name")))
                return self.kind(grade + 1) == "join" or is_label_next
        return False

    def _grades_after(self, place: int) -> list[int]:
        is_listed = False
        if self.kind(place + 1) == "join" and self.kind(place + 2) == "word":
            return []
        for other in self.walk(
            place, 1, ("link", "colon", "grade", "join", "name", "structure", "side", "of", "number", *BRACKETS), 2
        ):
            kind = self.kinds[other]
            if kind == "grade":
                other = self._present_grade(other)
                run = [other, *(one for one in self.walk(other, 1, ("grade", *BRACKETS)) if self.kinds[one] == "grade")]
                ahead = [
                    one for one in self.walk(run[-1], 1, ("name", "structure", "side"), 1) if self.kinds[one] != "side"
                ]
                is_for_the_next = ahead and not any(self.kind(one + 1) == "colon" for one in ahead)
                if is_for_the_next and (
                    (self.kinds[place] == "name" and self.kind(other - 1) != "colon") or self._is_other_aspect(ahead)
                ):
                    return []
                if (
                    self.kinds[place] == "structure"
                    and self.text(run[-1] + 1) == "in"
                    and self._is_other_aspect(list(self.walk(run[-1] + 1, 1, ("name", "join"))))
                ):
                    return []
                return [] if self.kind(other - 1) == "join" and is_listed else run
            if (
                kind in ("name", "structure")
                and self._kind_before(other) not in ("join", "of", "name", "structure", "side")
                and self.kinds[place] == "name"
            ):
                break
            if kind == "name" and self.kinds[place] == "structure" and not self.items[other].senses:
                break
            is_listed = is_listed or (kind == "name" and self.kinds[place] == "name")
        return []

    def _kind_before(self, place: int) -> str | None:
        while self.kind(place := place - 1) in ("link", "word") and self.text(place) not in VERBS:
            pass
        return self.kind(place)

    def _present_grade(self, place: int) -> int:
        """In "was moderate, and is now mild", the second."""
        updating = ("now", "to") if self.text(place - 1) == "from" else ("now",)
        later = self.walk(place, 1, ("link", "join", "of", "grade", "break"), 5)
        return next((one for one in later if self.kinds[one] == "grade" and self.text(one - 1) in updating), place)

    def respective_grade(self, place: int, subject: int, grades: list[int]) -> list[int]:
        """In "aortic and mitral regurgitation are mild and moderate, respectively", the subject's own."""
        if not grades or grades[0] < place or all(item.text != "respectively" for item in self.items):
            return grades
        listed = [one for one in self.walk(grades[0] - 1, 1, ("grade", "join")) if self.kinds[one] == "grade"]
        subjects = sorted(self.named_structures(place))
        return [listed[subjects.index(subject)]] if len(listed) == len(subjects) else grades

    def listed(self, place: int) -> list[int]:
        """The run of numbers or names, joined by "/" or "and", that a place is in."""
        first = last = place
        while self.text(first - 1) in ("/", "and") and self.kind(first - 2) == self.kinds[place]:
            first -= 2
        while self.text(last + 1) in ("/", "and") and self.kind(last + 2) == self.kinds[place]:
            last += 2
        return list(range(first, last + 1, 2))

    def _is_other_aspect(self, places: list[int]) -> bool:
        names = [self.items[one] for one in places if self.kinds[one] != "join"]
        return bool(names) and not any(
            sense.sign and sense.sign.grades.get("normal") for one in names for sense in one.senses or ()
        )

    def side(self, place: int) -> tuple[str | None, bool]:
        """The side of a name or number, and whether this sentence says so."""
        is_number = self.kinds[place] == "number"
        if is_number and len(pair := self.listed(place)) == 2:
            sides = [*(item.value for item in self.items if item.kind == "side"), self.topic.side or ""]
            for order in (side.split("_") for side in sides if "_" in side):
                return order[pair.index(place)], True
        if is_number and (after := self._side_after(place, 1)) is not None and not self._is_label(after):
            return self.items[after].value, True
        near = ("side", "structure", "grade", "of", "link", "colon", "name", *BRACKETS)
        before = next((other for other in self.walk(place, -1, near, 3) if self.kinds[other] == "side"), None)
        if (
            before is not None
            and self.items[before].value in ("left", "right")
            and not self._is_closed_off(before, place)
        ):
            return self.items[before].value, True
        found = None if is_number else self._side_after(place, 5)
        if found is None:
            found = next(
                (
                    other
                    for other in range(place - 1, -1, -1)
                    if self.kinds[other] == "side" and not self._is_closed_off(other, place)
                ),
                None,
            )
        if found is not None and not (self.items[found].value == "both" and self.topic.heading_side):
            return self.items[found].value, True
        return self.topic.heading_side or self.topic.side, bool(self.topic.heading_side)

    def _is_closed_off(self, side: int, place: int) -> bool:
        between = self.kinds[side:place]
        return between.count("close") > between.count("open") and self.kind(side - 1) != "open"

    def _side_after(self, place: int, most_words: int) -> int | None:
        has_joined = False
        for other in self.walk(
            place, 1, ("side", "structure", "of", "link", "name", "grade", "join", "number", "close"), most_words
        ):
            kind = self.kinds[other]
            if kind == "side":
                if self.text(other - 1) == "," and self.text(other + 1) in (".", ")"):
                    return other
                is_trailing = self.kind(other - 1) == "of" or self.kind(other + 1) in (None, "close", "link", "join")
                return (
                    other
                    if not has_joined
                    or (is_trailing and self.kind(other - 2) != "join" and self.kind(other - 1) != "join")
                    else None
                )
            if (self.kinds[place] == "number" and kind in ("join", "number")) or (
                self.text(other) == "," and self.kind(other + 1) != "name" and self.text(other + 2) not in (".", ")")
            ):
                break
            has_joined = has_joined or kind == "join"
        return None

    def _is_label(self, side: int) -> bool:
        """In "right 5 mm left 7 mm", a side belongs to the number after it."""
        return self.kind(side - 1) != "of" and any(
            self.kinds[one] == "number" for one in self.walk(side, 1, ("colon", "link", "number", "name", "structure"))
        )
