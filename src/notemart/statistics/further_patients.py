"""The patients that a sample could have had next: those that would raise its metrics most, and lower them."""

from typing import NamedTuple

import numpy as np

from notemart.core.cache import Arrays

ANOTHER_CLASS = ""  # for a sample that holds only one
HEAVIEST_TAIL = 1.0  # beyond this index, errors would have no mean


class FurtherPatient(NamedTuple):
    label: str | float
    predicted: str
    scores: np.ndarray  # one for each class, or the one predicted value
    weight: float  # of all their cases together


def further_patients(sample: Arrays, weights: np.ndarray) -> list[FurtherPatient]:
    if len(sample["classes"]):
        return _of_classes(sample, weights)
    return _of_values(sample, weights)


def _of_classes(sample: Arrays, weights: np.ndarray) -> list[FurtherPatient]:
    """For each class, a patient who is surely right, and two who are confused with the commonest other class."""
    classes, label, predicted, scores = sample["classes"], sample["label"], sample["predicted"], sample["scores"]
    names, counts = np.unique(np.concatenate([label, classes]), return_counts=True)
    commonest_first = [*names[np.argsort(-counts, kind="stable")].tolist(), ANOTHER_CLASS]
    pairs = set()
    for name in classes.tolist():
        other = next(other for other in commonest_first if other != name)
        pairs |= {(name, name), (name, other), (other, name), (other, other)}

    lowest, highest = scores.min(axis=1), scores.max(axis=1)
    patient, unweighted = sample["patient"], np.ones(len(label))
    mistaken_for, labelled_size, predicted_size, labelled_weight, predicted_weight = {}, {}, {}, {}, {}
    for name in {name for name, _ in pairs}:
        is_labelled, is_predicted = label == name, predicted == name
        mistaken_for[name] = _mistaken_scores(scores[:, is_labelled], classes == name)
        labelled_size[name] = _patient_size(patient, unweighted, is_labelled)
        predicted_size[name] = _patient_size(patient, unweighted, is_predicted)
        labelled_weight[name] = _case_weight(weights, is_labelled)
        predicted_weight[name] = _case_weight(weights, is_predicted)
    return [
        FurtherPatient(
            label=truth,
            predicted=said,
            scores=np.where(classes == truth, highest, lowest) if truth == said else mistaken_for[said],
            # Cases may have been sampled by their label or by the decision, so the heavier of the two kinds counts.
            weight=min(labelled_size[truth], predicted_size[said])
            * max(labelled_weight[truth], predicted_weight[said]),
        )
        for truth, said in sorted(pairs)
    ]


def _mistaken_scores(scores_of_class: np.ndarray, is_own_score: np.ndarray) -> np.ndarray:
    """The scores of a patient who is mistaken for a class: like its cases', and high for the class itself.

    A false alarm costs AUPRC most near the top of the ranking, which a small sample often has clean by luck.
    """
    if not scores_of_class.size:
        return is_own_score.astype(float)
    median, upper_quartile = np.quantile(scores_of_class, [0.5, 0.75], axis=1)
    return np.where(is_own_score, upper_quartile, median)


def _of_values(sample: Arrays, weights: np.ndarray) -> list[FurtherPatient]:
    """A patient with no error, and one with more than any so far, since a long tail is mostly unseen."""
    patient, label, (score,) = sample["patient"], sample["label"], sample["scores"]
    size = _patient_size(patient, weights, np.ones(len(label), bool))
    patient_errors = np.sqrt(np.bincount(patient, weights * (score - label) ** 2) / size)
    errors = np.abs(score - label)
    worst, centre = errors.argmax(), label.mean()
    # The worst case is stretched whole, so that a far label adds to the labels' variance as well as to the error.
    stretch = _next_record(patient_errors) / errors[worst] if errors[worst] else 1.0
    far_label, far_score = centre + stretch * (np.array([label[worst], score[worst]]) - centre)
    return [
        FurtherPatient(label[worst], "", label[[worst]], size),
        FurtherPatient(far_label, "", np.array([far_score]), size),
    ]


def _next_record(errors: np.ndarray) -> float:
    """The error that would be next to exceed them all. Hill's estimate of the tail says by what factor."""
    errors = np.sort(errors[errors > 0])
    if not len(errors):
        return 0.0
    tail = errors[-1 - int(np.sqrt(len(errors)) / 2) :]
    tail_index = np.log(tail[1:] / tail[0]).mean() if len(tail) > 1 else 0.0
    return float(tail[-1] * np.exp(min(tail_index, HEAVIEST_TAIL)))


def _case_weight(weights: np.ndarray, is_counted: np.ndarray) -> float:
    """The weight of the counted case that stands for a typical case of the population. Where none counts, all do."""
    counted = weights[is_counted] if is_counted.any() else weights
    return float(counted @ counted / counted.sum())


def _patient_size(patient: np.ndarray, weights: np.ndarray, is_counted: np.ndarray) -> float:
    """The counted weight of a typical counted case's patient. Where no case counts, all do."""
    sizes = np.bincount(patient, weights * is_counted if is_counted.any() else weights)
    return float(sizes @ sizes / sizes.sum())
