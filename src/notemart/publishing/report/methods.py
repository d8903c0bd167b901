"""The methods paragraph."""

from collections.abc import Collection, Iterator, Sequence

from notemart.core.errors import counted, listed
from notemart.publishing.report.outline import ClusteringOutline, EvaluationOutline, StagingOutline, StudyOutline


def methods_paragraph(
    study: StudyOutline,
    models_run: Collection[str],
    has_patient_ids: bool,
    unknown_overlap: Collection[str],
    designs: Collection[str],
) -> str:
    """`unknown_overlap` names the frozen models that may have learnt from the cases that they scored."""
    sentences = []
    if study.staging:
        sentences.append(_staging(study.staging))
    descriptions = [f"{name} is {model.method}" for name, model in study.models.items() if name in models_run]
    if descriptions:
        sentences += _cross_validation(study.evaluation, has_patient_ids)
        if any(task.purpose == "prediction" for task in study.tasks.values()):
            sentences.append(_text_of_predictions(study.fields_known_beforehand))
        sentences.append(f"The model {'; '.join(descriptions)}.")
    if set(designs) - {"none"}:
        sentences.append(
            "Where labels were sampled, figures and thresholds use the sampling weights. "
            "With strata, the intervals come from a beta-binomial posterior in each stratum, and not from resamples."
        )
    sentences += map(_clustering, study.clusterings)
    if study.reports:
        sentences.append(
            f"Fields of {listed(study.reports)} reports were extracted by {listed(study.extraction_methods)}."
        )
    sentences += _frozen_models(study.frozen_models, has_patient_ids, unknown_overlap)
    return " ".join(sentences)


def _staging(staging: StagingOutline) -> str:
    def window(hours: int | None) -> str:
        return f"{hours} hours" if hours else "the whole stay"

    return (
        f"Kidney injury was staged by KDIGO 2012 against a {staging.baseline} baseline "
        f"of up to {staging.baseline_days} days, "
        f"with creatinine over {window(staging.creatinine_hours)} and urine over {window(staging.urine_hours)}."
    )


def _cross_validation(evaluation: EvaluationOutline, has_patient_ids: bool) -> Iterator[str]:
    kept_together = "each patient" if has_patient_ids else "long notes that are near copies"
    scored = f" and scoring only {evaluation.scored_folds} of the folds" if evaluation.scored_folds else ""
    yield (
        f"Models were compared by {evaluation.folds}-fold cross-validation "
        f"with {counted(evaluation.repeats, 'repeat')}, keeping {kept_together} in one fold{scored}."
    )
    yield "Settings and thresholds were chosen within the training folds."
    resampled = "patients" if has_patient_ids else "cases"
    yield (
        "Figures are those of the first repeat, "
        f"with 95% intervals from {evaluation.resamples:,} resamples of {resampled}."
    )
    yield "Intervals of calibration are by profile likelihood, with a robust variance."
    yield (
        "Verdicts rest on each difference's 95% interval, from the Nadeau-Bengio corrected t-test over all folds, "
        "and stars on Holm's adjustment over the comparisons with the best model."
    )
    if evaluation.primary_comparison:
        yield f"The primary comparison, of {listed(evaluation.primary_comparison)}, was not adjusted."
    yield "Each model was tested against guessing by its ranking of the cases, allowing for the number of models."
    if not has_patient_ids:
        yield "Patient ids were missing, so one person's cases may lie in several folds, which flatters a model."


def _text_of_predictions(known_beforehand: Sequence[str]) -> str:
    sentence = "Predictions read only text dated up to each case's index time"
    if known_beforehand:
        return f"{sentence}, and undated text in {listed(known_beforehand)}, which the study declares known by then."
    return f"{sentence}."


def _clustering(clustering: ClusteringOutline) -> str:
    return (
        f"The clustering {clustering.name} is the tightest of {counted(clustering.runs, 'run')} of k-means "
        f"with k = {clustering.k}, on {clustering.embedder} vectors of {listed(clustering.fields)}."
    )


def _frozen_models(names: Sequence[str], has_patient_ids: bool, unknown_overlap: Collection[str]) -> Iterator[str]:
    if known := [name for name in names if name not in unknown_overlap]:
        unseen = "patients that it never saw" if has_patient_ids else "cases whose ids it was not trained on"
        yield f"{listed(known)} ran as frozen, and is measured only on {unseen}."
    if unknown := [name for name in names if name in unknown_overlap]:
        yield f"{listed(unknown)} ran as frozen, and is not measured: the overlap with its training data is unknown."
