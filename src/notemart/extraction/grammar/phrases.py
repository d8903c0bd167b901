"""Where one statement ends and the next begins within a sentence: "ureter dilated, bladder normal".

Elsewhere a comma or "and" only joins a list, whose members share their grades and structures.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from notemart.extraction.grammar.clause import VERBS, Clause, remembered

# These say something of a structure by themselves. "Mild aortic" waits for a name.
WHOLE_GRADES = {"normal", "abnormal", "absent", "not_seen", "not_assessed"}


def in_phrase(clause: Clause, positions: Iterable[int]) -> Iterator[int]:
    """A walk, as far as the next end of a statement."""
    ends = "join" in clause.kinds and phrase_ends(clause)
    if not ends:
        return iter(positions)
    return takewhile(lambda position: position not in ends, positions)


@remembered
def phrase_ends(clause: Clause) -> frozenset[int]:
    """The commas and "and"s that stand between two statements."""
    if "join" not in clause.kinds:
        return frozenset()
    marks = [position for position, item in enumerate(clause.items) if item.text in (",", "and", ";", "with")]
    parts = [range(start + 1, end) for start, end in pairwise([-1, *marks, clause.size])]
    return frozenset(
        first.stop
        for first, second in pairwise(parts)
        if clause.kinds[first.stop] == "join" and _are_two_statements(clause, first, second)
    )


def _are_two_statements(clause: Clause, first: range, second: range) -> bool:
    if not (_has_a_subject(clause, second) and _has_a_subject(clause, first)):
        return False
    if _is_a_sign(clause, first[-1]) and clause.text(first[-1] - 1) in ("by", "a", "an", "the", "of"):
        return False  # a list of adjectives: "under a thin, bright cortex"
    if _is_graded(clause, first) or _is_described(clause, first) or _says_where(clause, first):
        return _is_graded(clause, second) or _is_described(clause, second) or _says_where(clause, second)
    # A grade alone could be for both: "aortic stenosis and mitral regurgitation are mild".
    return clause.has("name", first) and _is_described(clause, second)


def _has_a_subject(clause: Clause, part: range) -> bool:
    """A structure, or a name that needs none."""
    if clause.has("structure", part):
        return True
    usual = clause.lexicon.type.usual
    return any(
        all(not sense.structures or not sense.structures.isdisjoint(usual) for sense in clause.items[name].senses or ())
        for name in clause.of_kind("name", part)
    )


def _is_graded(clause: Clause, part: range) -> bool:
    grades = clause.values(clause.of_kind("grade", part))
    return bool(grades) and (clause.has("name", part) or not WHOLE_GRADES.isdisjoint(grades))


def _is_described(clause: Clause, part: range) -> bool:
    """By a number, or by a name that is an adjective or has a qualifier, before any remark in brackets."""
    words = list(takewhile(lambda position: clause.kinds[position] != "open", part))
    if clause.has("number", words):
        return True
    for name in clause.of_kind("name", words):
        is_an_attribute = clause.kind(name + 1) in ("structure", "side")
        before = range(part.start, name)
        is_a_predicate = clause.text(name).endswith("ed") or not VERBS.isdisjoint(clause.texts(before))
        is_qualified = any(clause.values(clause.of_kind("link", before)))
        if is_an_attribute or (_is_a_sign(clause, name) and (is_a_predicate or is_qualified)):
            return True
    return False


def _says_where(clause: Clause, part: range) -> bool:
    """As in "cysts in the right kidney"."""
    return any(_is_a_sign(clause, name) and clause.text(name + 1) in ("in", "within") for name in part)


def _is_a_sign(clause: Clause, position: int) -> bool:
    return any(sense.sign and sense.sign.present for sense in clause.items[position].senses or ())
