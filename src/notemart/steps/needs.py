"""What each part of a study cannot run without. SQL skips a part whose needs the data does not meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from notemart.core.timeframes import WHOLE_RECORD, Timeframe
from notemart.prediction.value_windows import MEASUREMENTS
from notemart.study.plan import Plan


@dataclass(frozen=True)
class StudyPart:
    part: str  # its kind, in the words that notices use
    name: str
    task: str | None
    timeframe: Timeframe
    fields: Sequence[str] = ()
    code_fields: Sequence[str] = ()
    attributes: Sequence[str] = ()
    rules: Sequence[str] = ()
    inputs: Sequence[str] = ()


def need_rows(plan: Plan) -> Iterator[dict[str, str | None]]:
    for part in _parts(plan):
        rules = [plan.study.rules[rule] for rule in part.rules]
        needs = {
            "text": sorted({*part.fields, *(field for rule in rules for field in rule.fields)}),
            "codes": part.code_fields,
            "attribute": part.attributes,
            "rule": part.rules,
            "input": [*part.inputs, *(["codes"] if any(rule.code_sets for rule in rules) else [])],
        }
        about = {"part": part.part, "name": part.name, "task": part.task, "timeframe": part.timeframe.name}
        for kind, names in needs.items():
            for name in names:
                yield about | {"kind": kind, "need": name}


def _parts(plan: Plan) -> Iterator[StudyPart]:
    study, catalog = plan.study, plan.catalog
    for task, name in plan.runs():
        yield StudyPart(
            "model",
            name,
            task,
            study.tasks[task].timeframe,
            fields=catalog.fields_read(name),
            code_fields=[field for needs in catalog.needs(name) if needs.reads_codes for field in needs.fields],
            attributes=catalog.attributes_read(name, required_only=True),
            rules=catalog.rules_read(name, task),
            inputs=[*{need.source for need in catalog.values_read(name)} & {MEASUREMENTS}],
        )
    for name, frozen in study.frozen.items():
        reads, timeframe = frozen.reads, study.tasks[frozen.task].timeframe
        yield StudyPart(
            "frozen model",
            name,
            frozen.task,
            timeframe,
            fields=reads.fields,
            attributes=reads.attributes,
            rules=reads.rules,
            inputs=[*reads.sources & {MEASUREMENTS}],
        )
    for name, clustering, timeframe in plan.clusterings_run():
        code_fields = clustering.fields if clustering.embedder == "bag_of_codes" else []
        yield StudyPart("clustering", name, None, timeframe, fields=clustering.fields, code_fields=code_fields)
        yield StudyPart("expert agreement of", name, None, timeframe, attributes=clustering.experts)
    for name, settings in study.tasks.items():
        yield StudyPart("label rule of", name, name, plan.label_timeframe(name), rules=settings.label_rules)
        strata_attributes, strata_rules = plan.strata_attributes(name), plan.strata_rules(name)
        yield StudyPart("strata of", name, name, WHOLE_RECORD, attributes=strata_attributes, rules=strata_rules)
    for exclusion in plan.exclusions():
        name = exclusion.task or "kdigo"
        yield StudyPart("exclusions of", name, exclusion.task, exclusion.timeframe, rules=[exclusion.rule])
    for name, cohort in study.cohorts.items():
        if cohort.rule:
            yield StudyPart("cohort", name, None, WHOLE_RECORD, rules=[cohort.rule])
    if study.kdigo:
        yield StudyPart("staging by", "kdigo", None, WHOLE_RECORD, inputs=["measurements"])
