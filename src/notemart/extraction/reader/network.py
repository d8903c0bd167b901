"""An encoder that scores each token for each label. A score over 0 says that the token gives that value."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from notemart.core.errors import NotemartError
from notemart.extraction.lexicon import Lexicon
from notemart.extraction.reader.decoding import REACH
from notemart.extraction.reader.examples import Example
from notemart.extraction.reader.hints import FIRST_OF_EACH_HINT, HINTS
from notemart.extraction.reader.tokens import WINDOW, Tokens, tokenised
from notemart.extraction.teaching.marked import Label
from notemart.finetuning.backbone import Backbone
from notemart.finetuning.trainer import DEVICE
from notemart.pretrained.arithmetic import default_arithmetic
from notemart.pretrained.engines import Inputs
from notemart.pretrained.hub import ModelSource
from notemart.pretrained.inference import TRIAL_TEXTS, Inference, padded

HEAD_FILE = "head.safetensors"
FIRST_SCORE = -7.0  # so that an untrained head finds nothing in a report
PADDED_TO = 8  # few distinct lengths let the CPU's kernels be reused
IMPOSSIBLE = -1e4


class Head(torch.nn.Module):
    """A label's score is the sum of its parts' scores, so what "mild" or "left" teaches serves every field."""

    def __init__(self, labels: Sequence[Label], width: int, embedding_width: int) -> None:
        super().__init__()
        parts_by_label = [_parts(label) for label in labels]
        parts = sorted({part for its_parts in parts_by_label for part in its_parts})
        has_part = torch.tensor([[float(part in its_parts) for part in parts] for its_parts in parts_by_label])
        self.has_part: torch.Tensor
        self.register_buffer("has_part", has_part)
        self.parts = torch.nn.Parameter(torch.zeros(len(parts), width))
        self.bias = torch.nn.Parameter(torch.full((len(labels),), FIRST_SCORE))
        self.hints = torch.nn.Parameter(torch.zeros(sum(HINTS.values()), embedding_width))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        with torch.autocast(DEVICE.type, enabled=False):
            return torch.nn.functional.linear(states.float(), self.has_part @ self.parts, self.bias)


class HintedEncoder(torch.nn.Module):
    """The state of each token after the first, which the tokenizer adds."""

    def __init__(self, model: torch.nn.Module, hint_vectors: torch.nn.Parameter) -> None:
        super().__init__()
        self.model, self.hint_vectors = model, hint_vectors

    def forward(self, input_ids: torch.Tensor, hints: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        hinted = torch.nn.functional.embedding(hints, self.hint_vectors).sum(dim=2)
        embedded = self.model.get_input_embeddings()(input_ids) + hinted
        return self.model(inputs_embeds=embedded, attention_mask=attention_mask).last_hidden_state[:, 1:]


class Network(torch.nn.Module):
    def __init__(self, source: ModelSource, labels: Sequence[Label], layer_share: float = 1) -> None:
        super().__init__()
        self.backbone = Backbone(source, with_language_head=False, layer_share=layer_share)
        tokenizer = self.backbone.tokenizer
        if self.backbone.is_causal or tokenizer.cls_token_id is None or self.backbone.max_tokens < WINDOW + 2:
            raise NotemartError(f"A reader needs an encoder of 256 tokens or more, such as BERT: {source.location}")
        self.arithmetic = default_arithmetic()  # in which it reads, on workers too
        self.labels = list(labels)
        self.columns = {label: column for column, label in enumerate(labels)}
        fields = list(dict.fromkeys(label.field for label in labels))
        self.field_of = torch.tensor([fields.index(label.field) for label in labels], device=DEVICE)
        # The words' own vectors stay as they are: training would move only those that the teacher has.
        words = self.backbone.model.get_input_embeddings().requires_grad_(False)
        self.head = Head(labels, self.backbone.model.config.hidden_size, words.embedding_dim).to(DEVICE)

    def train(self, mode: bool = True) -> "Network":
        """It has no dropout, which costs a CPU a third of its time. The teacher never gives the same text twice."""
        self.__dict__.pop("_inference", None)  # it holds a copy of the weights, which are about to change
        return self

    def tokenised(self, texts: Sequence[str], lexicon: Lexicon) -> list[Tokens]:
        return tokenised(self.backbone.tokenizer, texts, lexicon) if texts else []

    def scores(self, reports: Sequence[Tokens]) -> list[np.ndarray]:
        """For each report, a row for each token and a column for each label."""
        windows = [(report[seen], answered) for report in reports for seen, answered in report.windows()]
        weights = (self.head.has_part @ self.head.parts).numpy(force=True)
        bias = self.head.bias.numpy(force=True)
        by_window = {
            index: states[windows[index][1]] @ weights.T + bias
            for index, states in self._inference([self._inputs(seen.ids, seen.hints) for seen, _ in windows])
        }
        in_order = [np.empty((0, len(self.labels)), np.float32), *(by_window[index] for index in sorted(by_window))]
        return np.split(np.concatenate(in_order), np.cumsum([len(report) for report in reports]))[:-1]

    def loss(self, examples: Sequence[Example]) -> torch.Tensor:
        """Each mention should outscore 0 and all its field's wrong places, and those should stay under 0."""
        windows = [
            (example.tokens[seen], answered) for example in examples for seen, answered in example.tokens.windows()
        ]
        padded = self._forward([seen for seen, _ in windows])
        all_scores = torch.cat([rows[answered] for rows, (_, answered) in zip(padded, windows, strict=True)])
        by_example = all_scores.split([len(example) for example in examples])
        losses = [self._loss(example, scores) for example, scores in zip(examples, by_example, strict=True)]
        return torch.stack(losses).mean()

    def _loss(self, example: Example, scores: torch.Tensor) -> torch.Tensor:
        is_excused = np.zeros(scores.shape, bool)
        is_right = np.zeros((len(scores), len(example.right)), bool)
        for label, tokens in example.unknown:
            is_excused[tokens, self.columns[label]] = True
        for mention, (label, positions) in enumerate(example.right):
            is_excused[positions, self.columns[label]] = is_right[positions, mention] = True
        columns = [self.columns[label] for label, _ in example.right]

        wrong_by_label = scores.masked_fill(torch.from_numpy(is_excused).to(DEVICE), IMPOSSIBLE).logsumexp(0)
        is_of_field = torch.nn.functional.one_hot(self.field_of).bool()
        wrong_by_field = torch.where(is_of_field, wrong_by_label[:, None], IMPOSSIBLE).logsumexp(0)
        against = torch.nn.functional.softplus(wrong_by_field)  # the wrong places together with "nothing", at 0
        places = scores[:, columns].masked_fill(~torch.from_numpy(is_right).to(DEVICE), IMPOSSIBLE)
        # As in decoding, a few tokens must carry a mention, however many could.
        right = places.topk(min(2 * REACH + 1, len(places)), dim=0).values.logsumexp(0)
        return against.sum() + torch.nn.functional.softplus(against[self.field_of[columns]] - right).sum()

    def _forward(self, windows: Sequence[Tokens]) -> torch.Tensor:
        length = -(-(max(map(len, windows)) + 2) // PADDED_TO) * PADDED_TO
        texts = [self._inputs(window.ids, window.hints) for window in windows]
        batch = padded(texts, length, self.backbone.tokenizer.pad_token_id)
        encoder = HintedEncoder(self.backbone.model, self.head.hints)
        return self.head(encoder(**{name: torch.from_numpy(array).to(DEVICE) for name, array in batch.items()}))

    def _inputs(self, ids: Sequence[int] | np.ndarray, hints: np.ndarray) -> Inputs:
        tokenizer = self.backbone.tokenizer
        all_ids = np.concatenate([[tokenizer.cls_token_id], ids, [tokenizer.sep_token_id]])
        return {"input_ids": all_ids, "hints": np.pad(hints, ((1, 1), (0, 0)))}

    @cached_property
    def _inference(self) -> Inference:
        tokenizer = self.backbone.tokenizer
        trial_ids = [
            ids[:WINDOW] for ids in tokenizer(TRIAL_TEXTS, add_special_tokens=False, verbose=False)["input_ids"]
        ]
        trials = [self._inputs(ids, np.tile(FIRST_OF_EACH_HINT, (len(ids), 1))) for ids in trial_ids]
        encoder = HintedEncoder(self.backbone.model, self.head.hints)
        return Inference(encoder, self.arithmetic, tokenizer.pad_token_id, WINDOW + 2, trials)

    def save(self, folder: Path) -> None:
        """An ordinary model folder, with the head beside it."""
        self.backbone.model.save_pretrained(folder)
        self.backbone.tokenizer.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / HEAD_FILE)

    @classmethod
    def load(cls, folder: Path, labels: Sequence[Label]) -> "Network":
        network = cls(ModelSource(str(folder), revision=None, identity=""), labels)
        network.head.load_state_dict(load_file(folder / HEAD_FILE))
        return network


def _parts(label: Label) -> set[str]:
    side, _, name = label.field.partition("_")
    if side not in ("left", "right"):
        side, name = "", label.field
    shared = {f"field {name}", f"value {name} {label.class_name}", f"class {label.class_name}"}
    return shared | {f"side {side}", f"label {label.field} {label.class_name}"} if side else shared
