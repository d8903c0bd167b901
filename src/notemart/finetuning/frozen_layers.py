"""The output of all but a model's last layer. They learn nothing, so each text goes through them once."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch

from notemart.finetuning.trainer import DEVICE, forked_random_state
from notemart.pretrained.arithmetic import Arithmetic
from notemart.pretrained.inference import TRIAL_TEXTS, Inference

Tokens = tuple[int, ...]
KeptStates = dict[Tokens, torch.Tensor]

MOST_KEPT_BYTES = 3e9
TEXTS_AT_ONCE = 256


class Stack(NamedTuple):
    model: torch.nn.Module
    layers: torch.nn.ModuleList  # the model's own
    tokenizer: Any
    max_tokens: int


class FrozenLayers:
    """Folds may share `kept`. Without it, nothing is kept."""

    def __init__(self, stack: Stack, arithmetic: Arithmetic, kept: KeptStates | None) -> None:
        self.stack, self.arithmetic = stack, arithmetic
        self.kept: KeptStates = {} if kept is None else kept
        self.room = 0 if kept is None else MOST_KEPT_BYTES - sum(states.nbytes for states in kept.values())

    def keep(self, texts: Sequence[Tokens]) -> None:
        """Reads texts ahead, while there is room. Many at once use the cores better than a training batch does."""
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            if self.room > 0:
                self._new_states(texts[start : start + TEXTS_AT_ONCE])

    def states(self, texts: Sequence[Tokens]) -> torch.Tensor:
        """The last layer's input for a batch."""
        new = self._new_states(texts)
        by_text = [new[text] if text in new else self.kept[text] for text in texts]
        return torch.nn.utils.rnn.pad_sequence(by_text, batch_first=True).to(DEVICE)

    def _new_states(self, texts: Sequence[Tokens]) -> KeptStates:
        missing = [text for text in dict.fromkeys(texts) if text not in self.kept]
        if not missing:
            return {}
        with torch.autocast(DEVICE.type, enabled=False), forked_random_state():
            found = self._inference([{"input_ids": np.array(text)} for text in missing])
            new = {missing[row]: torch.tensor(states[: len(missing[row])]) for row, states in found}
        if self.room > 0:
            self.kept.update(new)
            self.room -= sum(states.nbytes for states in new.values())
        return new

    @cached_property
    def _inference(self) -> Inference:
        tokenizer, max_tokens = self.stack.tokenizer, self.stack.max_tokens
        trial_ids = tokenizer(TRIAL_TEXTS, verbose=False)["input_ids"]
        trials = [{"input_ids": np.array(ids[:max_tokens])} for ids in trial_ids]
        model, layers = deepcopy((self.stack.model, self.stack.layers))
        return Inference(_UpTo(layers[-1], model).eval(), self.arithmetic, tokenizer.pad_token_id, max_tokens, trials)


class _LayerReachedError(Exception):
    """Carries a layer's input out of the model."""


class _UpTo(torch.nn.Module):
    """Runs a model until it comes to one of its layers, and gives what that layer was given."""

    def __init__(self, layer: torch.nn.Module, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model
        layer.register_forward_pre_hook(_stop)

    def forward(self, **inputs: torch.Tensor) -> torch.Tensor:
        try:
            self.model(**inputs)
        except _LayerReachedError as reached:
            return reached.args[0]
        raise AssertionError("The model never came to its last layer.")


def _stop(_: torch.nn.Module, arguments: tuple[Any, ...]) -> None:
    raise _LayerReachedError(arguments[0])
