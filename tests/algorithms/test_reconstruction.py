import numpy as np
import pytest

import playground as pg
from playground.oracle.reconstruction import ORACLE
from playground.topics.dimensions.pca_images.datasets import FaceOptions, PatchOptions

CROSS = [[-2, 5], [2, 5], [0, 4], [0, 6]]


def test_a_cross_by_hand():
    run = pg.PCAReconstruction().fit(CROSS)
    assert [step.share for step in run.steps] == pytest.approx([0, 0.8, 1])
    rebuilt = [run.predict([[1, 7]], step)[0] for step in range(3)]
    np.testing.assert_allclose(rebuilt, [[0, 5], [1, 5], [1, 7]], atol=1e-12)


@pytest.mark.parametrize("shape", [(30, 6), (6, 30)])
def test_the_error_at_each_step_is_the_variance_dropped(shape):
    X = np.random.default_rng(0).normal(size=shape) + 1e4
    run = pg.PCAReconstruction().fit(X)
    assert run.final.k == min(shape[0] - 1, shape[1])
    for step in run.steps:
        error = ((run.predict(X, step.k) - X) ** 2).sum() / (len(X) - 1)
        assert error == pytest.approx(step.pca.eigenvalues[step.k :].sum(), abs=1e-9)


def test_a_second_eigenface_can_change_who_is_named():
    # The columns are centred and uncorrelated, so the eigenfaces are the axes themselves.
    run = pg.Eigenfaces().fit([[-5, 0.25], [2, -2], [3, 1.75]], list("abc"))
    assert [run.predict([[2, 2]], step)[0] for step in range(3)] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [(pg.PCAReconstruction(10), PatchOptions(grain=20)), (pg.Eigenfaces(5), FaceOptions())],
)
def test_agreement_with_scikit_learn(algorithm, options):
    problem = options.problem()
    assert ORACLE.check(algorithm.fit(problem.X, problem.y), problem.X, problem.y).verdict == "agrees"


def test_degenerate_inputs():
    assert pg.PCAReconstruction().fit([[1, 0.1], [2, 0.1], [3, 0.1]]).final.k == 1
    for people in ("aaaa", "abcd"):
        run = pg.Eigenfaces().fit(CROSS, list(people))
        assert "".join(run.predict(CROSS)) == people
        assert ORACLE.check(run, np.array(CROSS), np.array(list(people))).verdict == "agrees"
    with pytest.raises(pg.InputError, match="the same"):
        pg.PCAReconstruction().fit([[1, 2]])
