"""The words that the report takes from notes, and what it claims about patients. Every name here is made up."""

import polars as pl
import pytest
from report_pages import evaluated, rendered, rows_of, text_of
from support import build_of

from notemart.steps.clusters import cluster_wording

STUDY = """
rules: {worded: {terms: [fontan, tcpc]}}
tasks: {outcome: {purpose: phenotype}}
models: {text: {rule: worded}}
clusterings: {letters: {fields: text, k: 2}}
privacy: {names: [Tailor]}
evaluation: {resamples: 100}
"""
HERNIA = "Inguinal hernia repair."


def clustered_page(build, letters, patients, has_patient_ids=True):
    """Cluster 1 holds the letters, which are about `patients`. Cluster 2 is twelve other patients' notes."""
    patients = [*patients, *(f"other {number}" for number in range(12))]
    cases = pl.DataFrame({"patient_id": patients, "text": [*letters, *[HERNIA] * 12]}).with_row_index("case_id")
    cases = cases.with_columns(
        clustering=pl.lit("letters"),
        run=1,
        cluster=1 + (pl.col("case_id") >= len(letters)).cast(pl.Int32),
        field=pl.lit("text"),
        timeframe=pl.lit("phenotype"),
    )
    sizes = cases.group_by("cluster").agg(size=pl.len(), patients=pl.col("patient_id").n_unique(), map_x=0, map_y=0)
    profiles = pl.from_arrow(cluster_wording(build, cases, cases, cases)).join(sizes, on="cluster")
    return rendered(build, 24, has_patient_ids, cluster_profiles=profiles.sort("cluster").to_dicts())


def test_without_patient_ids_no_wording_from_notes_is_shown(tmp_path):
    letters = [f"Zelda Quillfeather 4471902 has sarcoidosis. Visit {number}." for number in range(12)]
    page = clustered_page(build_of(tmp_path, STUDY), letters, list("abcdefghijkl"), has_patient_ids=False)
    assert [word for word in ("zelda", "quillfeather", "4471902", "sarcoid", "hernia") if word in page.lower()] == []
    assert rows_of(page, "#clusters")[1:] == [["Cluster 1", "11–12"], ["Cluster 2", "11–12"]]


@pytest.mark.parametrize(
    "secret",
    [
        "Okonkwo",
        "Baker",
        "Brown",
        "Rose",
        "MARK",
        "stone",
        "Parkinson",
        "O'Hare",
        "Müller",
        "Tailor",
        "K4471902",
        "王伟",
    ],
)
def test_a_name_or_number_that_many_patients_share_is_not_shown(tmp_path, secret):
    letters = [f"Aortic valve replacement by {secret} 20417."] * 12
    page = clustered_page(build_of(tmp_path, STUDY), letters, list("abcdefghijkl"))
    shown = text_of(page).lower().replace(",", " ").split()
    assert secret.lower() not in shown and "20417" not in shown
    assert [row[0] for row in rows_of(page, "#clusters")[1:]] == [
        "1. Aortic valve replacement by …",
        "2. Inguinal hernia repair",
    ]


def test_the_studys_own_words_are_shown(tmp_path):
    page = clustered_page(build_of(tmp_path, STUDY), ["Fontan Okonkwo TCPC Baker."] * 12, list("abcdefghijkl"))
    assert rows_of(page, "#clusters")[1] == ["1. Fontan, tcpc", "11–12", "fontan, tcpc"]


def test_a_cluster_of_few_patients_is_not_shown(tmp_path):
    page = clustered_page(build_of(tmp_path, STUDY), [f"{HERNIA} Sarcoidosis."] * 12, ["a"] * 12)
    assert [row[0] for row in rows_of(page, "#clusters")[1:]] == ["Cluster 2"]


@pytest.mark.parametrize("has_patient_ids", [True, False])
def test_only_a_study_with_patient_ids_speaks_of_patients(tmp_path, has_patient_ids):
    build = build_of(tmp_path, STUDY)
    marts = evaluated(build, ["1"] * 40 + ["0"] * 60, {"text": ["1"] * 25 + ["0"] * 75})
    text = text_of(rendered(build, 100, has_patient_ids, **marts))
    claims = [
        "100 cases of 100 patients",
        "confirm a model on new patients",
        "each patient in one fold",
        "resamples of patients",
    ]
    assert [claim in text for claim in claims] == [has_patient_ids] * 4
    assert ("long notes that are near copies in one fold" in text) != has_patient_ids
    assert has_patient_ids or "patients" not in text


@pytest.mark.parametrize(
    ("verdict", "shown"),
    [
        ("stable", "Stable stability index 0.30, within chance for so few cases"),
        ("shifted", "Shifted stability index 0.30"),
    ],
)
def test_drift_is_judged_by_its_test(tmp_path, verdict, shown):
    build = build_of(tmp_path, STUDY)
    row = {"model": "risk", "class": "1", "period": "all", "n": 30, "is_overlap_known": True, "stability_index": 0.3}
    assert rows_of(rendered(build, score_drift=[row | {"verdict": verdict}]), "#frozen")[1][-1] == shown


def test_an_unknown_overlap_is_said_to_be_unknown(tmp_path):
    build = build_of(tmp_path, STUDY)
    build.study.frozen["risk"] = None  # the report reads only its name
    keys = {"model": "risk", "class": "1", "n": 100, "is_overlap_known": False}
    text = text_of(
        rendered(
            build,
            frozen_predictions=[keys | {"was_in_training": None}],
            frozen_metrics=[keys | {"slice": "all", "metric": "auroc", "events": 40}],
            score_drift=[keys | {"period": "all", "stability_index": 0.0}],
        )
    )
    assert text.count("the overlap with its training data is unknown") == 2
    assert [claim for claim in ("never saw", "Too few labels", "models on new patients") if claim in text] == []
