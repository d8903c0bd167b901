"""Model-written sentences, each aimed at a kind of fault. An empty `expected` means that no value is stated."""

from functools import cache
from pathlib import Path

import polars as pl
import pytest

from notemart.extraction.rules import Rules
from notemart.extraction.values import extracted_rows
from notemart.study.loading import load_study

PROBES = Path(__file__).parent / "probes"


@cache
def rules_for(report_type):
    return Rules(load_study(str(PROBES / "value_probe_types.yml")).reports[report_type].type)


def described(probe):
    return f"{probe['kind']}: {probe['text']}"


@pytest.mark.parametrize(
    "probe", pl.read_csv(PROBES / "value_probes.csv", infer_schema=False).to_dicts(), ids=described
)
def test_probe(probe):
    rules = rules_for(probe["report_type"])
    fields = rules.report_type.columns
    stated = extracted_rows(rules, fields, [probe["text"]]).filter(field=probe["field"], status="stated")
    if probe["expected"] is None:
        assert stated.is_empty()
    elif fields[probe["field"]].range:
        assert stated["value_number"].to_list() == [pytest.approx(float(probe["expected"]), abs=0.005)]
    else:
        assert stated["value_text"].to_list() == [probe["expected"]]
