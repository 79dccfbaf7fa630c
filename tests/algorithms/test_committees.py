import numpy as np
import pytest
from sklearn.ensemble import VotingClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import playground as pg
from playground.algorithms.committees.rules import credit_of

_rng = np.random.default_rng(0)
Y = np.arange(120) % 2
X = _rng.normal(size=(120, 2)) + Y[:, None]
PROBES = _rng.normal(size=(200, 2))
RULES = [pg.MajorityVote, pg.WeightedAverage, pg.Gating, pg.Stacking]


def test_the_vote_is_scikit_learns():
    ours = pg.MajorityVote(*map(pg.KNN, (1, 5, 15))).fit(X, Y)
    voters = VotingClassifier([(str(k), KNeighborsClassifier(k)) for k in (1, 5, 15)])
    theirs = make_pipeline(StandardScaler(), voters).fit(X, Y)
    np.testing.assert_array_equal(ours.predict(PROBES), theirs.predict(PROBES))


def test_votes_by_hand():
    opinions = np.array([[0.1, 0.1, 0.1, -1], [0.9, 0.8, -0.1, -1], [0.9, 0.1, -0.5, -0.6]])
    assert (pg.MajorityVote().combine(None, opinions, X) > 0).tolist() == [True, True, False]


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
def test_units_do_not_matter_and_three_classes_are_refused(rule):
    shifted = rule().fit(X * 1e6 + 1e8, Y).predict(PROBES * 1e6 + 1e8)
    np.testing.assert_array_equal(shifted, rule().fit(X, Y).predict(PROBES))
    with pytest.raises(pg.InputError, match="3 classes"):
        rule().fit(X, np.arange(120) % 3)
