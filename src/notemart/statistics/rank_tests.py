"""Whether a weighted sum of ranks is more than chance, when a patient can have several cases.

Weights and ranks are centred on 0. `patients` numbers each case's patient from 0, without gaps.
"""

import numpy as np
from scipy import special

LEAST_SKEWNESS = 1e-3  # under which the normal tail is as good


def p_value(weights: np.ndarray, ranks: np.ndarray, patients: np.ndarray) -> float:
    """Two-sided, from the variance and the skewness of the sum over permutations."""
    inflation = design_effect(weights, ranks, patients)
    variance = inflation * (weights @ weights) * (ranks @ ranks) / (len(ranks) - 1)
    z = weights @ ranks / np.sqrt(variance)
    # A rare outcome in a small group has one long tail, in which the normal one is far too thin.
    of_cases = _skewness(weights, ranks) * np.sqrt(inflation)
    of_patients = _skewness(np.bincount(patients, weights), np.bincount(patients, ranks))
    skewness = max(np.sign(z) * of_cases, np.sign(z) * of_patients)
    tail = special.ndtr(-abs(z))
    if skewness > LEAST_SKEWNESS:
        shape = 4 / skewness**2  # of the gamma distribution with that skewness
        tail = max(tail, special.gammaincc(shape, shape + abs(z) * np.sqrt(shape)))
    return float(min(1, 2 * tail))


def design_effect(weights: np.ndarray, ranks: np.ndarray, patients: np.ndarray) -> float:
    """How many times the sum's variance grows because a patient's cases are alike, by Moulton's factor."""
    sizes = np.bincount(patients)
    pairs_per_case = sizes @ (sizes - 1) / len(patients)
    if not pairs_per_case:
        return 1.0
    correlations = []
    for values in (weights, ranks):
        totals = np.bincount(patients, values)
        correlations.append(max(0, (totals @ totals / (values @ values) - 1) / pairs_per_case))
    return float(1 + pairs_per_case * np.prod(correlations))


def _skewness(first: np.ndarray, second: np.ndarray) -> float:
    """Of the sum of their products, over the permutations of one."""
    count, spread = len(first), (first @ first) * (second @ second)
    if count < 3 or not spread:
        return 0.0
    third_moment = (first**2 @ first) * (second**2 @ second) * count / ((count - 1) * (count - 2))
    return float(third_moment / (spread / (count - 1)) ** 1.5)
