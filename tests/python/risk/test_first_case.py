import pytest
from follow_up import fates, messages, warehouse_of

LATER = "not the patient's first case"
HEADER = "case_id,patient_id,index_at,visit,site\n"


def built(folder, task, cases, more="", **files):
    return warehouse_of(folder, f"tasks: {{death: {task}}}\n{more}", cases=HEADER + cases, **files)


def kept(warehouse):
    return set(warehouse["task_labels"]["case_id"])


def test_the_first_case_in_the_population_is_chosen_whatever_becomes_of_it(tmp_path):
    cases = "1,p,2021-03-01,,south\n2,p,2021-05-01,,north\n3,p,2021-04-01,,north\n"
    cases += "4,q,2021-03-01,,north\n5,q,2021-04-01,,north\n"
    labels = "case_id,task,value,occurred_at\n2,death,1,2021-05-02\n4,death,1,2021-02-01\n5,death,0,\n"
    warehouse = built(tmp_path, "{first_case: true, only: {site: north}}", cases, labels=labels)
    assert fates(warehouse) == {
        "1": "outside the population, by site",
        "2": LATER,
        "3": "no label",
        "4": "outcome at or before the prediction",
        "5": LATER,
    }
    assert messages(warehouse, "notice_unordered_cases") == messages(warehouse, "check_case_order") == []


def test_ties_go_to_the_lowest_id_and_undated_cases_come_last(tmp_path):
    cases = "10,p,2021-03-01,,\n9,p,2021-03-01,,\n1,q,,,\n2,q,2021-03-01,,\n3,,2021-03-01,,\n4,,2021-04-01,,\n"
    warehouse = built(tmp_path, "{first_case: true}", cases)
    assert kept(warehouse) == {"9", "2", "3", "4"}
    assert "for 2 patients" in messages(warehouse, "notice_unordered_cases")[0]


@pytest.mark.parametrize(("offsets", "first"), [("minutes", "2"), ("{unit: minutes, origin: patient}", "3")])
def test_attributes_order_cases_as_numbers_and_then_index_at_if_it_has_one_origin(tmp_path, offsets, first):
    warehouse = built(
        tmp_path, "{first_case: visit}", "1,p,0,10,\n2,p,90,7,\n3,p,60,7,\n4,p,0,,\n", f"offsets: {offsets}"
    )
    assert kept(warehouse) == {first} and messages(warehouse, "check_case_order") == []


@pytest.mark.parametrize(
    ("task", "cases", "more", "message"),
    [
        ("true", "1,p,0,,\n2,p,60,,\n", "offsets: minutes", "their own origin"),
        ("true", "1,p,,,\n2,p,,,\n", "", "no case has an index_at"),
        ("true", "1,,2021-03-01,,\n", "", "no case has a patient_id"),
        ("[visit]", "1,p,,first,\n2,p,,second,\n", "", "must hold numbers"),
    ],
)
def test_an_order_that_cannot_be_known_is_refused(tmp_path, task, cases, more, message):
    assert message in messages(built(tmp_path, f"{{first_case: {task}}}", cases, more), "check_case_order")[0]
