import pytest
from hypothesis import given
from hypothesis import strategies as st

from notemart.text.scrubbing import Scrubber

IDENTIFIERS = {
    "dates": "2021-03-04|4/3/21|4th March 2021|Mar 4, 2021|14/Mar/1956|14.Mar.1956|Mar-14-1956|14 03 1956|"
    "14 / 03 / 1956|14–03–1956|March, 2021|12/25",
    "times": "14:30|2 pm|0830hrs",
    "ids": "MRN 12-34|MR# 123-4567|record number: 123-45-67|MRN: AB 1234|MRN:        1234|SP-21-1234|1EG4-TE5-MK73|"
    "RX7A1234567|12A3456789|943 476 5919",
    "phones": "+44 20 7946 0958|0412 345 678|06 12 34 56 78|867-5309|617/555-1234|(617) 555-1234",
    "addresses": "SW1A 1AA|sw1a 1aa|63110|a@b.org|www.example.com/ada",
    "names": "QUILL|Jose|Jose\u0301 Mu\u0308ller",
}
scrub = Scrubber(["Mr Ada Quill", "José Müller"])


@pytest.mark.parametrize("kind", IDENTIFIERS)
def test_identifiers_are_masked(kind):
    assert [one for one in IDENTIFIERS[kind].split("|") if scrub(f"Seen {one} today")[5:-6].strip("# ")] == []


@pytest.mark.parametrize(
    "text",
    [
        "EF 55-60%, BP 120/80, AVA 1.25 cm2, grade 2/6 murmur, may need 500 mg.",
        "Pelvis 8.5-10 mm, gradient 25.3/14 mmHg, H/H 10.2/31, 500-1000 mL, B12 1mg.",
        "LV ID 4.8 cm, EF dec 35%, mild MR, a case of 2 valves.",
    ],
)
def test_findings_survive_scrubbing(text):
    assert scrub(text) == text


@given(st.text("0123456789/:-. \nAMarchİß\u0301"))
def test_scrubbing_keeps_the_length(text):
    assert len(Scrubber(["Marchß"])(text)) == len(text)
