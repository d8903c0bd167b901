"""Settings of which some may be lists: a grid that the inner folds search."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, Protocol, TypeVar

from notemart.core.settings import Settings

Choice = dict[str, Any]  # one value for each setting of a grid

MOST_RELATIVE_GAIN = 1 / 3  # a path that starts further behind than this is not climbed
STEPS_TO_CATCH_UP = 2  # each step of a path gains less than the last, so few such gains are still to come


class HasMerit(Protocol):
    @property
    def merit(self) -> float: ...


Result = TypeVar("Result", bound=HasMerit)


@dataclass(frozen=True)
class Path:
    """Choices in an order along which merit rises and then falls, such as a penalty's strengths."""

    choices: list[Choice]
    start: int = 0

    def climb(
        self, attempt: Callable[[Choice, Result | None], Result], least_gain: Callable[[float], float], to_beat: float
    ) -> Result:
        """Walks uphill from the start, until a step gains too little to count, or to reach `to_beat`.

        `attempt` gets a choice, and the result of its neighbour. `least_gain` gets the merit so far.
        """
        top = first = attempt(self.choices[self.start], None)
        if first.merit + MOST_RELATIVE_GAIN * abs(first.merit) < to_beat:
            return first
        for onward in (self.choices[self.start + 1 :], self.choices[: self.start][::-1]):
            for choice in onward:
                result = attempt(choice, top)
                gain = result.merit - top.merit
                if gain > least_gain(top.merit):
                    top = result
                if top is not result or top.merit + STEPS_TO_CATCH_UP * gain < to_beat:
                    break
            if top is not first:
                break
        return top


class Tunable(Settings):
    def grid(self) -> dict[str, list[Any]]:
        return {}

    def choices(self) -> list[Choice]:
        grid = self.grid()
        return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
