"""One synthetic hospital, exported in the layouts that `notemart init` may meet."""

import gzip
from datetime import datetime, timedelta
from functools import cache

import numpy as np
import polars as pl
from polars import col, lit

STAYS = 120
TESTS = {"Creatinine": ("mg/dL", 1.0), "Lactate": ("mmol/L", 2.0), "Sodium": ("mmol/L", 140.0)}
DIAGNOSES = {f"{letter}{n}{n}.{n}": f"Disease of kind {letter} {n}" for letter in "AIJ" for n in range(1, 5)}
WARDS = ["seen on the ward", "seen in the clinic", "seen by the team", "seen at the desk"]


@cache
def hospital(count=STAYS):
    """Stays, two for each patient, with notes, labs and discharge codes. The last note gives a death away."""
    random = np.random.default_rng(0)
    died = (np.arange(count) % 2 == 1) & (random.random(count) < 0.5)
    is_sick = random.random(count) < np.where(died, 0.7, 0.25)
    starts = [datetime(2020, 1, 1, 8, 30) + timedelta(days=3 * n + 60 * (n % 2), minutes=n) for n in range(count)]
    hours = random.integers(10, 200, count)
    stays = pl.DataFrame(
        {
            "stay": 500_000 + 37 * np.arange(count),
            "person": 10_000 + 11 * (np.arange(count) // 2),
            "start": starts,
            "end": [start + timedelta(hours=int(length)) for start, length in zip(starts, hours, strict=True)],
            "died": died,
            "is_sick": is_sick,
            "route": random.choice(["Emergency", "Elective", "Transfer"], count),
            "site": random.choice(["North", "South"], count),
            "sex": np.repeat(random.choice(["F", "M"], count // 2), 2),
            "born": np.repeat(random.integers(1935, 1990, count // 2), 2),
            "ward": random.choice(WARDS, count),
        }
    ).with_columns(
        dob=pl.date("born", 3, 17),
        death=pl.when("died").then("end"),
        fate=pl.when("died").then(lit("Expired")).otherwise(col("route").replace_strict(FATES)),
        los=((col("end") - col("start")).dt.total_hours() / 24).round(2),
    )
    state = pl.when("is_sick").then(lit("shocked and confused")).otherwise(lit("alert and comfortable"))
    ending = pl.when("died").then(lit("The patient died")).otherwise(lit("The patient went home"))
    first = {"at": col("start") + timedelta(hours=2), "kind": lit("Admission")}
    last = {"at": col("end"), "kind": lit("Discharge summary")}
    notes = pl.concat(
        stays.select(
            "stay", "person", **when, text=pl.format("Synthetic note. {}, {} in bed {}.", words, "ward", "born")
        )
        for when, words in ((first, state), (last, ending))
    ).with_columns(note=pl.int_range(pl.len()) * 13 + 7_000_000)
    labs = pl.concat(
        stays.select(
            "stay",
            "person",
            at=col("start") + timedelta(hours=hour),
            item=lit(3_000 + 17 * number),
            test=lit(test),
            value=(usual + col("is_sick") * 0.5 + pl.Series(random.normal(0, 0.3, count))).round(2),
            unit=lit(unit),
        )
        for number, (test, (unit, usual)) in enumerate(TESTS.items())
        for hour in (3, 9)
    )
    codes = stays.select("stay", "person", "start", code=pl.Series(random.choice(list(DIAGNOSES), count)))
    codes = pl.concat([codes, codes.with_columns(code=col("code").reverse())])
    people = stays.group_by("person", maintain_order=True).agg(col("sex", "born", "dob").first(), col("death").max())
    return stays, people, notes, labs, codes.with_columns(title=col("code").replace_strict(DIAGNOSES))


FATES = {"Emergency": "Home", "Elective": "Home", "Transfer": "Rehab"}


def saved(folder, tables, date_format="%Y-%m-%d %H:%M:%S"):
    for name, rows in tables.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".parquet"):
            rows.write_parquet(path)
        elif name.endswith(".xlsx"):
            rows.write_excel(path)
        else:
            text = rows.write_csv(
                datetime_format=date_format, date_format=date_format.split()[0].split("T")[0]
            ).encode()
            path.write_bytes(gzip.compress(text) if name.endswith(".gz") else text)
    return folder


def numbered(start=1):
    return pl.int_range(start, pl.len() + start)


def omop(folder, count=STAYS):
    stays, people, notes, labs, codes = hospital(count)
    concepts = {title: 4_000 + 7 * n for n, title in enumerate([*DIAGNOSES.values(), *TESTS, "F", "M", "Inpatient"])}
    ids = {"person_id": "person", "visit_occurrence_id": "stay"}
    tables = {
        "person": people.select(
            person_id="person", gender_concept_id=col("sex").replace_strict(concepts), year_of_birth="born"
        ),
        "visit_occurrence": stays.select(
            visit_occurrence_id="stay",
            person_id="person",
            visit_concept_id=lit(concepts["Inpatient"]),
            visit_start_date=col("start").dt.date(),
            visit_start_datetime="start",
            visit_end_date=col("end").dt.date(),
            visit_end_datetime="end",
            care_site_id=col("site").replace_strict({"North": 1, "South": 2}),
            admitted_from_source_value="route",
        ),
        "death": people.drop_nulls().select(person_id="person", death_datetime="death"),
        "note": notes.select(note_id="note", **ids, note_datetime="at", note_title="kind", note_text="text"),
        "measurement": labs.select(
            measurement_id=numbered(),
            **ids,
            measurement_concept_id=col("test").replace_strict(concepts),
            measurement_date=col("at").dt.date(),
            measurement_datetime="at",
            value_as_number="value",
            range_low=col("item") / 1000,
            unit_source_value="unit",
        ),
        "condition_occurrence": codes.select(
            condition_occurrence_id=numbered(),
            **ids,
            condition_concept_id=col("title").replace_strict(concepts),
            condition_start_date=col("start").dt.date(),
            condition_source_value="code",
        ),
        "concept": pl.DataFrame({"concept_id": concepts.values(), "concept_name": concepts.keys()}),
    }
    return saved(folder, {f"{name}.parquet": rows for name, rows in tables.items()})


def synthea(folder, count=STAYS):
    stays, people, _, labs, codes = hospital(count)
    patient, encounter = (pl.format("{}-4be1-a{}", name, name) for name in ("person", "stay"))
    ids = {"PATIENT": patient, "ENCOUNTER": encounter}
    tables = {
        "patients": people.select(Id=patient, BIRTHDATE="dob", DEATHDATE=col("death").dt.date(), GENDER="sex"),
        "encounters": stays.select(
            Id=encounter,
            START="start",
            STOP="end",
            PATIENT=patient,
            ORGANIZATION="site",
            TOTAL_CLAIM_COST=col("los") * 900,
        ),
        "observations": labs.select(DATE="at", **ids, CODE="item", DESCRIPTION="test", VALUE="value", UNITS="unit"),
        "conditions": codes.select(
            START=col("start").dt.date(), **ids, CODE=col("code").rank("dense") + 44054000, DESCRIPTION="title"
        ),
    }
    return saved(folder, {f"csv/{name}.csv": rows for name, rows in tables.items()}, "%Y-%m-%dT%H:%M:%SZ")


def clarity(folder, count=STAYS):
    """With Title Case headings, American dates, and notes that are split over lines of a table of their own."""
    stays, people, notes, labs, codes = hospital(count)
    csn, pat = {"Pat Enc Csn Id": "stay"}, {"Pat Id": pl.format("Z{}", "person")}
    lines = [(1, col("text").str.head(20)), (2, col("text").str.slice(20))]
    tables = {
        "Patient": people.select(**pat, **{"Pat Name": lit("Doe, Sam"), "Birth Date": "dob", "Sex": "sex"}),
        "Pat Enc Hsp": stays.select(
            **csn,
            **pat,
            **{"Hosp Admsn Time": "start", "Hosp Disch Time": "end", "Admission Type": "route", "Disch Disp": "fate"},
            **{"Length Of Stay": "los"},
        ),
        "Hno Info": notes.select(**{"Note Id": "note"}, **csn, **{"Note Type": "kind", "Entry Instant": "at"}),
        "Hno Note Text": pl.concat(
            notes.select(**{"Note Id": "note", "Line": n, "Note Text": text}) for n, text in lines
        ),
        "Order Results": labs.select(**csn, **{"Component Id": "item", "Result Time": "at", "Ord Value": "value"}),
        "Clarity Component": labs.select(**{"Component Id": "item", "Name": "test", "Units": "unit"}).unique(),
        "Hsp Acct Dx List": codes.select(**csn, **{"Icd10 Code": "code"}),
    }
    return saved(folder, {f"{name}.csv": rows for name, rows in tables.items()}, "%m/%d/%Y %H:%M")


def upper_case(folder, count=STAYS):
    """As MIMIC-III, where every table numbers its rows from 1."""
    stays, people, notes, labs, codes = hospital(count)
    ids = {"ROW_ID": numbered(), "SUBJECT_ID": "person", "HADM_ID": "stay"}
    tables = {
        "PATIENTS": people.select(ROW_ID=numbered(), SUBJECT_ID="person", GENDER="sex", DOB="dob"),
        "ADMISSIONS": stays.select(
            **ids,
            ADMITTIME="start",
            DISCHTIME="end",
            DEATHTIME="death",
            ADMISSION_TYPE="route",
            DISCHARGE_LOCATION="fate",
            HOSPITAL_EXPIRE_FLAG=col("died").cast(int),
        ),
        "NOTEEVENTS": notes.select(**ids, CHARTTIME="at", CATEGORY="kind", TEXT="text"),
        "LABEVENTS": labs.select(**ids, ITEMID="item", CHARTTIME="at", VALUENUM="value", VALUEUOM="unit"),
        "D_LABITEMS": labs.select(ITEMID="item", LABEL="test")
        .unique(maintain_order=True)
        .with_columns(ROW_ID=numbered()),
        "DIAGNOSES_ICD": codes.select(
            **ids, SEQ_NUM=numbered() // count + 1, ICD9_CODE=col("code").rank("dense") + 4280
        ),
    }
    return saved(folder, {f"{name}.csv.gz": rows for name, rows in tables.items()})


def obfuscated(folder, count=STAYS):
    """No heading and no file's name means anything."""
    stays, people, notes, labs, codes = hospital(count)
    tables = [
        people.select("person", "sex", "dob"),
        notes.select("note", "stay", "at", "text"),
        stays.select("stay", "person", "start", "end", col("died").cast(int), "los"),
        labs.select("stay", "at", "test", "value", "unit"),
        codes.select("stay", "code"),
    ]
    for letter, rows in zip("qrxzw", tables, strict=True):
        saved(
            folder,
            {f"{letter}.csv": rows.rename({name: f"{letter}{'bcfgjk'[n]}" for n, name in enumerate(rows.columns)})},
        )
    return folder


def offsets(folder, count=STAYS):
    """Times are hours from admission, and each test has a column."""
    stays, _, notes, labs, _ = hospital(count)

    def timed(rows):
        hours = (col("at") - col("start")).dt.total_hours()
        return rows.join(stays.select("stay", "start"), on="stay").with_columns(StayKey="stay", chartOffset=hours)

    age = pl.when(col("born") < 1940).then(lit("> 89")).otherwise((2020 - col("born")).cast(str))
    tables = {
        "icu.csv": stays.select(
            StayKey="stay",
            PersonKey="person",
            Age=age,
            dischargeOffset=(col("end") - col("start")).dt.total_hours(),
            dischargeStatus=pl.when("died").then(lit("Expired")).otherwise(lit("Alive")),
            dischargeWeight=70 - 5 * col("died") + col("los"),
        ),
        "bloods.csv": timed(labs).pivot("test", index=["StayKey", "chartOffset"], values="value"),
        "progress.csv": timed(notes).select("StayKey", "chartOffset", body="text"),
    }
    return saved(folder, tables)


def sheet(folder, count=STAYS):
    """One wide sheet, as from REDCap."""
    stays, _, notes, _, _ = hospital(count)
    columns = {
        "Record ID": numbered(),
        "MRN": "person",
        "Date of Surgery": col("start").dt.date(),
        "Age (years)": 2020 - col("born"),
        "Gender": "sex",
        "Pre-op sepsis": col("is_sick").cast(int),
        "ICU days": "los",
        "Admission note": notes["text"].head(count),
        "Discharge summary": notes["text"].tail(count),
        "Died?": pl.when("died").then(lit("Yes")).otherwise(lit("No")),
        "Readmitted": (col("route") == "Transfer").cast(int),
    }
    return saved(folder, {"Registry export.xlsx": stays.select(**columns)})


def standard(folder, count=STAYS):
    """The standard inputs, in which one note has no date."""
    stays, _, notes, _, _ = hospital(count)
    written_at = pl.when(numbered() < pl.len()).then(col("at") - timedelta(hours=3))
    tables = {
        "cases.csv": stays.select(case_id="stay", patient_id="person", index_at="start", sex="sex", los="los"),
        "notes.csv": notes.select(note_id="note", case_id="stay", written_at=written_at, text="text"),
        "labels.csv": stays.select(case_id="stay", task=lit("died"), value=col("died").cast(int)),
    }
    return saved(folder, tables)
