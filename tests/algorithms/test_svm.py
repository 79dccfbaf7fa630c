from dataclasses import replace
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

import playground as pg
from playground.algorithms.svm import smo
from playground.algorithms.svm.kernels import KERNELS
from playground.data.generators import SHAPES
from playground.data.source import generated
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.oracle.svm import ORACLE
from playground.settings import declared


def clouds(seed=0, n=60, classes=2, gap=1.5):
    y = np.arange(n) % classes
    angle = 2 * np.pi * y / classes
    centres = gap / 2 * np.column_stack([np.cos(angle), np.sin(angle)])
    return centres + np.random.default_rng(seed).normal(size=(n, 2)), y


def test_hard_margin_worked_by_hand():
    # The closest points are 2√2 apart: w = (½, ½), b = −1, and α = ¼ for both.
    run = pg.SVM(kernel="linear", C=inf).fit([[0, 0], [2, 2], [-1, -2], [4, 3]], ["no", "yes", "no", "yes"])
    final = run.final
    assert run.status == "converged"
    assert final.alpha == pytest.approx([0.25, 0.25, 0, 0])
    assert final.solution.w[0] == pytest.approx([0.5, 0.5])
    assert (final.b, final.dual, final.primal) == pytest.approx((-1, 0.25, 0.25))
    assert final.solution.width[0] == pytest.approx(2 * np.sqrt(2))
    assert run.predict([[0.9, 1], [1.1, 1]]).tolist() == ["no", "yes"]


def test_without_free_support_vectors_b_is_the_middle_of_its_interval():
    # Both α stop at C, so w = 0.2, and KKT allows −1 ≤ b ≤ 0.6.
    final = pg.SVM(kernel="linear", C=0.1).fit([0, 2], [0, 1]).final
    assert final.alpha.tolist() == [0.1, 0.1]
    assert (final.b, final.dual, final.primal) == pytest.approx((-0.2, 0.18, 0.18))


@given(st.integers(0, 999), st.sampled_from(list(KERNELS)), st.sampled_from([0.05, 1.0, 20.0, inf]))
def test_every_step_is_feasible_and_raises_the_dual(seed, kernel, C):
    X, y = clouds(seed, n=24)
    run = pg.SVM(kernel=kernel, C=C, shift=True, max_iter=500).fit(X, y)
    problem = run.final.problem
    states = problem.after(range(len(run.steps)))
    alpha, beta = states.alpha, states.alpha * problem.y
    duals = alpha.sum(axis=1) - ((beta @ problem.kernel(X, X)) * beta).sum(axis=1) / 2
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert (np.abs(beta.sum(axis=1)) <= 1e-9 * alpha.sum(axis=1)).all()
    recorded = np.array([step.dual for step in run.steps])
    assert (np.diff(recorded) >= 0).all()
    assert recorded == pytest.approx(duals, rel=1e-3 if inf == C else 1e-9)  # near 1e12, rounding shows
    if problem.kernel.is_mercer:
        assert (states.primal >= recorded * (1 - 1e-9)).all()
    if run.status == "converged":
        margins = states.margins[-1]
        assert (margins[alpha[-1] < C] >= 1 - 1e-3).all()
        assert (margins[alpha[-1] > 0] <= 1 + 1e-3).all()


@pytest.mark.parametrize("shape", [name for name, shape in SHAPES.items() if shape.classes != "none"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_largest_costs_reach_the_optimum_on_every_shape(kernel, shape):
    for C in 1000.0, inf:
        setup = Setup(generated(shape, n=150, noise=0.45), "svm", {"kernel": kernel, "C": C})
        run = Plan.of(catalog.load("svm"), setup).fit().run
        if run.status == "infeasible" and inf == C:
            continue
        alpha, margins = run.final.alpha, run.final.solution.margins[0]
        assert run.status == "converged"
        assert (margins[alpha < C] >= 1 - 1.01e-3).all() and (margins[alpha > 0] <= 1 + 1.01e-3).all()


def test_the_margin_never_widens_as_C_rises():
    stops = [C for C in declared(pg.SVM)["C"].stops if inf > C]
    plans = [Plan.of(catalog.load("svm"), Setup(settings={"kernel": "linear", "C": C})) for C in stops]
    runs = [plan.fit().run for plan in plans]
    assert {run.status for run in runs} == {"converged"}
    assert (np.diff([run.final.solution.width[0] for run in runs]) < 2e-3).all()  # to within the tolerance


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_joint_moves_keep_the_constraints_and_end_where_scikit_learn_does(kernel):
    X, y = clouds()
    run = pg.SVM(kernel=kernel, C=1000, coef0=1).fit(X, y)
    problem = run.final.problem
    assert problem.updates.newton
    alpha = problem.after(range(len(run.steps))).alpha
    beta = alpha * problem.y
    duals = alpha.sum(axis=1) - ((beta @ problem.kernel(X, X)) * beta).sum(axis=1) / 2
    assert ((alpha >= 0) & (alpha <= 1000)).all() and np.abs(beta.sum(axis=1)).max() < 1e-8
    assert [step.dual for step in run.steps] == pytest.approx(duals, rel=1e-9)
    assert (np.diff(duals) > -1e-9 * duals[-1]).all()
    reference = SVC(kernel=kernel, C=1000, coef0=1, tol=1e-6).fit(X, y)
    assert (run.predict(X) == reference.predict(X)).all()
    assert run.final.support.tolist() == sorted(reference.support_)


def test_steps_read_together_equal_steps_read_alone():
    X, y = clouds()
    run = pg.SVM().fit(X, y)
    together = run.final.problem.after(range(len(run.steps))).scores(X + 0.1)
    assert together == pytest.approx(np.array([run.algorithm.scores(step, X + 0.1) for step in run.steps]))


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_values_match_scikit_learn(name):
    X = np.vstack([np.abs(clouds()[0]), [0, 0]])
    settings = {"gamma": 0.7, "degree": 4, "coef0": -0.5}
    kernel = pg.SVM(kernel=name, **settings).kernel_for(X)
    expected = pairwise_kernels(X, metric=name, filter_params=True, **settings)
    assert kernel(X, X) == pytest.approx(expected)
    assert kernel.diagonal(X) == pytest.approx(np.diag(expected))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kernel", KERNELS)
def test_agrees_with_scikit_learn(kernel, classes):
    X, y = clouds(classes=classes)
    run = pg.SVM(kernel=kernel, gamma=0.05 if kernel == "sigmoid" else "scale", shift=True).fit(X, y)
    assert ORACLE.check(run, X, y).verdict == "agrees"


def test_votes_and_their_ties_match_scikit_learn():
    X, y = clouds(classes=4)
    grid = np.random.default_rng(1).normal(size=(500, 2))
    run, reference = pg.SVM(tol=1e-8).fit(X, y), SVC(tol=1e-8, break_ties=True).fit(X, y)
    scores = run.algorithm.scores(run.final, grid)
    assert len(run.final.models) == 6
    assert (scores.round().max(axis=1) == 2).any()  # a tied vote
    assert scores == pytest.approx(reference.decision_function(grid), abs=1e-4)
    assert (run.predict(grid) == reference.predict(grid)).all()


@given(st.integers(0, 999), st.sampled_from([1, 3, 4, 6]))
def test_a_hard_margin_is_infeasible_exactly_when_no_line_separates(seed, gap):
    X, y = clouds(seed, n=30, gap=gap)
    rows = (1 - 2 * y)[:, None] * np.column_stack([X, np.ones(len(X))])
    separable = linprog(np.zeros(3), rows, -np.ones(len(X)), bounds=(None, None)).success
    run = pg.SVM(kernel="linear", C=inf).fit(X, y)
    assert run.status == ("converged" if separable else "infeasible")
    assert ORACLE.check(run, X, y).verdict == "agrees"


@pytest.mark.parametrize("kernel", KERNELS)
def test_twin_points_with_opposite_labels(kernel):
    X, y = [[1, 1], [1, 1]], [0, 1]
    assert pg.SVM(kernel=kernel, C=inf).fit(X, y).status == "infeasible"
    soft = pg.SVM(kernel=kernel).fit(X, y)
    assert (soft.status, soft.final.alpha.tolist(), soft.final.b) == ("converged", [1, 1], 0)


@pytest.mark.parametrize("gamma", ["scale", 1.0])
def test_huge_polynomial_values_end_honestly(gamma):
    X = [[1, 99999], [2, 99999]]
    run = pg.SVM(kernel="poly", degree=2, gamma=gamma).fit(X, [0, 1])
    assert len(run.steps) < 10
    assert run.status == "converged"
    assert run.predict(X).tolist() == [0, 1]


def test_rounding_is_not_called_convergence():
    run = pg.SVM(kernel="poly", degree=2, gamma=1.0).fit([[1, 1e9], [2, 1e9]], [0, 1])
    assert run.status == "capped"


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_far_origin_changes_nothing(kernel):
    X, y = clouds()
    model = pg.SVM(kernel=kernel, tol=1e-6)
    near, far = (model.scores(model.fit(Z, y).final, Z) for Z in (X, X + 1e8))
    assert far == pytest.approx(near, abs=1e-4)


def test_a_tiny_cache_gives_the_same_run(monkeypatch):
    X, y = clouds()
    roomy = pg.SVM().fit(X, y)
    monkeypatch.setattr(smo, "CACHED_VALUES", 1)
    assert pg.SVM().fit(X, y).final.problem.updates == roomy.final.problem.updates


@pytest.mark.parametrize(
    ("settings", "X", "y", "cause"),
    [
        ({}, [[0], [1]], [1, 1], "one class"),
        ({}, range(60), range(60), "60 classes"),
        ({"kernel": "chi2"}, [[-1], [1]], [0, 1], "Shift negative"),
        ({"kernel": "poly", "gamma": 1.0, "degree": 8}, [[0], [1e40]], [0, 1], "overflows"),
    ],
)
def test_unusable_data_names_the_cause(settings, X, y, cause):
    with pytest.raises(pg.InputError, match=cause):
        pg.SVM(**settings).fit(X, y)


def test_the_check_tells_unfinished_from_wrong():
    X, y = clouds()
    run, capped, hard = (pg.SVM(**s).fit(X, y) for s in ({}, {"max_iter": 3}, {"kernel": "linear", "C": inf}))
    assert (capped.status, len(capped.steps)) == ("capped", 4)
    assert ORACLE.check(capped, X, y).verdict == "not converged"
    assert ORACLE.check(pg.SVM(tol=0.5).fit(X, y), X, y).verdict == "not converged"
    assert ORACLE.check(replace(run, algorithm=pg.SVM(C=10)), X, y).verdict == "disagrees"
    assert ORACLE.check(replace(run, status="infeasible"), X, y).verdict == "disagrees"
    for fitted in run, capped, hard:
        assert ORACLE.check(fitted, *clouds(seed=1)).verdict == "disagrees"
        assert ORACLE.check(fitted, X, 1 - y).verdict == "disagrees"


@pytest.mark.parametrize("spread", [1, 4, 1e6])
def test_the_rbf_kernel_is_precise_however_far_apart_the_points_lie(spread):
    X = spread * clouds()[0]
    X = np.vstack([X, X + 0.5])
    rows, expected = pg.SVM(gamma=0.7).kernel_for(X).rows(X, X), np.exp(-0.7 * cdist(X, X, "sqeuclidean"))
    np.testing.assert_allclose(rows(slice(5, 9)), expected[5:9], rtol=1e-12, atol=1e-200)
    np.testing.assert_allclose(rows(7), expected[7], rtol=1e-12, atol=1e-200)
