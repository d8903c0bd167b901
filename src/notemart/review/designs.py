"""What a task's samples make of its population: each chart's label and weight, and the sample that judges the task."""

from collections.abc import Mapping, Sequence

import polars as pl

from notemart.review.samples import Sample
from notemart.review.weights import strata_without_labels, weighted_charts

READINGS = pl.Schema(
    {"case_id": pl.String(), "label": pl.String(), "is_disputed": pl.Boolean(), "reviewers": pl.Int64()}
)
SAMPLE_CASES = pl.Schema(
    {
        **dict.fromkeys(("task", "sample", "use", "stratum"), pl.String()),
        **READINGS,
        **dict.fromkeys(("sample_number", "draw", "position"), pl.Int64()),
        **dict.fromkeys(("prior", "probability", "weight", "read_weight"), pl.Float64()),
        "is_given": pl.Boolean(),  # the sample's verdicts came by the labels input
        "edited_since_draw": pl.List(pl.String()),
        "judges": pl.Boolean(),
    }
)


def edited_rules(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """The rules that are new, or have another version."""
    return sorted(rule for rule, version in now.items() if then.get(rule) != version)


def sample_cases(
    task: str, samples: Sequence[Sample], charts: pl.DataFrame, population: pl.DataFrame, rules: Mapping[str, str]
) -> pl.DataFrame:
    """A row for each of a task's samples and each case of its frame that is still in the population.

    `samples` come oldest first, and `charts` are the task's `chart_verdicts`. `population` has `case_id`, and what
    the labels input says of it: `given_label` and `labellers`. `rules` are the present versions.
    A chart that was not read has no `reviewers`.
    """
    frames, judging = [pl.DataFrame(schema=SAMPLE_CASES)], None
    for number, sample in enumerate(samples, 1):
        frame = sample.frame.join(population, on="case_id", how="semi", maintain_order="left")
        read = charts.filter(sample=sample.name)
        is_given = read.is_empty()
        if is_given:
            read = _given_as_verdicts(frame, population)
        weighted = weighted_charts(frame, read.select(READINGS.names()))
        first_strata = set(sample.frame.filter(draw=1)["stratum"])
        if weighted["label"].count() and first_strata.isdisjoint(strata_without_labels(frame, weighted)):
            judging = sample.name
        rows = frame.join(weighted.select(*READINGS, "weight", "read_weight"), on="case_id", how="left")
        rows = rows.with_columns(sample=pl.lit(sample.name), use=pl.lit("validate"))
        edited = pl.lit(edited_rules(sample.draws[0].rules, rules), SAMPLE_CASES["edited_since_draw"])
        frames.append(rows.with_columns(sample_number=number, is_given=is_given, edited_since_draw=edited))
    training = charts.filter(use="train").with_columns(position=pl.int_range(1, pl.len() + 1), sample_number=0)
    frames.append(training.join(population, on="case_id", how="semi"))
    rows = pl.concat(frames, how="diagonal_relaxed")
    rows = rows.with_columns(task=pl.lit(task), judges=pl.col("sample").eq_missing(judging))
    return rows.select(SAMPLE_CASES.names()).cast(SAMPLE_CASES)


def _given_as_verdicts(frame: pl.DataFrame, population: pl.DataFrame) -> pl.DataFrame:
    """Labels that all lie within a sample were made by reading it elsewhere."""
    given = population.drop_nulls("labellers")
    if not given.join(frame.drop_nulls("position"), on="case_id", how="anti").is_empty():
        return pl.DataFrame(schema=READINGS)
    label = pl.col("given_label")
    return given.select("case_id", label=label, is_disputed=label.is_null(), reviewers="labellers")
