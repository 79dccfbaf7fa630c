import numpy as np
import pytest
from sklearn.ensemble import VotingClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import playground as pg
from playground.algorithms.ensembles.rules import credit_of
from playground.experiments.controls import oracle_of
from playground.oracle.ensembles import committee_oracle

_rng = np.random.default_rng(0)
Y = np.arange(120) % 2
X = _rng.normal(size=(120, 2)) + Y[:, None]
PROBES = _rng.normal(size=(200, 2))
RULES = [pg.MajorityVote, pg.WeightedAverage, pg.Gating, pg.Stacking]


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("neighbours", [(1, 5, 15), (1, 3, 5, 15)])
def test_the_vote_is_scikit_learns_ties_included(neighbours, n_classes):
    y = np.arange(120) % n_classes
    ours = pg.MajorityVote(*map(pg.KNN, neighbours)).fit(X, y)
    voters = VotingClassifier([(str(k), KNeighborsClassifier(k)) for k in neighbours])
    theirs = make_pipeline(StandardScaler(), voters).fit(X, y)
    np.testing.assert_array_equal(ours.predict(PROBES), theirs.predict(PROBES))


def test_votes_by_hand():
    opinions = np.array([[0.1, 0.1, 0.1, -1], [0.9, 0.8, -0.1, -1], [0.9, 0.1, -0.5, -0.6]])
    assert (pg.MajorityVote().combine(None, opinions, X) > 0).tolist() == [True, False, False]


@pytest.mark.parametrize("rule", [pg.MajorityVote, pg.WeightedAverage, pg.Gating])
def test_clones_answer_as_one_does(rule):
    run = rule(*[pg.KNN()] * 3).fit(X, Y)
    np.testing.assert_array_equal(run.predict(PROBES), run.predict(PROBES, step=0))


@pytest.mark.parametrize("rule", [pg.WeightedAverage, pg.Stacking])
def test_a_member_that_memorises_does_not_get_the_say(rule):
    run = rule(pg.KNN(1), pg.LogisticRegression(), pg.LogisticRegression()).fit(X, Y)
    assert (run.predict(X, step=0) == Y).all()
    assert run.final.combiner[-3] < run.final.combiner[-1]


@pytest.mark.parametrize("training", ["all", "strip"])
def test_a_row_has_no_influence_on_its_own_folds_predictions(training):
    committee = pg.Stacking(training=training)
    before = committee.fit(X, Y).final
    moved, *others = before.folds[0].test
    spoilt = X.copy()
    spoilt[moved] = 500
    for a, b in zip(before.members, committee.fit(spoilt, Y).final.members, strict=True):
        np.testing.assert_array_equal(a.held_out[others], b.held_out[others])
    assert not np.allclose(before.members[2].held_out, b.held_out)


def test_the_gates_gradient_matches_finite_differences_and_its_cost_falls():
    run = pg.Gating(training="strip").fit(X, Y)
    gates, credit = [step.combiner for step in run.steps[3:]], credit_of(run.final)
    assert gates[-1].cost(X, credit)[0] < gates[0].cost(X, credit)[0] - 0.01
    gate, nudge = gates[1], 1e-6 * _rng.normal(size=(3, 3))
    up, down = (type(gate)(gate.scaler, gate.V + sign * nudge).cost(X, credit)[0] for sign in (1, -1))
    assert (up - down) / 2 == pytest.approx((gate.cost(X, credit)[1] * nudge).sum(), rel=1e-5)
    np.testing.assert_allclose(gate.trust(PROBES).sum(axis=1), 1)


@pytest.mark.parametrize("rule", RULES)
def test_units_do_not_matter(rule):
    shifted = rule().fit(X * 1e6 + 1e8, Y).predict(PROBES * 1e6 + 1e8)
    np.testing.assert_array_equal(shifted, rule().fit(X, Y).predict(PROBES))


@pytest.mark.parametrize("rule", RULES)
def test_two_good_members_outweigh_a_poor_one_on_four_classes(rule):
    y = np.arange(120) % 4
    corners = X - Y[:, None] + 6 * np.column_stack([y % 2, y // 2])
    run = rule(pg.DecisionTree(max_depth=1), pg.KNN(), pg.LogisticRegression(penalty="l2")).fit(corners, y)
    assert np.mean(run.predict(corners, step=0) == y) <= 0.5 and np.mean(run.predict(corners) == y) > 0.97
    assert committee_oracle(oracle_of).check(run, corners, y).verdict != "disagrees"
