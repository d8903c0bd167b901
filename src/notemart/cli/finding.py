"""`notemart find`: puts an exploration of terms into words for the terminal."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from notemart.core.errors import NotemartError, counted
from notemart.rules.exploration import Counts, Example, Exploration, Suggestion
from notemart.steps.exploration import built_cues, built_notes, typed_rule

CHARACTERS_AROUND = 45


def find_terms(warehouse: Path, settings: dict[str, Any], note_types: list[str], examples: int) -> str:
    """`settings` are those of a term rule. Returns what to show."""
    if examples < 0:
        raise NotemartError("--examples must be 0 or more.")
    rule = typed_rule(settings | {"cues": built_cues(warehouse)})
    exploration = Exploration(built_notes(warehouse, note_types), rule)
    paragraphs = [
        _count_lines(exploration),
        _example_lines(exploration, examples),
        _neighbour_lines(exploration),
        _suggestion_lines(exploration.suggestions),
        _rule_lines(exploration, note_types),
    ]
    return "\n\n".join(text for lines in paragraphs if (text := "\n".join(map(_printable, lines))))


def _count_lines(exploration: Exploration) -> Iterator[str]:
    cases, terms = exploration.cases, exploration.rule.terms
    searched = f"{counted(cases['note_id'].n_unique(), 'note')} of {counted(cases['case_id'].n_unique(), 'case')}"
    yield f"Searched {searched} for: {', '.join(terms)}"
    if passed_over := exploration.corpus.passed_over:
        yield f"Passed over, as not in English: {counted(passed_over, 'note')} with a term. See --any-language."
    yield ""
    if exploration.mentions.is_empty():
        yield "No mention was found. Terms match whole words, and a * at the end of one matches any ending."
        return
    if len(terms) > 1:
        yield from _table("term", exploration.by_term())
        yield ""
    yield from _table("assertion", exploration.by_assertion() | {"all": exploration.total()})
    found = exploration.counted()
    yield ""
    yield f"The rule counts {counted(found.mentions, 'mention')}, and finds {counted(found.cases, 'case')}."


def _table(title: str, rows: Mapping[str, Counts]) -> Iterator[str]:
    width = max(map(len, [title, *rows]))
    yield title.ljust(width) + "".join(f"{column:>10}" for column in Counts._fields)
    for name, counts in rows.items():
        yield name.ljust(width) + "".join(f"{count:>10,}" for count in counts)


def _example_lines(exploration: Exploration, most: int) -> Iterator[str]:
    for assertion, examples in exploration.examples(most).items():
        if examples:
            yield f"{assertion}:"
        for example in examples:
            cue = f"  (cue: {_one_line(example.cue)})" if example.cue else ""
            yield f"  {example.note_id}: {_quoted(example)}{cue}"


def _neighbour_lines(exploration: Exploration) -> Iterator[str]:
    for side, words in exploration.neighbours().items():
        if words:
            yield f"Words {side} a mention that counts: {', '.join(f'{word} {count:,}' for word, count in words)}"


def _suggestion_lines(suggestions: Sequence[Suggestion]) -> Iterator[str]:
    if suggestions:
        yield "Your notes also have:"
    for suggestion in suggestions:
        kind = f"{suggestion.kind}, guessed from its letters" if suggestion.is_guess else suggestion.kind
        yield f"  {suggestion.term} ({kind}): {counted(suggestion.notes, 'note')}, {suggestion.new_notes:,} new"
        yield f"      {_quoted(suggestion.example)}"


def _rule_lines(exploration: Exploration, note_types: list[str]) -> Iterator[str]:
    yield "# For your study file." + (" Remove the # from each term that you want." if exploration.suggestions else "")
    if note_types:
        yield "# It reads every note, unless you give it a `field` with these note types."
    yield from exploration.as_yaml().split("\n")


def _quoted(example: Example) -> str:
    short = example.shortened(CHARACTERS_AROUND)
    return _one_line(f"{short.before}[{short.words}]{short.after}")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _printable(line: str) -> str:
    """Control characters are spelt out, so that a note can neither command the terminal nor reorder a line."""
    return "".join(
        character.encode("unicode_escape").decode() if _is_a_control(character) else character for character in line
    )


def _is_a_control(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
