"""One synthetic population whose truth is known, and a study with a task for each way of labelling it.

Every task asks the same question. The fixture `sampled` is its build.
"""

from functools import cache

import numpy as np
import polars as pl
from support import build, build_of

from notemart.review.samples import Draw, store_draw
from notemart.review.verdict_log import UNSURE, Verdict, VerdictLog

CASES = 4000
NO_FINGERPRINTS = pl.DataFrame(schema={"case_id": pl.String, "fingerprint": pl.String})
STUDY = """
name: sampled
synthetic: true
folds: {count: 3, repeats: 1}
evaluation: {resamples: 200}
code_sets: {gout: {icd10cm: [M10.9]}}
rules:
  coded: {any: gout}
  worded: {terms: [gout]}
tasks:
  unlabelled: {purpose: phenotype}
  drawn: {purpose: phenotype}         # a validation sample, a training sample and a correction
  half_read: {purpose: phenotype}     # one stratum of its sample is unread
  trained: {purpose: phenotype}       # only training verdicts
  random: {purpose: phenotype}        # a simple random sample
  case_control: {purpose: phenotype}  # 150 cases and 150 controls
  code_positive: {purpose: phenotype}
  weighted: {purpose: phenotype}
  stratified: {purpose: phenotype, strata: [coded, worded]}
  part_stratified: {purpose: phenotype, strata: coded}  # only code-positive charts
models:
  codes: {rule: coded, tasks: &ruled [unlabelled, drawn, half_read, trained, random, case_control, code_positive,
                                      weighted, stratified, part_stratified]}
  terms: {rule: worded, tasks: *ruled}
  words: {features: {tfidf: text}, learner: logistic, tasks: [unlabelled, drawn, trained, random, case_control]}
cohorts:
  by_codes: {model: codes, task: unlabelled}
  by_terms: worded
  waiting: {model: words, task: unlabelled}
  flattered: {model: words, task: case_control, threshold: {ppv: 0.8}}
  unproven: {model: words, task: trained, threshold: {ppv: 0.5}}
freeze:
  from_case_control: {model: words, task: case_control}
  too_early: {model: words, task: unlabelled}
"""
# The charts that are drawn from each stratum of the codes and the terms.
SIZES = {"both": 50, "codes": 50, "terms": 50, "neither": 150}


@cache
def population():
    """5% are cases. The codes find about half of them, with a PPV near 0.3; the terms find most."""
    random = np.random.default_rng(0)
    truth = random.permutation(CASES) < CASES // 20
    coded = random.random(CASES) < np.where(truth, 0.5, 0.06)
    worded = random.random(CASES) < np.where(truth, 0.85, 0.03)
    swollen = random.random(CASES) < np.where(truth, 0.7, 0.1)
    fillers = random.choice(["cough", "rash", "fatigue", "headache", "nausea", "fever", "dizziness"], (CASES, 2))
    texts = [
        f"Synthetic note {number}. The patient has {first} and {second}."
        + " The toe is swollen." * int(swollen[number])
        + " The patient has gout." * int(worded[number])
        for number, (first, second) in enumerate(fillers)
    ]
    return pl.DataFrame(
        {
            "case_id": [f"c{number:04}" for number in range(CASES)],
            "site": random.choice(["north", "south"], CASES),
            "text": texts,
            "truth": truth.astype(int),
            "coded": coded,
            "worded": worded,
            "stratum": np.select([coded & worded, coded, worded], ["both", "codes", "terms"], "neither"),
            "order": random.permutation(CASES),
        }
    )


def true_figure(model, metric):
    """The PPV or the sensitivity of `codes` or `terms` in the whole population."""
    cases, flag = population(), {"codes": "coded", "terms": "worded"}[model]
    return cases.filter(flag)["truth"].mean() if metric == "ppv" else cases.filter(truth=1)[flag].mean()


def stratified_sample():
    size = pl.col("stratum").replace_strict(SIZES)
    cases = population().sort("order").with_columns(weight=pl.len().over("stratum") / size)
    return cases.filter(pl.int_range(pl.len()).over("stratum") < size)


def given_labels():
    cases = population().sort("order")
    case_control = pl.concat([cases.filter(truth=1).head(150), cases.filter(truth=0).head(150)])
    samples = {
        "random": cases.head(400),
        "case_control": case_control,
        "code_positive": cases.filter("coded"),
        "weighted": stratified_sample(),
        "stratified": stratified_sample().drop("weight"),
        "part_stratified": cases.filter("coded"),
    }
    labels = pl.concat([rows.with_columns(task=pl.lit(task)) for task, rows in samples.items()], how="diagonal")
    return labels.select("case_id", "task", "weight", value="truth")


def draw(out, task, rules):
    frame = population().select("case_id", "stratum", prior=0.5, unit=pl.int_range(pl.len()), share=1.0)
    details = Draw(task, "2024-01-01T00:00:00+00:00", 0, rules)
    store_draw(out, f"{task}-1", 1, details, frame, stratified_sample()["case_id"], NO_FINGERPRINTS)


def verdicts(charts, sample, use="validate", reviewer="ann", **details):
    task = sample.split("-")[0]
    return [
        Verdict(use=use, sample=sample, task=task, case_id=case_id, reviewer=reviewer, value=str(value), **details)
        for case_id, value in charts.select("case_id", "truth").iter_rows()
    ]


def review(out, rules):
    """In `drawn-1`, 3 charts are unsure. A second reviewer differs on 2 of 20, and one of those is settled."""
    charts = stratified_sample()
    flagged, wrong = charts.filter("worded"), 1 - pl.col("truth")
    training = population().join(charts, on="case_id", how="anti").sort("order").group_by("truth").head(20)
    for task in ("drawn", "half_read"):
        draw(out, task, rules)
    before_the_edit = rules | {"worded": "an earlier version"}
    VerdictLog(out).append(
        [
            *verdicts(training.sort("case_id"), "drawn-training", use="train"),
            *verdicts(training.sort("case_id"), "trained-training", use="train"),
            *verdicts(charts, "drawn-1", rules=rules),
            *verdicts(flagged[:3].with_columns(truth=pl.lit(UNSURE)), "drawn-1", rules=before_the_edit),
            *verdicts(flagged[3:5].with_columns(wrong.alias("truth")), "drawn-1", reviewer="bob", rules=rules),
            *verdicts(flagged[5:23], "drawn-1", reviewer="bob", rules=rules),
            *verdicts(flagged[3:4], "drawn-1", settles=True, rules=rules),
            *verdicts(flagged[30:31].with_columns(wrong.alias("truth")), "drawn-doubts", use="correct", round=1),
            *verdicts(flagged, "half_read-1", rules=rules),
        ]
    )


def build_sampled(folder):
    cases = population()
    code = pl.when("coded").then(pl.lit("M10.9")).otherwise(pl.lit("I10"))
    settings = build_of(
        folder,
        STUDY,
        cases=cases.select("case_id", "site", patient_id="p" + pl.col("case_id")),
        notes=cases.select("case_id", "text", note_id="case_id"),
        codes=cases.select("case_id", code_system=pl.lit("icd10cm"), code=code),
        labels=given_labels(),
    )
    review(settings.out, settings.plan.rule_versions("drawn"))
    return build(folder / "study.yml", folder, settings.out)
