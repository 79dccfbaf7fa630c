import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from playground import InputError, Scaler
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud


def test_worked_by_hand():
    assert Scaler.z_score([[1], [5]]).apply([[1], [7]]).tolist() == [[-1], [2]]
    assert Scaler.min_max([[1], [5]]).apply([[2], [9]]).tolist() == [[0.25], [2]]
    assert Scaler.identity(2).apply([[3, 4]]).tolist() == [[3, 4]]


@pytest.mark.parametrize(
    ("fit", "reference"), [(Scaler.z_score, StandardScaler), (Scaler.min_max, MinMaxScaler)]
)
@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_agrees_with_scikit_learn_in_any_unit_and_can_be_undone(fit, reference, factor, shift):
    X = cloud(0) * factor + shift
    scaler = fit(X)
    assert np.allclose(scaler.apply(X), reference().fit_transform(cloud(0)), rtol=0, atol=1e-6)
    assert np.allclose(scaler.undo(scaler.apply(X)), X, rtol=1e-12, atol=0)


@pytest.mark.parametrize("fit", [Scaler.z_score, Scaler.min_max])
def test_constant_columns_become_zero_and_gaps_are_refused(fit):
    X = [[1, 0.1, 0], [2, 0.1, 0], [3, 0.1, 0]]
    assert not fit(X).apply(X)[:, 1:].any()
    with pytest.raises(InputError, match="missing"):
        fit([[1], [np.nan]])
