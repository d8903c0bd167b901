"""The part of a drafted study that says what is asked, and of which models."""

from collections.abc import Iterator
from typing import Any

from notemart.core.durations import in_words
from notemart.drafting.draft import Draft
from notemart.drafting.moment import commonest_names, has_data
from notemart.drafting.outcome import Outcome
from notemart.drafting.vocabulary import Heading
from notemart.drafting.yaml_text import comment, commented_out, entry, flow, wrapped_list
from notemart.inputs.settings import InputName

Features = dict[str, Any]


def task_lines(draft: Draft) -> Iterator[str]:
    features = features_of(draft)
    yield from _text_lines(draft, features)
    yield ""
    yield from _outcome_lines(draft, features)
    yield ""
    yield from _model_lines(draft, features)
    if subgroups := draft.attributes.subgroups:
        yield ""
        yield from entry("evaluation", {"slices": subgroups})


def features_of(draft: Draft) -> dict[str, Features]:
    """Each kind of data that the tasks may read, under the name of its model."""
    sources = draft.sources
    features: dict[str, Features] = {}

    def is_there(name: InputName) -> bool:
        return has_data(sources.dated(name), draft.moment) if draft.predicts else bool(sources.of(name))

    if covariates := list(draft.attributes.covariates):
        categorical = draft.attributes.categorical
        features["baseline"] = {
            "covariates": {"columns": covariates, "categorical": categorical} if categorical else covariates
        }
    if draft.predicts and is_there("measurements"):
        names = commonest_names(sources.dated("measurements"), draft.moment)
        features["measurements"] = {"measurements": names or "all"}
    if is_there("codes"):
        features["codes"] = {"bag_of_codes": "codes"}
    fields = ["text"] if is_there("notes") or draft.vouches_for_all_notes else []
    if draft.predicts and draft.vouched_types and not draft.vouches_for_all_notes:
        fields.append("known")
    if fields:
        features["words"] = {"tfidf": fields if fields[1:] else fields[0]}
    return features


def _text_lines(draft: Draft, features: dict[str, Features]) -> Iterator[str]:
    if not (draft.sources.of("notes") or "codes" in features) or not (draft.predicts or "codes" in features):
        return
    dated_only = {"dated_only": True} if draft.predicts else {}
    yield "text:"
    if draft.vouches_for_all_notes:
        yield from entry(
            "text", {"known_beforehand": True}, 2, "on your word, undated notes come before the prediction"
        )
    elif draft.sources.of("notes"):
        yield from entry("text", dated_only, 2, "a note without a date may tell of the outcome" if dated_only else "")
    if "codes" in features:
        systems = {system for source in draft.sources.of("codes") for system in source.rows["code_system"].unique()}
        yield from entry("codes", {"code_systems": sorted(systems)} | dated_only, 2)
    if not draft.predicts or draft.vouches_for_all_notes:
        return
    if draft.vouched_types:
        yield from entry("known", {"note_types": draft.vouched_types, "known_beforehand": True}, 2, "on your word")
    elif draft.undated_types:
        yield from comment(
            "Keep in this line only what is surely written before the prediction. Then uncomment it, and", 2
        )
        yield from comment("the model known_words.", 2)
        yield f"  # known: {flow({'note_types': draft.undated_types, 'known_beforehand': True})}"


def _outcome_lines(draft: Draft, features: dict[str, Features]) -> Iterator[str]:
    if draft.predicts:
        yield "# A prediction reads only what was known at its moment. A phenotype asks what the notes state."
    else:
        yield "# A phenotype reads every note, so its scores say nothing of how well the outcome can be foreseen."
    if draft.moment and draft.choices.predict_at is None:
        yield f"# Little of the data precedes index_at, so the prediction is made {in_words(draft.moment)} after it."
    tasks = {outcome.task: _task(draft, outcome, features) for outcome in draft.outcomes}
    if any("classes" in task for task in tasks.values()):
        yield "# Where two classes are listed, the second is the positive one."
    if draft.chosen:
        yield "tasks:"
        for name, task in tasks.items():
            yield from entry(name, task, 2)
    else:
        yield "# Choose the outcome: uncomment its line."
        yield "tasks: {"
        yield from (f"  # {name}: {flow(task)}," for name, task in tasks.items())
        yield "}"


def _task(draft: Draft, outcome: Outcome, features: dict[str, Features]) -> dict[str, Any]:
    task: dict[str, Any] = {"title": title_of(outcome), "purpose": draft.purpose_of(outcome)}
    if outcome.kind != "binary":
        task["kind"] = outcome.kind
    if outcome.classes:
        task["classes"] = outcome.classes
    if moment := draft.moment_of(outcome):
        task["predict_at"] = f"{'-' if moment < 0 else ''}{in_words(moment)}"
    if outcome.stay_end and task["purpose"] == "prediction":
        task["at_risk"] = "in_hospital"
    # Whether a case has text by the moment of prediction must not decide whether it is counted.
    if task["purpose"] == "prediction" or features.keys() & {"baseline", "codes"}:
        task["require_text"] = False
    return task


def title_of(outcome: Outcome) -> str:
    """Plain words for a death, and otherwise its heading, with the words apart if they can all be told."""
    heading = Heading.of(outcome.task)
    if outcome.is_death and outcome.stay_end:
        return "Death in hospital" if heading.has("in_stay") else "Death during the stay"
    if outcome.is_death and heading.has_only("death", "in_stay") and heading.has("in_stay") and not outcome.is_timed:
        return "Death in hospital"
    if outcome.is_death and heading.has_only("death", "time"):
        return "Death"
    is_run_together = outcome.task.isalpha() and "".join(heading.words) == outcome.task
    title = " ".join(heading.words if is_run_together else outcome.task.split("_"))
    title = title.removeprefix("outcome ").capitalize()
    return f"{title} ({outcome.classes[1]})" if len(outcome.classes) == 2 else title


def _model_lines(draft: Draft, features: dict[str, Features]) -> Iterator[str]:
    offers_text = draft.predicts and draft.undated_types and not (draft.vouched_types or draft.vouches_for_all_notes)
    known_words = commented_out(entry("known_words", {"features": {"tfidf": "known"}}, 2), 2) if offers_text else []
    if not features:
        yield from comment("Nothing is known to come before the outcome, so no model can learn yet.")
        yield from ["models: {", *known_words, "}"] if known_words else []
    else:
        yield "models:"
        yield from _feature_models(features)
        yield from known_words
    if unsure := [column.name for column in draft.attributes.unsure]:
        yield from comment(
            f"These may follow the outcome. Make a covariate only of one that cannot: {', '.join(unsure)}"
        )


def _feature_models(features: dict[str, Features]) -> Iterator[str]:
    """`combined` repeats the others' features through YAML's aliases."""
    is_combined = len(features) > 1
    for name, feature in features.items():
        ((kind, settings),) = feature.items()
        anchor = f"&{name} " if is_combined and not isinstance(settings, str) else ""
        line = f"  {name}: {{features: {{{kind}: {anchor}{flow(settings)}}}}}"
        if len(line) <= 120:
            yield line
            continue
        yield from (f"  {name}:", "    features:", f"      {kind}: {anchor}".rstrip())
        if isinstance(settings, dict):
            yield from (line for key, value in settings.items() for line in entry(key, value, 8))
        else:
            yield from wrapped_list(settings, " " * 8, " " * 9)
    if is_combined:
        parts = [
            f"{kind}: {settings if isinstance(settings, str) else '*' + name}"
            for name, feature in features.items()
            for kind, settings in feature.items()
        ]
        yield f"  combined: {{features: {{{', '.join(parts)}}}}}"
    if "words" in features:
        meaning = {"features": {"embedding": features["words"]["tfidf"]}, "enabled": False}
        yield from entry("meaning", meaning, 2, "slower: build --with meaning")
