"""How long a task watches each case for its outcome, and which of a patient's cases it keeps."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from notemart.core.durations import Duration, in_words
from notemart.core.settings import Many, Name, Settings, fault, flattened

IN_HOSPITAL = "in_hospital"


class Window(Settings):
    """A window at risk. Its times are hours after `index_at`, and it closes at the earlier of its two limits."""

    opens: Duration | None = None  # by default, at the moment of prediction
    closes: Duration | None = None
    in_hospital: bool = False  # the end of the stay closes it
    beyond_stay: bool = False  # outcomes are known after discharge, so the end of the stay does not end follow-up

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.closes is None and not self.in_hospital:
            raise fault("say when the window closes: a time such as `30 days`, `in_hospital`, or a list of both.")
        if self.beyond_stay and self.in_hospital:
            raise fault("the window cannot both close with the stay and go beyond it.", "beyond_stay")
        return self

    def end_in_words(self) -> str:
        ends = ["the end of the stay"] if self.in_hospital else []
        if self.closes is not None:
            ends.append(offset_in_words(self.closes))
        return " or ".join(ends) + (", whichever comes first" if len(ends) > 1 else "")


class FirstCase(Settings):
    shorthand = "by"

    by: Many[Name] = []  # attributes that order a patient's cases, ahead of index_at


def offset_in_words(hours: float) -> str:
    if hours == 0:
        return "the index time"
    return f"{in_words(hours)} {'after' if hours > 0 else 'before'} the index time"


def _as_window(given: Any) -> Any:
    """`30 days`, `in_hospital` and a list of both stand for the keys."""
    if not isinstance(given, str | list):
        return given
    limits = flattened(given)
    times = [limit for limit in limits if limit != IN_HOSPITAL]
    if len(times) > 1 or any(isinstance(time, str) and not any(map(str.isdigit, time)) for time in times):
        raise fault("write a time such as `30 days`, or `in_hospital`, or a list of both.")
    return {IN_HOSPITAL: IN_HOSPITAL in limits, "closes": times[0] if times else None}


def _as_first_case(given: Any) -> Any:
    match str(given).lower():
        case "true" | "yes" | "on":
            return {}
        case "false" | "no" | "off":
            return None
    return given


AtRisk = Annotated[Window | None, BeforeValidator(_as_window)]
KeepsFirstCase = Annotated[FirstCase | None, BeforeValidator(_as_first_case)]
