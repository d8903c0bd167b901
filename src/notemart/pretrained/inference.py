"""Runs a model on many texts, on every core. Embedders, frozen layers and readers all read through this."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import torch

from notemart.core.errors import NotemartError
from notemart.core.runtime import on_all_cores
from notemart.pretrained.arithmetic import Arithmetic
from notemart.pretrained.batching import CPU_BATCH_TOKENS, GPU_BATCH_TOKENS, even_batches
from notemart.pretrained.engines import Engine, Inputs, device_of, onnx_engine, torch_engine

# An engine is used only if it reads these as torch does in float32. The margin over 0.9995 is for other texts.
LEAST_COSINE = {"float32": 0.99999, "bfloat16": 0.9997, "int8": 0.9}
_CHEST = "No acute disease. The heart is mildly enlarged, and a 4 mm nodule in the left upper lobe is unchanged. "
_WARD = "Pt c/o SOB x3d, denies CP. BP 148/92, HR 104, Cr 1.8 (baseline 1.1). Plan: furosemide 40 mg IV, echo in AM. "
TRIAL_TEXTS = ["Heart failure", "Seen on the ward today, and well.", _CHEST, _WARD, (_CHEST + _WARD) * 4]

CPU_PADDED_TO, GPU_PADDED_TO = 4, 32  # few distinct lengths let kernels be reused


@dataclass
class Inference:
    """A text's result does not depend on the texts beside it, since its own length decides how far it is padded.

    `module` is in float32. It takes `input_ids`, `attention_mask` and any other inputs by name, and gives one tensor.
    A text is those inputs but for the mask, each with a row for each token. `trials` are TRIAL_TEXTS in that form.
    """

    module: torch.nn.Module
    arithmetic: Arithmetic
    pad_token: int
    max_tokens: int
    trials: Sequence[Inputs] = field(repr=False)

    def __call__(self, texts: Sequence[Inputs]) -> Iterator[tuple[int, np.ndarray]]:
        """Each text's position and output, in any order. An output with a row for each token includes the padding."""
        return self._outputs(self._engine, texts) if texts else iter(())

    def __getstate__(self) -> dict[str, Any]:
        """A worker makes its own engine."""
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    @property
    def _is_on_cpu(self) -> bool:
        return self.arithmetic == "int8" or device_of(self.module).type == "cpu"

    @cached_property
    def _engine(self) -> Engine:
        """The first that suits the model. Some models lose too much in bfloat16, and some cannot be traced."""
        plain = torch_engine(self.module)
        expected = dict(self._outputs(plain, self.trials))
        choices: list[Arithmetic] = ["bfloat16", "float32"] if self.arithmetic == "bfloat16" else [self.arithmetic]
        for arithmetic in choices:
            with suppress(Exception):  # each kind of model fails in its own way
                engine = self._engine_in(arithmetic)
                cosines = [_cosine(found, expected[trial]) for trial, found in self._outputs(engine, self.trials)]
                if all(cosine >= LEAST_COSINE[arithmetic] for cosine in cosines):
                    return engine
        if self.arithmetic == "int8":
            raise NotemartError("This model does not work in int8. Remove the embedder's setting `arithmetic`.")
        return plain

    def _engine_in(self, arithmetic: Arithmetic) -> Engine:
        if arithmetic == "bfloat16":
            return torch_engine(self.module, torch.bfloat16)
        if not self._is_on_cpu:
            return torch_engine(self.module)
        example = padded(self.trials[:3], max(map(_length, self.trials[:3])), self.pad_token)
        return onnx_engine(self.module, example, in_int8=arithmetic == "int8")

    def _outputs(self, engine: Engine, texts: Sequence[Inputs]) -> Iterator[tuple[int, np.ndarray]]:
        step, budget = (CPU_PADDED_TO, CPU_BATCH_TOKENS) if self._is_on_cpu else (GPU_PADDED_TO, GPU_BATCH_TOKENS)
        if self.arithmetic == "int8":
            step = budget = 1  # its numbers are scaled to the largest in a batch, so each text goes alone
        lengths = [min(-(-max(1, _length(text)) // step) * step, self.max_tokens) for text in texts]
        batches = even_batches(lengths, budget)

        def run(batch: list[int]) -> np.ndarray:
            torch.set_num_threads(1)  # one batch on each core is faster than one batch across all of them
            return engine(padded([texts[position] for position in batch], lengths[batch[0]], self.pad_token))

        threads = torch.get_num_threads()
        try:
            for outputs, batch in zip(on_all_cores(run, batches, 64 if self._is_on_cpu else 1), batches, strict=True):
                yield from zip(batch, outputs, strict=True)
        finally:
            torch.set_num_threads(threads)


def padded(texts: Sequence[Inputs], length: int, pad_token: int) -> Inputs:
    shapes = {name: (len(texts), length, *array.shape[1:]) for name, array in texts[0].items()}
    batch = {name: np.zeros(shape, np.int64) for name, shape in shapes.items()}
    batch["input_ids"][:] = pad_token
    batch["attention_mask"] = np.zeros_like(batch["input_ids"])
    for row, text in enumerate(texts):
        batch["attention_mask"][row, : _length(text)] = 1
        for name, array in text.items():
            batch[name][row, : len(array)] = array
    return batch


def _length(text: Inputs) -> int:
    return len(text["input_ids"])


def _cosine(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.vdot(first, second) / (np.linalg.norm(first) * np.linalg.norm(second) or 1))
