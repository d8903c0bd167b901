"""Sentence-transformers models, and plain encoders under masked mean pooling."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field, model_validator

from notemart.core.cache import fingerprint
from notemart.core.errors import NotemartError
from notemart.core.runtime import heavy_import
from notemart.core.settings import fault
from notemart.core.workers import spread
from notemart.encoders.encoder import ENCODERS, Batch, Encoder, EncoderSettings, Resources, pooled
from notemart.encoders.settings import ModelSettings
from notemart.pretrained.arithmetic import Arithmetic, default_arithmetic
from notemart.pretrained.hub import resolve_model
from notemart.pretrained.loading import SAMPLE_TEXTS, loaded, model_faults, prepare_tokenizer
from notemart.pretrained.saved_settings import default_prompt, is_moved_by_padding, may_lack_vocabulary

TEXTS_PER_PART = 4096


class Window(NamedTuple):
    position: int  # of the text that it was cut from
    text: str
    tokens: int


@ENCODERS.register
class TransformerEncoder(Encoder):
    """A model from a folder or from the Hugging Face hub, run on this machine or on the study's Dask workers."""

    kind = "transformer"

    class Settings(ModelSettings):
        shorthand = "model"

        arithmetic: Arithmetic | None = Field(default=None, exclude_if=lambda arithmetic: arithmetic is None)

        @model_validator(mode="before")
        @classmethod
        def _has_no_dimensions(cls, given: Any) -> Any:
            if isinstance(given, dict) and "dimensions" in given:
                raise fault("is asked of a service. To shorten other vectors, set it on the feature.", "dimensions")
            return given

    def __init__(self, settings: Settings, resources: Resources) -> None:
        super().__init__(settings, resources)
        self.scheduler = resources.scheduler
        self.source = resolve_model(settings.model, settings.revision)
        states_prefix = settings.task or "prefix" in settings.model_fields_set
        self.prefix = settings.full_prefix if states_prefix else default_prompt(self.source)
        if may_lack_vocabulary(self.source):
            self._load()  # now, or vectors that the cache holds for such a model would pass
        # Release 0.1.0 had only float32. A cache that holds its vectors goes on with them, so none is made twice.
        self.continues_release = settings.arithmetic in (None, "float32") and resources.is_cached(self._released_key)
        self.arithmetic: Arithmetic = (
            "float32" if self.continues_release else settings.arithmetic or default_arithmetic()
        )

    @property
    def key(self) -> str:
        return self._released_key if self.continues_release else fingerprint(self._released_key, self.arithmetic)

    @property
    def earlier_keys(self) -> list[str]:
        if self.arithmetic != "float32":
            return []
        # A left-padded model now gives each text the vector that version 1 gave it alone in a batch.
        return [self._key_of_version(1), self._released_key, fingerprint(self._released_key, "float32")]

    @property
    def pinned_settings(self) -> EncoderSettings:
        return self.settings.model_copy(update={"arithmetic": self.arithmetic})

    @cached_property
    def _released_key(self) -> str:
        # Vectors that were once made with left padding depended on their batch, and must not be found.
        return self._key_of_version(2 if is_moved_by_padding(self.source) else 1)

    def _key_of_version(self, version: int) -> str:
        return fingerprint("transformer", version, self.source.identity, self.prefix, self.settings.max_tokens)

    def encode(self, texts: Sequence[str]) -> Iterator[Batch]:
        longest_first = sorted(enumerate(texts), key=lambda numbered: -len(numbered[1]))
        parts = (longest_first[start : start + TEXTS_PER_PART] for start in range(0, len(texts), TEXTS_PER_PART))
        return spread(self.scheduler, self._encode_part, parts)

    def _encode_part(self, texts: list[tuple[int, str]]) -> Batch:
        windows = self.windows(texts)
        window_vectors = self._sentence_model.vectors([window.text for window in windows])
        vectors, window_counts = [], []
        for _, group in groupby(range(len(windows)), key=lambda row: windows[row].position):
            rows = list(group)
            if len(rows) == 1:
                vectors.append(window_vectors[rows[0]])
            else:
                vectors.append(pooled(window_vectors[rows], [windows[row].tokens for row in rows]))
            window_counts.append(len(rows))
        return Batch([position for position, _ in texts], np.stack(vectors), window_counts)

    @cached_property
    def model(self) -> Any:
        return self._load()

    @cached_property
    def _sentence_model(self) -> Any:
        return heavy_import("notemart.pretrained.sentence_model").SentenceModel(
            self.model, self.prefix, self.arithmetic
        )

    def _load(self) -> Any:
        self.source.file("modules.json")  # fetched first, or weights on disk would load with a guessed pooling
        model = loaded(_sentence_transformer, self.source)
        with model_faults(self.source, "cannot embed text"):
            if not self.source.file("modules.json"):
                # The library would take a causal model's last token.
                modules = heavy_import("sentence_transformers.sentence_transformer.modules")
                model[1] = modules.Pooling(model[0].get_embedding_dimension(), "mean")
            if self.settings.max_tokens:
                model.max_seq_length = min(self.settings.max_tokens, model.max_seq_length)
            model.float().eval().encode(SAMPLE_TEXTS, show_progress_bar=False)
        return model

    def windows(self, texts: list[tuple[int, str]]) -> list[Window]:
        """Cut each text, between words where it can, into near-equal pieces that the model reads whole."""
        prefix = self.prefix
        limit = self.model.max_seq_length
        tokenizer = self.model.tokenizer
        if not callable(tokenizer):  # static embeddings have no limit
            return [Window(position, text, len(text.split())) for position, text in texts]
        prompts = [prefix + text for _, text in texts]
        encoded = tokenizer(prompts, return_offsets_mapping=tokenizer.is_fast, verbose=False)
        windows = []
        for row, (position, text) in enumerate(texts):
            size = len(encoded["input_ids"][row])
            if size <= limit:
                windows.append(Window(position, text, max(size, 1)))
                continue
            if tokenizer.is_fast:
                offsets = encoded["offset_mapping"][row]
                spans = [(start - len(prefix), end - len(prefix)) for start, end in offsets if end > len(prefix)]
                overhead = size - len(spans)
            else:  # a slow tokenizer, such as BioGPT's, gives no offsets, so the pieces are equal in characters
                spans = [(start, start + 1) for start, character in enumerate(text) if not character.isspace()]
                overhead = len(tokenizer(prefix)["input_ids"])
            room = limit - overhead
            if room < 8:
                raise NotemartError(f"The prefix of '{self.settings.model}' leaves no room for the text.")
            count = math.ceil((size - overhead) / room)
            cuts = [_word_start(spans, len(spans) * n // count, room // 4) for n in range(1, count)]
            pieces = [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
            windows += self.windows([(position, piece) for piece in pieces if piece])
        return windows


def _sentence_transformer(location: str, **options: Any) -> Any:
    library = heavy_import("sentence_transformers")
    # Otherwise it looks up the model, and guesses at others, on the hub for a model card.
    card = library.SentenceTransformerModelCardData(local_files_only=True)
    model = library.SentenceTransformer(location, model_card_data=card, **options)
    if callable(model.tokenizer):  # static embeddings have another kind, which does not load without its file
        prepare_tokenizer(model.tokenizer)
    for saved_options in getattr(model[0], "processing_kwargs", {}).values():
        saved_options.pop("padding_side", None)
    return model


def _word_start(spans: list[tuple[int, int]], token: int, reach: int) -> int:
    """The start of the nearest word at or before a token, or of the token itself in a very long word."""
    for earlier in range(token, max(0, token - reach), -1):
        start, previous_end = spans[earlier][0], spans[earlier - 1][1]
        if start > previous_end:
            return start
    return spans[token][0]
