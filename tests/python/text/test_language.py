"""Notes that are not in English get no answer, and English ones are not mistaken for them. All are synthetic."""

import pytest
from support import shared

import notemart
from benchmarks.language import NOTE_COLUMNS, public_notes, rejected, written_notes
from notemart.text.language import is_english

SPANISH = "El paciente niega fiebre y no tiene tos desde el alta del hospital. "
ENGLISH = "She has had a fever and a dry cough since she left the hospital. "
SPANISH_SCAN = "Riñón izquierdo con dilatación de la pelvis, que mide 12 mm. Vejiga normal."


@pytest.mark.parametrize("name", NOTE_COLUMNS)
def test_under_one_public_note_in_a_thousand_is_rejected(name):
    notes = public_notes(shared(f"data/{name}"), NOTE_COLUMNS[name])
    assert rejected(notes) < len(notes) / 1000


def test_lists_and_shorthand_are_english_and_other_languages_are_not():
    assert rejected(written_notes(in_english=True)) == 0
    assert rejected(others := written_notes(in_english=False)) == len(others)


def test_the_body_of_a_note_decides_and_not_its_letterhead_or_markup():
    assert not is_english(ENGLISH * 3 + SPANISH * 20)
    assert is_english(SPANISH * 3 + ENGLISH * 20)
    with pytest.warns(UserWarning, match="1 text not in English"):
        assert notemart.find([f"<p title='{ENGLISH * 5}'>{SPANISH}</p>"], "fiebre").is_empty()


def test_a_note_too_short_to_judge_is_read():
    assert notemart.find(["Fiebre alta"], "fiebre")["counts"].to_list() == [True]


def test_find_reads_another_language_only_when_asked():
    with pytest.warns(UserWarning, match="any_language"):
        assert notemart.find([SPANISH, ENGLISH], ["fever", "fiebre"])["note_id"].to_list() == [1]
    assert notemart.find([SPANISH], "fiebre", any_language=True)["evidence"].to_list() == ["fiebre"]


def test_a_span_in_another_language_is_not_affirmed():
    with pytest.warns(UserWarning, match="not in English"):
        assert notemart.assertions(SPANISH, 18, 24) == {"uncertain"}


def test_extract_gives_no_default_unless_the_report_type_reads_any_language():
    with pytest.warns(UserWarning, match="any_language"):
        assert notemart.extract([SPANISH_SCAN], "renal").is_empty()
    own_type = {"any_language": True, "fields": {"pelvis": {"names": "mide", "unit": "mm", "range": [0, 99]}}}
    assert notemart.extract([SPANISH_SCAN], own_type)["value_number"].to_list() == [12]
