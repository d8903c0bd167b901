"""How likely each case is to be a miss, by a text model that learns only which cases are flagged."""

import numpy as np

from notemart.core.runtime import heavy_import
from notemart.review.word_matrix import WordMatrix

FOLDS = 3
FEWEST_PATIENTS = 6  # flagged ones, and likewise unflagged
MOST_LEARNT = 2_000  # cases of either kind, in each fold
PENALTY_C = 1.0
LEAST_AUROC = 0.7  # below it, the text says too little about the flags to be trusted with the rest


def miss_scores(words: WordMatrix, is_flagged: np.ndarray, patient: np.ndarray, seed: int) -> np.ndarray | None:
    """A score for each case, or None if the text cannot tell. `patient` numbers the patients from 0.

    The scores are out of fold, since a model that had learnt a miss as a non-case would rank it low.
    """
    has_text = words.lengths > 0
    flagged_patients = np.bincount(patient, is_flagged & has_text) > 0
    other_patients = np.setdiff1d(patient[has_text], np.flatnonzero(flagged_patients))
    if min(flagged_patients.sum(), len(other_patients)) < FEWEST_PATIENTS:
        return None
    random = np.random.default_rng(seed)
    fold_of_patient = np.zeros(len(flagged_patients), int)
    for patients in (np.flatnonzero(flagged_patients), other_patients):
        fold_of_patient[patients] = random.permutation(len(patients)) % FOLDS
    fold, scores = fold_of_patient[patient], np.zeros(len(patient))
    for number in range(FOLDS):
        kinds = (np.flatnonzero((fold != number) & has_text & kind) for kind in (is_flagged, ~is_flagged))
        rows = np.concatenate([random.permutation(kind)[:MOST_LEARNT] for kind in kinds])
        scores[fold == number] = _scores(words, rows, is_flagged[rows])[fold == number]
    auroc = heavy_import("sklearn.metrics").roc_auc_score(is_flagged[has_text], scores[has_text])
    return scores if auroc >= LEAST_AUROC else None


def _scores(words: WordMatrix, rows: np.ndarray, is_flagged: np.ndarray) -> np.ndarray:
    """Logistic regression on TF-IDF, whose penalty spreads the weight beyond the rules' own terms."""
    present, columns = words.training_rows(rows, fewest=2)
    if not len(columns):
        return np.zeros(len(words))
    tfidf = present.multiply(words.idf[columns]).multiply(1 / words.lengths[rows, None]).tocsr()
    linear_model = heavy_import("sklearn.linear_model")
    model = linear_model.LogisticRegression(C=PENALTY_C, class_weight="balanced", solver="liblinear", random_state=0)
    model.fit(tfidf, is_flagged)
    sums = words.sums(columns, model.coef_[0] * words.idf[columns])
    return sums / np.where(words.lengths > 0, words.lengths, 1) + model.intercept_[0]
