"""A backbone with one linear head a task: how it reads texts, and how it is stored."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

from notemart.core.cache import Arrays
from notemart.core.errors import NotemartError
from notemart.core.vectors import unit_length
from notemart.finetuning.backbone import Backbone
from notemart.finetuning.frozen_layers import Tokens
from notemart.finetuning.settings import Tuning
from notemart.finetuning.trainer import DEVICE
from notemart.finetuning.tuned import VECTORS
from notemart.pretrained.batching import CPU_BATCH_TOKENS, GPU_BATCH_TOKENS, token_batches
from notemart.pretrained.hub import ModelSource

FORMAT_VERSION = 1
WINDOW_OVERLAP = 0.2


class Head(torch.nn.Linear):
    """One task's linear layer. `class_count` is 0 for a continuous task, whose values are standardised."""

    def __init__(self, width: int, class_count: int) -> None:
        super().__init__(width, class_count if class_count > 2 else 1)
        self.class_count = class_count
        self.register_buffer("scale", torch.tensor([0.0, 1.0]))

    def start_from(self, labels: np.ndarray) -> None:
        """Start at the base rate, so that no step is spent on learning it."""
        known = labels[~np.isnan(labels)]
        torch.nn.init.normal_(self.weight, std=0.02)
        torch.nn.init.zeros_(self.bias)
        if self.class_count:
            log_counts = np.log(np.bincount(known.astype(int), minlength=self.class_count) + 1)
            base_logits = log_counts if self.class_count > 2 else log_counts[1] - log_counts[0]
            self.bias.data += torch.tensor(base_logits).to(self.bias)
        elif len(known):
            self.scale.copy_(torch.tensor([known.mean(), known.std() or 1]))

    def loss(self, vectors: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        outputs = self(vectors).float()
        if self.class_count > 2:
            return functional.cross_entropy(outputs, labels.long())
        if self.class_count:
            return functional.binary_cross_entropy_with_logits(outputs[:, 0], labels)
        mean, deviation = self.scale
        return functional.mse_loss(outputs[:, 0], (labels - mean) / deviation)

    def scores(self, windows: torch.Tensor, pooling: str) -> np.ndarray:
        """One text's scores, from the vectors of its windows."""
        outputs = self(windows).double()
        if not self.class_count:
            mean, deviation = self.scale
            return (outputs.mean(dim=0) * deviation + mean).cpu().numpy()
        is_multiclass = self.class_count > 2
        probabilities = outputs.softmax(dim=1) if is_multiclass else outputs.sigmoid()
        if pooling == "max":
            return probabilities[self._strengths(outputs).argmax()].cpu().numpy()
        if pooling == "majority":
            votes = probabilities == probabilities.amax(dim=1, keepdim=True) if is_multiclass else probabilities > 0.5
            probabilities = votes.double()
        pooled = probabilities.mean(dim=0)
        if is_multiclass:
            pooled = pooled / pooled.sum()
        return pooled.cpu().numpy()

    def _strengths(self, outputs: torch.Tensor) -> torch.Tensor:
        """How much each window tells. Among several classes, one that tells nothing gives the base rates."""
        if self.class_count <= 2:
            return outputs[:, 0]
        log_ratios = outputs.log_softmax(dim=1) - self.bias.log_softmax(dim=0)
        return (outputs.softmax(dim=1) * log_ratios).sum(dim=1)  # the Kullback-Leibler divergence from the base rates


class Network(torch.nn.Module):
    """What a tuning trains: a backbone, and a head for each task in `class_counts`."""

    def __init__(self, source: ModelSource, settings: Tuning, class_counts: dict[str, int]) -> None:
        super().__init__()
        self.settings = settings
        self.class_counts = class_counts
        self.backbone = Backbone(source, settings.language_loss)
        width = self.backbone.model.config.hidden_size
        self.heads = torch.nn.ModuleList(Head(width, count) for count in class_counts.values()).to(DEVICE)

    @property
    def max_tokens(self) -> int:
        return min(self.settings.max_tokens, self.backbone.max_tokens)

    def windows(self, texts: Sequence[str]) -> list[list[Tokens]]:
        """Overlapping windows that cover each text, or under `truncate` only its first."""
        if not texts:
            return []
        tokenizer = self.backbone.tokenizer
        opening, closing = self._special_tokens()
        room = self.max_tokens - len(opening) - len(closing)
        step = room - int(room * WINDOW_OVERLAP)
        by_text = []
        for ids in tokenizer(list(texts), add_special_tokens=False, verbose=False)["input_ids"]:
            if self.settings.pooling == "truncate" or len(ids) <= room:
                starts = [0]
            else:
                starts = list(range(0, len(ids) - room + step, step))
            windows = [(*opening, *ids[start : start + room], *closing) for start in starts]
            # An empty text has no token at all in a model without special ones.
            by_text.append([window or (tokenizer.pad_token_id,) for window in windows])
        return by_text

    def _special_tokens(self) -> tuple[list[int], list[int]]:
        """The tokens that the tokenizer puts before a text, and those after it."""
        sample = self.backbone.tokenizer("a", return_special_tokens_mask=True)
        ordinary = [position for position, is_special in enumerate(sample["special_tokens_mask"]) if not is_special]
        return sample["input_ids"][: ordinary[0]], sample["input_ids"][ordinary[-1] + 1 :]

    @torch.no_grad()
    def read(self, texts: Sequence[str]) -> Arrays:
        """Each text's vector at unit length, and its scores under each task's name."""
        by_text = self.windows(texts)
        all_windows = [window for windows in by_text for window in windows]
        self.backbone.read_ahead(all_windows)
        window_vectors = torch.empty(len(all_windows), self.backbone.model.config.hidden_size, device=DEVICE)
        budget = 4 * CPU_BATCH_TOKENS if DEVICE.type == "cpu" else GPU_BATCH_TOKENS
        for batch in token_batches([len(window) for window in all_windows], budget):
            window_vectors[batch] = self.backbone.vectors([all_windows[position] for position in batch])

        vectors_by_text = window_vectors.split([len(windows) for windows in by_text])
        means = torch.stack([vectors.mean(dim=0) for vectors in vectors_by_text])
        outputs = {VECTORS: unit_length(means.cpu().numpy())}
        for task, head in zip(self.class_counts, self.heads, strict=True):
            outputs[task] = np.stack([head.scores(vectors, self.settings.pooling) for vectors in vectors_by_text])
        return outputs

    def save(self, folder: Path) -> None:
        """An ordinary model folder, with the heads beside it."""
        self.backbone.model.save_pretrained(folder)
        self.backbone.tokenizer.save_pretrained(folder)
        save_file(self.heads.state_dict(), folder / "heads.safetensors")
        settings = self.settings.model_dump(exclude={"probes"})
        manifest = {"format_version": FORMAT_VERSION, "settings": settings, "class_counts": self.class_counts}
        if self.backbone.frozen_layers:
            manifest["frozen_layers_arithmetic"] = self.backbone.frozen_layers.arithmetic
        (folder / "notemart.json").write_text(json.dumps(manifest, indent=2))

    @classmethod
    def load(cls, folder: Path) -> "Network":
        manifest = json.loads((folder / "notemart.json").read_bytes())
        if manifest["format_version"] != FORMAT_VERSION:
            raise NotemartError(
                f"{folder} is not a tuned model of format {FORMAT_VERSION}. It may be a later release's."
            )
        source = ModelSource(str(folder), revision=None, identity="")
        network = cls(source, Tuning.model_validate(manifest["settings"]), manifest["class_counts"])
        network.heads.load_state_dict(load_file(folder / "heads.safetensors"))
        if arithmetic := manifest.get("frozen_layers_arithmetic"):
            network.backbone.run_frozen_layers_apart(arithmetic, kept=None)
        return network.eval()
