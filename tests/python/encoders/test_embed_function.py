"""`notemart.embed`."""

import sys

import numpy as np
import polars as pl
import pytest
from finetuning.tiny import save_tiny
from support import build_of, command

import notemart
from notemart.core.errors import NotemartError
from notemart.encoders.word_file import WordFileEncoder
from notemart.steps.embeddings import embed_documents


@pytest.fixture
def glove(tmp_path):
    (tmp_path / "glove.txt").write_text("heart 1 0\nlung 0 1\n")
    return {"vectors_file": tmp_path / "glove.txt"}


def test_the_vectors_are_those_of_a_build(tmp_path):
    folder = save_tiny(tmp_path / "encoder", causal=False)
    texts = ["worse on the ward", "calm", "seen today . " * 200]
    build = build_of(tmp_path, f'embedders: {{default: "{folder.as_posix()}"}}\nclusterings: {{all: {{fields: text}}}}')
    documents = pl.DataFrame({"text": texts, "text_hash": texts, "field": "text", "timeframe": "phenotype"})
    nothing_skipped = pl.DataFrame(schema=dict.fromkeys(("part", "name", "task"), pl.String))
    built = dict(pl.DataFrame(embed_documents(build, documents, nothing_skipped)).select("text_hash", "vector").rows())

    vectors = notemart.embed(texts, model=folder)

    assert vectors.dtype == np.float32
    assert vectors == pytest.approx(np.array([built[text] for text in texts]), abs=1e-6)


def test_each_distinct_text_is_encoded_once_and_a_blank_one_is_zero(glove, monkeypatch):
    asked, encode = [], WordFileEncoder.encode
    monkeypatch.setattr(WordFileEncoder, "encode", lambda self, texts: asked.extend(texts) or encode(self, texts))
    vectors = notemart.embed({"z": "lung", "y": "", "x": "heart", "w": " lung\n", "v": " \n"}, model=glove)
    assert vectors.tolist() == [[0, 1], [0, 0], [1, 0], [0, 1], [0, 0]]
    assert sorted(asked) == ["heart", "lung"]


def test_the_vectors_keep_their_length_without_any_text(glove):
    assert notemart.embed([], model=glove).shape == (0, 2)
    assert notemart.embed([""], model=glove).tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("texts", "model", "error"),
    [
        ("heart", "m", "Put one text in a list"),
        (["heart", None], "m", "position 1 is None"),
        (["heart"], None, "`model` must be a hub name"),
        (["heart"], "./no/such/folder", "is not a folder"),
        (["heart"], {"prefx": "a"}, "model.prefx: unknown key 'prefx'. The nearest valid choice is 'prefix'"),
        (["heart"], {"vectors_file": "no_such.txt"}, "does not exist"),
        (["heart"], {"service": "api", "model": "m"}, "only from a study that allows its host"),
    ],
)
def test_bad_input_is_one_clear_error(texts, model, error):
    with pytest.raises(NotemartError, match=error):
        notemart.embed(texts, model=model)


def test_a_vector_that_is_not_finite_is_refused(glove):
    glove["vectors_file"].write_text("heart nan 0\n")
    with pytest.raises(NotemartError, match="not finite"):
        notemart.embed(["heart"], model=glove)


def test_torch_is_not_imported_before_a_transformer_is_used(tmp_path):
    script = "import sys, notemart; notemart.embed; print('torch' in sys.modules)"
    assert command(sys.executable, "-c", script, out=tmp_path).output.strip() == "False"
