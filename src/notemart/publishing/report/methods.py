"""The methods, as a paragraph for each topic that this build has."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from notemart.core.errors import counted, listed
from notemart.publishing.report.marts import Marts
from notemart.publishing.report.outline import ClusteringOutline, ModelOutline, StagingOutline, StudyOutline

GAP_RULES = {
    "indicate": "each covariate with gaps gained a column that marks them",
    "fill": "gaps were not marked",
    "drop": "a covariate was left out of a fold in which over half of it was missing",
}


@dataclass(frozen=True)
class Methods:
    """Each method gives the sentences of one topic, or none if the build has nothing of it."""

    study: StudyOutline
    has_patient_ids: bool
    mart: Marts

    @property
    def models(self) -> dict[str, ModelOutline]:
        """Those that ran."""
        ran = set(self.mart("model_fits")["model"])
        return {name: model for name, model in self.study.models.items() if name in ran}

    @property
    def learners(self) -> list[ModelOutline]:
        return [model for model in self.models.values() if model.learns]

    @property
    def are_judged(self) -> bool:
        """Before there are labels, rules score the cases and nothing is measured."""
        return bool(self.models) and self.mart("model_metrics")["value"].count() > 0

    @property
    def chooses_thresholds(self) -> bool:
        return any(model.fixed_threshold is None for model in self.models.values())

    @property
    def has_sites(self) -> bool:
        return self.mart("site_pools")["site"].n_unique() > 1

    @property
    def facts(self) -> set[str]:
        """Those that hold, of the facts on which it depends whether an item of the checklist applies."""
        models = self.models.values()
        has_fixed_models = bool(self.study.frozen_models) or not all(model.learns for model in models)
        holds = {
            "development": bool(self.learners),
            "evaluation": has_fixed_models or not self.mart("temporal_split").is_empty(),
            "updating": any(model.is_recalibrated for model in models),
            "sites": self.has_sites,
        }
        return {fact for fact, is_true in holds.items() if is_true}

    def validation(self) -> Iterator[str]:
        if not self.are_judged:
            return
        evaluation = self.study.evaluation
        kept_together = "each patient" if self.has_patient_ids else "long notes that are near copies"
        scored = f" and scoring only {evaluation.scored_folds} of the folds" if evaluation.scored_folds else ""
        yield (
            f"Models were compared by {evaluation.folds}-fold cross-validation "
            f"with {counted(evaluation.repeats, 'repeat')}, keeping {kept_together} in one fold{scored}."
        )
        if self.learners:
            yield "Each fold was scored by a model that had learnt only from the other folds."
            yield (
                "Settings, calibration and thresholds that the study does not fix were chosen within those training "
                f"folds, by an inner {evaluation.inner_folds}-fold cross-validation."
            )
        if len(self.learners) < len(self.models):
            yield "Rules and scores that learn nothing were judged on the same folds."
        for by, start in self.mart("temporal_split").select("split_by", "split_at").unique().rows():
            yield f"Models were fitted again on the cases whose {self.study.attribute_title(by)} is before {start}."
            yield f"They were then tested on the later cases{' of other patients' if self.has_patient_ids else ''}."
        if not self.has_patient_ids:
            yield "Patient ids were missing, so one person's cases may lie in several folds, which flatters a model."

    def predictors(self) -> Iterator[str]:
        transforms = self._read("covariate")["transform"]
        if transforms.str.contains("standardised").any():
            logged = ", after a logarithm where the table says so" if transforms.str.contains("logged").any() else ""
            yield f"A numeric covariate was standardised and entered as one term{logged}."
        if transforms.str.contains("category").any():
            yield "A categorical covariate got a column for each category."
        if self._reads_values:
            yield "Each summary of a measurement or extracted value was entered as one term: its normal score."
        if self.learners:
            yield "Vocabularies, scales and everything else that is learnt came from the training folds alone."
        if self.models and self.study.predictions:
            yield "A prediction read no text, code or measurement that is dated after its moment."

    def missing_data(self) -> Iterator[str]:
        if not self.are_judged:
            return
        yield "Outcomes were never imputed: a case without a label is in no figure."
        by_rule: dict[str, list[str]] = {}
        for name, model in self.models.items():
            if model.gap_rule:
                by_rule.setdefault(model.gap_rule, []).append(name)
        if by_rule:
            yield "A missing covariate was filled once, with the training folds' median or commonest category."
        for rule, names in by_rule.items():
            yield f"In {self._listed(names)}, {GAP_RULES[rule]}."
        if self._reads_values:
            yield (
                "A missing measurement or extracted value was filled once with the training folds' median, and a "
                "column marks where it was missing."
            )
        if self.learners:
            yield "There was no multiple imputation. The table of predictors says what was done where each was missing."
        if any(model.is_imported for model in self.models.values()):
            yield "A case without an imported score was left out of that model's figures."

    def imbalance(self) -> Iterator[str]:
        if self.learners and any(task.kind != "continuous" for task in self.study.tasks.values()):
            yield "No class was oversampled, undersampled or given more weight to balance the classes."
            yield "So no risk had to be corrected for that. The table of models says which were calibrated."

    def output(self) -> Iterator[str]:
        outputs = {
            "probability": "a probability",
            "margin": "a score that only ranks cases",
            "rule": "yes or no",
            "value": "an estimate of the number",
        }
        scored = self.mart("predictions").filter(pl.col("model").is_in(list(self.models)))
        for kind, output in outputs.items():
            if names := set(scored.filter(score_kind=kind)["model"].unique()):
                yield f"The output of {self._listed([name for name in self.models if name in names])} is {output}."
        if self.models and any(task.kind == "binary" for task in self.study.tasks.values()):
            yield "A case is flagged when its score reaches the model's threshold."

    def measures(self) -> Iterator[str]:
        if not self.are_judged:
            return
        evaluation = self.study.evaluation
        if any(task.kind == "binary" for task in self.study.predictions):
            yield (
                "Discrimination was measured by AUROC, calibration by a plot, observed over expected events, and the "
                "calibration intercept and slope, and usefulness by net benefit."
            )
        yield (
            "Figures are pooled over the folds of the first repeat, with 95% intervals from "
            f"{evaluation.resamples:,} resamples of {'patients' if self.has_patient_ids else 'cases'}."
        )
        if "calibration_slope" in self.mart("model_metrics")["metric"]:
            yield "Intervals of calibration are by profile likelihood, with a robust variance."
        if len(self.models) > 1:
            yield (
                "A difference is that between two such figures. Its 95% interval, on which the verdict rests, is from "
                "the Nadeau-Bengio corrected t-test over the folds of all repeats. Stars rest on Holm's adjustment "
                "over the comparisons with the best model."
            )
        if compared := evaluation.primary_comparison:
            yield f"The primary comparison, of {self._listed(compared)}, was not adjusted for multiple tests."
            yield "No margin of non-inferiority was tested."
        yield "Each model was tested against guessing by its ranking of the cases, allowing for the number of models."

    def sampling(self) -> Iterator[str]:
        if set(self.mart("task_designs")["design"]) - {"none"}:
            yield "Where labels were sampled, figures and thresholds use the sampling weights."
            yield "With strata, the intervals come from a beta-binomial posterior in each stratum, not from resamples."

    def sites(self) -> Iterator[str]:
        if self.are_judged and self.has_sites:
            yield "Folds mix the sites, so a site's figures come from models that also learnt from its other cases."
            yield "No model has a random effect for the site, and no interval allows for clustering by site."
            if (self.mart("site_pools")["sites"] > 1).any():
                yield "Sites with too few events were pooled, and a pool's figure can hide a site where a model fails."
            if not self.mart("site_transfer").is_empty():
                yield "Each site or pool was also left out in turn, and scored by a model that learnt from the others."

    def staging(self) -> Iterator[str]:
        if self.study.staging:
            yield _staging(self.study.staging)

    def clusterings(self) -> Iterator[str]:
        return map(_clustering, self.study.clusterings)

    def extraction(self) -> Iterator[str]:
        if reports := self.study.reports:
            yield f"Fields of {listed(reports)} reports were extracted by {listed(self.study.extraction_methods)}."

    def frozen(self) -> Iterator[str]:
        unknown = set(self.mart("frozen_predictions").filter(pl.col("was_in_training").is_null())["model"])
        return _frozen_models(self.study, self.has_patient_ids, unknown)

    def software(self) -> Iterator[str]:
        for versions, run_id in self.mart("runs").select("versions", "run_id").rows():
            packages = [f"{package} {version}" for package, version in json.loads(versions).items()]
            yield f"The analysis had these at hand, and may not have needed all: {listed(packages)}."
            yield f"Its seed is {self.study.seed}, and {run_id[:12]} identifies its inputs, settings and versions."
        if self.study.models_to_freeze:
            yield (
                f"The study freezes {self._listed(self.study.models_to_freeze)}: the whole model, fitted on all "
                "labelled cases, in a folder that scores new ones."
            )
        elif self.learners:
            yield "This page does not hold a whole model, and the study saves none for others to apply."

    @property
    def _reads_values(self) -> bool:
        return bool(self._read("measurement", "extracted value")["transform"].str.contains("normal scores").any())

    def _read(self, *kinds: str) -> pl.DataFrame:
        return self.mart("predictors").filter(pl.col("kind").is_in(kinds), role="predictor")

    def _listed(self, models: Sequence[str]) -> str:
        return listed([self.study.model_in_prose(name) for name in models])


def _staging(staging: StagingOutline) -> str:
    def window(hours: int | None) -> str:
        return f"{hours} hours" if hours else "the whole stay"

    return (
        f"Kidney injury was staged by KDIGO 2012 against a {staging.baseline} baseline "
        f"of up to {staging.baseline_days} days, "
        f"with creatinine over {window(staging.creatinine_hours)} and urine over {window(staging.urine_hours)}."
    )


def _clustering(clustering: ClusteringOutline) -> str:
    return (
        f"The clustering {clustering.name} is the tightest of {counted(clustering.runs, 'run')} of k-means "
        f"with k = {clustering.k}, on {clustering.embedder} vectors of {listed(clustering.fields)}."
    )


def _frozen_models(study: StudyOutline, has_patient_ids: bool, unknown_overlap: Collection[str]) -> Iterator[str]:
    """`unknown_overlap` names the frozen models that may have learnt from the cases that they scored."""
    names: Sequence[str] = study.frozen_models
    if declared := [name for name in names if name in study.declared_new]:
        yield f"{listed(declared)} ran as frozen. The study says that these cases are new to it, which is unchecked."
    if checked := [name for name in names if name not in {*unknown_overlap, *declared}]:
        unseen = "patients" if has_patient_ids else "cases"
        yield f"{listed(checked)} ran as frozen, and is measured only on {unseen} whose ids it was not trained on."
    if unknown := [name for name in names if name in unknown_overlap]:
        yield f"{listed(unknown)} ran as frozen, and is not measured: the overlap with its training data is unknown."
