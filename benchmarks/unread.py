"""How often the status `unread` catches a value that the rules cannot read, and how often it is needless.

Usage: python benchmarks/unread.py

Each stated value of the synthetic reports is spoilt in turn, in its own evidence: a number is masked, and the word that
gives a finding is replaced by one that no report type knows.
"""

import re
from collections import Counter

import polars as pl
from batches import REPORTS, STUDIES, judged, shipped_rules

from notemart.core.text_store import hash_of_text
from notemart.extraction.rules import Rules
from notemart.extraction.values import extracted_rows

NUMBER = re.compile(r"(?<![A-Za-z\d./])\d+(?:[.,]\d+)?(?:\s?(?:-|–|to)\s?\d+(?:\.\d+)?)?")
FINDING = re.compile(r"(?i)\b(?:dilated|distended|thinned|thickened|echogenic|calcified|sclerotic|tethered|bicuspid)\b")


def spoilt(text: str, value: dict) -> str | None:
    """The text with one value spoilt, or None if its evidence has nothing of the kind."""
    pattern, filler = (FINDING, "quorvish") if value["value_text"] else (NUMBER, "___")
    matches = list(pattern.finditer(text, value["span_start"], value["span_end"]))
    if len(matches) != 1 or value["value_text"] in ("no", "none", "normal"):
        return None
    return text[: matches[0].start()] + filler + text[matches[0].end() :]


def outcomes(rules: Rules, texts: list[str]) -> Counter:
    """For numbers and findings, how many spoilt values were flagged, and how many were lost in silence."""
    fields, counts = rules.report_type.columns, Counter()
    by_hash = {hash_of_text(text): text for text in texts}
    for value in extracted_rows(rules, fields, texts).filter(status="stated").iter_rows(named=True):
        if text := spoilt(by_hash[value["text_hash"]], value):
            rows = extracted_rows(rules, fields, [text]).filter(pl.col("status").is_not_null(), field=value["field"])
            status = rows["status"].first()
            if status in (None, "default", "unread"):  # or else the report gives the field elsewhere too
                counts["findings" if value["value_text"] else "numbers", status == "unread"] += 1
    return counts


if __name__ == "__main__":
    for kind in STUDIES:
        files = [REPORTS / f"{kind}_{batch}_notes.csv" for batch in range(1, 12)]
        counts = outcomes(shipped_rules(kind), [text for path in files[-3:] for text in pl.read_csv(path)["text"]])
        for values in ("numbers", "findings"):
            flagged, lost = counts[values, True], counts[values, False]
            print(f"{kind}: {flagged} of {flagged + lost} spoilt {values} are unread")
        rows = pl.concat(map(judged, files))
        needless = rows.filter(pl.col("value").is_null() | (pl.col("value") == "no"), status="unread").height
        print(f"{kind}: {needless} needless in {rows['note_id'].n_unique()} reports")
