"""Explores a rule over more notes than can be read while someone waits.

A pattern finds every note with the rule's words. Assertion, which is the slow step, reads a random sample of those.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from notemart.core.errors import NotemartError
from notemart.rules.exploration import GROUPS, Counts, Exploration, Suggestion, ranked_suggestions
from notemart.rules.settings import Rule
from notemart.rules.suggestions import Suggester
from notemart.rules.term_patterns import Spellings, close_screen, screen
from notemart.rules.vocabulary import spellings_in

# Work is in bytes of notes. A sample takes about half a second.
WORK_OF_A_NOTE, WORK_OF_A_MENTION, WORK_OF_A_SAMPLE = 300, 600, 1_800_000
NOTES_TO_GAUGE_WORK = 200
NOTES_SCREENED_AT_ONCE = 2000  # so that other work gets its turn in between
SAMPLES_FOR_CANDIDATES = 5  # the notes in which abbreviations and long forms are sought
MOST_NOTES_OF_A_CANDIDATE = 30
TERMS_IN_A_PATTERN = 8  # polars limits a pattern's size


class Matches(NamedTuple):
    """The notes that have a rule's words, whatever their sentences assert."""

    rule: Rule
    scope: np.ndarray  # the rows that were searched
    rows: np.ndarray  # in random order
    sample_size: int

    @property
    def scale(self) -> float:
        """How many notes each sampled one stands for."""
        return max(1, len(self.rows) / self.sample_size)


class NoteSearch:
    """It keeps nothing of a search, so its memory does not grow."""

    def __init__(self, notes: pl.DataFrame, case_notes: pl.DataFrame, vocabulary: Callable[[], list[str]]) -> None:
        """`notes` has `note_id`, `note_type` and `text`, and `case_notes` has `case_id` and `note_id`."""
        self.notes, self.case_notes, self.vocabulary = notes, case_notes, vocabulary
        # One order for every search, so that an edited rule is tried on much the same notes.
        self.ranks = np.random.default_rng(0).permutation(notes.height)

    def matches(self, rule: Rule, note_types: Sequence[str] = ()) -> Matches:
        scope = np.arange(self.notes.height)
        if note_types:
            scope = self.notes["note_type"].is_in(note_types).arg_true().to_numpy()
        spellings = spellings_in(self.vocabulary(), rule.terms) if rule.fuzzy else {}
        rows = self._shuffled(self._with_terms(rule.terms, spellings, scope))
        return Matches(rule, scope, rows, self._sample_size(rows, screen(rule.terms, spellings)))

    def case_count(self, rows: np.ndarray) -> int:
        notes = self.notes.select("note_id")[rows]
        return self.case_notes.join(notes, on="note_id", how="semi")["case_id"].n_unique()

    def explore(self, rule: Rule, rows: np.ndarray, unquoted: Sequence[str] = ()) -> Exploration:
        notes = self.notes.select("note_id", "text")[rows]
        return Exploration(notes.join(self.case_notes, on="note_id", maintain_order="left"), rule, unquoted)

    def sampled(self, matches: Matches, unquoted: Sequence[str] = ()) -> Exploration:
        return self.explore(matches.rule, matches.rows[: matches.sample_size], unquoted)

    def exact_counts(self, matches: Matches) -> Iterator[tuple[int, dict[str, Counts]]]:
        """Reads every matching note, a batch at a time. After each: the notes read so far, and the counts in them."""
        totals: dict[str, Counts] = {}
        cases: dict[str, set[str]] = {}
        for start in range(0, len(matches.rows), matches.sample_size):
            rows = matches.rows[start : start + matches.sample_size]
            exploration = self.explore(matches.rule, rows)
            for name, mentions in exploration.groups_and_totals().items():
                cases.setdefault(name, set()).update(exploration.cases_of(mentions))
                sums = np.add(totals.get(name, 0), exploration.counts(mentions)).tolist()
                totals[name] = Counts(*sums)._replace(cases=len(cases[name]))
            yield start + len(rows), {name: totals[name] for name in GROUPS if name in totals}

    def suggestions(self, matches: Matches, unquoted: Sequence[str] = ()) -> list[Suggestion]:
        """Each is tried on a few notes that have it. Its counts are of all the notes with its words."""
        sample = matches.rows[: matches.sample_size]
        others = self._shuffled(matches.scope)
        others = others[: SAMPLES_FOR_CANDIDATES * self._sample_size(others)]
        suggester = Suggester(self.notes["text"].gather(np.union1d(sample, others)), self.vocabulary())
        candidates = [list(suggester.candidates(term)) for term in matches.rule.terms]
        holders = self._holders({candidate.term for of_term in candidates for candidate in of_term}, matches.scope)
        new_holders = {term: np.setdiff1d(rows, matches.rows) for term, rows in holders.items()}

        row_sets = [*holders.values(), *new_holders.values()]
        tried = [self._shuffled(rows)[:MOST_NOTES_OF_A_CANDIDATE] for rows in row_sets]
        exploration = self.explore(matches.rule, np.unique(np.concatenate([sample, *tried])), unquoted)
        return ranked_suggestions(
            found._replace(notes=len(holders[found.term]), new_notes=len(new_holders[found.term]))
            for found in exploration.suggestions_among(candidates)
        )

    def _holders(self, terms: set[str], scope: np.ndarray) -> dict[str, np.ndarray]:
        """The rows that have each term. One pass for them all rules out most notes."""
        rows = scope[self._contain(screen(sorted(terms), {}), scope)] if terms else scope
        return {term: self._with_terms([term], {}, rows) for term in terms}

    def _with_terms(self, terms: list[str], spellings: Spellings, rows: np.ndarray) -> np.ndarray:
        rows = rows[self._contain(screen(terms, spellings), rows)]
        is_found = np.zeros(len(rows), bool)
        for start in range(0, len(terms), TERMS_IN_A_PATTERN):
            pattern = close_screen(terms[start : start + TERMS_IN_A_PATTERN], spellings)
            is_found[~is_found] = self._contain(pattern, rows[~is_found])
        return rows[is_found]

    def _contain(self, pattern: str, rows: np.ndarray) -> np.ndarray:
        batches, texts = np.array_split(rows, 1 + len(rows) // NOTES_SCREENED_AT_ONCE), self.notes["text"]
        try:
            return np.concatenate([texts.gather(batch).str.contains(pattern).to_numpy() for batch in batches])
        except pl.exceptions.ComputeError:
            raise NotemartError("These terms are too many or too long for one search. Give fewer words.") from None

    def _shuffled(self, rows: np.ndarray) -> np.ndarray:
        return rows[np.argsort(self.ranks[rows])]

    def _sample_size(self, rows: np.ndarray, pattern: str | None = None) -> int:
        """How many notes like these can be read in the time of a sample."""
        if not len(rows):
            return 1
        texts = self.notes["text"]
        work = WORK_OF_A_NOTE + texts.str.len_bytes().to_numpy()[rows].mean()
        if pattern:
            mentions = texts.gather(rows[:NOTES_TO_GAUGE_WORK]).str.count_matches(pattern)
            work += WORK_OF_A_MENTION * mentions.to_numpy().mean()
        return max(1, int(WORK_OF_A_SAMPLE / work))
