"""Sentence-transformers models, and plain encoders under masked mean pooling."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from notemart.cache import fingerprint
from notemart.embedding.encoder import Batch, pooled
from notemart.embedding.hub import resolve_model
from notemart.errors import NotemartError
from notemart.runtime import heavy_import, on_all_cores
from notemart.study.embedders import Embedder

CPU_BATCH_TOKENS = 1024
GPU_BATCH_TOKENS = 32_768
TEXTS_PER_PART = 4096


class Window(NamedTuple):
    owner: int
    text: str
    tokens: int


class TransformerEncoder:
    def __init__(self, settings: Embedder, mapper: Callable[..., Iterator[Batch]] = map) -> None:
        self.settings, self.mapper = settings, mapper
        self.source = resolve_model(settings.model, settings.revision)

    @property
    def key(self) -> str:
        return fingerprint("transformer", 1, self.source.identity, self.settings.full_prefix, self.settings.max_tokens)

    def encode(self, texts: Sequence[str]) -> Iterator[Batch]:
        by_length = sorted(enumerate(texts), key=lambda numbered: -len(numbered[1]))
        parts = (by_length[start : start + TEXTS_PER_PART] for start in range(0, len(texts), TEXTS_PER_PART))
        return self.mapper(self._encoded, parts)

    def _encoded(self, texts: list[tuple[int, str]]) -> Batch:
        windows = self.windows(texts)
        pairs = zip(windows, self._embed(windows), strict=True)
        by_text = [list(group) for _, group in groupby(pairs, key=lambda pair: pair[0].owner)]
        vectors = [
            pooled(np.stack([vector for _, vector in group]), [window.tokens for window, _ in group])
            if len(group) > 1
            else group[0][1]
            for group in by_text
        ]
        return Batch([position for position, _ in texts], np.stack(vectors), [len(group) for group in by_text])

    @cached_property
    def model(self) -> Any:
        library = heavy_import("sentence_transformers")
        logging = heavy_import("transformers").logging
        logging.disable_progress_bar()
        logging.set_verbosity_error()
        source, model = self.source, None
        if source.on_disk:
            with suppress(OSError, ValueError, TypeError):  # some of its files are still to come
                model = library.SentenceTransformer(source.folder, local_files_only=True)
        try:
            model = model or library.SentenceTransformer(source.location, revision=source.revision)
        except (OSError, ValueError) as error:
            raise NotemartError(f"The model '{self.settings.model}' cannot be loaded: {error}") from None
        if not self._has_own_pooling():
            # The library would take a causal model's last token.
            model[1] = type(model[1])(model[0].get_embedding_dimension(), "mean")
        if self.settings.max_tokens:
            model.max_seq_length = min(self.settings.max_tokens, model.max_seq_length)
        if getattr(model.tokenizer, "pad_token", True) is None:
            model.tokenizer.pad_token = model.tokenizer.eos_token
        return model.float().eval() if model.device.type == "cpu" else model.eval()

    def _has_own_pooling(self) -> bool:
        if self.source.revision is None:
            return (Path(self.source.location) / "modules.json").exists()
        hub = heavy_import("huggingface_hub")
        found = hub.try_to_load_from_cache(self.source.location, "modules.json", revision=self.source.revision)
        return isinstance(found, str)

    def windows(self, texts: list[tuple[int, str]]) -> list[Window]:
        """Cut each text, between words where it can, into near-equal pieces that the model reads whole."""
        prefix, limit = self.settings.full_prefix, self.model.max_seq_length
        if not callable(self.model.tokenizer):  # static embeddings have no limit
            return [Window(owner, text, len(text.split())) for owner, text in texts]
        encoded = self.model.tokenizer([prefix + text for _, text in texts], return_offsets_mapping=True, verbose=False)
        windows = []
        for (owner, text), offsets in zip(texts, encoded["offset_mapping"], strict=True):
            if len(offsets) <= limit:
                windows.append(Window(owner, text, max(len(offsets), 1)))
                continue
            spans = [(start - len(prefix), end - len(prefix)) for start, end in offsets if end > len(prefix)]
            room = limit - (len(offsets) - len(spans))
            if room < 8:
                raise NotemartError(f"The prefix of '{self.settings.model}' leaves no room for the text.")
            count = -(-len(spans) // room)
            cuts = [_word_start(spans, len(spans) * n // count, room // 4) for n in range(1, count)]
            pieces = [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
            windows += self.windows([(owner, piece) for piece in pieces if piece])
        return windows

    def _embed(self, windows: list[Window]) -> np.ndarray:
        torch = heavy_import("torch")
        model, on_cpu = self.model, self.model.device.type == "cpu"
        batches = token_batches([window.tokens for window in windows], CPU_BATCH_TOKENS if on_cpu else GPU_BATCH_TOKENS)
        inputs = [
            model.preprocess([windows[position].text for position in batch], prompt=self.settings.full_prefix or None)
            for batch in batches
        ]

        def forward(features: dict[str, Any]) -> np.ndarray:
            if on_cpu:
                torch.set_num_threads(1)
            with torch.inference_mode():
                moved = {
                    name: value.to(model.device) if torch.is_tensor(value) else value
                    for name, value in features.items()
                }
                return model(moved)["sentence_embedding"].float().cpu().numpy()

        threads = torch.get_num_threads()
        try:
            # One batch on each core is faster than one batch across all of them.
            vectors = np.concatenate(list(on_all_cores(forward, inputs, most=64 if on_cpu else 1)))
        finally:
            torch.set_num_threads(threads)
        return vectors[np.argsort(np.concatenate(batches))]


def token_batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Positions, longest first, in batches whose padded size stays within the budget."""
    order = sorted(range(len(lengths)), key=lambda position: -lengths[position])
    batches, start = [], 0
    while start < len(order):
        size = max(1, budget // max(1, lengths[order[start]]))
        batches.append(order[start : start + size])
        start += size
    return batches


def _word_start(spans: list[tuple[int, int]], token: int, reach: int) -> int:
    """The start of the nearest word at or before a token, or of the token itself in a very long word."""
    words = (n for n in range(token, max(0, token - reach), -1) if spans[n][0] > spans[n - 1][1])
    return spans[next(words, token)][0]
