"""The one training loop: seeded, with early stopping, mixed precision and an estimate of its length."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

import numpy as np
import torch
from transformers import get_linear_schedule_with_warmup

from notemart.core.errors import NotemartError
from notemart.core.progress import progress, say
from notemart.finetuning.settings import Schedule

Example = TypeVar("Example", bound=Sized)
Loss = Callable[[Sequence[Example]], torch.Tensor]

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
WARMUP_SHARE = 0.1
SORTED_BATCHES = 20  # how many batches' examples are sorted by length together
TIMED_SECONDS = 3  # the first steps are the slowest
LONG_JOB_SECONDS = 30

# Dropout and new weights draw from one generator for the whole process.
_generator_lock = threading.RLock()


def forked_random_state() -> AbstractContextManager[None]:
    """Left to itself, torch would initialise every GPU that the driver lists."""
    return torch.random.fork_rng(devices=[torch.cuda.current_device()] if DEVICE.type == "cuda" else [])


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    with _generator_lock, forked_random_state():
        torch.manual_seed(seed)
        yield


def mixed_precision() -> torch.autocast:
    """bfloat16 where the hardware has it. It has float32's range, so the loss needs no scaling."""
    if DEVICE.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=is_native)


def train(
    module: torch.nn.Module,
    loss_of: Loss[Example],
    examples: Sequence[Example],
    validation: Sequence[Example],
    schedule: Schedule,
    *,
    seed: int,
    title: str,
    rate_of: Callable[[str], float | None] = lambda parameter: None,
) -> list[float]:
    """Leaves the module at its best epoch, and returns each epoch's validation loss.

    `rate_of` gives a parameter, by its name, another learning rate than the schedule's.
    """
    trainable = {name: weights for name, weights in module.named_parameters() if weights.requires_grad}
    groups = [{"params": [weights], "lr": rate_of(name) or schedule.rate} for name, weights in trainable.items()]
    optimiser = torch.optim.AdamW(groups, fused=True)
    steps = schedule.epochs * math.ceil(len(examples) / schedule.batch)
    rate_scheduler = get_linear_schedule_with_warmup(optimiser, int(steps * WARMUP_SHARE), steps)

    random = np.random.default_rng(seed)
    losses = []
    best_weights = {}
    steps_done, is_timed = 0, False
    started = time.monotonic()
    with seeded(seed), progress(title, steps, "steps") as bar:
        for epoch in range(schedule.epochs):
            module.train()
            for batch in _batches(examples, schedule.batch, random):
                with mixed_precision():
                    loss = loss_of(batch)
                if not torch.isfinite(loss):
                    raise NotemartError(f"{title}: the loss is not finite. Lower the `rate`.")
                loss.backward()
                torch.nn.utils.clip_grad_norm_(trainable.values(), 1.0)
                optimiser.step()
                optimiser.zero_grad()
                rate_scheduler.step()
                bar.update()
                steps_done += 1
                if not is_timed and time.monotonic() - started >= TIMED_SECONDS:
                    is_timed = True
                    _announce_if_long(title, steps, seconds_a_step=(time.monotonic() - started) / steps_done)
            if not validation:
                continue
            losses.append(_mean_loss(module, loss_of, validation, schedule.batch, seed))
            best_epoch = np.argmin(losses)
            if epoch == best_epoch:
                best_weights = {name: weights.detach().to("cpu", copy=True) for name, weights in trainable.items()}
            elif epoch - best_epoch >= schedule.patience:
                break
    module.load_state_dict(best_weights, strict=False)
    module.eval()
    return losses


def _batches(examples: Sequence[Example], size: int, random: np.random.Generator) -> list[list[Example]]:
    """Shuffled batches of similar length, so that little is spent on padding."""
    shuffled = [examples[position] for position in random.permutation(len(examples))]
    pool_size = SORTED_BATCHES * size
    batches = []
    for start in range(0, len(shuffled), pool_size):
        by_length = sorted(shuffled[start : start + pool_size], key=len)
        batches += [by_length[first : first + size] for first in range(0, len(by_length), size)]
    return [batches[position] for position in random.permutation(len(batches))]


def _mean_loss(
    module: torch.nn.Module, loss_of: Loss[Example], examples: Sequence[Example], size: int, seed: int
) -> float:
    module.eval()
    # The same tokens are masked in every epoch, so that epochs can be compared.
    with seeded(seed), torch.no_grad(), mixed_precision():
        batches = _batches(examples, size, np.random.default_rng(seed))
        return sum(float(loss_of(batch)) * len(batch) for batch in batches) / len(examples)


def _announce_if_long(title: str, steps: int, seconds_a_step: float) -> None:
    seconds = steps * seconds_a_step
    if seconds > LONG_JOB_SECONDS:
        say(f"{title}: up to {steps:,} steps on the {DEVICE.type}, about {seconds / 60:.1f} minutes.")
