"""Term rules, assertions and report rules on texts in memory. Nothing is cached or written."""

import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import Any, TypeVar

import polars as pl
from pydantic import ValidationError

from notemart.api.texts import Texts, check_text, identified_texts
from notemart.core.errors import NotemartError, counted, nearest
from notemart.core.settings import Settings
from notemart.core.text_store import runs_of_texts, text_hashes
from notemart.core.workers import in_processes
from notemart.extraction.report_types import ReportType
from notemart.extraction.rules import Rules
from notemart.extraction.values import ROWS, extracted_rows
from notemart.rules.corpus import SHOWN_COLUMNS, Corpus
from notemart.rules.settings import FINDING_KEYS, TERM_LIST_KEYS, Rule, require_single_terms
from notemart.study.faults import described
from notemart.study.report_types import report_type_definition
from notemart.text.assertion import assertions_on
from notemart.text.cues import Assertion
from notemart.text.language import NOT_ENGLISH, is_english
from notemart.text.markup import plain_text, plain_texts

Checked = TypeVar("Checked", bound=Settings)


def find(texts: Texts, terms: str | Iterable[str], **rule_settings: Any) -> pl.DataFrame:
    """Finds each mention of some terms, and says whether a term rule would count it.

    Args:
        texts: A list of strings, or a mapping from id to string.
        terms: One term or several, written as in a study. `*` ends a stem, and `...` stands for up to five words.
        **rule_settings: A term rule's `implied_by`, `unless`, `fuzzy`, `ignoring` and `any_language`.

    Returns:
        A row for each mention, in the order of the texts and then of the spans. `note_id` is the text's id, or its
        position in the list. `evidence` is `text[span_start:span_end]`, and `section` the heading above it.
        `assertions` is empty for a mention that is affirmed. `cue` has the words or the heading that keep a mention
        from counting, or else that assert something of it. A text that is not in English has no rows, and a warning
        says so.

    Example:
        >>> notes = {"a": "No pneumonia.", "b": "Right lower lobe pneumonia."}
        >>> mentions = notemart.find(notes, ["pneumonia"])
        >>> mentions.select("note_id", "span_start", "assertions", "cue", "counts").rows()
        [('a', 3, ['negated'], 'No', False), ('b', 17, [], None, True)]
    """
    notes = identified_texts(texts)
    known_settings = [key for key in FINDING_KEYS if key != "terms"]
    for key in rule_settings:
        if key in Rule.model_fields and key not in known_settings:
            raise NotemartError(f"`{key}` has no bearing on mentions. find takes: {', '.join(known_settings)}.")
        if key not in known_settings:
            raise NotemartError(f"find has no setting '{key}'. {nearest(key, known_settings)}")
    settings = {key: _as_in_a_study(value) for key, value in {"terms": terms, **rule_settings}.items()}
    if not settings["terms"]:
        raise NotemartError("`terms` is empty. Give at least one term.")
    require_single_terms([settings.get(key) for key in TERM_LIST_KEYS])
    corpus = Corpus(notes)
    mentions = corpus.mentions(_validated(Rule, settings))
    if corpus.passed_over:
        _warn_of_language(corpus.passed_over, "Pass any_language=True if your terms are in that language.")
    return mentions.select("note_id", *SHOWN_COLUMNS)


def assertions(text: str, start: int, end: int) -> set[Assertion]:
    """Says what a text asserts of the span `text[start:end]`, by the sentence in which the span starts.

    Returns:
        Any of `negated`, `uncertain`, `planned`, `hypothetical`, `other_person`, `historical`, `resolved` and
        `indication`. An empty set means that the span is affirmed.
        In a text that is not in English, every span is `uncertain`, with a warning.

    Example:
        >>> notemart.assertions("Her brother has asthma.", 16, 22)
        {'other_person'}
        >>> notemart.assertions("She has asthma.", 8, 14)
        set()
    """
    check_text(text, "`text`")
    if not (isinstance(start, Integral) and isinstance(end, Integral)):
        raise NotemartError("`start` and `end` must be whole numbers.")
    if not 0 <= start < end <= len(text):
        raise NotemartError(
            f"The span from {start} to {end} is empty or outside the text. "
            f"It needs 0 <= start < end <= {len(text)}, the text's length."
        )
    note = plain_text(text)
    plain_start, plain_end = note.plain_span(int(start), int(end))
    if plain_start == plain_end:
        raise NotemartError(
            f"The span from {start} to {end} holds only markup, or text that is hidden or struck out. "
            "Give a span of words that a reader of the note sees."
        )
    if not is_english(note.text):
        _warn_of_language(1, "Its span is given as uncertain.")
        return {"uncertain"}
    return assertions_on(note.text, plain_start, plain_end)


def extract(texts: Texts, report_type: str | Mapping[str, Any], *, every_value: bool = False) -> pl.DataFrame:
    """Reads the fields of reports with the rules.

    Args:
        texts: A list of strings, or a mapping from id to string.
        report_type: The name of a shipped type, such as `echo` or `renal`, or a definition with the keys that a
            study has under a report's `type`.
        every_value: Whether to give each number of a field in its order, and not only the one that it settles on.
            The frame then also has the column `position`.

    Returns:
        The columns of the mart `extracted_values`, with a row for each text and field that has a value. `note_id` is
        the text's id, or its position in the list. A text that is blank or not in English has no rows.

    Example:
        >>> values = notemart.extract(["LVEF 55-60%. Mild mitral regurgitation."], "echo")
        >>> values.select("field", "value_number", "value_text", "evidence").sort("field").rows()
        [('ejection_fraction', 57.5, None, 'LVEF 55-60%'),
         ('mv_regurgitation', None, 'mild', 'Mild mitral regurgitation')]
    """
    notes = identified_texts(texts)
    notes = notes.filter(plain_texts(notes["text"]).str.strip_chars() != "")
    if not report_type or not isinstance(report_type, str | Mapping):
        raise NotemartError("`report_type` must be the name of a shipped report type, or a mapping that defines one.")
    definition = report_type_definition(_as_in_a_study(report_type), "report_type")
    rules = Rules(_validated(ReportType, definition, "report_type"))
    fields = rules.report_type.columns
    distinct = notes["text"].unique()
    batches = [distinct[run].to_list() for run in runs_of_texts(distinct)]
    rows = pl.concat([pl.DataFrame(schema=ROWS), *in_processes(partial(extracted_rows, rules, fields), batches)])
    if passed_over := rows.filter(left_out=NOT_ENGLISH).height:
        _warn_of_language(passed_over, "Set any_language in the report type if its words are in that language.")
    chosen = _every_value(rows) if every_value else rows.drop_nulls("status")
    values = notes.with_columns(text_hashes(notes["text"])).join(chosen, on="text_hash", maintain_order="left_right")
    units = {name: field.unit or None for name, field in fields.items()}
    return values.select(
        "note_id",
        "field",
        pl.lit("rules").alias("method"),
        "value_number",
        "value_text",
        pl.col("field").replace_strict(units, return_dtype=pl.String).alias("unit"),
        *("status", "span_start", "span_end", "evidence", "range_low", "range_high", "section"),
        pl.lit(rules.report_type.based_on, pl.String).alias("report"),
        pl.col("probability").alias("confidence"),
        pl.lit(None, pl.String).alias("given_by"),
        *(["position"] if every_value else []),
    )


def _every_value(rows: pl.DataFrame) -> pl.DataFrame:
    """The settled values, but for a field with numbers that count, which gives them all."""
    numbers = rows.drop_nulls("position").with_columns(status=pl.lit("stated"))
    others = rows.drop_nulls("status").join(numbers, on=["text_hash", "field"], how="anti")
    return pl.concat([numbers, others]).sort("field", "position")


def _warn_of_language(count: int, remedy: str) -> None:
    warnings.warn(f"The rules have no answer for {counted(count, 'text')} not in English. {remedy}", stacklevel=3)


def _as_in_a_study(value: Any) -> Any:
    """A study file has only dicts and lists, where Python also has tuples, sets and series."""
    if isinstance(value, Mapping):
        return {key: _as_in_a_study(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_as_in_a_study(item) for item in value]
    return value


def _validated(schema: type[Checked], given: dict[str, Any], *prefix: str) -> Checked:
    try:
        return schema.model_validate(given)
    except ValidationError as error:
        faults = [described(details) for details in error.errors()]
    lines = [f"{'.'.join(key for key in (*prefix, *at) if isinstance(key, str))}: {message}" for at, message in faults]
    raise NotemartError("\n".join(lines))
