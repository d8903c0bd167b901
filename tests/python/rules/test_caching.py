"""Term mentions and the rules' extractions, as they are cached by text."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import polars as pl
import pytest
from extraction.asking import values
from support import MARKER, build_of

import notemart
from notemart.cli.pruning import cache_summary
from notemart.core.text_store import USED, text_hashes
from notemart.extraction.rules import Rules
from notemart.rules.terms import TermFinder
from notemart.steps.term_rules import find_mentions
from notemart.text.layout import sentences

STUDY = """
rules: {gout: {terms: gout}, fontan: {terms: fontan, fuzzy: true}}
cohorts: [gout, fontan]
reports: {scan: {type: {fields: {depth: {names: depth, unit: mm, range: [10, 99]}}}}}
"""


@pytest.fixture
def texts_read(monkeypatch):
    """The texts that the engines have read, in order."""
    texts = []

    def watch(engine, text_of):
        mentions = engine.mentions
        monkeypatch.setattr(engine, "mentions", lambda self, one: texts.append(text_of(one)) or mentions(self, one))

    watch(TermFinder, lambda note: note.text)
    watch(Rules, str)
    return texts


def matches(build, texts):
    notes = pl.DataFrame({"text": texts, "text_hash": text_hashes(texts), "plain_text": texts, "is_english": True})
    parts = notes.select("text_hash", field=pl.lit("text"))
    mentions = find_mentions(build, duckdb.from_arrow(parts.to_arrow()), duckdb.from_arrow(notes.to_arrow()))
    return sorted(pl.DataFrame(mentions).filter("counts").join(notes, on="text_hash").select("rule", "text").rows())


def test_only_an_edited_rule_or_a_new_note_is_read_again(tmp_path, texts_read):
    build, texts = build_of(tmp_path, STUDY), ["Gout.", "No gout.", "Gouty.", "A Fontan."]
    first = matches(build, texts)
    assert first == [("fontan", "A Fontan."), ("gout", "Gout.")] and len(texts_read) == 3
    texts_read.clear()
    assert matches(build, texts) == first and not texts_read
    assert ("fontan", "A Fontane.") in matches(build, [*texts, "A Fontane."]) and texts_read == ["A Fontane."]
    texts_read.clear()
    edited = build_of(tmp_path, STUDY.replace("terms: gout", "terms: gout*"))
    assert ("gout", "Gouty.") in matches(edited, texts) and sorted(texts_read) == sorted(texts[:3])


def test_a_misspelling_that_is_cut_in_two_is_found_whatever_the_other_notes(tmp_path):
    build, cut = build_of(tmp_path, STUDY), "Had a Fon-\ntane."
    for texts in ([cut], [cut, "No Fontane."]):
        assert matches(build, texts) == [("fontan", cut)]


def test_only_a_new_report_or_an_edited_type_is_read_again(tmp_path, texts_read):
    build, texts = build_of(tmp_path, STUDY), ["Depth 12 mm. Depth 12 mm.", "Nothing."]
    first = values(build, texts)
    texts_read.clear()
    assert values(build, texts).equals(first) and not texts_read
    assert values(build, [*texts, "Depth 3 cm."])["value_number"].max() == 30 and texts_read == ["Depth 3 cm."]
    edited = build_of(tmp_path, STUDY.replace("[10, 99]", "[20, 99]"))
    assert values(edited, texts)["status"].drop_nulls().to_list() == ["implausible"]


@pytest.mark.parametrize("damage", [lambda raw: b"", lambda raw: raw[:-9], lambda raw: raw.replace(b"Gout", b"Rash")])
def test_a_damaged_entry_is_computed_again(tmp_path, texts_read, damage):
    build, texts = build_of(tmp_path, STUDY), ["Depth in Gout 12 mm."]
    build.cache.start_build()
    first_matches, first_values = matches(build, texts), values(build, texts)
    for path in [*build.cache.root.rglob("*.parquet"), *build.cache.root.rglob(USED)]:
        path.write_bytes(damage(path.read_bytes()))
    assert matches(build, texts) == first_matches and values(build, texts).equals(first_values)
    assert texts_read == texts * 4


def test_pruning_leaves_no_trace_of_a_deleted_note(tmp_path, texts_read):
    def build_with(study, texts):
        build = build_of(tmp_path, study)
        for path in build.cache.root.rglob("*"):
            os.utime(path, (1, 1))  # the builds follow each other within one tick of the clock
        build.cache.start_build()
        matches(build, texts)
        values(build, texts)
        build.cache.finish_build()

    def everything_stored():
        files = [path for path in (tmp_path / "out" / "cache").rglob("*") if path.is_file() and path.suffix]
        frames = [(pl.read_ipc if path.name == USED else pl.read_parquet)(path.read_bytes()) for path in files]
        return pl.concat([frame["text_hash"] for frame in frames]).n_unique(), str([frame.rows() for frame in frames])

    kept, deleted = "Gout. Depth 12 mm.", f"{MARKER.upper()}: Gout after a Fontan. Depth 14 mm."
    build_with(STUDY.replace("terms: gout", "terms: gout*"), [kept, deleted])
    build_with(STUDY, [kept, deleted])
    build_with(STUDY, [kept])
    assert MARKER in everything_stored()[1]
    cache_summary(tmp_path / "out", prune=True)
    hash_count, content = everything_stored()
    assert hash_count == 1 and MARKER not in content.lower()
    texts_read.clear()
    build_with(STUDY, [kept])
    assert not texts_read


def test_an_edited_cue_is_never_served_stale(tmp_path):
    library = shutil.copytree(Path(notemart.__file__).parent, tmp_path / "notemart")
    program = """
from pathlib import Path
import polars as pl
from notemart.core.cache import Cache
from notemart.rules.corpus import Corpus
from notemart.rules.settings import Rule
corpus = Corpus(pl.DataFrame({"text": ["Zilch gout."]}), Cache(Path("cache")))
print(corpus.mentions(Rule(terms="gout"))["counts"].item())
"""

    def counts():
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip()

    assert counts() == "True"
    cues = library / "text" / "cue_lists" / "negated.yml"
    cues.write_bytes(cues.read_bytes().replace(b"w/o,", b"w/o, zilch,"))
    assert counts() == "False"


def test_only_notes_with_a_term_are_cut_into_sentences_and_once_for_all_rules(tmp_path, monkeypatch):
    cut = []
    monkeypatch.setattr("notemart.rules.terms.sentences", lambda text: cut.append(text) or sentences(text))
    matches(build_of(tmp_path, STUDY), ["Gout after a Fontan.", "Gouty.", "Well."])
    assert cut == ["Gout after a Fontan."]
