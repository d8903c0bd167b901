import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

from notemart.explaining.owen_values import owen_values


def game(coalitions):
    """Two classes, in which players gain from their neighbours and from distant ones."""
    weights = np.sin(1 + np.arange(coalitions.shape[1]))
    total = coalitions @ weights
    return np.column_stack([np.tanh(total), total**2 + coalitions[:, 0] * coalitions[:, -1]])


def test_they_equal_the_shap_librarys():
    import shap

    masker = shap.maskers.Partition(np.zeros((1, 8)), clustering=linkage(np.arange(8.0)[:, None], "complete"))
    expected = shap.PartitionExplainer(game, masker)(np.ones((1, 8)), max_evals=500, silent=True).values[0]
    [found] = owen_values([8], lambda games: list(map(game, games)), budget=500)
    assert found == pytest.approx(expected)


@given(st.lists(st.integers(1, 40), min_size=1, max_size=4), st.integers(10, 120))
def test_they_add_up_within_the_budget_whatever_is_played_beside_them(counts, budget):
    asked = np.zeros(len(counts), int)

    def scores(games):
        asked[:] += list(map(len, games))
        return list(map(game, games))

    for count, values in zip(counts, owen_values(counts, scores, budget), strict=True):
        nobody, everybody = game(np.array([[0] * count, [1] * count]))
        assert values.sum(axis=0) == pytest.approx(everybody - nobody)
        assert values == pytest.approx(owen_values([count], lambda games: list(map(game, games)), budget)[0])
    assert asked.max() <= budget
