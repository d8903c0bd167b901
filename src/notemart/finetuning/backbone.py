"""A pretrained encoder or causal model, behind the few operations that the recipes need."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
import transformers

from notemart.finetuning.frozen_layers import FrozenLayers, KeptStates, Stack, Tokens
from notemart.finetuning.trainer import DEVICE
from notemart.pretrained.arithmetic import Arithmetic
from notemart.pretrained.hub import ModelSource
from notemart.pretrained.loading import SAMPLE_TEXTS, loaded, model_faults, prepare_tokenizer

NO_TARGET = -100
# The last layer of these can run alone. Others pad their input, share weights, or give each layer its own mask.
PLAIN_STACKS = {
    "bert",
    "distilbert",
    "roberta",
    "mpnet",
    "deberta-v2",
    "electra",
    "modernbert",
    "gpt2",
    "biogpt",
    "llama",
}


def _tokenizer(location: str, **options: Any) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(location, **options)
    prepare_tokenizer(tokenizer)
    return tokenizer


class Backbone(torch.nn.Module):
    """A model with its tokenizer. `with_language_head` also loads the layer that predicts tokens.

    `layer_share` is the share of its layers that is loaded, from the lowest up.
    """

    def __init__(
        self, source: ModelSource, with_language_head: bool, dtype: Any = torch.float32, layer_share: float = 1
    ) -> None:
        super().__init__()
        config = loaded(transformers.AutoConfig.from_pretrained, source)
        self.is_causal = type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING
        may_pair = with_language_head and type(config) in transformers.MODEL_FOR_NEXT_SENTENCE_PREDICTION_MAPPING
        if not with_language_head:
            auto_class = transformers.AutoModel
        elif self.is_causal:
            auto_class = transformers.AutoModelForCausalLM
        elif may_pair:
            auto_class = transformers.AutoModelForPreTraining
        else:
            auto_class = transformers.AutoModelForMaskedLM
        load = partial(auto_class.from_pretrained, dtype=dtype, output_loading_info=True)
        if layer_share < 1:
            load = partial(load, num_hidden_layers=max(1, round(layer_share * config.num_hidden_layers)))
        self.model, loading_info = loaded(load, source)
        self.model.config.use_cache = False

        missing = [key for key in loading_info["missing_keys"] if "pooler" not in key]
        self.pairs_sentences = may_pair and not any("seq_relationship" in key for key in missing)
        self.has_new_head = with_language_head and any("seq_relationship" not in key for key in missing)

        self.tokenizer = loaded(_tokenizer, source)
        positions = getattr(self.model.config, "max_position_embeddings", 10**6)
        self.max_tokens = min(self.tokenizer.model_max_length, positions)
        self.frozen_layers: FrozenLayers | None = None
        with model_faults(source, f"is of a kind, {config.model_type}, that cannot be tuned"):
            self.to(DEVICE).eval()
            self._try_out(with_language_head)

    @torch.no_grad()
    def _try_out(self, with_language_head: bool) -> None:
        """A model that loads can still need more than text, as T5 needs an input for its decoder."""
        texts = [tuple(ids) for ids in self.tokenizer(SAMPLE_TEXTS)["input_ids"]]
        self.vectors(texts)
        if with_language_head:
            inputs = self.padded(texts)
            self.language_loss(inputs, next_tokens(inputs))

    def padded(self, texts: Sequence[Tokens]) -> dict[str, torch.Tensor]:
        rows = [torch.tensor(text) for text in texts]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        lengths = torch.tensor([len(text) for text in texts])
        mask = torch.arange(ids.shape[1]) < lengths[:, None]
        return {"input_ids": ids.to(DEVICE), "attention_mask": mask.long().to(DEVICE)}

    def vectors(self, texts: Sequence[Tokens]) -> torch.Tensor:
        inputs = self.padded(texts)
        with self._from_frozen_states(texts):
            return mean_pooled(self.model.base_model(**inputs).last_hidden_state, inputs["attention_mask"])

    def logits_at(self, inputs: dict[str, torch.Tensor], positions: torch.Tensor) -> tuple[torch.Tensor, Any]:
        """Logits where `positions` is true, and all outputs. Logits everywhere would be a large part of the cost."""

        def select_positions(_: torch.nn.Module, arguments: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor]:
            return (arguments[0][positions].unsqueeze(0),)

        with self.model.get_output_embeddings().register_forward_pre_hook(select_positions):
            outputs = self.model(**inputs, output_hidden_states=True)
        logits = outputs[0]  # its name differs between kinds of head
        return logits[0].float(), outputs

    def language_loss(
        self, inputs: dict[str, torch.Tensor], targets: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The mean loss at the positions that have a target, and the texts' vectors."""
        has_target = targets != NO_TARGET
        logits, outputs = self.logits_at(inputs, has_target)
        total = torch.nn.functional.cross_entropy(logits, targets[has_target], reduction="sum")
        vectors = mean_pooled(outputs.hidden_states[-1], inputs["attention_mask"])
        return total / has_target.sum().clamp(min=1), vectors

    def freeze_all_but_the_last_layer(self) -> None:
        self.requires_grad_(False)
        self._layers()[-1].requires_grad_(True)

    def run_frozen_layers_apart(self, arithmetic: Arithmetic, kept: KeptStates | None) -> None:
        """From now on `vectors` runs only the last layer itself, if this kind of model allows it."""
        if self.model.config.model_type in PLAIN_STACKS:
            stack = Stack(self.model.base_model, self._layers(), self.tokenizer, self.max_tokens)
            self.frozen_layers = FrozenLayers(stack, arithmetic, kept)

    def read_ahead(self, texts: Sequence[Tokens]) -> None:
        if self.frozen_layers:
            self.frozen_layers.keep(texts)

    def train(self, mode: bool = True) -> "Backbone":
        """Frozen layers have no dropout, so their output never changes."""
        is_frozen = not any(weights.requires_grad for weights in self._layers()[0].parameters())
        super().train(mode and not is_frozen)
        self._layers()[-1].train(mode)
        return self

    def _layers(self) -> torch.nn.ModuleList:
        """The stack of transformer layers. A model that has no such list counts as one layer."""
        layer_count = self.model.config.num_hidden_layers
        for module in self.model.base_model.modules():
            if isinstance(module, torch.nn.ModuleList) and len(module) == layer_count:
                return module
        return torch.nn.ModuleList([self.model])

    @contextmanager
    def _from_frozen_states(self, texts: Sequence[Tokens]) -> Iterator[None]:
        """Runs only the last layer. The model still builds its own masks and positions."""
        if self.frozen_layers is None:
            yield
            return
        states = self.frozen_layers.states(texts)
        layers = self._layers()
        all_layers = list(layers)
        del layers[:-1]
        try:
            with layers[0].register_forward_pre_hook(lambda _, arguments: (states, *arguments[1:])):
                yield
        finally:
            del layers[0]
            layers.extend(all_layers)


def mean_pooled(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states.float() * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)


def next_tokens(inputs: dict[str, torch.Tensor]) -> torch.Tensor:
    """The target of a causal model at each position: the token after it."""
    targets = inputs["input_ids"].masked_fill(inputs["attention_mask"] == 0, NO_TARGET)
    return torch.nn.functional.pad(targets[:, 1:], (0, 1), value=NO_TARGET)
