"""A sentence-transformers model, as it is run on texts that fit it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from notemart.pretrained.arithmetic import Arithmetic
from notemart.pretrained.engines import Inputs
from notemart.pretrained.inference import TRIAL_TEXTS, Inference

TOKENISED_AT_ONCE = 128


class SentenceModel:
    def __init__(self, model: Any, prefix: str, arithmetic: Arithmetic) -> None:
        self.model, self.prefix = model, prefix
        self.inference: Inference | None = None
        features = self._features(TRIAL_TEXTS)
        if "attention_mask" in features:  # static embeddings have none, and are only looked up
            constants = {name: value for name, value in features.items() if not torch.is_tensor(value)}
            self.inference = Inference(
                _Embedding(model, constants),
                arithmetic,
                pad_token=model.tokenizer.pad_token_id,
                max_tokens=model.max_seq_length,
                trials=_unpadded(features),
            )

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        if self.inference is None:
            return self.model.encode(texts, prompt=self.prefix, show_progress_bar=False)
        parts = (texts[start : start + TOKENISED_AT_ONCE] for start in range(0, len(texts), TOKENISED_AT_ONCE))
        found = dict(self.inference([text for part in parts for text in _unpadded(self._features(part))]))
        return np.stack([found[position] for position in range(len(texts))])

    def _features(self, texts: Sequence[str]) -> dict[str, Any]:
        return self.model.preprocess(texts, prompt=self.prefix or None)


class _Embedding(torch.nn.Module):
    """From tokens to vectors. `constants` are the features that all texts share, such as the prefix's length."""

    def __init__(self, model: Any, constants: dict[str, Any]) -> None:
        super().__init__()
        self.model, self.constants = model, constants

    def forward(self, **tensors: torch.Tensor) -> torch.Tensor:
        features = self.constants | tensors
        for step in self.model:
            # A step without weights, such as pooling, gains nothing from bfloat16.
            dtype = next((weights.dtype for weights in step.parameters()), torch.float32)
            for name in features.keys() & {"token_embeddings", "sentence_embedding"}:
                features[name] = features[name].to(dtype)
            features = step(features)
        return features["sentence_embedding"]


def _unpadded(features: dict[str, Any]) -> list[Inputs]:
    arrays = {name: value.numpy() for name, value in features.items() if torch.is_tensor(value)}
    lengths = arrays.pop("attention_mask").sum(axis=1)
    return [
        {name: array[row, :length].astype(np.int32) for name, array in arrays.items()}
        for row, length in enumerate(lengths)
    ]
