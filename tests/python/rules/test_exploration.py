"""What `notemart find` shows and suggests, on SYNTHETIC notes."""

import duckdb
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build_of

from notemart.cli import main
from notemart.rules.exploration import Counts, Exploration
from notemart.rules.settings import Rule


def explored(texts, *terms, **settings):
    ids = [str(number) for number in range(len(texts))]
    return Exploration(pl.DataFrame({"note_id": ids, "case_id": ids, "text": texts}), Rule(terms=[*terms], **settings))


def suggested(texts, *terms, **settings):
    return {suggestion.term: suggestion.kind for suggestion in explored(texts, *terms, **settings).suggestions}


def test_mentions_notes_and_cases_are_counted_apart():
    rows = [("1", "a", "Gout. No gout."), ("1", "b", "Gout. No gout."), ("2", "a", "Gout. Pseudo gout.")]
    notes = pl.DataFrame(rows, ["note_id", "case_id", "text"], orient="row")
    exploration = Exploration(notes, Rule(terms=["gout", "podagra"], unless="pseudo gout"))
    assert exploration.by_assertion() == {
        "affirmed": Counts(mentions=2, notes=2, cases=2, counted=2),
        "negated": Counts(mentions=1, notes=1, cases=2, counted=0),
        "unless": Counts(mentions=1, notes=1, cases=1, counted=0),
    }
    assert exploration.by_term() == {"gout": Counts(4, 2, 2, 2), "podagra": Counts(0, 0, 0, 0)}


def test_examples_are_different_sentences_in_plain_text_and_show_each_cue():
    texts = ["No gout.", "No gout.", "No gout today.", "<html><p>She denies <b>gout</b>.</p></html>"]
    examples = explored(texts, "gout").examples(2)["negated"]
    assert examples == [("0", "No ", "gout", ".", "No"), ("3", "She denies ", "gout", ".", "denies")]


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("hypertension", "Has hypertention, not hypotension.", {"hypertention": "spelling"}),
        ("pnuemonia", "Has pneumonia.", {"pneumonia": "spelling"}),
        ("pleural effusion", "Pleural effusions. Knee effusions.", {"pleural effusions": "spelling"}),
        ("pleural effusion", "Knee effusions.", {}),
        ("stenosis", "A stenotic valve.", {"stenotic": "related word"}),
        ("airspace disease", "Air space disease.", {"air space disease": "spelling"}),
        ("follow up", "For followup.", {"followup": "spelling"}),
        ("congestive heart failure", "Admitted with CHF.", {"chf": "abbreviation"}),
        ("congestive heart failure", "Admitted with gout.", {}),
        ("shortness of breath", "Has SOB.", {"sob": "abbreviation"}),
        ("hypertension", "Has HTN. See HPI.", {"htn": "abbreviation"}),
        ("atrial fibrillation", "In afib.", {"afib": "abbreviation"}),
        ("aortic stenosis", "Aortic stenosis (AS), as before and as expected.", {}),
        ("tuberculosis", "Treated for tuberculosis (TB). TB is gone.", {"tb": "abbreviation"}),
        ("chf", "Has congestive heart failure.", {"congestive heart failure": "long form"}),
        ("cva", "Had a CVA (cerebrovascular accident).", {"cerebrovascular accident": "long form"}),
        ("t2dm", "Has type 2 diabetes mellitus (T2DM).", {"type 2 diabetes mellitus": "long form"}),
        ("gout", "Has gout. Good old urine tests.", {}),
    ],
)
def test_suggestions_come_from_the_notes(term, text, expected):
    assert suggested([text], term) == expected


def test_what_the_rule_already_finds_is_not_suggested():
    assert suggested(["Hypertention. HTN."], "hypertension", "htn", fuzzy=True) == {}
    assert suggested(["Congestive heart failure."], "heart failure", "chf") == {}


def test_the_words_around_an_abbreviation_tell_its_long_form():
    texts = ["Heparin was started for PE.", "Heparin for pulmonary embolism.", *["Normal physical exam."] * 5]
    assert suggested(texts, "pe") == {"pulmonary embolism": "long form"}


def test_the_commonest_neighbours_come_first():
    texts = ["Portal hypertension.", "Has pulmonary hypertension.", "Pulmonary hypertension worsened.", "Hypertension."]
    neighbours = explored(texts, "hypertension").neighbours()
    assert neighbours == {"before": [("pulmonary", 2), ("portal", 1)], "after": [("worsened", 1)]}


@given(st.lists(st.text("aé1 :#'\"[]{}*&-.\n\\", max_size=8).map("x{}z".format), min_size=1, max_size=3))
def test_the_yaml_is_a_study_with_the_same_rule(tmp_path_factory, terms):
    exploration = explored(["Gout."], *terms, unless=terms, fuzzy=True)
    study = build_of(tmp_path_factory.mktemp("yaml"), f"version: 2\n{exploration.as_yaml()}").study
    assert list(study.rules.values()) == [exploration.rule] and list(study.cohorts) == list(study.rules)


@pytest.fixture
def find(tmp_path, capsys, monkeypatch):
    """Runs the command on a warehouse that has these texts, and gives all that it printed."""
    monkeypatch.setattr("os.umask", lambda mask: 0)

    def run(texts, *arguments):
        if texts is not None:
            (tmp_path / "work").mkdir()
            with duckdb.connect(tmp_path / "work" / "warehouse.duckdb") as warehouse:
                study = build_of(tmp_path, "cues: {negated: {before: zilch}}")
                warehouse.execute("create table notemart__study as select ? as settings", [study.settings_json])
                columns = "text as note_id, text as case_id, 'letter' as note_type, text"
                warehouse.execute(
                    f"create table notemart__case_notes as select {columns} from unnest(?::varchar[]) as notes(text)",
                    [texts],
                )
        main(["find", *arguments, "--out", str(tmp_path)])
        return "".join(capsys.readouterr())

    return run


def test_control_characters_are_shown_as_text(find):
    output = find(["Gout \x1b[2J\x07 \x9b \u202e here.\r"], "gout")
    assert r"[Gout] \x1b[2J\x07 \x9b \u202e here." in output
    assert output.replace("\n", "").isprintable()


def test_terms_may_be_listed_with_commas(find):
    assert find(["CHF."], "chf,", "hf, failure").endswith("- chf\n      - hf\n      - failure\ncohorts: [chf]\n")


@pytest.mark.parametrize(
    ("texts", "arguments", "message"),
    [
        (None, ["gout"], "does not exist. Build the study first"),
        ([], ["gout"], "Error: The last build has no notes"),
        (["Gout."], ["*itis"], "Error: '*itis' must start and end with a word."),
        (["Gout."], [" ,"], "Error: Give at least one term"),
        (["Gout."], ["gout", "--note-type", "leter"], "The nearest valid choice is 'letter'."),
        (["Gout."], ["gout", "--examples", "-1"], "Error: --examples must be 0 or more."),
        (["Gout."], ["asthma"], "No mention was found."),
    ],
)
def test_what_cannot_be_shown_is_explained(find, texts, arguments, message):
    assert message in find(texts, *arguments)


def test_notes_in_another_language_are_passed_over_and_counted(find):
    spanish = "La paciente niega tos y dolor, pero tiene fiebre desde hace tres días y no ha podido comer nada. " * 3
    assert "not in English: 1 note with a term" in find([spanish], "fiebre")
    assert "    any_language: true" in find(None, "fiebre", "--any-language")


def test_the_cues_of_the_last_builds_study_apply(find):
    assert "Zilch [gout].  (cue: Zilch)" in find(["Zilch gout."], "gout")
