"""Each arithmetic, on any CPU. Without the instructions for it, bfloat16 is only slower."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from notemart.core.errors import NotemartError
from notemart.encoders import transformer
from notemart.encoders.encoder import Resources, open_encoder
from notemart.encoders.settings import embedder_settings
from notemart.pretrained.batching import even_batches
from notemart.pretrained.inference import Inference

TEXTS = [
    "Heart transplant",
    "Liver transplant",
    "Sprained left ankle",
    "Closure of a ventricular septal defect with a patch, on bypass",
    "The lungs are clear. No effusion or pneumothorax. Stable cardiomegaly. " * 9,
]


def encoder(arithmetic=None, is_cached=lambda key: False):
    return open_encoder(embedder_settings({"arithmetic": arithmetic}), Resources(is_cached=is_cached))


def vectors(its_encoder, texts):
    (batch,) = its_encoder.encode(texts)
    return batch.vectors[np.argsort(batch.positions)]


@pytest.mark.parametrize(
    ("arithmetic", "least", "most"), [("float32", 0.999999, 2), ("bfloat16", 0.9995, 0.999999), ("int8", 0.95, 0.9995)]
)
def test_each_arithmetic_is_really_used_and_keeps_its_promise_in_any_batch(arithmetic, least, most):
    model = encoder(arithmetic)
    together = vectors(model, TEXTS)
    cosines = (together * model.model.encode(TEXTS)).sum(axis=1)
    assert least < cosines.min() < most
    assert ("onnx" in repr(model._sentence_model.inference._engine)) == (arithmetic != "bfloat16")
    assert np.vstack([vectors(model, [text]) for text in TEXTS]) == pytest.approx(together, abs=1e-6)


@pytest.mark.parametrize("default", ["float32", "bfloat16"])
def test_the_key_holds_the_arithmetic_that_the_cpu_chose(monkeypatch, default):
    monkeypatch.setattr(transformer, "default_arithmetic", lambda: default)
    keys = {arithmetic: encoder(arithmetic).key for arithmetic in ("float32", "bfloat16", "int8")}
    assert len(set(keys.values())) == 3
    assert (encoder().key, encoder().pinned_settings.arithmetic) == (keys[default], default)


def test_a_cache_of_the_first_release_goes_on_in_float32_unless_told_otherwise(monkeypatch):
    monkeypatch.setattr(transformer, "default_arithmetic", lambda: "bfloat16")
    released = encoder("float32").earlier_keys[0]
    upgraded = encoder(is_cached=lambda key: key == released)
    assert (upgraded.key, upgraded.arithmetic) == (released, "float32")
    assert encoder("int8", lambda key: key == released).key == encoder("int8").key
    assert released not in encoder().earlier_keys


class Fragile(torch.nn.Module):
    """Its output is a small difference of large numbers, which bfloat16 loses."""

    def __init__(self, is_traceable):
        super().__init__()
        self.is_traceable = is_traceable
        self.table = torch.nn.Parameter(1000 + torch.arange(40.0).reshape(10, 4).sin())

    def forward(self, input_ids, attention_mask):
        if not self.is_traceable:
            input_ids = torch.tensor(input_ids.tolist())
        return ((self.table[input_ids] - 1000) * attention_mask[..., None]).sum(dim=1)


def fragile(arithmetic, is_traceable):
    texts = [{"input_ids": np.arange(length) % 10} for length in (1, 3, 6, 9, 30)]
    return Inference(Fragile(is_traceable), arithmetic, 0, 32, texts), texts


@pytest.mark.parametrize("is_traceable", [True, False])
def test_a_model_that_an_engine_would_misread_gets_the_next(is_traceable):
    inference, texts = fragile("bfloat16", is_traceable)
    expected = [(inference.module.table[text["input_ids"]] - 1000).sum(dim=0).tolist() for text in texts]
    found = dict(inference(texts))
    assert np.array([found[row] for row in range(len(texts))]) == pytest.approx(np.array(expected), abs=1e-4)


def test_int8_is_refused_where_it_cannot_work():
    inference, texts = fragile("int8", is_traceable=False)
    with pytest.raises(NotemartError, match="does not work in int8"):
        inference(texts)


@given(st.lists(st.integers(1, 300), max_size=50))
def test_even_batches_hold_each_text_once_among_its_equals(lengths):
    batches = even_batches(lengths, 256)
    assert sorted(position for batch in batches for position in batch) == list(range(len(lengths)))
    assert all(len({lengths[position] for position in batch}) == 1 for batch in batches)
    assert all(len(batch) == 1 or len(batch) * lengths[batch[0]] <= 256 for batch in batches)
