import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notemart.text.layout import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Urine grew E. coli today.", "No fever."],
        ["Stool was sent for C. Diff.", "No fever."],
        ["Fam. hx. of stroke.", "Well."],
        ["Denies freq., urg. or pain."],
        ["Takes it p.o. twice a day.", "Seen by Dr. A. Lee."],
        ["Low vitamin D.", "Anemia persists."],
        ["no cp.", "has cough."],
        ["Mild MR.", "No stenosis."],
        ["Smoker? No", "Any pain?"],
    ],
)
def test_sentences_survive_abbreviations(expected):
    text = "\n".join(expected) if expected[0].endswith("No") else " ".join(expected)
    assert [text[sentence.start : sentence.end] for sentence in sentences(text)] == expected


@pytest.mark.parametrize(
    ("between", "heading"),
    [
        ("Gout\n", "Family history"),
        ("Mother: gout\n", "Family history"),
        ("Stroke: yes\n", "Family history"),
        ("- Gout\n\n- ", "Family history"),
        ("Gout\nWard events: ", "Ward events"),
        ("Gout\nWard events:\n", "Ward events"),
        ("Gout\nWARD EVENTS\n", "WARD EVENTS"),
        ("Gout\n## Ward events\n", "Ward events"),
        ("Gout\nHospital Course\n", "Hospital Course"),
        ("Gout\n\n", None),
        ("Noncontributory.\n", None),
    ],
)
def test_a_section_ends_at_the_next_heading_known_or_not(between, heading):
    *_, last = sentences(f"Family history:\n{between}Asthma")
    assert last.heading == heading


def test_headings_that_commas_part():
    text = "FAMILY HISTORY:, Gout,PLAN:, Rest."
    assert [sentence.section for sentence in sentences(text)] == ["family history", "plan"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text(" \n\r\t.,:?|-#aA1é", max_size=40))
def test_sentences_hold_every_word_once_and_in_order(text):
    pieces = [text[sentence.start : sentence.end] for sentence in sentences(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
