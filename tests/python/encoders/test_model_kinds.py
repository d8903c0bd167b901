"""Models that are not laid out as MiniLM is. All are tiny, with random weights."""

import json
import sys

import numpy as np
import pytest
import torch
from encoders.loopback_hub import serving_hub
from finetuning.tiny import edit_json, save_tiny, save_tiny_biogpt, save_tiny_of_kind
from sentence_transformers import SentenceTransformer
from support import command
from transformers import AutoModel, AutoTokenizer

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.encoders.encoder import Resources, open_encoder
from notemart.encoders.settings import embedder_settings
from notemart.finetuning.backbone import Backbone
from notemart.finetuning.lora import Writer
from notemart.pretrained.hub import resolve_model

TEXTS = ["calm", "worse on the ward today . seen in clinic"]

# In a process of its own, since the hub's address is read once.
BY_NAME = """
import json, os, sys, threading

started, start = [], threading.Thread.start
threading.Thread.start = lambda thread: started.append(thread.name) or start(thread)

from notemart.finetuning.backbone import Backbone
from notemart.pretrained.hub import resolve_model
from notemart.encoders.encoder import open_encoder
from notemart.encoders.settings import embedder_settings
from transformers.integrations.hub_kernels import _kernels_enabled

def vector(name):
    settings = embedder_settings({"model": name, "arithmetic": "float32"})
    return next(open_encoder(settings).encode(["calm"])).vectors[0].tolist()

tuned = Backbone(resolve_model("lab/tuned", None), with_language_head=True)
first_key = open_encoder(embedder_settings("lab/prompted")).key
print(json.dumps({
    "tuned": tuned.vectors([tuned.tokenizer.encode("calm")])[0].tolist(),
    "embedded": vector("lab/embedded"),
    "prompted": vector("lab/prompted"),
    "keeps_its_key": first_key == open_encoder(embedder_settings("lab/prompted")).key,
    "fetches_more": _kernels_enabled() or any("conversion" in name for name in started),
}))
"""

RELEASED_CACHE = Resources(is_cached=lambda key: True)


def encoder(folder, **settings):
    return open_encoder(embedder_settings({"model": str(folder), "arithmetic": "float32", **settings}), RELEASED_CACHE)


def vectors(folder, texts=TEXTS, **settings):
    (batch,) = encoder(folder, **settings).encode(texts)
    return batch.vectors[np.argsort(batch.positions)]


def first_key(folder, prefix=""):
    """The key that frozen models of the first release hold."""
    return fingerprint("transformer", 1, resolve_model(str(folder), None).identity, prefix, None)


def mean_state(folder, text):
    inputs = AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    with torch.no_grad():
        return AutoModel.from_pretrained(folder)(**inputs).last_hidden_state[0].mean(0).numpy()


def save_prompted(folder, plain):
    model = SentenceTransformer(
        str(plain), prompts={"note": "seen . "}, default_prompt_name="note", local_files_only=True
    )
    model.save(str(folder), create_model_card=False)
    return model


@pytest.fixture(scope="module")
def biogpt(tmp_path_factory):
    return save_tiny_biogpt(tmp_path_factory.mktemp("biogpt"))


def test_models_load_by_name_and_nothing_else_is_fetched(tmp_path):
    models = tmp_path / "hub" / "lab"
    for name in ("tuned", "embedded"):
        save_tiny_biogpt(models / name)
    prompted = save_prompted(models / "prompted", save_tiny(tmp_path / "plain", causal=False))
    with serving_hub(models.parent) as hub:
        settings = {"HF_ENDPOINT": hub.url, "HF_HUB_CACHE": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "0"}
        settings |= {"USE_HUB_KERNELS": "YES", "DISABLE_SAFETENSORS_CONVERSION": "0", "HF_HUB_DISABLE_TELEMETRY": "0"}
        output = command(sys.executable, "-c", BY_NAME, out=None, env=settings).output
    found = json.loads(output.splitlines()[0])
    assert found["tuned"] == pytest.approx(mean_state(models / "tuned", "calm"), abs=1e-5)
    assert found["embedded"] == pytest.approx(found["tuned"], abs=1e-5)
    assert found["prompted"] == pytest.approx(prompted.encode("calm"), abs=1e-5)
    assert found["keeps_its_key"] and not found["fetches_more"]
    assert [path for path in hub.asked if not any(f"/lab/{one.name}/" in path for one in models.iterdir())] == []


@pytest.mark.parametrize("text", ["Seen on the ward & calm. " * 40, "x" * 900, "&" * 200 + " end"], ids=len)
def test_a_slow_tokenizers_windows_keep_every_character_and_fit(biogpt, text):
    model = encoder(biogpt, prefix="note: ")
    pieces = [window.text for window in model.windows([(0, text)])]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    sizes = [len(model.model.tokenizer.encode(f"note: {piece}")) for piece in pieces]
    assert max(sizes) <= 128 and np.mean(sizes) > 60


@pytest.mark.parametrize("where", ["tokenizer_config.json", "tokenizer.json"])
@pytest.mark.parametrize(("kind", "was_right"), [("gpt2", False), ("bert", False), ("qwen2", True), ("opt", True)])
def test_a_left_padded_models_vector_does_not_depend_on_its_batch(tmp_path, where, kind, was_right):
    sizes = {"qwen2": {"num_key_value_heads": 2, "intermediate_size": 8}, "opt": {"word_embed_proj_dim": 32}}
    save_tiny_of_kind(tmp_path, kind, **sizes.get(kind, {}))
    padding = {"strategy": "BatchLongest", "direction": "Left", "pad_id": 0, "pad_type_id": 0, "pad_token": "[PAD]"}
    edit_json(tmp_path / where, **{"padding_side": "left"} if "config" in where else {"padding": padding})
    assert AutoTokenizer.from_pretrained(tmp_path).padding_side == "left"
    assert vectors(tmp_path)[0] == pytest.approx(vectors(tmp_path, TEXTS[:1])[0], abs=1e-5)
    assert (encoder(tmp_path).key == first_key(tmp_path)) == was_right
    backbone = Backbone(resolve_model(str(tmp_path), None), False)
    tokens = backbone.tokenizer(TEXTS)["input_ids"]
    assert torch.allclose(backbone.vectors(tokens)[0], backbone.vectors(tokens[:1])[0], atol=1e-5)


def test_a_saved_default_prompt_is_used_unless_the_study_states_a_prefix(tmp_path):
    plain, folder = save_tiny(tmp_path / "plain", causal=False), tmp_path / "prompted"
    model = save_prompted(folder, plain)
    assert vectors(folder) == pytest.approx(model.encode(TEXTS), abs=1e-5)
    assert encoder(folder).key != first_key(folder) and encoder(plain).key == first_key(plain)
    for prefix in ("", "at home . "):
        assert vectors(folder, prefix=prefix) == pytest.approx(model.encode(TEXTS, prompt=prefix), abs=1e-5)
        assert encoder(folder, prefix=prefix).key == first_key(folder, prefix)


USES = {
    "embedder": vectors,
    "tuning": lambda folder: Backbone(resolve_model(str(folder), None), with_language_head=False),
    "student": lambda folder: Writer(resolve_model(str(folder), None), None),
}


@pytest.mark.parametrize("use", [encoder, USES["tuning"], USES["student"]], ids=USES)
@pytest.mark.parametrize("kind", ["bert", "gpt2", "roberta", "biogpt"])
def test_a_model_without_its_vocabulary_is_an_error_even_if_its_vectors_are_cached(tmp_path, kind, use):
    save_tiny_of_kind(tmp_path, kind)
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(NotemartError, match="no vocabulary"):
        use(tmp_path)


def test_a_tokenizer_that_was_saved_without_its_vocabulary_is_an_error(tmp_path):
    save_tiny_of_kind(tmp_path, "t5")
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    AutoTokenizer.from_pretrained(tmp_path).save_pretrained(tmp_path)
    with pytest.raises(NotemartError, match="no vocabulary"):
        encoder(tmp_path)


SPOILT = {
    "unknown": lambda folder: edit_json(folder / "config.json", model_type="never_heard_of"),
    "own code": lambda folder: edit_json(folder / "config.json", model_type="own", auto_map={"AutoConfig": "own.Own"}),
    "other sizes": lambda folder: edit_json(folder / "config.json", n_embd=64),
    "damaged": lambda folder: (folder / "model.safetensors").write_bytes(b"half a file"),
    "images": lambda folder: save_tiny_of_kind(folder, "vit", intermediate_size=8),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("fault", SPOILT)
def test_an_unsupported_model_gets_a_message(tmp_path, fault, use):
    SPOILT[fault](save_tiny(tmp_path, causal=True))
    with pytest.raises(NotemartError, match=r"^The model '.*Name a whole text model"):
        USES[use](tmp_path)


def test_a_model_with_a_decoder_embeds_but_is_not_tuned(tmp_path):
    save_tiny_of_kind(tmp_path, "t5", d_ff=8)
    assert vectors(tmp_path).shape == (2, 32)
    with pytest.raises(NotemartError, match="t5, that cannot be tuned"):
        USES["tuning"](tmp_path)
