"""Ten ordinary term rules over MTSamples, in CPU time and with an empty cache: here, in release 0.1.0 and in medspaCy.

Usage: python benchmarks/term_speed.py SHARED CHECKOUT [PYTHON]

SHARED holds the folder data, and CHECKOUT is a checkout of release 0.1.0 (17bd0f1). PYTHON belongs to a separate
environment with medspacy, which needs an older NumPy. medspaCy reads every 20th note, and its time is scaled by length.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import polars as pl

RULES = {
    "hypertension": ["hypertension", "htn", "high blood pressure"],
    "diabetes": ["diabetes", "diabetic"],
    "pneumonia": ["pneumonia"],
    "heart_failure": ["heart failure", "chf"],
    "fibrillation": ["atrial fibrillation", "afib"],
    "copd": ["copd", "chronic obstructive pulmonary disease", "emphysema"],
    "stroke": ["stroke", "cva", "cerebrovascular accident"],
    "chest_pain": ["chest pain", "angina"],
    "fever": ["fever", "fevers", "febrile"],
    "edema": ["edema"],
}
MEDSPACY_READS_EVERY = 20
ROUNDS = 3

# Each rival runs in a process of its own. Its code defines `work`, which gives the number of rules met over all notes.
START = "import json, sys, time\nfrom pathlib import Path\nrules, texts = json.loads(Path('given.json').read_bytes())\n"
END = "\nstart = time.process_time()\nmet = work()\nprint(time.process_time() - start, met)"
HERE = """
import tempfile
import polars as pl
from notemart.core.cache import Cache
from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule

def work():
    corpus = Corpus(pl.DataFrame({"text": texts}).with_row_index("note"), Cache(Path(tempfile.mkdtemp(dir="."))))
    return sum(corpus.mentions(Rule(terms=terms)).filter("counts")["note"].n_unique() for terms in rules.values())
"""
RELEASE = """
import polars as pl
from notemart.rules.terms import match_term_rules
from notemart.study.loading import load_study

rule_settings = {name: {"terms": terms} for name, terms in rules.items()}
Path("study.yml").write_text(json.dumps({"rules": rule_settings, "cohorts": list(rules)}))
study, ids = load_study("study.yml"), [str(number) for number in range(len(texts))]
notes = {"case_id": ids, "note_id": ids, "text": texts, "dated_at": None, "field": "text", "timeframe": "phenotype"}

def work():
    return len(match_term_rules(study, pl.DataFrame(notes)))
"""
MEDSPACY = """
import medspacy
from loguru import logger
from medspacy.ner import TargetRule

logger.remove()  # its sentence splitter would log every token
nlp = medspacy.load()
nlp.get_pipe("medspacy_target_matcher").add([TargetRule(term, name) for name in rules for term in rules[name]])

def counts(span):
    return not (span._.is_negated or span._.is_uncertain or span._.is_hypothetical or span._.is_family)

def work():
    return sum(len({span.label_ for span in note.ents if counts(span)}) for note in nlp.pipe(texts))
"""


def measured(python: str, code: str, texts: list[str], source: Path | None = None) -> tuple[float, int]:
    """The median CPU seconds without the imports, and the number of rules met."""
    environment = os.environ | {"PYTHONPATH": str(source or "")}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "given.json").write_text(json.dumps([RULES, texts]))
        command = [python, "-c", START + code + END]
        outputs = [subprocess.check_output(command, cwd=folder, env=environment).split() for _ in range(ROUNDS)]
    return median(float(output[-2]) for output in outputs), int(outputs[-1][-1])


if __name__ == "__main__":
    shared, checkout = Path(sys.argv[1]), Path(sys.argv[2]).resolve()
    notes = pl.read_csv(shared / "data/mtsamples/mtsamples.csv")["transcription"].drop_nulls().to_list()
    here, met = measured(sys.executable, HERE, notes, Path(__file__).resolve().parents[1] / "src")
    print(f"notemart: {here:.2f} s for {len(notes):,} notes, {met:,} rules met")
    release, met = measured(sys.executable, RELEASE, notes, checkout / "src")
    print(f"release 0.1.0: {release:.2f} s ({release / here:.1f} times as long), {met:,} rules met")
    if sys.argv[3:]:
        subset = notes[::MEDSPACY_READS_EVERY]
        seconds, met = measured(str(Path(sys.argv[3]).absolute()), MEDSPACY, subset)
        scaled = seconds * sum(map(len, notes)) / sum(map(len, subset))
        print(f"medspaCy: {seconds:.2f} s for {len(subset)} notes, {met:,} rules met")
        print(f"medspaCy, scaled to all notes: {scaled:.0f} s ({scaled / here:.0f} times as long)")
