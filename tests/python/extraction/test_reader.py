"""A real reader, trained briefly on a report type of the user's own."""

import json
from dataclasses import replace
from random import Random

import polars as pl
import pytest
from distributed import LocalCluster
from support import build_of

from notemart.core.errors import NotemartError
from notemart.extraction.context import Reference
from notemart.extraction.reader import training
from notemart.steps.extractions import methods_at_work

THYROID = """
reports:
  thyroid:
    type:
      fields:
        nodule_size: {names: [nodule, nodule size], unit: mm, range: [2, 80]}
        vascularity: {names: vascularity, classes: [none, mild, severe]}
      distractors: [Isthmus 4 mm, Mild tenderness, Lymph node 9 mm, The gland is smooth]
"""
READER = "extractors: {reader: {reader: {reports: 700, folds: 2, passes: 2}, export: true}}"
OWN_WORDING = "Isthmus 3 mm. Knoten {} mm. The gland is smooth."


def rows_of(method, context, texts):
    ((name, reader),) = method.readers(context, [])
    return method.rows(context, name, reader, pl.Series(texts, dtype=pl.String))


def stated(method, context, text):
    rows = rows_of(method, context, [text]).filter(status="stated")
    return {row["field"]: row["value_text"] or row["value_number"] for row in rows.to_dicts()}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    method, context = next(methods_at_work(build_of(tmp_path_factory.mktemp("reader"), THYROID + READER)))
    rows_of(method, context, ["Nodule 12 mm."])
    return method, context


def test_it_finds_a_wording_that_the_rules_miss(trained):
    method, context = trained
    text = "Isthmus 3 mm. The nodular lesion measures 1.4 cm."
    assert not [mention for mention in context.rules.mentions(text) if not mention.left_out]
    (found,) = rows_of(method, context, [text]).filter(status="stated").to_dicts()
    assert (found["field"], found["value_number"], found["evidence"]) == ("nodule_size", 14, "1.4 cm")
    assert 0.5 <= found["probability"] <= 1


def test_it_leaves_other_things_and_earlier_studies_alone(trained):
    text = "Prior study: nodule 30 mm.\nFindings:\nLymph node 11 mm. Mild tenderness. There is severe vascularity."
    assert stated(*trained, text) == {"vascularity": "severe"}


def test_a_long_report_is_read_in_windows_with_spans_in_the_note_as_stored(trained):
    text = "<p>" + "The gland is smooth. Isthmus 4 mm.<br>" * 120 + "The <b>nodule</b> measures 17 mm.</p>"
    (found,) = rows_of(*trained, [text]).filter(status="stated").to_dicts()
    assert text[found["span_start"] : found["span_end"]] == "17 mm"


@pytest.mark.parametrize("text", ["", " \n", "Die Schilddrüse ist nicht vergrößert, und der Knoten misst 12 mm."])
def test_it_states_nothing_of_an_empty_or_foreign_report(trained, text):
    assert stated(*trained, text) == {}


def test_what_it_has_read_is_not_read_again(trained, monkeypatch):
    monkeypatch.setattr("notemart.extraction.reader.stored.open_reader", None)
    assert stated(*trained, "Nodule 12 mm.") == {"nodule_size": 12}


def test_references_teach_it_and_are_read_out_of_fold(trained, monkeypatch):
    method, context = trained
    sizes = Random(0).sample(range(10, 60), 12)
    references = [
        Reference(f"Visit {'abcdefghijkl'[number] * 5}. " + OWN_WORDING.format(size), f"p{number // 2}", values)
        for number, size in enumerate(sizes)
        for values in [{"nodule_size": float(size), "vascularity": None}]
    ]
    learnt_from = {}
    adapt = training.adapt

    def recorded(reader, settings, course, own, *arguments):
        learnt_from[len(learnt_from)] = {text for text, _ in own}
        adapt(reader, settings, course, own, *arguments)

    monkeypatch.setattr(training, "adapt", recorded)
    monkeypatch.setattr(training, "FEWEST_SHOWN", 120)
    new_report = OWN_WORDING.format(71)
    assert stated(method, context, new_report) == {}
    taught = replace(context, references=references)
    assert stated(method, taught, new_report) == {"nodule_size": 71}
    assert learnt_from == {0: {reference.text for reference in references}}

    rows_of(method, taught, [references[0].text])
    assert learnt_from[1].isdisjoint([references[0].text, references[1].text])  # one patient's reports

    (exported,) = (folder for folder in context.models_folder.iterdir() if trained_on(folder))
    with pytest.raises(NotemartError, match="learnt from 12 of the reports that would score it"):
        elsewhere(exported, references=references)


def trained_on(folder):
    return json.loads((folder / "reader.json").read_text())["trained_on"]


def elsewhere(folder, study=THYROID, references=()):
    home = folder.parent.parent / "elsewhere"
    home.mkdir(exist_ok=True)
    method, context = next(methods_at_work(build_of(home, f"{study}extractors: {{e: {{exported: '{folder}'}}}}")))
    return stated(method, replace(context, references=references), "Nodule 12 mm. No vascularity.")


def test_an_exported_reader_serves_another_study_of_its_fields(trained):
    (folder,) = (folder for folder in trained[1].models_folder.iterdir() if not trained_on(folder))
    assert elsewhere(folder) == {"nodule_size": 12, "vascularity": "none"}
    with pytest.raises(NotemartError, match="trained on other fields than echo has"):
        elsewhere(folder, "reports: {echo: echo}\n")


def test_it_reads_on_a_clusters_workers(trained, monkeypatch):
    method, context = trained
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        expected = stated(method, context, "Nodule 17 mm.")
        monkeypatch.delattr("notemart.extraction.reader.reading.TrainedReader.read")  # only a worker can still read
        assert stated(method, replace(context, scheduler=cluster.scheduler_address), "Nodule 17 mm. ") == expected != {}
