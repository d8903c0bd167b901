"""What a task's samples make of its population: each chart's label and weight, and the sample that judges the task."""

import json
from collections.abc import Mapping, Sequence

import polars as pl

from notemart.review.given_labels import READINGS, given_readings, merged_readings
from notemart.review.samples import Sample
from notemart.review.verdict_log import chart_verdicts
from notemart.review.weights import strata_without_labels, weighted_charts

SAMPLE_CASES = pl.Schema(
    {
        **dict.fromkeys(("task", "sample", "use", "stratum"), pl.String()),
        **READINGS,
        **dict.fromkeys(("sample_number", "draw", "position"), pl.Int64()),
        **dict.fromkeys(("prior", "probability", "weight", "read_weight"), pl.Float64()),
        "is_given": pl.Boolean(),  # the labels input has a verdict on the chart
        "edited_rules": pl.List(pl.String()),  # of the whole sample
        "judges": pl.Boolean(),
    }
)


def edited_rules(sample: Sample, standing: pl.DataFrame, given: pl.DataFrame, rules: Mapping[str, str]) -> list[str]:
    """The present `rules` that were edited or added after one of the sample's charts was read, and may be fitted to it.

    `given` are its `given_readings`. They do not say when they were read, so any edit since their draw counts.
    """
    when_read = [json.loads(then) for then in standing.filter(sample=sample.name, settles=False)["rules"].unique()]
    when_read += [sample.draws[draw - 1].rules for draw in sample.drawn.join(given, on="case_id")["draw"].unique()]
    return sorted(rule for rule, version in rules.items() if any(then.get(rule) != version for then in when_read))


def can_judge(sample: Sample, frame: pl.DataFrame, weighted: pl.DataFrame) -> bool:
    """Whether each stratum of its first draw has a label. `frame` is its part that is still in the population."""
    first_strata = set(sample.frame.filter(draw=1)["stratum"])
    return weighted["label"].count() > 0 and first_strata.isdisjoint(strata_without_labels(frame, weighted))


def sample_cases(
    task: str, samples: Sequence[Sample], standing: pl.DataFrame, population: pl.DataFrame, rules: Mapping[str, str]
) -> pl.DataFrame:
    """A row for each of a task's samples and each case of its frame that is still in the population.

    `samples` come oldest first, and `standing` are the task's verdicts. `population` has `case_id`, and what
    the labels input says of it: `given_label` and `labellers`. `rules` are the present versions.
    A chart that was not read has no `reviewers`.
    """
    frames, judging = [pl.DataFrame(schema=SAMPLE_CASES)], None
    charts = chart_verdicts(standing)
    for sample in samples:
        frame = sample.frame.join(population, on="case_id", how="semi", maintain_order="left")
        given = given_readings(sample, samples, population.drop_nulls("labellers"))
        weighted = weighted_charts(frame, merged_readings(charts.filter(sample=sample.name), given))
        if can_judge(sample, frame, weighted):
            judging = sample.name
        rows = frame.join(weighted.select(*READINGS, "weight", "read_weight"), on="case_id", how="left")
        rows = rows.with_columns(
            sample=pl.lit(sample.name),
            use=pl.lit("validate"),
            sample_number=sample.number,
            is_given=pl.col("case_id").is_in(given["case_id"].implode()),
            edited_rules=pl.lit(edited_rules(sample, standing, given, rules), SAMPLE_CASES["edited_rules"]),
        )
        frames.append(rows)
    training = charts.filter(use="train").with_columns(position=pl.int_range(1, pl.len() + 1), sample_number=0)
    frames.append(training.join(population, on="case_id", how="semi"))
    rows = pl.concat(frames, how="diagonal_relaxed")
    rows = rows.with_columns(task=pl.lit(task), judges=pl.col("sample").eq_missing(judging))
    return rows.select(SAMPLE_CASES.names()).cast(SAMPLE_CASES)
