"""A model's confusion matrix with its small cells hidden, and its figures as far as they keep those hidden."""

import math
from collections.abc import Mapping, Sequence

from notemart.publishing.report.disclosure import (
    LARGEST_HIDDEN,
    Range,
    added,
    exact,
    hidden_if_small,
    hidden_row,
    is_small,
    pooled,
    share,
)

Counts = Mapping[tuple[str, str], int]  # by label and prediction
Values = Mapping[str, float | None]
Figures = dict[str, Range | None]
ENOUGH_TO_POOL = 6  # fewer hidden cells give too few values of macro F1 to make up for one another


class Confusion:
    def __init__(self, labels: Sequence[str], counts: Counts) -> None:
        self.labels, self._counts = labels, counts
        self.cells: dict[tuple[str, str], Range] = {}
        self.totals: dict[str, Range] = {}
        self.is_hiding = any(map(is_small, counts.values()))
        for label in labels:
            row = [counts.get((label, predicted), 0) for predicted in labels]
            # If only the rows with a small cell hid their zeros, each would be known to hold an error.
            hides = any(map(is_small, row)) if len(labels) == 2 else self.is_hiding
            ranges = hidden_row(row) if hides else map(exact, row)
            self.cells |= {(label, predicted): cell for predicted, cell in zip(labels, ranges, strict=True)}
            self.totals[label] = hidden_if_small(sum(row))

    def flagged(self, label: str) -> Range:
        return added(self.cells[truth, label] for truth in self.labels)

    def figures(self, values: Values, has_two_scores: bool) -> Figures:
        """What may be shown of the marts' values, by metric."""
        if not self.is_hiding:
            return exact_figures(values)
        figures = self._binary(values, has_two_scores) if len(self.labels) == 2 else self._multiclass(values)
        return {metric: _shown(values.get(metric), figure) for metric, figure in figures.items()}

    def _binary(self, values: Values, has_two_scores: bool) -> Figures:
        no, yes = self.labels
        tp, fn, fp, tn = self.cells[yes, yes], self.cells[yes, no], self.cells[no, yes], self.cells[no, no]
        figures = {
            "sensitivity": share(tp, fn),
            "specificity": share(tn, fp),
            "ppv": share(tp, fp),
            "npv": share(tn, fn),
            "f1": self._f1(yes),
        }
        events, non_events = self.totals[yes].high, self.totals[no].high
        exact_tp, exact_fp = self._counts.get((yes, yes), 0), self._counts.get((no, yes), 0)
        as_a_rule = _areas_of_a_rule(exact_tp, exact_fp, events, non_events)
        if has_two_scores and math.isclose(as_a_rule["auroc"], values.get("auroc") or 0, abs_tol=1e-9):
            return figures | _possible_areas_of_a_rule(tp, fp, events, non_events)
        # A curve passes through the matrix's own point, so a very high or low area would rule out many matrices.
        # Between these limits it fits every matrix from the middle of the ranges to the worst.
        sensitivity, ppv = tp.middle / events, tp.middle / max(1, tp.middle + fp.middle)
        miss_rate = fn.high / events
        limits = {
            "auroc": Range(sensitivity * (1 - fp.middle / non_events), 1 - miss_rate * fp.high / non_events),
            "auprc": Range(sensitivity * ppv, 1 - miss_rate * fp.high / (events + fp.high)),
        }
        return figures | {metric: _exact_within(values.get(metric) or 0, safe) for metric, safe in limits.items()}

    def _multiclass(self, values: Values) -> Figures:
        scores = {label: f1 for label in self.labels if (f1 := self._f1(label))}
        # A class that may not occur at all may also be left out of the mean.
        absent = sum(self.totals[label].low + self.flagged(label).low == 0 for label in scores)
        cases, right = added(self.totals.values()), added(self.cells[label, label] for label in self.labels)
        summed = added(scores.values())
        weighted = added(
            Range(f1.low * self.totals[label].low, f1.high * self.totals[label].high) for label, f1 in scores.items()
        )
        bounds = {
            "f1_macro": Range(summed.low / len(scores), min(1, summed.high / max(1, len(scores) - absent))),
            "f1_weighted": Range(weighted.low / cases.high, min(1, weighted.high / max(1, cases.low))),
            "accuracy": Range(right.low / cases.high, min(1, right.high / max(1, cases.low))),
        }
        # Only the main figure is pooled, since two exact figures could settle a cell between them.
        mistakes = [cell for (label, predicted), cell in self.cells.items() if label != predicted]
        if sum(not cell.is_exact for cell in mistakes) >= ENOUGH_TO_POOL:
            smallest_class = min(total.high for total in self.totals.values() if total.high)
            swing = LARGEST_HIDDEN / smallest_class / len(scores)
            bounds["f1_macro"] = pooled(values.get("f1_macro") or 0, bounds["f1_macro"], swing)
        return {**bounds}

    def _f1(self, label: str) -> Range | None:
        tp = self.cells[label, label]
        fn = self.totals[label] - tp
        fp = added(self.cells[truth, label] for truth in self.labels if truth != label)
        return share(tp + tp, fn + fp)


def exact_figures(values: Values) -> Figures:
    return {metric: None if value is None else exact(value) for metric, value in values.items()}


def _shown(value: float | None, figure: Range | None) -> Range | None:
    """Estimated cells are rounded, so a figure that hides nothing is taken from its mart."""
    if value is None or figure is None:
        return None
    return exact(value) if figure.is_exact else figure


def _areas_of_a_rule(tp: float, fp: float, events: float, non_events: float) -> dict[str, float]:
    """A rule's curves have one point, so their areas follow from its confusion matrix."""
    sensitivity, ppv = tp / events, tp / max(1, tp + fp)
    return {
        "auroc": (sensitivity + 1 - fp / non_events) / 2,
        "auprc": sensitivity * ppv + (1 - sensitivity) * events / (events + non_events),
    }


def _possible_areas_of_a_rule(tp: Range, fp: Range, events: float, non_events: float) -> Figures:
    possible = [
        _areas_of_a_rule(true_positives, false_positives, events, non_events)
        for true_positives in range(int(tp.low), int(tp.high) + 1)
        for false_positives in (fp.low, fp.high)
    ]
    by_metric = {metric: [areas[metric] for areas in possible] for metric in ("auroc", "auprc")}
    return {metric: Range(min(areas), max(areas)) for metric, areas in by_metric.items()}


def _exact_within(value: float, safe: Range) -> Range:
    """A value outside the safe range is known only to lie on that side of it."""
    if value > safe.high:
        return Range(safe.high, 1)
    return Range(0, safe.low) if value < safe.low else exact(value)
