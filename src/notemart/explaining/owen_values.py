"""Owen values on a tree of neighbouring players: what SHAP's partition explainer gives.

That explainer asks for the scores of one case at a time, and most of its time then goes on the calls. Here many games
are played together, so that a model scores all their coalitions at once.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

SPLITS_IN_A_ROUND = 32

# From each game's coalitions, with a column for each of its players, to their scores, with a column for each class.
Scorer = Callable[[list[np.ndarray]], list[np.ndarray]]


class _Step(NamedTuple):
    """Some neighbouring players join a coalition."""

    players: range
    before: np.ndarray  # the coalition
    score_before: np.ndarray
    score_after: np.ndarray
    weight: float

    @property
    def credit(self) -> np.ndarray:
        return self.weight * (self.score_after - self.score_before)

    def halves(self) -> tuple[range, range]:
        middle = (len(self.players) + 1) // 2
        return self.players[:middle], self.players[middle:]

    def coalitions(self) -> list[np.ndarray]:
        """With the first half alone, and with the second."""
        return [self.before | np.isin(np.arange(len(self.before)), half) for half in self.halves()]

    def split(self, with_first: np.ndarray, with_second: np.ndarray) -> list["_Step"]:
        """Either half joins before the other as often as after it."""
        (first, second), (first_in, second_in), weight = self.halves(), self.coalitions(), self.weight / 2
        return [
            _Step(first, self.before, self.score_before, with_first, weight),
            _Step(second, self.before, self.score_before, with_second, weight),
            _Step(first, second_in, with_second, self.score_after, weight),
            _Step(second, first_in, with_first, self.score_after, weight),
        ]


def owen_values(player_counts: Sequence[int], scores: Scorer, budget: int) -> list[np.ndarray]:
    """For each game, a row for each player and a column for each class.

    A game scores at most `budget` coalitions. They go to the steps that matter most, and the players of a step that
    is never split share its credit.
    """
    ends = scores([np.array([[False] * count, [True] * count]) for count in player_counts])
    games = [
        [_Step(range(count), np.zeros(count, bool), nobody, everybody, 1.0)]
        for count, (nobody, everybody) in zip(player_counts, ends, strict=True)
    ]
    splits_left = [(budget - 2) // 2] * len(games)
    while any(chosen := [_taken_from(steps, left) for steps, left in zip(games, splits_left, strict=True)]):
        asked = [
            np.array([coalition for step in steps for coalition in step.coalitions()], bool).reshape(-1, count)
            for steps, count in zip(chosen, player_counts, strict=True)
        ]
        for game, (steps, found) in enumerate(zip(chosen, scores(asked), strict=True)):
            splits_left[game] -= len(steps)
            for number, step in enumerate(steps):
                games[game] += step.split(found[2 * number], found[2 * number + 1])
    return [_shared_out(steps) for steps in games]


def _taken_from(steps: list[_Step], most: int) -> list[_Step]:
    """Removes those that are to be split next."""
    steps.sort(key=lambda step: (len(step.players) == 1, -np.abs(step.credit).max()))
    count = min(most, SPLITS_IN_A_ROUND, sum(len(step.players) > 1 for step in steps))
    taken, steps[:] = steps[:count], steps[count:]
    return taken


def _shared_out(steps: list[_Step]) -> np.ndarray:
    values = np.zeros((len(steps[0].before), len(steps[0].score_before)))
    for step in steps:
        values[step.players.start : step.players.stop] += step.credit / len(step.players)
    return values
