"""The policy of the method `merged`, on one field of one report."""

import polars as pl
import pytest

from notemart.core.text_store import hash_of_text, text_hashes
from notemart.extraction.context import Reference
from notemart.extraction.mentions import UNLIKELY, Mention
from notemart.extraction.merging import Opinion, merged_value
from notemart.extraction.method import Member
from notemart.extraction.methods.merged import merged_rows
from notemart.extraction.report_types import ReportField
from notemart.extraction.values import ROWS

NUMBER = ReportField(names="ef", range=(5, 90))
REPEATED = ReportField(names="wbc", range=(0, 90), settle="last")
GRADE = ReportField(names="stenosis", classes=["none", "mild", "severe", "present"], vague="present")
FINDING = ReportField(names="cyst", classes=["absent", "yes", "no", "uncertain"], default="no")


def mention(value, probability=None, **others):
    kind = "value_text" if isinstance(value, str) else "value_number"
    return Mention("f", **{"span_start": 0, "span_end": 5, kind: value, "probability": probability} | others)


def said(method, value=None, probability=None, status="stated", left_out=(), **others):
    return Opinion(method, method == "rules", status, mention(value, probability, **others), left_out)


def silent(method, *left_out):
    return Opinion(method, method == "rules", left_out=left_out)


def default(method, *left_out, sure=None):
    return Opinion(method, method == "rules", "default", Mention("f", value_text="no", probability=sure), left_out)


def outcome(field, *opinions):
    merged = merged_value(opinions, field)
    if not (merged and merged.status):
        return None
    return merged.status, merged.value.value_text or merged.value.value_number, ", ".join(merged.given_by)


def confidence(field, *opinions):
    return merged_value(opinions, field).value.probability


PRIOR = mention(35, left_out="historical")
HEDGE = ("stated", "uncertain", "rules")
CASES = {
    "agreement": (NUMBER, said("rules", 55), said("reader", 55, 0.6), ("stated", 55, "rules, reader")),
    "rounding": (NUMBER, said("rules", 58), said("reader", 58.3, 0.9), ("stated", 58, "rules, reader")),
    "range": (
        NUMBER,
        said("rules", 57.5, range_low=55, range_high=60),
        said("reader", 55, 0.9),
        ("stated", 57.5, "rules, reader"),
    ),
    "two results": (REPEATED, said("rules", 12), said("reader", 12.4, 0.9), ("stated", 12, "rules")),
    "rules alone": (NUMBER, said("rules", 55), silent("reader"), ("stated", 55, "rules")),
    "sure reader": (NUMBER, silent("rules"), said("reader", 55, 0.9), ("stated", 55, "reader")),
    "unsure reader": (NUMBER, silent("rules"), said("reader", 55, 0.6), None),
    "dispute": (NUMBER, said("rules", 55), said("reader", 35, 0.9), ("stated", 55, "rules")),
    "certain reader": (NUMBER, said("rules", 55), said("reader", 35, 0.98), ("stated", 35, "reader")),
    "no probability": (NUMBER, said("rules", 55), said("llm", 35), ("stated", 55, "rules")),
    "both silent": (NUMBER, silent("rules"), silent("reader", mention(55, 0.4, left_out=UNLIKELY)), None),
    "ruled out": (NUMBER, silent("rules", PRIOR), said("reader", 35, 0.99), None),
    "other words": (
        NUMBER,
        silent("rules", PRIOR),
        said("reader", 35, 0.99, span_start=20, span_end=25),
        ("stated", 35, "reader"),
    ),
    "unread is read": (NUMBER, said("rules", status="unread"), said("reader", 55, 0.6), ("stated", 55, "reader")),
    "unread stays": (NUMBER, said("rules", status="unread"), silent("reader"), ("unread", None, "rules")),
    "implausible is read": (
        NUMBER,
        said("rules", 550, status="implausible"),
        said("reader", 55, 0.6),
        ("stated", 55, "reader"),
    ),
    "implausible stays": (
        NUMBER,
        said("rules", 550, status="implausible"),
        said("reader", 550, 0.9, "implausible"),
        ("implausible", 550, "rules, reader"),
    ),
    "conflict stays": (
        NUMBER,
        said("rules", status="conflict"),
        said("reader", 55, 0.99),
        ("conflict", None, "rules, reader"),
    ),
    "model's conflict": (NUMBER, said("rules", 55), said("reader", None, 0.6, "conflict"), ("stated", 55, "rules")),
    "weak conflict": (NUMBER, silent("rules"), said("reader", None, 0.6, "conflict"), ("conflict", None, "reader")),
    "a grade": (GRADE, said("rules", "present"), said("reader", "mild", 0.9), ("stated", "mild", "reader")),
    "unsure grade": (GRADE, said("rules", "present"), said("reader", "mild", 0.6), ("stated", "present", "rules")),
    "denial": (GRADE, said("rules", "present"), said("reader", "none", 0.9), ("stated", "present", "rules")),
    "defaults": (FINDING, default("rules"), default("reader"), ("default", "no", "rules, reader")),
    "stated no": (FINDING, default("rules"), said("reader", "no", 0.6), ("stated", "no", "rules, reader")),
    "rules' yes": (FINDING, said("rules", "yes"), default("reader"), ("stated", "yes", "rules")),
    "yes and no": (FINDING, said("rules", "yes"), said("llm", "no"), ("stated", "no", "llm")),
    "sure default": (FINDING, said("rules", "yes"), default("reader", sure=0.99), ("default", "no", "reader")),
    "unsure default": (FINDING, said("rules", "yes"), default("reader", sure=0.8), ("stated", "yes", "rules")),
    "a hedge stays": (FINDING, said("rules", "uncertain"), default("reader", sure=0.99), HEDGE),
    "the hedged words": (FINDING, said("rules", "uncertain"), said("reader", "yes", 0.99), HEDGE),
    "words beside a hedge": (
        FINDING,
        said("rules", "uncertain"),
        said("reader", "yes", 0.9, span_start=20, span_end=25),
        ("stated", "yes", "reader"),
    ),
    "unread outlasts a sure default": (
        FINDING,
        said("rules", status="unread"),
        default("reader", sure=0.99),
        ("unread", None, "rules"),
    ),
    "sure yes": (FINDING, default("rules"), said("reader", "yes", 0.95), ("stated", "yes", "reader")),
    "unsure yes": (FINDING, default("rules"), said("reader", "yes", 0.6), ("default", "no", "rules")),
    "no default for unread": (FINDING, said("rules", status="unread"), default("reader"), ("unread", None, "rules")),
    "unproven": (FINDING, default("rules"), silent("llm"), ("default", "no", "rules")),
    "both unproven": (FINDING, silent("student"), silent("llm"), None),
}


@pytest.mark.parametrize(("field", "one", "other", "expected"), CASES.values(), ids=CASES)
def test_each_pairing_in_either_order(field, one, other, expected):
    assert outcome(field, one, other) == outcome(field, other, one) == expected


def test_equally_trusted_models_that_differ_are_in_conflict():
    assert outcome(NUMBER, said("a", 55), said("b", 35)) == ("conflict", None, "a, b")
    assert outcome(FINDING, default("rules"), said("a", "yes", 0.8), said("b", "absent", 0.7))[0] == "conflict"


def test_two_models_outvote_the_rules_only_if_they_agree():
    assert outcome(NUMBER, said("rules", 55), said("a", 35), said("b", 35, 0.9)) == ("stated", 35, "a, b")
    assert outcome(NUMBER, said("rules", 55), said("a", 35), said("b", 45)) == ("stated", 55, "rules")


def test_confidence_falls_from_agreement_to_dispute():
    rules = said("rules", 55)
    others = [
        said("reader", 55, 0.9),
        silent("reader", mention(55, 0.3, left_out=UNLIKELY)),
        silent("reader"),
        said("reader", 35, 0.6),
        said("reader", 35, 0.95),
    ]
    figures = [confidence(NUMBER, rules, other) for other in others]
    assert figures == sorted(set(figures), reverse=True)
    assert figures[0] == 0.99 and figures[-1] > 0.5


def test_an_unlikely_finding_lowers_the_confidence_in_a_default():
    hint = mention("yes", 0.4, left_out=UNLIKELY)
    doubted = confidence(FINDING, default("rules"), default("reader", hint))
    assert 0.5 < doubted < confidence(FINDING, default("rules"), default("reader"))


def test_the_only_member_that_answered_keeps_its_own_probability():
    assert confidence(NUMBER, said("reader", 55, 0.6)) == 0.6
    assert confidence(FINDING, default("rules")) is None


def test_rules_that_misread_this_hospitals_field_are_overruled_but_never_by_the_reports_own_label():
    fields, texts = {"ef": NUMBER, "other": NUMBER}, [f"Report {number}" for number in range(12)]

    def member(name, number, probability):
        rows = pl.DataFrame({"text_hash": text_hashes(texts)}).join(pl.DataFrame({"field": list(fields)}), how="cross")
        rows = rows.with_columns(value_number=number, status=pl.lit("stated"), probability=probability)
        return Member(name, name, pl.concat([pl.DataFrame(schema=ROWS), rows], how="diagonal_relaxed"))

    def merged(patients):
        references = [Reference(texts[row], patient, {"ef": 60, "other": 40}) for row, patient in enumerate(patients)]
        rows = merged_rows([member("rules", 40.0, None), member("reader", 60.0, 0.8)], fields, references)
        return dict(rows.filter(text_hash=hash_of_text(texts[0])).select("field", "value_number").rows())

    assert merged([]) == merged(["one patient"] * 12) == {"ef": 40, "other": 40}
    assert merged(texts) == {"ef": 60, "other": 40}
