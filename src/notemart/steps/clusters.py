"""Clusterings, and what is said about them."""

from collections.abc import Iterator, Mapping

import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyRelation

from notemart.clustering import agreement, explanations, outcomes, profiles, runs
from notemart.prediction.cases import Cases
from notemart.services.chat import Chat
from notemart.steps.build import Build
from notemart.steps.prediction import lazy_tables


def cluster_cases(build: Build, relations: Mapping[str, DuckDBPyRelation], skipped: pl.DataFrame) -> pa.Table:
    tables = lazy_tables(build, relations)
    frames = [pl.DataFrame(schema=runs.SCHEMA)]
    for name, settings, timeframe in build.plan.clusterings_run():
        if skipped.filter(part="clustering", name=name).is_empty():
            cases = Cases(timeframe.purpose, tables, timeframe.predict_at)
            frames.append(runs.cluster_runs(name, settings, cases, build.study.seed, build.cache))
    return pl.concat(frames).to_arrow()


def cluster_associations(members: DuckDBPyRelation, labels: DuckDBPyRelation, tasks: DuckDBPyRelation) -> pa.Table:
    ordered_tasks = tasks.filter("kind != 'multiclass'").select("task, kind").pl()
    labelled = labels.filter("label is not null").select("task, case_id, patient_id, label_number").pl()
    clusters = members.select("clustering, run, case_id, cluster").pl()
    return outcomes.cluster_outcomes(clusters, labelled.join(ordered_tasks, on="task")).to_arrow()


def partition_agreement(build: Build, members: pl.DataFrame, attributes: pl.DataFrame) -> pa.Table:
    return agreement.partition_agreement(build.study.clusterings, members, attributes).to_arrow()


def cluster_wording(build: Build, members: pl.DataFrame, documents: pl.DataFrame, cases: pl.DataFrame) -> pa.Table:
    frames = [pl.DataFrame(schema=profiles.SCHEMA)]
    for name, labelled, texts in _labelled_runs(build, members, documents):
        with_patients = texts.join(cases.select("case_id", "patient_id"), on="case_id")
        frames.append(profiles.cluster_profiles(name, labelled, with_patients))
    return pl.concat(frames).to_arrow()


def llm_labels(build: Build, members: pl.DataFrame, documents: pl.DataFrame) -> pa.Table:
    frames = [pl.DataFrame(schema=explanations.LABELS)]
    for name, chat, with_texts in _for_each_llm(build, members, documents):
        frames.append(explanations.llm_labels(name, chat, with_texts))
    return pl.concat(frames).to_arrow()


def partition_accounts(
    build: Build, members: pl.DataFrame, documents: pl.DataFrame, attributes: pl.DataFrame
) -> pa.Table:
    rows = []
    for name, chat, with_texts in _for_each_llm(build, members, documents):
        for number, expert in enumerate(build.study.clusterings[name].experts):
            both = with_texts.filter(run=1).join(agreement.expert_groups(attributes, expert), on="case_id")
            if both.height:
                account = explanations.partition_account(chat, both, seed=[build.study.seed, number])
                rows.append({"clustering": name, "expert_grouping": expert, **account})
    return pl.DataFrame(rows, explanations.ACCOUNTS).to_arrow()


def _labelled_runs(
    build: Build, members: pl.DataFrame, documents: pl.DataFrame
) -> Iterator[tuple[str, pl.DataFrame, pl.DataFrame]]:
    """Each clustering that ran, with the members of the runs that get labels, and each case's text."""
    for name, settings, timeframe in build.plan.clusterings_run():
        labelled = members.filter(pl.col("run") <= settings.labelled_runs, clustering=name)
        if labelled.height:
            yield name, labelled, profiles.clustered_texts(settings, timeframe, documents)


def _for_each_llm(
    build: Build, members: pl.DataFrame, documents: pl.DataFrame
) -> Iterator[tuple[str, Chat, pl.DataFrame]]:
    for name, labelled, texts in _labelled_runs(build, members, documents):
        for llm in build.plan.llms_asked(name):
            yield name, build.chat(llm), labelled.join(texts, on="case_id")
