"""Vectors from a service, in requests that keep to its limits."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from notemart.cache import fingerprint
from notemart.embedding.encoder import Batch, pooled
from notemart.errors import NotemartError
from notemart.services.client import Client, most_tokens
from notemart.study.embedders import Embedder

Item = TypeVar("Item")


class Limits(NamedTuple):
    input_tokens: int
    request_inputs: int
    request_tokens: int = 300_000


LIMITS = {
    "openai": Limits(8191, 2048),
    "azure": Limits(8191, 2048),
    "gemini": Limits(2048, 100),
    "local": Limits(2048, 32),
}


class ServiceEncoder:
    def __init__(self, settings: Embedder, client: Client) -> None:
        self.settings, self.client, self.prefix = settings, client, settings.full_prefix
        self.limits = LIMITS[client.settings.provider]
        self.room = (settings.max_tokens or self.limits.input_tokens) - most_tokens(self.prefix)
        if self.room < 8:
            raise NotemartError(f"The prefix of '{settings.model}' leaves no room for the text.")

    @property
    def key(self) -> str:
        endpoint = str(self.client.settings.url).rstrip("/")
        return fingerprint(
            "service", 1, endpoint, self.settings.model, self.settings.dimensions, self.prefix, self.room
        )

    def encode(self, texts: Sequence[str]) -> Iterator[Batch]:
        jobs = self._requests(enumerate(map(self.inputs, texts)), lambda text: text[1])
        return self.client.concurrently(self._batch, jobs)

    def inputs(self, text: str) -> list[str]:
        """A text as it is sent: scrubbed, and cut between words if it might be too long."""
        return [self.prefix + piece for piece in _pieces(self.client.scrub(text), self.room)]

    def _requests(self, items: Iterable[Item], inputs_of: Callable[[Item], list[str]]) -> Iterator[list[Item]]:
        request: list[Item] = []
        count = tokens = 0
        for item in items:
            inputs = inputs_of(item)
            size = sum(map(most_tokens, inputs))
            if request and (
                count + len(inputs) > self.limits.request_inputs or tokens + size > self.limits.request_tokens
            ):
                yield request
                request, count, tokens = [], 0, 0
            request.append(item)
            count, tokens = count + len(inputs), tokens + size
        if request:
            yield request

    def _batch(self, texts: list[tuple[int, list[str]]]) -> Batch:
        # One very long text can need several requests.
        requests = self._requests((one for _, inputs in texts for one in inputs), lambda one: [one])
        vectors = np.concatenate([self._send(request) for request in requests])
        counts = [len(inputs) for _, inputs in texts]
        by_text = zip(np.split(vectors, np.cumsum(counts)[:-1]), texts, strict=True)
        pooled_vectors = [pooled(own, [len(one) for one in inputs]) for own, (_, inputs) in by_text]
        return Batch([position for position, _ in texts], np.stack(pooled_vectors), counts)

    def _send(self, inputs: list[str]) -> np.ndarray:
        shorter = {"dimensions": self.settings.dimensions} if self.settings.dimensions else {}
        with self.client.calling() as api:
            # Some compatible servers mishandle the default, base64.
            reply = api.embeddings.create(model=self.settings.model, input=inputs, encoding_format="float", **shorter)
            # Gemini leaves out an index of 0.
            by_index = {
                place if item.index is None else item.index: item.embedding for place, item in enumerate(reply.data)
            }
            if sorted(by_index) != list(range(len(inputs))):
                raise NotemartError(f"The service '{self.client.name}' did not return one vector for each text.")
            return np.array([by_index[index] for index in range(len(inputs))], np.float32)


def _pieces(text: str, room: int) -> list[str]:
    if most_tokens(text) <= room:
        return [text]
    width = max(1, room * len(text) // most_tokens(text))
    return [piece for line in textwrap.wrap(text, width, break_on_hyphens=False) for piece in _pieces(line, room)]
