"""A built study as reviewers see it: its tasks, and each case's chart of notes and codes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import polars as pl

from notemart.review.given_labels import GIVEN
from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule

Span = tuple[int, int]


@dataclass(frozen=True)
class ReviewTask:
    name: str
    kind: str
    labels: list[str]  # as verdicts and marts hold them: 0 and 1 for a binary task
    classes: list[str]  # the name of each label for a reviewer
    cases: pl.DataFrame  # its population: case_id, patient_id
    flags: pl.DataFrame  # case_id, source, name: a row for each rule or model that says yes. See FLAG_SOURCES
    predictions: pl.DataFrame  # model, case_id, class, score, predicted, learns, is_in_sample (it learnt the patient)
    term_rules: list[Rule]
    rules: dict[str, str]  # the version of each of its rules, of codes too
    given_labels: dict[str, str] = field(default_factory=dict)  # by case, as corrected. None comes from a sample
    labels_input: pl.DataFrame = field(default_factory=GIVEN.to_frame)  # as it is, for the cases that it has

    def class_name(self, label: str) -> str:
        """A verdict that is no label, such as `unsure`, is its own name."""
        return dict(zip(self.labels, self.classes, strict=True)).get(label, label)


FLAG_SOURCES = ("codes", "terms", "models")


class Note(NamedTuple):
    note_id: str
    note_type: str | None
    written_at: object
    text: str  # as a reader would see it
    stored_text: str | None  # only if it has markup
    highlights: list[Span]  # in `text`, in order, and none overlaps another


class Chart(NamedTuple):
    case_id: str
    notes: list[Note]  # in the order of time
    codes: list[dict[str, object]]  # code_system, code, description, coded_at


@dataclass(frozen=True)
class Charts:
    notes: pl.DataFrame  # each once, in the order of time: note_id, note_type, written_at, text, stored_text
    case_notes: pl.DataFrame  # case_id, note_id
    codes: pl.DataFrame  # case_id, and a Chart's columns

    def chart(self, case_id: str, rules: list[Rule]) -> Chart:
        """Every mention of the rules' terms is highlighted alike, whether or not a rule counts it."""
        notes = self.notes[self.note_rows.filter(case_id=case_id)["row"].sort()]
        spans = _mention_spans(notes["text"], rules)
        return Chart(
            case_id,
            [Note(**row, highlights=spans.get(number, [])) for number, row in enumerate(notes.to_dicts())],
            self.codes.filter(case_id=case_id).drop("case_id").to_dicts(),
        )

    def traits(self, case_ids: pl.Series, task: ReviewTask) -> pl.DataFrame:
        """The columns of a sample's TRAITS."""
        cases = case_ids.to_frame("case_id")
        notes = self.note_rows.join(cases, on="case_id", how="semi")
        texts = self.notes["text"].gather(notes["row"])
        spans = _mention_spans(texts, task.term_rules)
        mentions = pl.Series([len(spans.get(number, [])) for number in range(len(texts))], dtype=pl.Int64)
        notes = notes.select("case_id").with_columns(mentions=mentions, characters=texts.str.len_chars())
        for counts in (
            notes.group_by("case_id").sum(),
            task.flags.group_by("case_id").len("flags"),
            self.codes.group_by("case_id").len("codes"),
        ):
            cases = cases.join(counts, on="case_id", how="left", maintain_order="left")
        return cases.fill_null(0).with_columns(has_mention=pl.col("mentions").clip(upper_bound=1))

    @cached_property
    def note_rows(self) -> pl.DataFrame:
        """`case_id`, and the `row` in `notes` of each of the case's notes."""
        return self.case_notes.join(self.notes.select("note_id").with_row_index("row"), on="note_id").drop("note_id")


def _mention_spans(texts: pl.Series, rules: list[Rule]) -> dict[int, list[Span]]:
    """The spans in each text, by its position. Those that overlap are joined."""
    corpus = Corpus(texts.to_frame("text").with_row_index("number"))
    found: set[tuple[int, int, int]] = set()
    for rule in rules:
        mentions = corpus.mentions(rule.model_copy(update={"any_language": True}))
        found.update(mentions.select("number", "span_start", "span_end").iter_rows())
    spans: dict[int, list[Span]] = {}
    for number, start, end in sorted(found):
        earlier = spans.setdefault(number, [])
        if earlier and start <= earlier[-1][1]:
            earlier[-1] = (earlier[-1][0], max(end, earlier[-1][1]))
        else:
            earlier.append((start, end))
    return spans
