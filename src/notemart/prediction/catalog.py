"""A set of models that may be built from each other: which tasks each scores, and what it reads."""

from collections.abc import Mapping
from dataclasses import dataclass

from notemart.finetuning.settings import Tuning
from notemart.prediction.features.base import Needs
from notemart.prediction.settings import MAJORITY, Model, ScoreKind, Target
from notemart.prediction.value_windows import ValueNeed


@dataclass(frozen=True)
class Catalog:
    models: Mapping[str, Model]
    tasks: Mapping[str, Target]
    tunings: Mapping[str, Tuning]

    def runs(self) -> list[tuple[str, str]]:
        """Each task with each model that the marts show for it."""
        shown = [name for name, model in self.models.items() if model.enabled and model.listed]
        return [(task, name) for task in self.tasks for name in shown if self.scores(name, task)]

    def scores(self, name: str, task: str) -> bool:
        model = self.models[name]
        if model.rule and not model.rule_for(task):
            return False
        return task in (model.tasks or self.tasks)

    def score_kind(self, name: str, task: str) -> ScoreKind:
        model = self.models[name]
        if self.tasks[task].kind == "continuous":
            return "value"
        if model.cascade:
            return self.score_kind(model.cascade[-1], task)
        if model.rule or model.extracted:
            return "rule"
        if model.imported:
            return "probability" if model.imported.recalibrate else model.imported.score_kind
        return "margin" if model.gives_margins else "probability"

    def with_members(self, name: str) -> list[Model]:
        """A model and every model that it is built from."""
        models = [self.models[name]]
        for member in self.models[name].members:
            models += self.with_members(member)
        return models

    def is_fixed(self, name: str) -> bool:
        """Whether it can score cases without any label to learn from."""
        return name != MAJORITY and not any(model.learns for model in self.with_members(name))

    def needs(self, name: str) -> list[Needs]:
        """Those of each feature of a model and its members."""
        return [feature.needs() for model in self.with_members(name) for feature in model.features.values()]

    def fields_read(self, name: str) -> list[str]:
        fields = {field for needs in self.needs(name) for field in needs.fields}
        return sorted(fields | {self.tunings[tuning].field for tuning in self.tunings_read(name)})

    def vectors_read(self, name: str) -> set[tuple[str, str]]:
        """Each embedder with each text field that it embeds."""
        pairs = set()
        for needs in self.needs(name):
            pairs |= {(embedder, field) for embedder in needs.embedders for field in needs.fields}
        return pairs

    def tunings_read(self, name: str) -> list[str]:
        if name == MAJORITY:
            return []
        as_embedders = {embedder for embedder, _ in self.vectors_read(name)}
        as_heads = {model.tuned for model in self.with_members(name)}
        return sorted(tuning for tuning in self.tunings if tuning in as_embedders or tuning in as_heads)

    def attributes_read(self, name: str, required_only: bool = False) -> list[str]:
        attributes = {model.imported.column for model in self.with_members(name) if model.imported}
        for needs in self.needs(name):
            attributes.update(needs.attributes)
            if not required_only:
                attributes.update(needs.optional_attributes)
        return sorted(attributes)

    def rules_read(self, name: str, task: str) -> list[str]:
        as_features = {rule for needs in self.needs(name) for rule in needs.rules}
        as_models = {rule for model in self.with_members(name) if (rule := model.rule_for(task))}
        return sorted(as_features | as_models)

    def values_read(self, name: str) -> list[ValueNeed]:
        return [need for needs in self.needs(name) for need in needs.values]

    def fields_embedded_by(self, tuning: str) -> set[str]:
        return {field for name in self.models for embedder, field in self.vectors_read(name) if embedder == tuning}

    def head_tasks(self, tuning: str, task: str) -> list[str]:
        """The tasks that a tuning learns when it serves one. All have its purpose and its moment of prediction."""
        settings, timeframe = self.tunings[tuning], self.tasks[task].timeframe
        if settings.heads == "none":
            return []
        alike = [name for name in settings.tasks or self.tasks if self.tasks[name].timeframe == timeframe]
        if settings.heads == "all":
            return alike
        return [task] if task in alike else alike[:1]
