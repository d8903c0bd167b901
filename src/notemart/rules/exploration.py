"""How often and how a corpus mentions a rule's terms, and what else the rule might list. Nothing here prints."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import hypot
from typing import NamedTuple

import polars as pl

from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule
from notemart.rules.suggestions import Candidate, Kind, Suggester
from notemart.rules.term_patterns import words_of
from notemart.text.cues import ASSERTIONS
from notemart.text.words import FUNCTION_WORDS

AFFIRMED = "affirmed"
UNLESS = "unless"
ALL, COUNTED = "all", "counted"
GROUPS = (AFFIRMED, *ASSERTIONS, UNLESS, ALL, COUNTED)
MOST_SUGGESTIONS = 15
MOST_NEIGHBOURS = 8
MOST_GUESSES = 3  # for each term
FEWEST_NOTES_TO_COMPARE = 10
LEAST_LIKENESS = 0.1
SHARE_OF_THE_BEST = 0.6


class Counts(NamedTuple):
    mentions: int
    notes: int
    cases: int
    counted: int  # the mentions that the rule counts


class Example(NamedTuple):
    """A mention within its sentence. Every part is the user's text, and must be shown as text."""

    note_id: str
    before: str
    words: str
    after: str
    cue: str | None

    def shortened(self, characters: int) -> "Example":
        """With only the whole words that are this near on each side."""
        before, after = self.before, self.after
        if len(before) > characters:
            before = "..." + before[-characters:].split(" ", 1)[-1]
        if len(after) > characters:
            after = after[:characters].rsplit(" ", 1)[0] + "..."
        return self._replace(before=before, after=after)


class Suggestion(NamedTuple):
    term: str
    kind: Kind
    is_guess: bool  # only its letters fit
    notes: int
    new_notes: int  # those that have none of the rule's terms
    example: Example
    likeness: float  # of the words around it to those around the rule's terms, from 0 to 1


class Exploration:
    def __init__(self, notes: pl.DataFrame, rule: Rule, unquoted: Sequence[str] = ()) -> None:
        """`notes` has `note_id`, `case_id` and `text`, with a row for each note and case that it belongs to.

        The notes whose ids are `unquoted` are counted, and give no example.
        """
        self.rule = rule
        self._is_quoted = ~pl.col("note_id").is_in(pl.Series(unquoted, dtype=pl.String).implode())
        self.cases = notes.select("note_id", "case_id")
        self.corpus = Corpus(notes.unique("note_id", maintain_order=True).select("note_id", "text"))
        self.mentions = self.corpus.mentions(rule)

    def total(self) -> Counts:
        return self.counts(self.mentions)

    def counted(self) -> Counts:
        """What the rule would find."""
        return self.counts(self.mentions.filter("counts"))

    def by_term(self) -> dict[str, Counts]:
        """What each term finds on its own."""
        rules = {term: self.rule.model_copy(update={"terms": [term]}) for term in self.rule.terms}
        return {term: self.counts(self.corpus.mentions(rule)) for term, rule in rules.items()}

    def by_assertion(self) -> dict[str, Counts]:
        """A mention with several assertions is under each."""
        return {assertion: self.counts(mentions) for assertion, mentions in self._groups.items()}

    def examples(self, most: int) -> dict[str, list[Example]]:
        return {
            assertion: list(islice(_varied(mentions.filter(self._is_quoted)), most))
            for assertion, mentions in self._groups.items()
        }

    def groups_and_totals(self) -> dict[str, pl.DataFrame]:
        """The mentions of each assertion, ALL of them, and those that are COUNTED."""
        return self._groups | {ALL: self.mentions, COUNTED: self.mentions.filter("counts")}

    def counts(self, mentions: pl.DataFrame) -> Counts:
        notes, cases = mentions["note_id"].n_unique(), len(self.cases_of(mentions))
        return Counts(mentions.height, notes, cases, mentions.filter("counts").height)

    def cases_of(self, mentions: pl.DataFrame) -> pl.Series:
        return self.cases.join(mentions, on="note_id", how="semi")["case_id"].unique()

    def neighbours(self) -> dict[str, list[tuple[str, int]]]:
        """The commonest words right `before` and `after` the mentions that count. They hint at phrases for `unless`."""
        before: Counter[str] = Counter()
        after: Counter[str] = Counter()
        for example in _examples(self.mentions.filter("counts", self._is_quoted)):
            before.update(re.findall(r"\b([^\W\d_]{2,})[\s-]+$", example.before.lower()))
            after.update(re.findall(r"^[\s-]+([^\W\d_]{2,})\b", example.after.lower()))
        return {"before": _commonest(before), "after": _commonest(after)}

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        """The terms that would find other mentions."""
        suggester = Suggester(self.corpus.texts, self.corpus.vocabulary)
        return ranked_suggestions(self.suggestions_among(map(suggester.candidates, self.rule.terms)))

    def suggestions_among(self, candidates_by_term: Iterable[Iterable[Candidate]]) -> list[Suggestion]:
        by_term: dict[str, Suggestion] = {}
        for candidates in candidates_by_term:
            found = [suggestion for candidate in candidates if (suggestion := self._tried(candidate))]
            for suggestion in self._without_poor_guesses(found):
                by_term.setdefault(suggestion.term, suggestion)
        return list(by_term.values())

    def as_yaml(self) -> str:
        """The rule and its cohort, for a study file. The suggestions are comments, so it finds what was counted."""
        return rule_as_yaml(self.rule, [suggestion.term for suggestion in self.suggestions])

    @cached_property
    def _groups(self) -> dict[str, pl.DataFrame]:
        """The mentions of each kind that occurs."""
        is_excepted = pl.col("dropped_for").eq_missing(UNLESS)
        conditions = {AFFIRMED: (pl.col("assertions").list.len() == 0) & ~is_excepted}
        conditions |= {name: pl.col("assertions").list.contains(name) & ~is_excepted for name in ASSERTIONS}
        conditions[UNLESS] = is_excepted
        groups = {name: self.mentions.filter(condition) for name, condition in conditions.items()}
        return {name: mentions for name, mentions in groups.items() if mentions.height}

    def _without_poor_guesses(self, found: list[Suggestion]) -> list[Suggestion]:
        """Many phrases share their initials, and the words around them tell which one is meant."""
        guesses = [suggestion for suggestion in found if suggestion.is_guess]
        if self.total().notes >= FEWEST_NOTES_TO_COMPARE:
            guesses = [guess for guess in guesses if guess.likeness >= LEAST_LIKENESS]
        best = max((suggestion.likeness for suggestion in found if suggestion.kind == "long form"), default=0)
        guesses = [guess for guess in guesses if guess.likeness >= SHARE_OF_THE_BEST * best]
        guesses.sort(key=lambda guess: (guess.likeness, guess.notes), reverse=True)
        return [suggestion for suggestion in found if not suggestion.is_guess] + guesses[:MOST_GUESSES]

    def _tried(self, candidate: Candidate) -> Suggestion | None:
        mentions = self.corpus.mentions(self.rule.model_copy(update={"terms": [candidate.term], "fuzzy": False}))
        for edge in ("span_start", "span_end"):  # "congestive heart failure" adds nothing to "heart failure"
            mentions = mentions.join(self.mentions, on=["note_id", edge], how="anti", maintain_order="left")
        example = next(_varied(mentions.filter(self._is_quoted)), None)
        if example is None:
            return None
        notes = mentions.select("note_id").unique()
        new_notes = notes.join(self.mentions, on="note_id", how="anti")
        likeness = _cosine(_words_around(mentions), self._words_around)
        return Suggestion(*candidate, notes.height, new_notes.height, example, likeness)

    @cached_property
    def _words_around(self) -> Counter[str]:
        return _words_around(self.mentions)


def ranked_suggestions(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Guesses come last, and otherwise the most new notes first."""
    return sorted(suggestions, key=lambda other: (other.is_guess, -other.new_notes, other.term))[:MOST_SUGGESTIONS]


def rule_as_yaml(rule: Rule, suggested: Sequence[str] = (), note_types: Sequence[str] = ()) -> str:
    name = _rule_name(rule.terms[0])
    lines = ["rules:", f"  {name}:", "    terms:"]
    lines += [f"      - {_yaml_text(term)}" for term in rule.terms]
    lines += [f"      # - {_yaml_text(term)}" for term in suggested]
    lines += [f"    {key}: true" for key in ("fuzzy", "any_language") if getattr(rule, key)]
    if rule.unless:
        lines.append(f"    unless: {_yaml_list(rule.unless)}")
    if note_types:
        lines.append(f"    field: {name}_notes")
        lines += ["text:", "  text: {}  # every note", f"  {name}_notes: {_yaml_list(note_types)}"]
    return "\n".join([*lines, f"cohorts: [{name}]"])


def _examples(mentions: pl.DataFrame) -> Iterator[Example]:
    rows = mentions.select("note_id", "context", "start_in_context", "end_in_context", "cue").iter_rows()
    for note_id, context, start, end, cue in rows:
        yield Example(note_id, context[:start], context[start:end], context[end:], cue)


def _varied(mentions: pl.DataFrame) -> Iterator[Example]:
    """Different sentences, first those with the fewest assertions. The cues take turns, and so do the notes."""
    row, cue = pl.int_range(pl.len()), pl.col("cue").str.to_lowercase()
    distinct = mentions.unique("context", keep="first", maintain_order=True)
    by_note = distinct.sort(row.over("note_id"), maintain_order=True)
    by_cue = by_note.sort(row.over(cue), pl.len().over(cue), descending=[False, True], maintain_order=True)
    return _examples(by_cue.sort(pl.col("assertions").list.len(), maintain_order=True))


def _words_around(mentions: pl.DataFrame) -> Counter[str]:
    words: Counter[str] = Counter()
    for example in _examples(mentions):
        words.update(set(re.findall(r"[^\W\d_]{3,}", f"{example.before} {example.after}".lower())) - FUNCTION_WORDS)
    return words


def _cosine(one: Counter[str], other: Counter[str]) -> float:
    lengths = hypot(*one.values()) * hypot(*other.values())
    return sum(count * other[word] for word, count in one.items()) / lengths if lengths else 0.0


def _commonest(words: Counter[str]) -> list[tuple[str, int]]:
    return [(word, count) for word, count in words.most_common() if word not in FUNCTION_WORDS][:MOST_NEIGHBOURS]


def _rule_name(term: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", " ".join(words_of(term))).strip("_")
    return name if name[:1].isalpha() else f"term_{name}".rstrip("_")


def _yaml_list(terms: Sequence[str]) -> str:
    return f"[{', '.join(map(_yaml_text, terms))}]"


def _yaml_text(term: str) -> str:
    """In quotes, unless it is plain words. YAML reads JSON's strings."""
    return term if re.fullmatch(r"[^\W_][\w *.-]*(?<! )", term) else json.dumps(term, ensure_ascii=False)
