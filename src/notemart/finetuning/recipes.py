"""The losses that the recipes combine, and the examples that they learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from sentence_transformers.util import cos_sim
from transformers import DataCollatorForLanguageModeling

from notemart.finetuning.backbone import next_tokens
from notemart.finetuning.frozen_layers import KeptStates, Tokens
from notemart.finetuning.network import Network
from notemart.finetuning.settings import Tuning
from notemart.finetuning.trainer import DEVICE, seeded, train
from notemart.finetuning.tuned import TrainingSet
from notemart.pretrained.arithmetic import default_arithmetic
from notemart.pretrained.hub import ModelSource
from notemart.text.layout import sentences

MASKED_SHARE = 0.15
COSINE_SCALE = 20


@dataclass(frozen=True)
class Example:
    tokens: Tokens
    labels: np.ndarray  # one for each head, NaN where it is missing
    partner: Tokens = ()  # the other text of a contrastive pair
    sentences: tuple[str, ...] = ()  # of the whole text, for the next-sentence loss

    def __len__(self) -> int:
        return len(self.tokens) + len(self.partner)


def tune(
    source: ModelSource,
    settings: Tuning,
    training_set: TrainingSet,
    seed: int,
    title: str,
    kept_states: KeptStates | None,
) -> tuple[Network, list[float]]:
    """The tuned network, and the validation loss of each epoch."""
    with seeded(seed):
        network = Network(source, settings, training_set.class_counts)
        training_labels = training_set.labels[~training_set.is_validation]
        for head, labels in zip(network.heads, training_labels.T, strict=True):
            head.start_from(labels)
    if settings.layers == "last":
        network.backbone.freeze_all_but_the_last_layer()
        if kept_states is not None and not settings.language_loss:  # masking changes the text at each step
            network.backbone.run_frozen_layers_apart(default_arithmetic(), kept_states)

    def rate_of(parameter: str) -> float | None:
        return settings.head_rate if parameter.startswith("heads") else None

    training, validation = _examples(network, training_set)
    network.backbone.read_ahead([example.tokens for example in training + validation])
    loss = partial(_ranking_loss if training_set.partners else _loss, network)
    return network, train(network, loss, training, validation, settings, seed=seed, title=title, rate_of=rate_of)


def _examples(network: Network, training_set: TrainingSet) -> tuple[list[Example], list[Example]]:
    """The examples for training and for validation.

    Each window is an example with its whole text's labels. A pair is one example, of its first windows.
    """
    training: list[Example] = []
    validation: list[Example] = []
    text_windows = network.windows(training_set.texts)
    partner_windows = network.windows(training_set.partners)
    for row, text in enumerate(training_set.texts):
        labels = training_set.labels[row]
        examples = validation if training_set.is_validation[row] else training
        if partner_windows:
            examples.append(Example(text_windows[row][0], labels, partner=partner_windows[row][0]))
            continue
        spans = sentences(text) if network.backbone.pairs_sentences else ()
        text_sentences = tuple(text[span.start : span.end] for span in spans)
        examples.extend(Example(window, labels, sentences=text_sentences) for window in text_windows[row])
    return training, validation


def _loss(network: Network, batch: Sequence[Example]) -> torch.Tensor:
    """The language loss, if the recipe has one, plus the loss on the labels."""
    backbone = network.backbone
    texts = [example.tokens for example in batch]
    if not network.settings.language_loss:
        return _label_loss(network, batch, backbone.vectors(texts), weight=1.0)
    inputs = backbone.padded(texts)
    targets = next_tokens(inputs) if backbone.is_causal else _masked(network, inputs)
    token_loss, vectors = backbone.language_loss(inputs, targets)
    language_loss = token_loss + _next_sentence_loss(network, batch)
    return language_loss + _label_loss(network, batch, vectors, network.settings.label_weight)


def _label_loss(
    network: Network, batch: Sequence[Example], vectors: torch.Tensor, weight: float
) -> torch.Tensor | float:
    """The mean loss of the heads that have a label in this batch, times `weight`."""
    labels = torch.tensor(np.stack([example.labels for example in batch]), dtype=torch.float32, device=DEVICE)
    losses = []
    with torch.autocast(DEVICE.type, enabled=False):
        for head, head_labels in zip(network.heads, labels.T, strict=True):
            is_known = ~head_labels.isnan()
            if is_known.any():
                losses.append(head.loss(vectors[is_known], head_labels[is_known]))
    return weight * sum(losses) / max(1, len(losses))


def _masked(network: Network, inputs: dict[str, torch.Tensor]) -> torch.Tensor:
    """Masks the inputs in place, and returns the targets."""
    collator = DataCollatorForLanguageModeling(network.backbone.tokenizer, mlm_probability=MASKED_SHARE)
    ids, targets = collator.torch_mask_tokens(inputs["input_ids"].cpu())
    inputs["input_ids"] = ids.to(DEVICE)
    return targets.to(DEVICE)


def _next_sentence_loss(network: Network, batch: Sequence[Example]) -> torch.Tensor | float:
    """BERT's second task: whether a sentence follows another, or comes from a different note of the batch."""
    notes = list(dict.fromkeys(example.sentences for example in batch if len(example.sentences) > 1))
    if len(notes) < 2:
        return 0.0
    is_from_another_note = torch.randint(2, (len(notes),))
    firsts, seconds = [], []
    for row, note in enumerate(notes):
        position = int(torch.randint(len(note) - 1, ()))
        second_note = notes[row - 1] if is_from_another_note[row] else note
        firsts.append(note[position])
        seconds.append(second_note[min(position + 1, len(second_note) - 1)])
    inputs = network.backbone.tokenizer(
        firsts, seconds, padding=True, truncation=True, max_length=network.max_tokens, return_tensors="pt"
    ).to(DEVICE)
    no_positions = torch.zeros_like(inputs["input_ids"], dtype=torch.bool)
    _, outputs = network.backbone.logits_at(inputs, no_positions)
    return torch.nn.functional.cross_entropy(outputs.seq_relationship_logits.float(), is_from_another_note.to(DEVICE))


def _ranking_loss(network: Network, batch: Sequence[Example]) -> torch.Tensor:
    """Multiple negatives: each text must be nearer to its partner than to the batch's other partners."""
    anchors = network.backbone.vectors([example.tokens for example in batch])
    partners = network.backbone.vectors([example.partner for example in batch])
    with torch.autocast(DEVICE.type, enabled=False):
        cosines = cos_sim(anchors, partners)
    return torch.nn.functional.cross_entropy(COSINE_SCALE * cosines, torch.arange(len(batch), device=DEVICE))
