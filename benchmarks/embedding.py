"""Embedding in each arithmetic, beside SentenceTransformer.encode at its defaults and ONNX Runtime in float32.

Usage: python benchmarks/embedding.py DATA, where DATA holds the folders openi and mtsamples.

Every text is distinct. The peers would cut a long note short, so they are given the windows that notemart makes of it.
notemart's time includes making those, and writing its cache. All models are loaded before the clock starts.
"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import polars as pl
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from timing import alternating

from notemart.core.cache import Cache
from notemart.core.text_store import text_hashes
from notemart.core.vectors import unit_length
from notemart.encoders.encoder import Encoder, open_encoder
from notemart.encoders.settings import DEFAULT_MODEL, embedder_settings
from notemart.encoders.store import cached_vectors
from notemart.pretrained.arithmetic import default_arithmetic
from notemart.pretrained.batching import CPU_BATCH_TOKENS, token_batches

ARITHMETICS = sorted({"float32", default_arithmetic(), "int8"})
TIMED_REPORTS, TIMED_NOTES = 1000, 100
FINDINGS = [
    "Opacity",
    "Cardiomegaly",
    "Pulmonary Atelectasis",
    "Pleural Effusion",
    "Nodule",
    "Calcified Granuloma",
    "Emphysema",
]


def by_notemart(encoder: Encoder, texts: list[str]) -> np.ndarray:
    rows = pl.DataFrame({"text": texts, "text_hash": text_hashes(texts)})
    with tempfile.TemporaryDirectory() as folder:
        vectors = cached_vectors(rows, encoder, Cache(Path(folder)), "it")
    return np.array(rows.join(vectors, on="text_hash", maintain_order="left")["vector"].to_list())


def onnx_runtime(tokenizer: Callable) -> Callable[[list[str]], np.ndarray]:
    """The model's published graph, with the runtime's own threads, in batches of like length."""
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))

    def encode(texts: list[str]) -> np.ndarray:
        vectors = np.empty((len(texts), 384), np.float32)
        for batch in token_batches(list(map(len, tokenizer(texts)["input_ids"])), CPU_BATCH_TOKENS):
            inputs = dict(tokenizer([texts[row] for row in batch], padding=True, return_tensors="np"))
            vectors[batch] = (session.run(None, inputs)[0] * inputs["attention_mask"][..., None]).sum(axis=1)
        return unit_length(vectors)

    return encode


def compare(name: str, texts: list[str], encoders: dict[str, Encoder], peers: dict[str, Callable]) -> None:
    windows = [window.text for window in encoders["float32"].windows(list(enumerate(texts)))]
    rivals = {title: partial(peer, windows) for title, peer in peers.items()}
    rivals |= {arithmetic: partial(by_notemart, encoder, texts) for arithmetic, encoder in encoders.items()}
    results = dict(zip(rivals, alternating(*rivals.values()), strict=True))
    print(f"{name}: {len(texts):,} texts, {len(windows):,} windows")
    for title, (seconds, _) in results.items():
        line = f"  {title:<14}{len(texts) / seconds:6.1f} a second, {results['encode'][0] / seconds:.2f} times encode"
        if title in encoders:  # window by window, since pooling would hide an error
            some = list(dict.fromkeys(windows))[:300]
            expected = results["encode"][1][[windows.index(window) for window in some]]
            line += f", least cosine {(by_notemart(encoders[title], some) * expected).sum(axis=1).min():.5f}"
        print(line, flush=True)


def accuracy(reports: pl.DataFrame, encoders: dict[str, Encoder]) -> None:
    """Logistic regression on the vectors, in the same five folds."""
    folds, model = StratifiedKFold(5, shuffle=True, random_state=0), LogisticRegression(C=10, max_iter=1000)
    for arithmetic, encoder in encoders.items():
        vectors = by_notemart(encoder, reports["text"].to_list())
        labels = (reports["Problems"].str.contains(finding).to_numpy() for finding in FINDINGS)
        scores = [cross_val_score(model, vectors, label, cv=folds, scoring="roc_auc").mean() for label in labels]
        print(f"{arithmetic}: mean AUROC {np.mean(scores):.4f} in {reports.height:,} reports; {np.round(scores, 4)}")


def main(data: Path) -> None:
    reports = pl.read_csv(data / "openi" / "indiana_reports.csv", infer_schema=False)
    reports = reports.with_columns(text=pl.concat_str("findings", "impression", separator=" ", ignore_nulls=True))
    reports = reports.filter(pl.col("text") != "").unique("text", maintain_order=True)
    notes = pl.read_csv(data / "mtsamples" / "mtsamples.csv")["transcription"].drop_nulls().unique(maintain_order=True)
    encoders = {name: open_encoder(embedder_settings({"arithmetic": name})) for name in ARITHMETICS}
    for encoder in encoders.values():
        list(encoder.encode(["It is loaded now."]))
    library = SentenceTransformer(DEFAULT_MODEL)
    peers = {"encode": library.encode, "ONNX Runtime": onnx_runtime(library.tokenizer)}
    print(f"The default here is {default_arithmetic()}.")
    compare("Open-i", reports["text"].sample(TIMED_REPORTS, seed=0).to_list(), encoders, peers)
    compare("MTSamples", notes.sample(TIMED_NOTES, seed=0).to_list(), encoders, peers)
    accuracy(reports, encoders)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
