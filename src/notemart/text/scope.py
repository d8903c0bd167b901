"""How far a cue reaches in its sentence.

A clause is cut at its commas and conjunctions into items. An item either goes on with a list, as "cough" does in
"no fever, cough or rash", or makes a statement of its own, as it does in "no fever, cough is worse". Within an item, a
cue is about the head and not about what a preposition hangs on it: "no tablets for asthma" does not deny the asthma.
"""

from collections.abc import Container
from itertools import takewhile

from notemart.text.cues import Scope
from notemart.text.syntax import VERBS, Item, Syntax

LONGEST_UNCLOSED_ITEM = 4  # words, in a list that no "and" or "or" closes
LONGEST_ALTERNATIVE = 3


def reach_after(syntax: Syntax, cue: range, scope: Scope, stops: Container[int]) -> list[int]:
    """The positions that a cue reaches on its right."""
    if scope == "word":
        return [cue.stop]
    onward = list(takewhile(lambda position: position not in stops, range(cue.stop, syntax.size)))
    if scope == "sentence":
        bracket_ends = [bracket.stop for bracket in syntax.brackets.values() if cue.start in bracket]
        limit = min(bracket_ends, default=syntax.size)
        return [position for position in onward if position < limit]
    clause = syntax.own_clause(onward, opening="open", closing="close")
    if scope == "clause":
        return _with_brackets(syntax, _clause_after(syntax, cue, syntax.items(clause)))
    if scope == "until_verb":
        return _with_brackets(syntax, _until_verb(syntax, cue, _before_a_label(syntax, syntax.items(clause))))
    items = syntax.items(syntax.up_to(clause, "adjunct"))
    if scope == "phrase":
        items = [item for item in items[:1] if not item.join]
    reached = _list_after(syntax, cue, _before_a_label(syntax, items), needs_or=scope == "alternatives")
    return _with_other_names(syntax, reached)


def reach_before(syntax: Syntax, cue: range, scope: Scope, stops: Container[int]) -> list[int]:
    """The positions that a cue reaches on its left."""
    if scope == "word":
        return [cue.start - 1]
    is_adjacent = scope in ("phrase", "alternatives")
    start = cue.start if is_adjacent or scope == "sentence" else _start_of_predicate(syntax, cue)
    backward = list(takewhile(lambda position: position not in stops, reversed(range(start))))
    if scope == "sentence":
        return backward
    clause = syntax.own_clause(backward, opening="close", closing="open")
    items = syntax.items(syntax.up_to(clause, "colon", "adjunct")[::-1])
    if not items or (is_adjacent and syntax.kinds[cue.start - 1] == "join"):
        reached = []
    elif scope in ("clause", "until_verb"):
        reached = _clause_before(syntax, items)
    else:
        reached = _list_before(syntax, range(start, cue.stop), items, scope)
    # The predicate's own words count, since an acronym can look like one: "ALL was excluded".
    return [*_with_other_names(syntax, reached), *range(start, cue.start)]


def _with_brackets(syntax: Syntax, reached: list[int]) -> list[int]:
    return reached + [inside for position in reached for inside in syntax.brackets.get(position + 1, ())]


def _with_other_names(syntax: Syntax, reached: list[int]) -> list[int]:
    """Adds the brackets that only name again what they follow: "no stroke (CVA)"."""
    names: list[int] = []
    for position in reached:
        inside = syntax.brackets.get(position + 1, range(0))
        is_a_name = all(syntax.kinds[other] in ("word", "join", "link") for other in inside)
        if is_a_name and not syntax.any_is_in(inside, "<affirming>", "<number>"):
            names += inside
    return reached + names


def _before_a_label(syntax: Syntax, items: list[Item]) -> list[Item]:
    """A colon ends a list, unless it brings the list in: "denies the following: fever"."""
    kept: list[Item] = []
    for join, positions in items:
        label = syntax.up_to(positions, "colon")
        if len(label) == len(positions):
            kept.append(Item(join, positions))
        elif not kept and (not label or syntax.any_is_in(label, "<announcing>")):
            kept.append(Item(join, positions[len(label) + 1 :]))
        else:
            if not kept or join == "or" or syntax.is_in(positions[len(label)], "-"):
                kept.append(Item(join, label))
            break
    return [item for item in kept if item.positions]


def _list_after(syntax: Syntax, cue: range, items: list[Item], needs_or: bool) -> list[int]:
    reached: list[int] = []
    for index, (join, positions) in enumerate(items):
        continues_the_cue = join in ("", "or")
        opening = _before_the_noun(syntax, positions) if continues_the_cue else []  # "not [been on] warfarin"
        if join and syntax.has(opening, "subject"):
            break
        if not continues_the_cue and not _goes_on_with_list(syntax, cue, items[index:], needs_or):
            break
        nouns = syntax.up_to(positions[len(opening) :], "subject", *VERBS)
        predicate = positions[len(opening) + len(nouns) :]
        reached += opening + syntax.head(nouns)
        if predicate and continues_the_cue and _denies_predicate(syntax, cue, predicate):
            reached += syntax.head(predicate)
            if syntax.any_is_in(predicate, "<observed>", "<performed>"):
                break
        elif predicate or _turns_to_reasons(syntax, nouns):
            break
        needs_or = needs_or or bool(predicate) or syntax.has_preposition(nouns, "with")
    return reached


def _before_the_noun(syntax: Syntax, positions: list[int]) -> list[int]:
    def is_no_noun(position: int) -> bool:
        return syntax.kinds[position] != "word" or syntax.is_in(position, "<adverb>")

    return list(takewhile(is_no_noun, positions))


def _denies_predicate(syntax: Syntax, cue: range, predicate: list[int]) -> bool:
    """Whether a cue in the subject also denies what is said of it: "neither ureter is dilated"."""
    is_a_denied_subject = syntax.is_in(cue.start, "no", "none", "neither", "nothing") and _opens_clause(syntax, cue)
    return is_a_denied_subject and syntax.is_in(predicate[0], "<be>", "<shows>", "<contains>")


def _turns_to_reasons(syntax: Syntax, positions: list[int]) -> bool:
    """After "no admissions for", the rest of a list gives more reasons, but not after "no fever for 3 days"."""
    return syntax.has_preposition(positions, "for") and not syntax.any_is_in(positions, "<time>")


def _goes_on_with_list(syntax: Syntax, cue: range, items: list[Item], needs_or: bool) -> bool:
    """Whether the first of some items, which a comma or "and" brings in, belongs to the list before it."""
    join, positions = items[0]
    if syntax.kinds[positions[0]] == "link":
        return syntax.is_in(positions[0], "<exemplifying>", "<evidence>")
    if syntax.is_a_statement(positions):
        shares_the_verb = join == "and" and syntax.any_is_in(positions, "<plural_verb>")  # "no A and B were seen"
        return shares_the_verb and _opens_clause(syntax, cue) and syntax.is_bare(positions[:1])
    closing = _closing_join(syntax, items)
    if closing == "or":
        return True
    if needs_or or not syntax.is_bare(positions):
        return False
    if closing == "and":
        return True
    # In "no guarding, tenderness in the epigastrium", a lone second item that says where is a finding.
    is_located = len(items) == 1 and syntax.has(positions, "preposition") and syntax.any_is_in(positions, "<place>")
    is_a_finding = is_located and syntax.is_in(cue.start, "no")
    return not is_a_finding and len(syntax.head(positions)) <= LONGEST_UNCLOSED_ITEM


def _closing_join(syntax: Syntax, items: list[Item]) -> str | None:
    """The "or" or "and" that closes a list, if one comes before the next statement."""
    closing = None
    for join, positions in items:
        if join == "or":
            return join
        is_a_description = syntax.has(positions, "preposition") and not syntax.is_bare(positions)
        if is_a_description or syntax.is_a_statement(positions) or syntax.is_in(positions[0], "<denial>"):
            break
        if join == "and":
            closing = join
    return closing


def _opens_clause(syntax: Syntax, cue: range) -> bool:
    return not _follows_a_verb(syntax, cue) and not syntax.has(_earlier_in_item(syntax, cue), "preposition")


def _follows_a_verb(syntax: Syntax, cue: range) -> bool:
    return syntax.has([*_earlier_in_item(syntax, cue), *cue], *VERBS)


def _earlier_in_item(syntax: Syntax, cue: range) -> list[int]:
    return syntax.up_to(reversed(range(cue.start)), "end", "adjunct", "join")


def _until_verb(syntax: Syntax, cue: range, items: list[Item]) -> list[int]:
    reached: list[int] = []
    for join, positions in items:
        if join and syntax.is_a_statement(positions) and not _ends_the_subject(syntax, cue, positions):
            break
        opening = [] if join else list(takewhile(lambda position: syntax.kinds[position] in VERBS, positions))
        nouns = syntax.up_to(positions[len(opening) :], "subject", *VERBS)
        reached += opening + nouns
        if len(opening) + len(nouns) < len(positions):
            break
    return reached


def _ends_the_subject(syntax: Syntax, cue: range, positions: list[int]) -> bool:
    """Whether an item only runs into the clause's verb: "a man with a history of gout and [stroke presents]"."""
    awaits_its_verb = syntax.kinds[positions[0]] == "preposition" or not _follows_a_verb(syntax, cue)
    return awaits_its_verb and not syntax.is_in(positions[0], "<participle>", "<definite>")


def _clause_after(syntax: Syntax, cue: range, items: list[Item]) -> list[int]:
    reached: list[int] = []
    has_verb = syntax.has(cue, *VERBS)
    for item in items:
        if has_verb and _starts_clause(syntax, item):
            break
        reached += item.positions
        has_verb = has_verb or syntax.has(item.positions, *VERBS)
    return reached


def _starts_clause(syntax: Syntax, item: Item) -> bool:
    """A verb straight after "and" still has the subject of the clause before."""
    if item.join in ("", "or") or not syntax.has(item.positions, "subject", *VERBS):
        return False
    return item.join == "," or syntax.kinds[item.positions[0]] not in VERBS


def _start_of_predicate(syntax: Syntax, cue: range) -> int:
    """Where the words between a subject and its cue start: "[is felt to be] unlikely", "[, which has] resolved"."""
    start = cue.start
    while start > 0 and syntax.is_in(start - 1, "<auxiliary>", "<adverb>", "<linking>"):
        start -= 1
    if start > 0 and syntax.is_in(start - 1, "which", "that", "it", "this", "they"):
        start -= 1
    while start > 0 and syntax.is_in(start - 1, ",", "<open>", "<separator>", "and", "but"):
        start -= 1
    return start


def _list_before(syntax: Syntax, predicate: range, items: list[Item], scope: Scope) -> list[int]:
    if syntax.is_in(predicate.start, "and"):
        return syntax.head(_last_subject(syntax, items))  # "the fever was treated and has resolved"
    *earlier, last = items
    is_an_aside = syntax.is_in(predicate.start, ",", "<open>", "which", "that", "but")
    reached = _last_noun_phrase(syntax, last.positions, takes_head=scope == "list" and not is_an_aside)
    is_whole_item = reached[:1] == last.positions[:1]
    has_own_verb = last.join == "and" and syntax.any_is_in(predicate, "<singular_verb>")
    if scope == "phrase" or not is_whole_item or last.join == "," or has_own_verb:
        return reached
    for join, positions in reversed(earlier):
        if syntax.is_a_statement(positions) or syntax.is_in(positions[0], "<denial>"):
            break
        is_only_a_name = len(positions) <= LONGEST_ALTERNATIVE and not syntax.has(positions, "preposition", "link")
        if scope == "alternatives" and not is_only_a_name:
            break
        reached += syntax.head(positions)
        if join == "and":
            break
    return reached


def _last_noun_phrase(syntax: Syntax, positions: list[int], takes_head: bool) -> list[int]:
    """The head of an item that is a subject, or else the words nearest the cue."""
    if takes_head and syntax.kinds[positions[0]] == "word" and not syntax.has(positions, "subject", *VERBS):
        return syntax.head(positions)
    return syntax.up_to(reversed(positions), "preposition", "subject", *VERBS)[::-1]


def _last_subject(syntax: Syntax, items: list[Item]) -> list[int]:
    for _, positions in reversed(items):
        subject = syntax.up_to(positions, *VERBS)
        if 0 < len(subject) < len(positions):
            return subject
    return []


def _clause_before(syntax: Syntax, items: list[Item]) -> list[int]:
    """Back to the item that has the clause's verb, or to the last comma if there is none."""
    reached: list[int] = []
    for _, positions in reversed(items):
        reached += positions
        if syntax.has(positions, *VERBS):
            return reached
    return items[-1].positions
