"""What follows from a study: which of its parts run, and what a build must prepare for them."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from notemart.clustering.settings import Clustering
from notemart.core.cache import fingerprint
from notemart.core.timeframes import AFTER_INDEX, WHOLE_RECORD, Timeframe
from notemart.encoders.settings import LEARNT_EMBEDDERS, Embedder, embedder_settings
from notemart.extraction.settings import Extractor
from notemart.inputs.settings import InputName
from notemart.prediction.catalog import Catalog
from notemart.prediction.value_windows import MEASUREMENTS
from notemart.review.settings import DEFAULT_LIMITS, Check, Limit
from notemart.rules.settings import CodeSet, shipped_code_sets
from notemart.study.schema import Study


class Exclusion(NamedTuple):
    task: str | None  # None stands for KDIGO staging
    rule: str
    timeframe: Timeframe


@dataclass(frozen=True)
class Plan:
    study: Study

    @cached_property
    def catalog(self) -> Catalog:
        """The models, and what each of them reads."""
        extractors, running = self.study.extractors, dict(self.extractors_run())
        idle = {method for name in extractors.keys() - running.keys() for method in extractors[name].methods(name)}
        # A model that only repeats an extractor is switched off with it.
        models = {
            name: model.model_copy(update={"enabled": False})
            if self.study.reports and model.extracted in idle
            else model
            for name, model in self.study.models.items()
        }
        return Catalog(models, self.study.tasks, self.study.tunings)

    # Settings, with their defaults filled in

    @property
    def all_code_sets(self) -> dict[str, CodeSet]:
        return shipped_code_sets() | self.study.code_sets

    def embedder(self, name: str) -> Embedder:
        return {"default": embedder_settings(), **self.study.embedders}[name]

    def limit(self, task: str, check: Check) -> Limit:
        """A task's own limit, or the study's, or the default."""
        settings = self.study.tasks[task]
        limit = DEFAULT_LIMITS[check]
        if check == "conflicting_text" and not settings.is_reviewed:
            limit = Limit()  # two patients with the same note can well have different outcomes
        for given in (self.study.quality.limits.get(check), settings.limits.get(check)):
            if given:
                limit = limit.model_copy(update=given.model_dump(exclude_unset=True))
        return limit

    @property
    def numbers_its_cases(self) -> bool:
        sources = self.study.inputs.get("cases") or self.study.inputs.get("notes", [])
        return any(source.numbers_its_cases for source in sources)

    # What runs

    def runs(self) -> list[tuple[str, str]]:
        """Each task with each model that the marts show for it."""
        return self.catalog.runs()

    def exclusions(self) -> Iterator[Exclusion]:
        study = self.study
        for name, task in study.tasks.items():
            yield from (self._exclusion(name, rule, task.timeframe) for rule in task.exclude)
        if study.kdigo:
            staged_for = {task.timeframe for task in study.tasks.values() if task.label and task.label.kdigo}
            earliest = min([0, *(timeframe.predict_at for timeframe in staged_for)])
            timeframe = WHOLE_RECORD if staged_for == {WHOLE_RECORD} else Timeframe("prediction", earliest)
            yield from (self._exclusion(None, rule, timeframe) for rule in study.kdigo.exclude)

    def _exclusion(self, task: str | None, rule: str, timeframe: Timeframe) -> Exclusion:
        if timeframe.purpose == "prediction":
            return Exclusion(task, rule, self.study.rules[rule].timeframe_as_exclusion(timeframe.predict_at))
        return Exclusion(task, rule, timeframe)

    def label_timeframe(self, task: str) -> Timeframe:
        """How a task's label rule reads dates. One of codes states its own window."""
        is_prediction = self.study.tasks[task].purpose == "prediction"
        return AFTER_INDEX if is_prediction and self._label_terms(task) else WHOLE_RECORD

    def rules_run(self) -> set[tuple[str, Timeframe]]:
        """A rule sees everything, except where it serves a prediction."""
        study = self.study
        rules = {(exclusion.rule, exclusion.timeframe) for exclusion in self.exclusions()}
        for task, model in self.runs():
            rules |= {(rule, self._timeframe(task)) for rule in self.catalog.rules_read(model, task)}
        for frozen in study.frozen.values():
            rules |= {(rule, self._timeframe(frozen.task)) for rule in frozen.reads.rules}
        for name, settings in study.tasks.items():
            rules |= {(rule, self.label_timeframe(name)) for rule in settings.label_rules}
        rules |= {(rule, WHOLE_RECORD) for task in study.tasks for rule in self.strata_rules(task)}
        rules |= {(cohort.rule, WHOLE_RECORD) for cohort in study.cohorts.values() if cohort.rule}
        return rules

    def strata_rules(self, task: str) -> list[str]:
        """A name under `strata` is a rule if the study has one of that name, and otherwise an attribute."""
        return [name for name in self.study.tasks[task].strata if name in self.study.rules]

    def strata_attributes(self, task: str) -> list[str]:
        return [name for name in self.study.tasks[task].strata if name not in self.study.rules]

    def task_rules(self, task: str) -> list[str]:
        """The rules that a task's models and label read. Without any, the rule of its name, or its only cohorts'."""
        study = self.study
        models = [model for run_task, model in self.runs() if run_task == task]
        rules = {rule for model in models for rule in self.catalog.rules_read(model, task)}
        rules.update(study.tasks[task].label_rules)
        if not rules and task in study.rules:
            return [task]
        if not rules and len(study.tasks) == 1:
            rules = {cohort.rule for cohort in study.cohorts.values() if cohort.rule}
        return sorted(rules)

    def rule_versions(self, task: str) -> dict[str, str]:
        """Each of the task's rules, with a hash that changes when the study changes what the rule says."""
        versions = {}
        for name in self.task_rules(task):
            rule = self.study.rules[name]
            fields = [self.study.text[field].model_dump(mode="json", exclude_defaults=True) for field in rule.fields]
            own_code_sets = [self.study.code_sets.get(code_set) for code_set in rule.code_sets]
            settings = rule.model_dump(mode="json", exclude_defaults=True)
            versions[name] = fingerprint(settings, fields, own_code_sets)[:12]
        return versions

    def term_rules_run(self) -> dict[str, list[Timeframe]]:
        """Each rule of terms, with the timeframes that it reads. One that nothing uses still has its mentions."""
        used = sorted(self.rules_run())
        return {
            name: [timeframe for used_rule, timeframe in used if used_rule == name] or [WHOLE_RECORD]
            for name, rule in self.study.rules.items()
            if rule.terms
        }

    def clusterings_run(self) -> Iterator[tuple[str, Clustering, Timeframe]]:
        """Clusters are correlated with outcomes, so by default they see no more than the earliest prediction."""
        moments = [task.predict_at for task in self.study.tasks.values() if task.purpose == "prediction"]
        earliest = Timeframe("prediction", min(moments, default=0))
        for name, clustering in self.study.clusterings.items():
            if clustering.enabled:
                predicts = clustering.purpose == "prediction" if clustering.purpose else bool(moments)
                yield name, clustering, earliest if predicts else WHOLE_RECORD

    def extractors_run(self) -> list[tuple[str, Extractor]]:
        """Those that are switched on. One that joins others also needs two of them to be."""
        if not self.study.reports:
            return []
        enabled = {name: extractor for name, extractor in self.study.extractors.items() if extractor.enabled}
        return [
            (name, extractor)
            for name, extractor in enabled.items()
            if not extractor.method.members or len(enabled.keys() & extractor.method.members) > 1
        ]

    def preferred_methods(self, report: str) -> list[str]:
        """The order of the wide marts. A merged method leads, and its members add nothing that it has turned down."""
        members = {name: extractor.method.members for name, extractor in self.extractors_run()}
        merged = [name for name in members if members[name]]
        order: list[str] = []
        for name in dict.fromkeys([*self.study.reports[report].prefer, *merged, *self.methods()]):
            if not any(name in members.get(earlier, ()) for earlier in order):
                order.append(name)
        return order

    def methods(self) -> dict[str, int | None]:
        """The extraction methods in the marts, each with its training size."""
        methods: dict[str, int | None] = {}
        for name, extractor in self.extractors_run():
            methods |= extractor.methods(name)
        return methods

    def llms_asked(self, clustering: str) -> list[str]:
        names = dict.fromkeys(self.study.clusterings[clustering].llms)
        return [name for name in names if self.study.llms[name].enabled]

    # What those parts read

    def inputs_needed(self) -> set[InputName]:
        study = self.study
        fields = [study.text[name] for name, _ in self._documents_needed()]
        needed: set[InputName] = {"cases"}
        if study.reports or any(field.note_types or not field.code_systems for field in fields):
            needed.add("notes")
        has_code_rules = any(study.rules[rule].code_sets for rule, _ in self.rules_run())
        if has_code_rules or any(field.code_systems for field in fields):
            needed.add("codes")
        if study.kdigo or MEASUREMENTS in self.value_sources():
            needed.add("measurements")
        if any(not study.tasks[task].label for task, _ in self.runs()):
            needed.add("labels")
        return needed

    def value_sources(self) -> set[str]:
        """The input and the reports whose values models summarise."""
        sources = {need.source for _, model in self.runs() for need in self.catalog.values_read(model)}
        return sources.union(*(frozen.reads.sources for frozen in self.study.frozen.values()))

    def numeric_attributes(self) -> set[str]:
        """The attributes that are numbers if most of their values are."""
        attributes = self._attributes_of_models()
        for model in self.study.models:
            for needs in self.catalog.needs(model):
                attributes -= set(needs.categorical_attributes)
            imported = self.study.models[model].imported
            if imported and imported.may_hold_words:
                attributes.discard(imported.column)
        for frozen in self.study.frozen.values():
            attributes.update(frozen.reads.numeric_attributes)
        return attributes | self.study.evaluation.numeric_attributes

    def attributes_named(self) -> set[str]:
        attributes = self._attributes_of_models() | self.study.evaluation.attributes
        for name, task in self.study.tasks.items():
            attributes.update(task.attributes, self.strata_attributes(name))
        for _, clustering, _ in self.clusterings_run():
            attributes.update(clustering.experts)
        for frozen in self.study.frozen.values():
            attributes.update(frozen.reads.attributes, frozen.reads.numeric_attributes)
        return attributes

    def masked_terms(self) -> dict[str, list[str]]:
        """Each text field with the terms that phenotypes' models must not read in it, since they define a label."""
        masked: defaultdict[str, set[str]] = defaultdict(set)
        phenotypes = [task for task in self.study.tasks if self._timeframe(task) == WHOLE_RECORD]
        readers = [(task, self.catalog.fields_read(model)) for task, model in self.runs() if task in phenotypes]
        for _, clustering, timeframe in self.clusterings_run():
            if timeframe == WHOLE_RECORD:
                readers += [(task, clustering.fields) for task in phenotypes]
        for task, fields in readers:
            for field in fields:
                masked[field].update(self._label_terms(task))
        for frozen in self.study.frozen.values():
            for field, terms in frozen.masked_terms.items():
                masked[field].update(terms)
        return {field: sorted(terms) for field, terms in sorted(masked.items()) if terms}

    def documents_read(self) -> set[tuple[str, Timeframe]]:
        """Each text field with each timeframe in which it is read."""
        documents = self._documents_needed()
        for name, timeframes in self.term_rules_run().items():
            if WHOLE_RECORD in timeframes:
                documents.add((self.study.rules[name].field, WHOLE_RECORD))
        return documents

    def _documents_needed(self) -> set[tuple[str, Timeframe]]:
        """Those that the study cannot do without. A rule that nothing uses needs none."""
        documents: set[tuple[str, Timeframe]] = set()
        for task, model in self.runs():
            documents |= {(field, self._timeframe(task)) for field in self.catalog.fields_read(model)}
        for frozen in self.study.frozen.values():
            documents |= {(field, self._timeframe(frozen.task)) for field in frozen.reads.fields}
        for rule, timeframe in self.rules_run():
            if timeframe.purpose != "exclusion":
                documents |= {(field, timeframe) for field in self.study.rules[rule].fields}
        for _, clustering, timeframe in self.clusterings_run():
            documents |= {(field, timeframe) for field in clustering.fields}
        return documents

    def vectors_read(self, skipped: Container[tuple[str, str, str | None]] = ()) -> set[tuple[str, str, Timeframe]]:
        """Each pretrained embedder with each text field and timeframe that it must embed.

        `skipped` holds the kind, name and task of each part that the data does not let run.
        """
        vectors: set[tuple[str, str, Timeframe]] = set()
        for task, model in self.runs():
            if ("model", model, task) not in skipped:
                vectors |= {(*pair, self._timeframe(task)) for pair in self.catalog.vectors_read(model)}
        for name, frozen in self.study.frozen.items():
            if ("frozen model", name, frozen.task) not in skipped:
                vectors |= {(*pair, self._timeframe(frozen.task)) for pair in frozen.reads.vectors}
        for name, clustering, timeframe in self.clusterings_run():
            if ("clustering", name, None) not in skipped:
                vectors |= {(clustering.embedder, field, timeframe) for field in clustering.fields}
        learnt = {*LEARNT_EMBEDDERS, *self.study.tunings}
        return {(embedder, field, timeframe) for embedder, field, timeframe in vectors if embedder not in learnt}

    def services_called(self) -> set[str]:
        llms = {llm for name, _, _ in self.clusterings_run() for llm in self.llms_asked(name)}
        for _, extractor in self.extractors_run():
            llms.update(extractor.method.llms)
        embedders = [self.embedder(name) for name, _, _ in self.vectors_read()]
        services = {embedder.service for embedder in embedders if embedder.service}
        return services | {self.study.llms[llm].service for llm in llms}

    def _timeframe(self, task: str) -> Timeframe:
        return self.study.tasks[task].timeframe

    def _label_terms(self, task: str) -> list[str]:
        return [term for rule in self.study.tasks[task].label_rules for term in self.study.rules[rule].wanted_terms]

    def _attributes_of_models(self) -> set[str]:
        return {attribute for _, model in self.runs() for attribute in self.catalog.attributes_read(model)}
