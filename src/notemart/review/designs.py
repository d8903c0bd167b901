"""What a task's samples make of its population: each chart's label and weight, and the sample that judges the task."""

import json
from collections.abc import Mapping, Sequence

import polars as pl

from notemart.review.given_labels import READINGS, given_readings, merged_readings
from notemart.review.reading_order import fair_readings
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
        "is_out_of_order": pl.Boolean(),  # it was read, but cannot count until the gaps before it are filled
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


def counted_charts(sample: Sample, frame: pl.DataFrame, readings: pl.DataFrame) -> pl.DataFrame:
    """The `weighted_charts`, and those that wait without a weight. `frame` is what is still in the population.

    A chart waits if it `is_out_of_order`, or if its case came with a later draw of which a stratum has no label.
    """
    fair = fair_readings(sample, frame, readings)
    charts = weighted_charts(frame, fair).with_columns(is_out_of_order=False)
    joined_at = sample.drawn.group_by("stratum").agg(pl.col("draw").min()).filter(pl.col("draw") > 1)
    is_unknown = pl.col("stratum").is_in(strata_without_labels(frame, charts))
    waiting = joined_at.filter(is_unknown.any().over("draw"))["stratum"]
    charts = charts.with_columns(
        pl.when(~pl.col("stratum").is_in(waiting.implode())).then(pl.col("weight", "read_weight"))
    )
    out_of_order = frame.drop_nulls("position").join(readings.join(fair, on="case_id", how="anti"), on="case_id")
    return pl.concat([charts, out_of_order.with_columns(is_out_of_order=True)], how="diagonal_relaxed")


def can_judge(sample: Sample, frame: pl.DataFrame, weighted: pl.DataFrame) -> bool:
    """Whether each stratum of its first draw has a label. `frame` is its part that is still in the population."""
    first_strata = set(sample.frame.filter(draw=1)["stratum"])
    judged = weighted.drop_nulls("weight")
    return judged.height > 0 and first_strata.isdisjoint(strata_without_labels(frame, judged))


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
        weighted = counted_charts(sample, frame, merged_readings(charts.filter(sample=sample.name), given))
        if can_judge(sample, frame, weighted):
            judging = sample.name
        rows = frame.join(
            weighted.select(*READINGS, "weight", "read_weight", "is_out_of_order"), on="case_id", how="left"
        )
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
