"""The shipped mapping of MIMIC-IV, on synthetic rows in its layout."""

from dataclasses import replace

import polars as pl
import pytest
from support import build_of, shared, write

from notemart.steps.inputs import is_given, read_input

FOLEY, IRRIGANT_IN, IRRIGANT_OUT = 226559, 227488, 227489


def urine(folder, events):
    rows = "".join(f"1,1,2020-01-01 {time}:00,{item},{value},ml\n" for time, item, value in events)
    write(folder / "icu", outputevents=f"hadm_id,stay_id,charttime,itemid,value,valueuom\n{rows}")
    build = build_of(folder, "include: mimic4")
    sources = [source for source in build.study.inputs["measurements"] if "outputevents" in source.select]
    build = replace(build, study=build.study.model_copy(update={"inputs": {"measurements": sources}}))
    readings = pl.from_arrow(read_input(build, "measurements"))
    return dict(readings.select(pl.col("measured_at").dt.strftime("%H:%M"), "value").rows())


@pytest.mark.parametrize(
    ("events", "volumes"),
    [
        ([("08:00", IRRIGANT_IN, 3000), ("08:00", IRRIGANT_OUT, 3300), ("08:00", FOLEY, 20)], {"08:00": 320}),
        ([("10:00", IRRIGANT_OUT, 25), ("10:13", IRRIGANT_IN, 25)], {"10:00": 0}),
        ([("08:00", IRRIGANT_IN, 60), ("08:00", FOLEY, 110)], {"08:00": 50}),
        ([("08:00", IRRIGANT_IN, 3000), ("08:00", IRRIGANT_OUT, 2800)], {"08:00": -200}),
        (
            [
                *[("08:00", IRRIGANT_IN, 500), ("08:00", IRRIGANT_OUT, 600)],
                *[("09:00", IRRIGANT_IN, 500), ("09:00", FOLEY, 15), ("11:00", IRRIGANT_IN, 500)],
                ("14:00", IRRIGANT_OUT, 1400),
            ],
            {"08:00": 100, "09:00": 15, "14:00": 400},
        ),
    ],
    ids=["together", "in just after out", "out by the catheter", "below zero", "in hours before out"],
)
def test_bladder_irrigant_is_netted_out(tmp_path, events, volumes):
    assert urine(tmp_path, events) == volumes


def test_a_case_ends_at_discharge(tmp_path):
    build = replace(build_of(tmp_path, "include: mimic4"), data=shared("data/mimic4_demo"))
    assert pl.from_arrow(read_input(build, "cases"))["ended_at"].count() == 275


def test_the_notes_module_is_read_if_it_is_there(tmp_path):
    assert not is_given(build_of(tmp_path, "include: mimic4"), "notes")
    header = "note_id,subject_id,hadm_id,note_type,note_seq,charttime,storetime,text\n"
    write(
        tmp_path / "note",
        discharge=f'{header}1-DS-2,1,20,DS,2,2180-05-07 00:00:00,2180-05-09 15:26:00,"Name: ___\n\nWell."\n',
        radiology=f"{header}1-RR-5,1,,RR,5,2180-05-06 21:19:00,2180-05-06 23:32:00,Clear lungs.\n",
    )
    notes = pl.from_arrow(read_input(build_of(tmp_path, "include: mimic4"), "notes"))
    assert notes.select("case_id", "patient_id", "note_type", pl.col("written_at").dt.hour()).rows() == [
        ("20", "1", "discharge", 15),
        (None, "1", "radiology", 23),
    ]
