"""The instructions for a language model that was not tuned to read reports."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from notemart.extraction.context import Context
from notemart.extraction.report_types import ReportType
from notemart.extraction.teaching.teacher import GeneratedReport, Teacher, generate_reports

Shots = Annotated[int, Field(ge=0, le=10)]

TASK = "List the values stated for the current study. Leave out indications, earlier studies and normal ranges."


def example_reports(context: Context, shots: int) -> list[GeneratedReport]:
    """Examples come from the templates, so that no labelled report leaks into a prompt."""
    return [report for report in generate_reports(context, Teacher(), shots) if not report.dropped_because]


def instructions(report_type: ReportType, examples: Sequence[GeneratedReport], answer_form: str) -> str:
    lines = [f"{TASK} {answer_form} The fields are:"]
    for name, field in report_type.columns.items():
        allowed = f"a number {field.unit}" if field.range else " | ".join(field.classes)
        lines.append(f"{name}: {allowed}")
    lines += [f"Example report:\n{example.text}\nIts values:\n{example.answer}" for example in examples]
    return "\n".join(lines)
