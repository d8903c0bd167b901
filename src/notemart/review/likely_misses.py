"""How likely each case is to be a miss, by a text model that learns only which cases are flagged."""

import numpy as np

from notemart.core.runtime import heavy_import
from notemart.review.word_matrix import WordMatrix

FEWEST_PATIENTS = 6  # flagged ones, and likewise unflagged
MOST_LEARNT = 4_000  # cases of either kind
HELD_OUT_EVERY = 3
LEAST_AUROC = 0.7  # below it, the text says too little about the flags to be trusted with the rest


def miss_scores(words: WordMatrix, is_flagged: np.ndarray, patient: np.ndarray, seed: int) -> np.ndarray | None:
    """A score for each case, or None if the text cannot tell held-out patients' flags. `patient` numbers them."""
    random, has_text = np.random.default_rng(seed), words.lengths > 0
    flagged_patients = np.unique(patient[has_text & is_flagged])
    other_patients = np.setdiff1d(patient[has_text], flagged_patients)
    if min(len(flagged_patients), len(other_patients)) < FEWEST_PATIENTS:
        return None
    held_out = [random.permutation(patients)[::HELD_OUT_EVERY] for patients in (flagged_patients, other_patients)]
    is_held_out = np.isin(patient, np.concatenate(held_out)) & has_text
    trial = _scores(words, has_text & ~is_held_out, is_flagged, random)
    if heavy_import("sklearn.metrics").roc_auc_score(is_flagged[is_held_out], trial[is_held_out]) < LEAST_AUROC:
        return None
    return _scores(words, has_text, is_flagged, random)


def _scores(
    words: WordMatrix, may_learn: np.ndarray, is_flagged: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Logistic regression on TF-IDF. Its strong penalty spreads the weight beyond the rules' own terms."""
    kinds = (np.flatnonzero(may_learn & is_of_kind) for is_of_kind in (is_flagged, ~is_flagged))
    rows = np.concatenate([random.permutation(kind)[:MOST_LEARNT] for kind in kinds])
    present, columns = words.training_rows(rows, fewest=2)
    if not len(columns):
        return np.zeros(len(words))
    tfidf = present.multiply(words.idf[columns]).multiply(1 / words.lengths[rows, None]).tocsr()
    logistic = heavy_import("sklearn.linear_model").LogisticRegression
    model = logistic(C=1, class_weight="balanced", solver="liblinear", random_state=0).fit(tfidf, is_flagged[rows])
    return words.sums(columns, model.coef_[0] * words.idf[columns]) / np.where(words.lengths > 0, words.lengths, 1)
