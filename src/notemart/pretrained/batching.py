"""Batches of texts of like length, so that little is padded."""

from collections import defaultdict
from collections.abc import Sequence

CPU_BATCH_TOKENS = 1024
GPU_BATCH_TOKENS = 32_768


def token_batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Positions, longest first, in batches whose padded size stays within the budget."""
    longest_first = sorted(range(len(lengths)), key=lambda position: -lengths[position])
    batches = []
    start = 0
    while start < len(longest_first):
        padded_length = max(1, lengths[longest_first[start]])
        size = max(1, budget // padded_length)
        batches.append(longest_first[start : start + size])
        start += size
    return batches


def even_batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Positions, longest first, in batches within the budget that each hold one length only."""
    by_length = defaultdict(list)
    for position, length in enumerate(lengths):
        by_length[length].append(position)
    batches = []
    for length, positions in sorted(by_length.items(), reverse=True):
        size = max(1, budget // max(1, length))
        batches += [positions[start : start + size] for start in range(0, len(positions), size)]
    return batches
