"""The methods `reader` and `merged`, beside the rules.

Usage: python benchmarks/reader.py PART SHARED CACHE. SHARED holds the folders cases and data. The readers are kept in
CACHE, so each is trained once; only a first run times the training. PART is one of:

    echo, renal   training, speed, and accuracy and calibration on each batch that the reader did not learn from
    curve         what corrected reports add on an unfamiliar hospital's layout
    labs          the same on the case reports of MACCROBAT
"""

import argparse
from bisect import bisect
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import polars as pl
from batches import REPORTS, judged_rows, notes_and_labels, scores, shipped_rules
from labs import FIELDS, matched, numbers_found
from maccrobat import half
from timing import alternating, peak_gigabytes, timed

from notemart.core.cache import Cache
from notemart.extraction.context import Context, Reference
from notemart.extraction.mentions import Reader
from notemart.extraction.method import Member
from notemart.extraction.methods.merged import merged_rows
from notemart.extraction.reader.numbers import ReportText
from notemart.extraction.reader.settings import ReaderSettings
from notemart.extraction.reader.stored import ReaderTrainer
from notemart.extraction.teaching.teacher import Teacher
from notemart.extraction.values import extracted_rows
from notemart.inputs.mapping import DataFolder

UNREAD_BATCHES, DEVELOPMENT_BATCHES = (12, 14), (15, 16)
ORGANS = {"echo": r"(?i)echocardio|ejection|valve|ventric|\becho\b", "renal": "(?i)kidney|renal|ureter|bladder|nephr"}
BAND_ENDS = [0.7, 0.9, 0.98]  # of probability


def trainer_of(kind: str, cache: Path) -> ReaderTrainer:
    def no_chat(*_: object, **__: object) -> None:
        raise NotImplementedError("The default teacher asks no language model.")

    data = DataFolder(cache, {}, None)
    context = Context("reader", kind, True, shipped_rules(kind), Cache(cache), 0, data, cache, no_chat, None)
    return ReaderTrainer.of(context, ReaderSettings(), Teacher(), [])


def by_method(
    kind: str, reader: Reader, notes: pl.DataFrame, labels: pl.DataFrame, references: Sequence[Reference] = ()
) -> dict[str, pl.DataFrame]:
    rules = shipped_rules(kind)
    fields, texts = rules.report_type.columns, notes["text"].unique().to_list()
    known = [reference.text for reference in references]
    rows = {"rules": extracted_rows(rules, fields, texts + known), "reader": extracted_rows(reader, fields, texts)}
    rows["merged"] = merged_rows([Member(name, name, its_rows) for name, its_rows in rows.items()], fields, references)
    return {name: judged_rows(its_rows, notes, labels) for name, its_rows in rows.items()}


def show(title: str, judged: dict[str, pl.DataFrame]) -> None:
    print(f"{title}, {judged['rules']['value'].count()} values")
    for name, rows in judged.items():
        figures = {metric: value for metric, value in scores(rows)._asdict().items() if value is not None}
        print(f"  {name:<8}" + "  ".join(f"{metric} {value:.3f}" for metric, value in figures.items()), flush=True)


def show_calibration(name: str, rows: pl.DataFrame) -> None:
    stated = (
        rows.filter(status="stated")
        .drop_nulls("probability")
        .with_columns(band=pl.col("probability").map_elements(lambda p: bisect(BAND_ENDS, p), pl.Int64))
    )
    bands = stated.group_by("band").agg(pl.len(), pl.mean("probability"), pl.mean("is_right")).sort("probability")
    for band, count, probability, right in bands.rows():
        lowest = [0, *BAND_ENDS][band]
        print(f"  {name} from {lowest}: {count} values, {probability:.3f} expected to be right, {right:.3f} right")


def accuracy(kind: str, shared: Path, cache: Path) -> None:
    trainer = trainer_of(kind, cache)
    seconds, _ = timed(lambda: trainer.folder(()))
    print(f"training: {seconds / 60:.1f} minutes, {peak_gigabytes():.1f} GB")
    reader = trainer.kept(())
    development = [REPORTS / f"{kind}_{number}_notes.csv" for number in DEVELOPMENT_BATCHES]
    for path in [*sorted(shared.glob(f"cases/{kind}_*_notes.csv")), *development]:
        show(path.stem, by_method(kind, reader, *notes_and_labels(path)))
    unread = [
        by_method(kind, reader, *notes_and_labels(REPORTS / f"{kind}_{number}_notes.csv")) for number in UNREAD_BATCHES
    ]
    for number, judged in zip(UNREAD_BATCHES, unread, strict=True):
        show(f"unread batch {number}", judged)
    together = {name: pl.concat(judged[name] for judged in unread) for name in unread[0]}
    show("both unread batches", together)
    for name in ("reader", "merged"):
        show_calibration(name, together[name])

    notes = (
        pl.read_csv(shared / "data/mtsamples/mtsamples.csv")["transcription"].drop_nulls().unique(maintain_order=True)
    )
    notes = notes.filter(~notes.str.contains(ORGANS[kind])).sample(200, seed=1).to_frame("text")
    no_labels = pl.DataFrame(schema=dict.fromkeys(("note_id", "field", "value"), pl.String))
    found = by_method(kind, reader, notes.with_columns(note_id=pl.int_range(200).cast(pl.String)), no_labels)
    print(
        "values in 200 notes on other subjects:",
        {name: rows.filter(status="stated").height for name, rows in found.items()},
    )

    text = "\n\n".join(report for path in development for report in pl.read_csv(path)["text"])
    reports = [text[start : start + 2000] for start in range(0, len(text) - 2000, 500)]
    (own, _), (by_rules, _) = alternating(lambda: reader.read(reports), lambda: shipped_rules(kind).read(reports))
    print(f"reports of 2,000 characters a second: {len(reports) / own:.1f}; the rules {len(reports) / by_rules:.0f}")


def curve(cache: Path) -> None:
    """The last 100 reports score readers that learnt from some of the first 100."""
    trainer, fields = trainer_of("echo", cache), shipped_rules("echo").report_type.columns
    notes, labels = notes_and_labels(REPORTS / "hospital_notes.csv")
    references = []
    for note, text in notes.head(100).rows():
        given = dict.fromkeys(fields) | dict(labels.filter(note_id=note).select("field", "value").rows())
        known = {name: value for name, value in given.items() if value != "?"}
        values = {name: float(value) if value and fields[name].range else value for name, value in known.items()}
        references.append(Reference(text, note, values))
    scored = notes.tail(100)
    scored_labels = labels.join(scored, on="note_id", how="semi")
    for size in (0, 25, 50, 100):
        reader = trainer.for_one_use(references[:size], f"{size} reports")
        seconds, judged = timed(partial(by_method, "echo", reader, scored, scored_labels, references[:size]))
        show(f"{size} corrected reports ({seconds:.0f} s)", judged)
        show_calibration("reader", judged["reader"])


def labs(shared: Path, cache: Path, draws: int = 2) -> None:
    """Readers learn from reports of the half that was read, and are scored on the other half."""
    trainer = trainer_of("labs", cache)
    seconds, _ = timed(lambda: trainer.folder(()))
    print(f"training: {seconds / 60:.1f} minutes, {peak_gigabytes():.1f} GB")
    references = _case_reports(half(shared, "notes"), half(shared, "values"))
    notes, labels = half(shared, "notes", is_read=False).select("note_id", "text"), half(shared, "values", False)

    def score(title: str, reader: Reader) -> None:
        rows = matched(labels, numbers_found(notes, reader))
        given = rows.drop_nulls("number")
        right, labelled = given["label"].count(), rows["label"].count()
        print(f"{title}: recall {right / labelled:.3f} of {labelled}, precision {right / given.height:.3f}", flush=True)

    score("rules", shipped_rules("labs"))
    score("reader", trainer.kept(()))
    for draw in range(draws):
        order = pl.int_range(len(references), eager=True).shuffle(draw)
        for size in (10, 20):
            chosen = [references[position] for position in order.head(size)]
            score(
                f"reader, {size} of {len(references)} reports, draw {draw + 1}", trainer.for_one_use(chosen, "Teaching")
            )


def _case_reports(notes: pl.DataFrame, labels: pl.DataFrame) -> Sequence[Reference]:
    """As reference_values would give them: each labelled field's last value. Other fields are unknown."""
    lexicon, references = shipped_rules("labs").lexicon, []
    for note, text in notes.select("note_id", "text").rows():
        report, values = ReportText(text, lexicon), dict.fromkeys(FIELDS)
        for field, start in labels.filter(note_id=note).sort("start").select("field", "start").rows():
            mention = report.number_at(start, field, lexicon.type.columns[field])
            values[field] = mention.value_number if mention else "?"
        references.append(Reference(text, note, {name: value for name, value in values.items() if value != "?"}))
    return references


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["echo", "renal", "curve", "labs"])
    parser.add_argument("shared", type=Path)
    parser.add_argument("cache", type=Path)
    arguments = parser.parse_args()
    if arguments.part == "curve":
        curve(arguments.cache)
    elif arguments.part == "labs":
        labs(arguments.shared, arguments.cache)
    else:
        accuracy(arguments.part, arguments.shared, arguments.cache)
