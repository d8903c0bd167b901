"""The shipped types read the ways in which reports and letters put things."""

from pathlib import Path

import pytest
import yaml

import notemart

WORDINGS = Path(__file__).with_name("wordings")


@pytest.mark.parametrize("report_type", ["echo", "renal"])
def test_each_wording_gives_its_values(report_type):
    expected = yaml.load((WORDINGS / f"{report_type}.yml").read_text(encoding="utf-8"), yaml.BaseLoader)
    read = {text: {field: "?" for field, value in values.items() if value == "?"} for text, values in expected.items()}
    for row in notemart.extract({text: text for text in expected}, report_type).iter_rows(named=True):
        is_given = row["status"] in ("stated", "default")
        value = row["value_text"] or f"{row['value_number']:g}" if is_given else row["status"]
        if value != "no":
            read[row["note_id"]].setdefault(row["field"], value)
    assert {text: values for text, values in read.items() if values != expected[text]} == {}
