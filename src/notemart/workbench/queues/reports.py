"""The queues of a report type: its random sample, and the reports with doubtful values."""

from typing import Any, ClassVar

from notemart.core.errors import NotemartError
from notemart.review.reports.references import is_same, read_in_turn, reviewed_values
from notemart.review.reports.reports import Reports
from notemart.review.reports.samples import ReportSample
from notemart.review.reports.texts import current_ids
from notemart.review.reports.verdicts import ReportUse, ValueVerdict, is_an_answer
from notemart.workbench.queues.base import WaitingList
from notemart.workbench.state import OpenStudy

OTHERS_HAVE_THEM = "Other reviewers have the last reports open. One that they leave comes back after half an hour."


class ReportQueue(WaitingList):
    use: ClassVar[ReportUse]

    def __init__(self, study: OpenStudy, reports: Reports) -> None:
        self.study, self.reports = study, reports

    @property
    def sample(self) -> str:
        return f"{self.kind} of {self.reports.name} reports"

    def takes(self, note_id: str) -> bool:
        """Whether a verdict on this report belongs here."""
        return True

    def doubts(self, note_id: str) -> dict[str, list[dict[str, Any]]]:
        """What each method made of each doubtful field. A sample shows none of it."""
        return {}

    def verdicts(self) -> list[ValueVerdict]:
        standing = self.study.value_verdicts(self.reports)
        return [verdict for verdict in standing if verdict.use == self.use and self.takes(verdict.note_id)]

    def own_verdicts(self, reviewer: str) -> list[ValueVerdict]:
        return [verdict for verdict in self.verdicts() if verdict.reviewer == reviewer]

    def record(self, reviewer: str, note_id: str, text_hash: str, values: dict[str, Any]) -> ValueVerdict:
        """The verdict is on the disk when this returns."""
        [current_id] = current_ids([(note_id, text_hash)], self.reports.notes)
        fields = self.reports.type.columns
        if current_id is None:
            raise NotemartError("A new build has changed this report. Reload the page.")
        if not self.takes(current_id):
            raise NotemartError("This report is no longer in the queue. Reload the page.")
        if values.keys() != fields.keys() or not all(is_an_answer(values[name], fields[name]) for name in fields):
            raise NotemartError("These are not the values of the report type's fields. Reload the page.")
        proposals = self.reports.report(current_id).proposals
        verdict = ValueVerdict(
            use=self.use,
            report=self.reports.name,
            note_id=current_id,
            text_hash=text_hash,
            reviewer=reviewer,
            values=values,
            units={name: fields[name].unit for name, value in values.items() if isinstance(value, float)},
            changed=[
                one.name for one in proposals if one.is_open or not is_same(values[one.name], one.value, one.field)
            ],
        )
        self.study.value_log.append(verdict)
        return verdict

    def undo(self, reviewer: str) -> ValueVerdict:
        """Takes back the reviewer's last verdict that still stands, and returns it."""
        if not (own := self.own_verdicts(reviewer)):
            raise NotemartError("You have no verdict in this queue to take back.")
        about = own[-1].model_dump(include={"use", "report", "note_id", "text_hash", "reviewer"})
        self.study.value_log.append(ValueVerdict(**about, values=None))
        return own[-1]


class SampledReports(ReportQueue):
    kind = "validation"
    title = "Validation"
    purpose = "Check a random sample. Each field's accuracy rests on these verdicts."
    use = "validate"

    def __init__(self, study: OpenStudy, reports: Reports) -> None:
        super().__init__(study, reports)
        self.drawn: ReportSample | None = study.report_sample(reports)
        self.note_ids = dict.fromkeys(self.drawn.note_ids if self.drawn else [])

    def takes(self, note_id: str) -> bool:
        return note_id in self.note_ids

    def waiting(self, reviewer: str) -> list[str]:
        read = {verdict.note_id for verdict in self.verdicts()}
        return [note_id for note_id in self.note_ids if note_id not in read]

    def in_turn(self) -> int:
        """How many of its reports are read, as far as the first that is not."""
        return len(read_in_turn(self.drawn, self.verdicts()))

    def to_score(self) -> int:
        """How many of its reports a build would score now."""
        values = reviewed_values(self.verdicts(), self.drawn, self.reports.type.columns)
        return len({value.note_id for value in values if (value.source, value.answer) == ("random_sample", "sure")})

    def why_empty(self) -> str:
        if not self.drawn:
            return "No sample of these reports has been drawn yet. Draw one under Values."
        if not self.note_ids:
            return "Every report of the sample has changed or left the study. Start a new sample under Values."
        if self.waiting(""):
            return OTHERS_HAVE_THEM
        return "The whole sample has been read. Rebuild under Progress for its figures, or grow it under Values."


class DoubtfulReports(ReportQueue):
    kind = "doubtful"
    title = "Doubtful values"
    purpose = "Correct the reports that were hardest to read. These verdicts teach, and are scored apart."
    use = "correct"

    def waiting(self, reviewer: str) -> list[str]:
        # The methods' doubts must not be seen before a report is read in the sample.
        left_out = {*SampledReports(self.study, self.reports).note_ids}
        left_out.update(verdict.note_id for verdict in self.study.value_verdicts(self.reports))
        doubtful = self.reports.doubts["note_id"].unique(maintain_order=True)
        return doubtful.filter(~doubtful.is_in(list(left_out))).to_list()

    def doubts(self, note_id: str) -> dict[str, list[dict[str, Any]]]:
        return self.reports.doubts.filter(note_id=note_id).rows_by_key("field", named=True)

    def why_empty(self) -> str:
        if self.reports.doubts.is_empty():
            return "No value is in doubt. Doubts come from values that are flagged, and from methods that differ."
        if self.waiting(""):
            return OTHERS_HAVE_THEM
        return "No doubtful report waits. Those in the sample are read there. To use the verdicts, rebuild."


def report_queues(study: OpenStudy) -> dict[str, tuple[SampledReports, DoubtfulReports]]:
    """The queues of each type of which the build has reports."""
    return {
        name: (SampledReports(study, reports), DoubtfulReports(study, reports))
        for name, reports in study.built.reports.items()
        if not reports.notes.is_empty()
    }


def open_report_queue(study: OpenStudy, report: str, kind: str) -> ReportQueue:
    for queue in (SampledReports, DoubtfulReports):
        if queue.kind == kind:
            return queue(study, study.built.reports_of(report))
    raise NotemartError("There is no such queue. Choose one under Tasks.")
