"""Terms, how the notes mention them, and the notes that are like one."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from flask import Blueprint, Response, g, render_template, request, stream_with_context

from notemart.core.errors import NotemartError
from notemart.review.samples import cases_of_same_patients
from notemart.rules.exploration import AFFIRMED, UNLESS, rule_as_yaml
from notemart.rules.search import Matches, NoteSearch
from notemart.rules.settings import Rule
from notemart.steps.exploration import typed_rule
from notemart.steps.guard import safe_message
from notemart.workbench.queues.validation import Validation

screen = Blueprint("search", __name__, url_prefix="/search")
EXAMPLES = 5  # of each assertion
SIMILAR_NOTES = 10


class Piece(NamedTuple):
    """A stretch of a note. A mention has its assertions, and whether the rule counts it."""

    text: str
    assertions: list[str] | None = None
    counts: bool = False


@screen.get("/")
def page() -> str:
    notes = g.study.built.charts.notes
    note_types = notes["note_type"].drop_nulls().value_counts().sort("note_type").rows()
    return render_template("search.html", note_count=notes.height, note_types=note_types)


@screen.post("/results")
def results() -> str:
    search, matches, hidden = _search(), _matches(), _hidden_notes()
    exploration = search.sampled(matches, hidden)
    return render_template(
        "search_results.html",
        matches=matches,
        cases=search.case_count(matches.rows),
        exploration=exploration,
        counts={name: exploration.counts(mentions) for name, mentions in exploration.groups_and_totals().items()},
        scale=matches.scale,
        examples=exploration.examples(EXAMPLES),
        hidden=len(hidden),
        yaml=rule_as_yaml(matches.rule, note_types=request.form.getlist("note_type")),
    )


@screen.post("/suggestions")
def suggestions() -> str:
    return render_template("search_suggestions.html", suggestions=_search().suggestions(_matches(), _hidden_notes()))


@screen.post("/count")
def count() -> Response:
    """A line of JSON after each batch of notes. The count stops when the page stops listening."""
    search, matches = _search(), _matches()

    def lines() -> Iterator[str]:
        try:
            for read, counts in search.exact_counts(matches):
                is_done = read == len(matches.rows)
                table = render_template("search_counts.html", counts=counts, scale=1) if is_done else None
                yield json.dumps({"progress": f"Read {read:,} of {len(matches.rows):,} notes.", "table": table}) + "\n"
        except Exception as error:  # the application's own handler cannot reach a response that has begun
            yield json.dumps({"error": safe_message(error)}) + "\n"

    return Response(stream_with_context(lines()), mimetype="application/x-ndjson")


@screen.post("/note")
def note() -> str:
    search, row = _search(), _asked_row()
    shown = search.notes.row(row, named=True)
    mentions = search.explore(_rule(), np.array([row])).mentions
    case_ids = search.case_notes.filter(note_id=shown["note_id"])["case_id"].sort().to_list()
    return render_template("search_note.html", note=shown, case_ids=case_ids, pieces=_pieces(shown["text"], mentions))


@screen.post("/similar")
def similar() -> str:
    search, row = _search(), _asked_row()
    is_allowed = ~search.notes["note_id"].is_in(pl.Series(_hidden_notes(), dtype=pl.String).implode()).to_numpy()
    rows, likeness = g.study.index.words.result().most_like(row, is_allowed, SIMILAR_NOTES)
    has_terms = pl.col("note_id").is_in(search.explore(_rule(), rows).mentions["note_id"].implode())
    notes = search.notes[rows].with_columns(likeness=likeness, has_terms=has_terms)
    return render_template("search_similar.html", notes=notes.to_dicts())


@screen.app_template_filter()
def estimate(count: int, scale: float) -> str:
    """A count in a sample, scaled to the whole with no more digits than it deserves."""
    return f"{count:,}" if scale == 1 else f"≈ {float(f'{count * scale:.2g}'):,.0f}"


def _search() -> NoteSearch:
    charts = g.study.built.charts
    return g.study.kept("search", lambda: NoteSearch(charts.notes, charts.case_notes, g.study.index.vocabulary.result))


def _rule() -> Rule:
    form = request.form
    lists = {key: form.get(key, "").splitlines() for key in ("terms", "unless")}
    switches = {key: key in form for key in ("fuzzy", "any_language")}
    return typed_rule(lists | switches | {"cues": g.study.built.build.study.cues})


def _matches() -> Matches:
    return _search().matches(_rule(), request.form.getlist("note_type"))


def _hidden_notes() -> list[str]:
    """The notes of patients whose charts are still to be read blind, or whose sample is."""
    built, blind = g.study.built, []
    for task in built.tasks.values():
        charts = Validation(g.study, task).charts
        blind += charts.filter((pl.col("readers") == 0).any() | (pl.col("wanted") > 0))["case_id"].to_list()
    cases = pl.Series(list(cases_of_same_patients(blind, built.patients)), dtype=pl.String)
    return built.charts.case_notes.filter(pl.col("case_id").is_in(cases.implode()))["note_id"].unique().to_list()


def _asked_row() -> int:
    note_id = request.form["note_id"]
    row = _search().notes["note_id"].index_of(note_id)
    if row is None or note_id in _hidden_notes():
        raise NotemartError("A new build or validation sample has taken this note out of the search. Search again.")
    return row


def _pieces(text: str, mentions: pl.DataFrame) -> Iterator[Piece]:
    position = 0
    for mention in mentions.iter_rows(named=True):
        assertions = [UNLESS] if mention["dropped_for"] == UNLESS else mention["assertions"] or [AFFIRMED]
        yield Piece(text[position : mention["span_start"]])
        position = mention["span_end"]
        yield Piece(text[mention["span_start"] : position], assertions, mention["counts"])
    yield Piece(text[position:])
