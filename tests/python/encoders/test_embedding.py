import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import MINILM

from notemart.core.cache import Cache
from notemart.core.errors import NotemartError
from notemart.encoders.encoder import open_encoder
from notemart.encoders.settings import embedder_settings
from notemart.encoders.store import cached_vectors
from notemart.pretrained.batching import token_batches

TEXTS = ["Heart transplant", "Closure of a ventricular septal defect with a patch, on bypass", "Œsophagectomie"]


def vectors_of(encoder, texts):
    (batch,) = encoder.encode(texts)
    order = np.argsort(batch.positions)
    return batch.vectors[order], np.array(batch.windows)[order]


@pytest.fixture(scope="module")
def minilm():
    return open_encoder(embedder_settings({"arithmetic": "float32"}))


def test_vectors_equal_the_librarys(minilm):
    assert vectors_of(minilm, TEXTS)[0] == pytest.approx(minilm.model.encode(TEXTS), abs=1e-5)


def test_the_end_of_a_long_text_counts(minilm):
    filler = "The ward round was uneventful and the patient slept well. " * 60
    vectors, windows = vectors_of(minilm, [filler + "Cardiac arrest. " * 30, filler + "Sprained ankle. " * 30])
    assert windows.min() >= 3
    assert vectors[0] @ vectors[1] < 0.99
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


@given(
    st.lists(st.sampled_from(["heart", "x" * 90, "1.2/3.4", "é", "\n", "cholecystectomy,"]), min_size=1, max_size=400)
)
def test_windows_keep_every_character_and_fit_the_model(minilm, words):
    text = " ".join([*words, "end"])
    pieces = [window.text for window in minilm.windows([(0, text)])]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert max(map(len, minilm.model.tokenizer(pieces)["input_ids"])) <= minilm.model.max_seq_length


@pytest.mark.parametrize("architecture", ["bert", "gpt2"])
def test_a_plain_model_in_a_folder_gets_masked_mean_pooling(tmp_path, architecture):
    import torch
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MINILM)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": len(tokenizer)}
    model = AutoModel.from_config(AutoConfig.for_model(architecture, **sizes)).eval()
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    with torch.no_grad():
        alone = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0) for text in TEXTS]
    encoder = open_encoder(embedder_settings({"model": str(tmp_path), "arithmetic": "float32"}))
    assert vectors_of(encoder, TEXTS)[0] == pytest.approx(np.stack(alone), abs=1e-5)


def test_only_new_or_damaged_texts_are_embedded(minilm, tmp_path, capsys):
    def embed(texts):
        vectors = cached_vectors(pl.DataFrame({"text": texts, "text_hash": texts}), minilm, Cache(tmp_path), "m")
        return vectors, capsys.readouterr().err

    assert "Embedded 2 texts" in embed(TEXTS[:2] * 5)[1]
    assert "Embedded 1 text " in embed(TEXTS)[1]
    for part in tmp_path.rglob("*.parquet"):
        part.write_bytes(part.read_bytes()[:-20])
    vectors, said = embed(TEXTS)
    assert ("Embedded 3 texts" in said, vectors.height) == (True, 3)


def test_a_model_that_is_not_there_is_one_clear_error():
    with pytest.raises(NotemartError, match="is not a folder, and could not be fetched"):
        open_encoder(embedder_settings("./no/such/folder"))


@given(st.lists(st.integers(1, 300), max_size=50))
def test_batches_hold_each_text_once_within_the_budget(lengths):
    batches = token_batches(lengths, 256)
    assert sorted(position for batch in batches for position in batch) == list(range(len(lengths)))
    assert all(len(batch) == 1 or len(batch) * max(lengths[n] for n in batch) <= 256 for batch in batches)
