"""What every kind of encoder has in common, and the registry of the kinds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import polars as pl

from notemart.core.errors import NotemartError
from notemart.core.registry import Registry
from notemart.core.settings import Settings
from notemart.services.client import Client

ENCODERS: Registry[type["Encoder"]] = Registry("notemart.encoders")


@dataclass(frozen=True)
class Batch:
    positions: list[int]  # in the texts that were asked for
    vectors: np.ndarray
    windows: list[int]  # how many pieces each text was cut into


def _no_client(service: str) -> Client:
    raise NotemartError(f"Text goes to the service '{service}' only from a study that allows its host.")


@dataclass(frozen=True)
class Resources:
    """What an encoder may need beside its settings."""

    folder: Path = Path()  # the paths in its settings are relative to this
    client: Callable[[str], Client] = _no_client  # of a service, by its name
    scheduler: str | None = None  # the address of a Dask cluster
    is_cached: Callable[[str], bool] = lambda key: False  # whether the cache has vectors under an encoder's key


class EncoderSettings(Settings):
    """An entry under a study's `embedders`."""

    @property
    def kind(self) -> str:
        return kind_named_in(self.model_dump())

    @property
    def title(self) -> str:
        """What the report's methods call it."""
        return self.kind.replace("_", " ")

    @property
    def service(self) -> str | None:
        """The service that it sends text to."""
        return None


class Encoder(ABC):
    """Turns texts into vectors.

    A new kind is a subclass in a new file of this package, under `@ENCODERS.register`. It has a `kind`, a nested
    `Settings`, a `key` and `encode`. The kind is also the name of the setting by which a study chooses it, as in
    `glove: {vectors_file: glove.txt}`. See word_file.py for a short example.
    """

    kind: ClassVar[str]
    Settings: ClassVar[type[EncoderSettings]]

    def __init__(self, settings: Any, resources: Resources) -> None:
        # The resources are not kept, since an encoder can be sent to Dask workers.
        self.settings = settings

    @property
    @abstractmethod
    def key(self) -> str:
        """Names its folder in the cache, and changes whenever the vectors would. It must be cheap to find."""

    @abstractmethod
    def encode(self, texts: Sequence[str]) -> Iterator[Batch]:
        """Vectors in any order. Each batch is cached as it arrives."""

    @property
    def fit_key(self) -> str:
        """The key that models fitted on its vectors hold. It also covers whatever `prepared` does to a text."""
        return self.key

    @property
    def earlier_keys(self) -> list[str]:
        """The keys under which earlier releases froze models that its vectors still suit."""
        return []

    @property
    def pinned_settings(self) -> EncoderSettings:
        """Its settings, with whatever this machine chose. A frozen model keeps these."""
        return self.settings

    def prepared(self, texts: pl.DataFrame) -> pl.DataFrame:
        """Replaces each `text` with what is encoded, and its `text_hash` with what the vector is cached under."""
        return texts

    def outgoing(self, text: str) -> list[str]:
        """Exactly what it would send to its service for a text."""
        return []

    def extra_windows(self, text: str, windows: int) -> int:
        """How many of a text's windows its key does not account for."""
        return 0


def kind_named_in(settings: Mapping[str, Any]) -> str:
    """The kind of encoder whose name is among these settings. With none, it is a transformer."""
    named = (kind for kind in ENCODERS if settings.get(kind) not in (None, ""))
    # A kind with a name of its own may have a `service` too.
    return min(named, key=lambda kind: kind == "service", default="transformer")


def open_encoder(settings: EncoderSettings, resources: Resources | None = None) -> Encoder:
    return ENCODERS[settings.kind](settings, resources or Resources())


def pooled(vectors: np.ndarray, sizes: Sequence[int]) -> np.ndarray:
    """One vector for a text's windows, weighted by their size, and as long as they are on average."""
    mean = np.average(vectors, axis=0, weights=sizes)
    length = np.average(np.linalg.norm(vectors, axis=1), weights=sizes)
    return mean * length / (np.linalg.norm(mean) or 1)
