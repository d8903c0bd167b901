"""Times each feature through each interface, on 1,000 SYNTHETIC cases and on ten times as many.

Usage: python benchmarks/features.py DATA [CASES ...], where DATA holds the folder mtsamples.

A case has a note of 3 kB, a one-line summary, 10 codes and 100 lab results, and one in five has a label. One study uses
every feature, and a feature's time in a build is that of its dbt models. Caches start empty. The reader and fine-tuning
take minutes to train at any size, and are timed by reader.py and frozen_layers.py.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import polars as pl
import yaml
from builds import build
from made_inputs import admitted_at, long_notes, write_lab_table
from scale import LAB_COLUMNS
from term_speed import RULES
from timing import cost_of, timed
from workbench import NOTEMART, SEARCHES, serving

import notemart
from notemart.core.project import PROJECT_DIR

CODES = ["I50.9", "I10", "E11.9", "N17.9", "J18.9", "I48.91", "K21.9", "Z79.4", "F32.9", "E78.5", "J44.9", "M54.5"]
STUDY = {
    "version": 2,
    "name": "features",
    "synthetic": True,
    "inputs": {"measurements": {"from": "labevents", "columns": LAB_COLUMNS}},
    "text": {"text": "note", "summary": "summary"},
    "rules": {name: {"terms": terms} for name, terms in RULES.items()} | {"aki": "aki"},
    "cohorts": [*RULES, "aki"],
    "reports": {"labs": {"type": "labs", "note_types": "note"}},
    "kdigo": "rolling",
    "tasks": {"heart_failure": {"purpose": "phenotype", "limits": {"missing_rate": {"warn": "none"}}}},
    "models": {
        "keywords": {"rule": "heart_failure"},
        "words": {"features": {"tfidf": "text"}},
        "meaning": {"features": {"embedding": "summary"}},
        "tests": {"features": {"measurements": {"names": ["sodium", "glucose"], "window": "1 day"}}},
    },
    "clusterings": {"topics": {"fields": "summary", "k": 10}},
    "explain": {"words": {"sample": 20}},
    "freeze": {"words": {"model": "words", "task": "heart_failure"}},
}
# By the folder of each dbt model.
FEATURES = {
    "Reading and checking": ["staging", "own", "checks", "settings"],
    "Term and code rules": ["cohorts"],
    "Report rules": ["reports"],
    "Embedding": ["text"],
    "Clusters": ["clusters"],
    "KDIGO and measurements": ["kdigo", "values"],
    "Label checks": ["labels"],
    "Fitting and scoring": ["prediction", "frozen"],
    "Metrics and intervals": ["evaluation", "description"],
    "Explanations": ["explanations"],
    "Publishing": ["run", "models"],
}


def write_inputs(data: Path, count: int, folder: Path) -> list[str]:
    random, texts = np.random.default_rng(1), long_notes(data, count, seed=1)
    cases = (
        texts.to_frame().with_columns(case_id=pl.int_range(count)).with_columns(index_at=admitted_at(pl.col("case_id")))
    )
    cases.select("case_id", "index_at", patient_id=pl.col("case_id") // 2).write_csv(folder / "cases.csv")
    notes = cases.select("case_id", note="text", summary=pl.col("text").str.head(120))
    notes.unpivot(index="case_id", variable_name="note_type", value_name="text").with_row_index("note_id").write_csv(
        folder / "notes.csv"
    )
    codes = {"case_id": np.arange(10 * count) // 10, "code_system": "icd10cm", "code": random.choice(CODES, 10 * count)}
    pl.DataFrame(codes).write_csv(folder / "codes.csv")
    write_lab_table(folder / "labevents.csv", 12_500 * count, count)
    value = pl.col("text").str.contains("(?i)heart failure|chf|cardiac") ^ (pl.col("case_id") % 100 == 0)
    cases.gather_every(5).select("case_id", task=pl.lit("heart_failure"), value=value).write_csv(folder / "labels.csv")
    (folder / "study.yml").write_text(yaml.safe_dump(STUDY))
    return texts.to_list()


def by_feature(seconds_by_model: dict[str, float], total: float, gigabytes: float) -> dict[str, float]:
    folder_of = {path.stem: path.parent.name for path in PROJECT_DIR.glob("*models/**/notemart__*")}
    by_folder: Counter[str] = Counter()
    for model, seconds in seconds_by_model.items():
        by_folder[folder_of[model]] += seconds
    times = {feature: sum(by_folder[folder] for folder in folders) for feature, folders in FEATURES.items()}
    return times | {
        "Starting, and dbt's tests": total - sum(times.values()),
        "All": total,
        "Peak memory, GB": gigabytes,
    }


def through_notemart_build(folder: Path) -> dict[str, float]:
    cost = build(folder / "study.yml", folder, folder / "out")
    lines = re.findall(
        r"OK created .*\.(notemart__\w+) .* in ([\d.]+)s", (folder / "out/work/logs/dbt.log").read_text()
    )
    return by_feature({model: float(seconds) for model, seconds in lines}, *cost)


def through_dbt_build(folder: Path) -> dict[str, float]:
    variables = {"notemart_study": folder / "study.yml", "notemart_data": folder, "notemart_out": folder / "dbt"}
    command = [Path(sys.executable).with_name("dbt"), "build", "--vars", json.dumps(variables, default=str)]
    command += ["--project-dir", PROJECT_DIR, "--profiles-dir", PROJECT_DIR]
    command += ["--target-path", folder / "target", "--log-path", folder / "logs"]
    cost = cost_of(command, env=os.environ | {"NOTEMART_WAREHOUSE": str(folder / "warehouse.duckdb")})
    results = json.loads((folder / "target/run_results.json").read_bytes())["results"]
    models = [result for result in results if result["unique_id"].startswith("model.")]
    return by_feature({model["unique_id"].split(".")[-1]: model["execution_time"] for model in models}, *cost)


def through_python(texts: list[str]) -> dict[str, float]:
    work = {
        "Term and code rules": lambda: [notemart.find(texts, terms) for terms in RULES.values()],
        "Report rules": lambda: notemart.extract(texts, "labs"),
        "Embedding": lambda: notemart.embed([text[:120] for text in texts]),
    }
    return {feature: timed(call)[0] for feature, call in work.items()}


def through_the_workbench(folder: Path) -> dict[str, float]:
    draw = [*NOTEMART, "review", "sample", "heart_failure", "--size", "100", "--out", folder / "out"]
    times = {"Drawing a sample": timed(lambda: subprocess.run(draw, check=True, stdout=subprocess.DEVNULL))[0]}
    with redirect_stdout(None), serving(folder / "out") as server:
        for title, path in (("A search", "/search/results"), ("An exact count", "/search/count")):
            times[title] = timed(lambda path=path: server.post(path, **SEARCHES["phrases"]))[0]
        times["A chart"] = timed(lambda: server.post("/review/heart_failure/validation/next"))[0]
    return times


def main(data: Path, counts: list[int]) -> None:
    notemart.embed(["The model is loaded before the clock starts."])
    rows = []
    for count in counts:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            texts = write_inputs(data, count, folder)
            interfaces = {
                "notemart build": through_notemart_build(folder),
                "dbt build": through_dbt_build(folder),
                "Python": through_python(texts),
                "workbench": through_the_workbench(folder),
            }
        rows += [
            (f"{interface}, {count:,}", *time) for interface, times in interfaces.items() for time in times.items()
        ]
    table = pl.DataFrame(rows, ["column", "Seconds", "value"], orient="row").with_columns(pl.col("value").round(2))
    print(table.pivot("column", index="Seconds").write_csv(separator="\t"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(count) for count in sys.argv[2:]] or [1000, 10_000])
