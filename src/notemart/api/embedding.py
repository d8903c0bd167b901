"""Vectors for texts in memory. Nothing is cached or written, but for a model that has to be downloaded."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from notemart.api.texts import Texts, identified_texts
from notemart.core.errors import NotemartError
from notemart.encoders.encoder import Encoder, EncoderSettings, open_encoder
from notemart.encoders.settings import DEFAULT_MODEL, Embedder
from notemart.pretrained.loading import SAMPLE_TEXTS
from notemart.study.faults import described
from notemart.text.markup import plain_texts

TRIMMED = " \t\r\n"  # what a build takes off both ends of a note


def embed(texts: Texts, model: str | os.PathLike[str] | Mapping[str, Any] = DEFAULT_MODEL) -> np.ndarray:
    """Gives each text the vector that a build gives it.

    Each distinct text is encoded once. One that is past the model's limit is read in windows, which are pooled.

    Args:
        texts: A list of strings, or a mapping from id to string.
        model: A name on the Hugging Face hub or a folder. It can also be a mapping with the keys of an entry under a
            study's `embedders`, such as `{"model": "intfloat/e5-small-v2", "prefix": "query: "}` or
            `{"vectors_file": "glove.txt"}`. A `service` needs a study, which says where text may go.

    Returns:
        A float32 array with a row for each text, in their order. The row of a blank text is zero.

    Example:
        >>> vectors = notemart.embed(["Heart attack", "Myocardial infarction", "Sprained ankle"])
        >>> vectors.shape
        (3, 384)
        >>> bool(vectors[0] @ vectors[1] > vectors[0] @ vectors[2])
        True
    """
    trimmed = plain_texts(identified_texts(texts)["text"]).str.strip_chars(TRIMMED).to_list()
    encoder = open_encoder(_settings_of(model))
    distinct = sorted(set(trimmed) - {""})
    # With no text to encode, a sample shows how long the vectors are.
    vectors = _encoded(encoder, distinct or SAMPLE_TEXTS)
    vector_of = dict(zip(distinct, vectors, strict=False))

    result = np.zeros((len(trimmed), vectors.shape[1]), np.float32)
    for row, text in enumerate(trimmed):
        if text:
            result[row] = vector_of[text]
    return result


def _settings_of(model: object) -> EncoderSettings:
    if not model or not isinstance(model, str | os.PathLike | Mapping):
        raise NotemartError("`model` must be a hub name, a folder, or a mapping with an embedder's settings.")
    given = dict(model) if isinstance(model, Mapping) else {"model": model}
    given = {key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in given.items()}
    try:
        return TypeAdapter(Embedder).validate_python(given)
    except ValidationError as error:
        keys, message = described(error.errors()[0])
        raise NotemartError(f"{'.'.join(map(str, ['model', *keys]))}: {message}") from None


def _encoded(encoder: Encoder, texts: list[str]) -> np.ndarray:
    """The texts' vectors in the texts' own order."""
    batches = list(encoder.encode(texts))
    positions = np.concatenate([batch.positions for batch in batches])
    vectors = np.concatenate([batch.vectors for batch in batches])
    if not np.isfinite(vectors).all():
        raise NotemartError(f"The model '{encoder.settings.title}' returned a vector that is not finite.")
    return vectors[np.argsort(positions)]
