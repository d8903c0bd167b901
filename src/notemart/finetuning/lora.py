"""A causal model that answers prompts, and its tuning with LoRA. The loss is on the answer alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import peft
import torch

from notemart.core.errors import NotemartError
from notemart.finetuning.backbone import NO_TARGET, Backbone, next_tokens
from notemart.finetuning.frozen_layers import Tokens
from notemart.finetuning.settings import LoraSettings
from notemart.finetuning.trainer import DEVICE, seeded, train
from notemart.finetuning.tuned import held_for_validation
from notemart.pretrained.batching import token_batches
from notemart.pretrained.hub import ModelSource
from notemart.pretrained.loading import SAMPLE_TEXTS, model_faults

WRITING_TOKENS = 12_000  # of prompts and answers, in one batch


@dataclass(frozen=True)
class Exchange:
    prompt: Tokens
    answer: Tokens

    def __len__(self) -> int:
        return len(self.prompt) + len(self.answer)


def _causal_backbone(source: ModelSource) -> Backbone:
    # A large model's frozen weights need only half precision on a GPU.
    backbone = Backbone(source, with_language_head=True, dtype="auto" if DEVICE.type == "cuda" else torch.float32)
    if not backbone.is_causal:
        raise NotemartError(f"'{source.location}' is an encoder. Writing answers needs a causal model.")
    return backbone


def _prompt_tokens(backbone: Backbone, text: str) -> Tokens:
    """A text inside the model's chat template. The text's own characters are never read as special tokens."""
    tokenizer = backbone.tokenizer
    placeholder = "\0"
    if tokenizer.chat_template:
        messages = [{"role": "system", "content": "Extract."}, {"role": "user", "content": placeholder}]
        template = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    else:
        template = f"{placeholder}\n###\n"
    opening, closing = (tokenizer.encode(part, add_special_tokens=False) for part in template.split(placeholder))
    body = tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
    return (*opening, *body, *closing)


def _exchange(backbone: Backbone, prompt: str, answer: str) -> Exchange:
    answer_tokens = backbone.tokenizer.encode(answer, add_special_tokens=False)
    return Exchange(_prompt_tokens(backbone, prompt), (*answer_tokens, backbone.tokenizer.eos_token_id))


def _answer_loss(backbone: Backbone, batch: Sequence[Exchange]) -> torch.Tensor:
    inputs = backbone.padded([exchange.prompt + exchange.answer for exchange in batch])
    targets = next_tokens(inputs)
    for row, exchange in zip(targets, batch, strict=True):
        row[: len(exchange.prompt) - 1] = NO_TARGET
    loss, _ = backbone.language_loss(inputs, targets)
    return loss


def tuned(source: ModelSource, settings: LoraSettings, pairs: Sequence[tuple[str, str]], seed: int, title: str) -> Any:
    """A peft model whose adapter has learnt from pairs of a prompt and its answer."""
    backbone = _causal_backbone(source)
    if backbone.tokenizer.eos_token_id is None:
        raise NotemartError(f"'{source.location}' has no end-of-text token to end an answer with. Name another model.")
    with seeded(seed), model_faults(source, "cannot take a LoRA adapter"):
        config = peft.LoraConfig(r=settings.rank, lora_alpha=2 * settings.rank, target_modules="all-linear")
        adapted = peft.get_peft_model(backbone.model, config)
    exchanges = [_exchange(backbone, prompt, answer) for prompt, answer in pairs]
    if max(map(len, exchanges)) > backbone.max_tokens:
        raise NotemartError(
            f"{title}: an example is longer than the {backbone.max_tokens:,} tokens that the model reads."
        )
    is_validation = held_for_validation([prompt for prompt, _ in pairs], settings.validation, seed)
    training = list(compress(exchanges, ~is_validation))
    validation = list(compress(exchanges, is_validation))
    train(adapted, partial(_answer_loss, backbone), training, validation, settings, seed=seed, title=title)
    return adapted


class Writer:
    """A causal model, with or without a saved adapter, that answers prompts."""

    def __init__(self, source: ModelSource, adapter: Path | None) -> None:
        self.backbone = _causal_backbone(source)
        self.model = self.backbone.model
        with model_faults(source, "cannot write answers"):
            if adapter:
                self.model = peft.PeftModel.from_pretrained(self.model, adapter).merge_and_unload()
            self._generate([_prompt_tokens(self.backbone, text) for text in SAMPLE_TEXTS], most_tokens=2)

    def answers(self, prompts: Sequence[str], most_tokens: int) -> Iterator[tuple[int, str]]:
        """Each prompt's position with its answer, in batches whose size bounds the memory."""
        tokenized = [_prompt_tokens(self.backbone, prompt) for prompt in prompts]
        if max(map(len, tokenized)) >= self.backbone.max_tokens:
            raise NotemartError(
                f"A prompt is longer than the model's {self.backbone.max_tokens:,} tokens. Lower max_tokens."
            )
        for batch in token_batches([len(tokens) + most_tokens for tokens in tokenized], WRITING_TOKENS):
            written = self._generate([tokenized[position] for position in batch], most_tokens)
            yield from zip(batch, self.backbone.tokenizer.batch_decode(written, skip_special_tokens=True), strict=True)

    @torch.no_grad()
    def _generate(self, prompts: Sequence[Tokens], most_tokens: int) -> list[list[int]]:
        """Greedy decoding. Unlike `generate` it drops each finished row, so one long answer holds up no other."""
        tokenizer = self.backbone.tokenizer
        inputs = tokenizer.pad({"input_ids": list(map(list, prompts))}, padding_side="left", return_tensors="pt")
        ids = inputs["input_ids"].to(DEVICE)
        mask = inputs["attention_mask"].to(DEVICE)
        rows = torch.arange(len(prompts), device=DEVICE)  # the prompts that are still being answered
        written: list[list[int]] = [[] for _ in prompts]
        key_value_cache = None
        for _ in range(min(most_tokens, self.backbone.max_tokens - ids.shape[1])):
            positions = (mask.cumsum(dim=1) - 1).clamp(min=0)[:, -ids.shape[1] :]
            outputs = self.model(
                ids,
                attention_mask=mask,
                position_ids=positions,
                cache=key_value_cache,
                use_cache=True,
                logits_to_keep=1,
            )
            key_value_cache = outputs.cache
            chosen = outputs.logits[:, -1].argmax(dim=-1)
            unfinished = (chosen != tokenizer.eos_token_id).nonzero()[:, 0]
            if not len(unfinished):
                break
            if len(unfinished) < len(rows):
                key_value_cache.batch_select_indices(unfinished)
            rows = rows[unfinished]
            ids = chosen[unfinished, None]
            mask = torch.nn.functional.pad(mask[unfinished], (0, 1), value=1)
            for row, token in zip(rows.tolist(), ids[:, 0].tolist(), strict=True):
                written[row].append(token)
        return written
