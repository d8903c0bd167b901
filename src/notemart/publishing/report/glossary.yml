# A term is shown if a word on the page starts with it, in either letter case.
AUPRC: The area under the curve of PPV against sensitivity. Guessing gives the share of cases that have the outcome.
AUROC: The area under the ROC curve, or c statistic. It is the chance that a case with the outcome scores above one without.
Brier score: The mean squared difference between the risk and what happened, as 0 or 1.
Covariate: A value that a case has once, such as age.
Cross-validation: The cases are split into parts, called folds. Each is scored by a model that was fitted to the others.
F1: The harmonic mean of PPV and sensitivity.
Holm's adjustment: Raises p-values to allow for how many comparisons were made.
Indicator: A predictor that is 1 or 0, such as whether a value is missing.
L1 or L2 penalty: Lasso or ridge regression. Both shrink the weights towards 0, to limit overfitting.
Label: What the data record as a case's true outcome or class.
Log loss: A measure of error in risks, which punishes confident mistakes the most.
Nadeau-Bengio: A correction that widens an interval, because the folds share most of their training cases.
Normal score: A value's rank, put on the scale of a normal distribution, so that extreme values do not dominate.
NPV: Negative predictive value. The share of the cases that are not flagged that are truly without the outcome.
Platt scaling: A logistic regression that turns a model's scores into risks, fitted on cases that the model had not learnt from.
PPV: Positive predictive value, or precision. The share of the flagged cases that truly have the outcome.
RMSE: The root mean squared error, in the outcome's own unit.
TF-IDF: Counts of the words in a text, and of runs of words (n-grams), weighted so that rarer ones count for more.
