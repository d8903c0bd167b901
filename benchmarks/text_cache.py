"""Term mentions and extractions in CPU time: with an empty cache, with a full one, and with one new note.

Usage: python benchmarks/text_cache.py SHARED, where SHARED holds the folder data.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import polars as pl

from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule
from notemart.steps.build import Build
from notemart.steps.extractions import extract, generated_reports
from notemart.study.loading import load_study

REPORTS = Path(__file__).parent / "reports"
Work = Callable[[Build, pl.Series], object]


def compare(title: str, work: Work, texts: pl.Series, study: str = "echo") -> None:
    texts = texts.drop_nulls().unique().sort()
    with_a_new_note = pl.concat([texts, texts.head(1) + " EF 55%. Cardiomegaly. Hypertension."])
    rounds = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            build = Build(load_study(study), Path(folder), Path(folder))
            rounds.append([cpu_seconds(work, build, given) for given in (texts, texts, with_a_new_note)])
    empty, full, one_new = (median(seconds) for seconds in zip(*rounds, strict=True))
    print(
        f"{title}, {len(texts):,} texts: empty {empty:.3f} s, full {full:.3f} s ({empty / full:.0f} times faster), "
        f"one new note {one_new:.3f} s"
    )


def cpu_seconds(work: Work, build: Build, texts: pl.Series) -> float:
    start = time.process_time()
    work(build, texts)
    return time.process_time() - start


def finding(rule: Rule) -> Work:
    return lambda build, texts: Corpus(texts.to_frame("text"), build.cache).mentions(rule)


def extracting(build: Build, texts: pl.Series) -> object:
    notes = pl.DataFrame({"note_id": texts.hash().cast(pl.String), "report": "echo", "text": texts})
    return extract(build, notes, pl.DataFrame(generated_reports(build)))


if __name__ == "__main__":
    data = Path(sys.argv[1]) / "data"
    openi = pl.read_csv(data / "openi/indiana_reports.csv").select(
        pl.concat_str("findings", "impression", separator="\n", ignore_nulls=True)
    )
    mtsamples = pl.read_csv(data / "mtsamples/mtsamples.csv")["transcription"]
    terms = ["cardiomegaly", "heart ... enlarge*"]
    compare("Terms in Open-i", finding(Rule(terms=terms)), openi.to_series())
    compare("Fuzzy terms in Open-i", finding(Rule(terms=terms, fuzzy=True)), openi.to_series())
    compare("Terms in MTSamples", finding(Rule(terms=["hypertension"])), mtsamples)
    compare("Echo reports", extracting, pl.concat(map(pl.read_csv, REPORTS.glob("echo_*_notes.csv")))["text"])
