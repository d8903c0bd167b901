"""A label's `weight` is read where it can only be one, and is never taken from a patient's body weight."""

import pytest
from reading import read, refusal

WIDE = "inputs: {labels: {from: labels, wide: %s}}"


@pytest.mark.parametrize(
    ("content", "study", "weights"),
    [
        ("case_id,task,value,weight,comment\n1,a,1,2.5,\n", "{}", [2.5]),
        ("case_id,task,value,weight\n1,a,,0\n2,a,NA,0\n", "{}", [0, 0]),
        ("case_id,a,b,Weight\n1,1,0,2.5\n", WIDE % "[a, b]", [2.5, 2.5]),
        ("case_id,a,weight\n1,1,0\n", WIDE % "[a, weight]", [None, None]),
        ("case_id,weight\n1,120\n", WIDE % "{heavy: weight::int > 100}", [None]),
        ("case_id,a,height,weight\n1,1,170,heavy\n", WIDE % "[a]", [None]),
        ("case_id,a,height,weight\n1,1,170,2.5\n", WIDE % "[a], columns: {weight: weight}", [2.5]),
    ],
)
def test_which_column_is_the_weight(tmp_path, content, study, weights):
    assert read(tmp_path, "labels", content, study)["weight"].to_list() == weights


@pytest.mark.parametrize("weight", ["0", "-1", "inf", "1e999", "heavy"])
def test_a_weight_is_a_number_above_zero(tmp_path, weight):
    message = refusal(tmp_path, "labels", f"case_id,task,value,weight\n1,a,1,2\n2,a,1,{weight}\n")
    assert "column weight: 1 row (first at line 3)" in message
