"""Under each kind of markup, a note reads as its plain one, and spans hold their evidence. The notes are synthetic."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import notemart
from benchmarks.batches import shipped_rules
from notemart.extraction.values import extracted_rows
from notemart.text.markup import LONGEST_EVIDENCE, plain_text, plain_texts

TERMS = ["pneumonia", "chest pain", "Ménière"]
LINES = [
    "No evidence of pneumonia.",
    "Seen in A&E with chest pain.",
    "Her mother doesn't have Ménière disease.",
    "Possible pneumonia {right base}.",
    "LVEF >55%.",
    "IVSd 1.4 cm at 37°C.",
    "Mild mitral regurgitation | unchanged.",
    "AV mean gradient <10 mmHg.",
]
HL7_ESCAPES = {"&": "\\T\\", "|": "\\F\\"}


class Markup(NamedTuple):
    frame: str
    line_breaks: list[str]
    unseen: list[str]  # can stand anywhere in a line
    spellings: Callable[[str], list[str]]  # of a character


def html_spellings(character):
    return [html.escape(character), "&nbsp;" if character == " " else f"&#x{ord(character):x};"]


def rtf_spellings(character):
    as_byte = rf"\'{character.encode('cp1252').hex()}"
    return [character if character.isascii() and character not in "{}" else as_byte, rf"\u{ord(character)}?"]


def hl7_spellings(character):
    return [HL7_ESCAPES.get(character, character), f"\\X{character.encode().hex().upper()}\\"]


MARKUPS = {
    "html": Markup(
        "<html><head><title>Pneumonia</title></head><body><div>%s</div></body></html>",
        ["<br>", "<BR />\n", "</div>\n  <div class='a'>"],
        ["<b></b>", "<!-- LVEF 20% -->", "<del>no pneumonia</del>", "<span style='display:none'>no </span>"],
        html_spellings,
    ),
    "rtf": Markup(
        r"{\rtf1\ansi{\fonttbl{\f0 Pneumonia;}}%s}",
        ["\\par\r\n", r"\line "],
        [r"\b ", r"\fs20 ", "\r\n", r"{\strike no }", r"{\*\note LVEF 20%}", r"{\pict 0a1b}"],
        rtf_spellings,
    ),
    "hl7": Markup("%s", ["\\.br\\", "\\X0D0A\\"], ["\\.nf\\", "\\.in+2\\"], hl7_spellings),
    "backslashes": Markup("%s", [r"\n", r"\r\n"], [""], lambda character: [character, rf"\u{ord(character):04x}"]),
    "spreadsheet": Markup(
        "%s", ["_x000D_\n", "_x000D_"], ["\u200b"], lambda character: [character, character.replace(" ", "\xa0")]
    ),
}


@st.composite
def notes_with_markup(draw, markup):
    """A plain note, and the same note in this markup."""
    lines = draw(st.lists(st.sampled_from(LINES), min_size=1, max_size=4))
    marked_up = []
    for line in lines:
        places = st.integers(0, len(line) - 1)
        respelt = draw(st.sets(places, max_size=4))
        before = draw(st.dictionaries(places, st.sampled_from(markup.unseen), max_size=3))
        spelt = [markup.spellings(character)[place in respelt] for place, character in enumerate(line)]
        marked_up.append("".join(before.get(place, "") + character for place, character in enumerate(spelt)))
    return "\n".join(lines), markup.frame % draw(st.sampled_from(markup.line_breaks)).join(marked_up)


def assert_same_rows(stored, rows):
    """`rows` are those of the texts 0 and 1, which are the plain note and the one with markup."""
    of_plain, of_stored = rows.filter(note_id=0), rows.filter(note_id=1)
    moved = ["note_id", "span_start", "span_end", "evidence"]
    assert of_plain.height and of_plain.drop(moved).equals(of_stored.drop(moved))
    note = plain_text(stored)
    for (start, end, evidence), words in zip(of_stored[moved[1:]].rows(), of_plain["evidence"], strict=True):
        assert evidence == stored[start:end]
        assert note.text[slice(*note.plain_span(start, end))] == words


@pytest.mark.parametrize("kind", MARKUPS)
@given(data=st.data())
def test_a_note_with_markup_has_the_mentions_and_assertions_of_its_plain_one(kind, data):
    plain, stored = data.draw(notes_with_markup(MARKUPS[kind]).filter(lambda pair: re.search("|".join(TERMS), pair[0])))
    assert plain_text(stored).text == plain
    mentions = notemart.find([plain, stored], TERMS)
    assert_same_rows(stored, mentions)
    for start, end, assertions in mentions.filter(note_id=1)["span_start", "span_end", "assertions"].rows():
        assert notemart.assertions(stored, start, end) == set(assertions)


@pytest.mark.parametrize("kind", MARKUPS)
@given(data=st.data())
def test_a_report_with_markup_has_the_values_of_its_plain_one(kind, data):
    plain, stored = data.draw(notes_with_markup(MARKUPS[kind]).filter(lambda pair: re.search("LVEF|IVS|AV", pair[0])))
    rules = shipped_rules("echo")
    rows = [extracted_rows(rules, rules.report_type.columns, [text]).drop("text_hash") for text in (plain, stored)]
    assert_same_rows(stored, pl.concat(frame.with_columns(note_id=index) for index, frame in enumerate(rows)))


SCRAPS = [
    *("<p>", "</p>", "<td>", "<tr>", "</table>", "<s>", "</s>", "<a b='", "<X>", "</X>", "<!--", "-->", "<style>", "<"),
    *("{\\rtf1", "{", "}", "\\", "\\u-10179", "\\bin9", "\\'8", "\\'81", "\\ansicpg932", "\\cell", "\\uc0", "\\u0"),
    *("MSH|^~\\&", "\rOBX|1|", "|", "^", "\\.br\\", "\\XFF\\", "\\n", "\\ud83d", "&#xD800;", "&amp;", "_x000D_"),
    *("fever", " ", "\n", "\xad", "\xa0", "1"),
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SCRAPS), max_size=14).map("".join))
def test_broken_markup_gives_valid_text_whose_spans_are_in_order(stored):
    note = plain_text(stored)
    assert plain_texts(pl.Series([stored])).item() == note.text
    starts = [note.stored_span(position, position + 1)[0] for position in range(len(note.text))]
    assert starts == sorted(starts) and all(0 <= start <= len(stored) for start in starts)


def test_markup_between_a_name_and_its_number_does_not_make_evidence_long():
    stored = f"<p>LVEF <span hidden>{'private ' * 100}</span>35%</p>"
    value, start, end, evidence = notemart.extract([stored], "echo")[
        "value_number", "span_start", "span_end", "evidence"
    ].row(0)
    assert (value, len(evidence), evidence) == (35, LONGEST_EVIDENCE, stored[start:end])


def test_a_span_of_struck_out_text_is_refused():
    with pytest.raises(notemart.NotemartError, match="struck out"):
        notemart.assertions("<s>fever</s> cough", 3, 8)
