"""A committee in three parts: the held-out predictions, the way they are combined, and each member."""

from typing import Any

import numpy as np

from playground.algorithms.ensembles import rules
from playground.algorithms.ensembles.committee import CommitteeStep
from playground.algorithms.run import Run
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly
from playground.oracle.logistic_regression import logistic
from playground.oracle.updates import UpdateRule
from playground.oracle.wrapped import OracleOf, in_scikit_learn, own_check, scaled_counterpart, verdict_with


def _held_out_answers(run: Run[CommitteeStep], X: Floats, y: Ints) -> Ints:
    answers = np.empty((len(X), len(run.final.members)), dtype=int)
    for m, member in enumerate(run.final.members):
        for fold in run.final.folds:
            rows = run.algorithm.rows_for(m, X, fold.train)
            answers[fold.test, m] = in_scikit_learn(member.model).fit(X[rows], y[rows]).predict(X[fold.test])
    return answers


def _gate(step: CommitteeStep, X: Floats) -> Measure:
    """The gate trained again, on gradients by complex steps, which are exact and need no derivation."""
    inputs, credit = step.combiner.inputs(X), rules.credit_of(step)
    V, rule = np.zeros(step.combiner.V.shape), UpdateRule("adam", rules.GATE_RATE)
    nudges = 1e-30j * np.eye(credit.shape[1])[:, None]  # of each member's score in turn
    for _ in range(rules.GATE_ROUNDS * rules.UPDATES_PER_ROUND):
        scores = inputs @ V
        trust = np.exp(scores - scores.max(axis=1, keepdims=True) + nudges)
        slopes = -np.log((trust * credit).sum(axis=2) / trust.sum(axis=2)).imag.T / 1e-30
        V += rule.move(inputs.T @ slopes / len(X) + rules.GATE_PENALTY * V)
    return Measure("The gate's weights, trained again", step.combiner.V, V, 1e-4, scale=1)


def _combination(run: Run[CommitteeStep], X: Floats, y: Ints) -> Measure:
    from scipy import special, stats

    step, committee = run.final, run.algorithm
    if isinstance(committee, rules.Stacking):
        H, true = rules.stacked_examples(step, y)
        stacker = logistic(len(H) * rules.STACKER.lam).build().fit(H, true)
        return Measure("Stacking weights", step.combiner, [*stacker.intercept_, *stacker.coef_[0]], 1e-3)
    if isinstance(committee, rules.Gating):
        return _gate(step, X)
    if isinstance(committee, rules.WeightedAverage):
        odds = special.logit(((~step.wrong).sum(axis=0) + 0.5) / (len(y) + 1))
        odds = (odds + np.log(y.max())).clip(min=0)
        average = np.average(step.opinions(X), axis=-1, weights=odds if odds.any() else None)
        return Measure("Combined scores", committee.scores(step, X), average, 1e-9)
    answers = [member.fitted.predict(X) for member in step.members]
    return Measure("Classes chosen by the vote", committee.answer(step, X), stats.mode(answers).mode, 0)


def _requirements(run: Run[CommitteeStep], X: Floats, y: Ints) -> list[Measure]:
    return [
        exactly("Members", len(run.final.members), len(run.algorithm.models)),
        exactly("Folds", len(run.final.folds), run.algorithm.n_splits),
        exactly("Has a rule to combine them (1 is yes)", run.final.combiner is not None, True),
    ]


def committee_oracle(oracle_of: OracleOf) -> Oracle:
    def parts(run: Run[CommitteeStep], X: Floats, y: Any) -> list[tuple[Any, ...]]:
        rows = [run.algorithm.rows_for(m, X, np.arange(len(X))) for m in range(len(run.final.members))]
        return [(oracle_of, m.fitted, X[own], y[own]) for m, own in zip(run.final.members, rows, strict=True)]

    def counterpart(run: Run[CommitteeStep], X: Floats, y: Any) -> Estimator | None:
        if not isinstance(run.algorithm, rules.MajorityVote) or run.algorithm.training != "all":
            return None
        members = [(f"member {m}", scaled_counterpart(*part)) for m, part in enumerate(parts(run, X, y), 1)]
        complete = all(estimator for _, estimator in members)
        return Estimator("sklearn.ensemble.VotingClassifier", {"estimators": members}) if complete else None

    def compare(run: Run[CommitteeStep], fitted: Any, X: Floats, y: Any) -> Check:
        y = np.unique(y, return_inverse=True)[1]
        wrong = _held_out_answers(run, X, y) != y[:, None]
        measures = [Measure("Errors in cross-validation", run.final.wrong, wrong, 0), _combination(run, X, y)]
        return verdict_with(measures, lambda: [c for part in parts(run, X, y) for c in own_check(*part)])

    return Oracle(
        counterpart,
        compare,
        "The cross-validation is repeated with this project's classifiers inside scikit-learn pipelines. "
        "Each member is also checked as on its own page. Stacking is compared with `LogisticRegression`. The "
        "vote and the average are compared with SciPy. The gate is trained again, with numerical gradients.",
        result=("(run.predict(X) == y).mean()", "model.score(X, y)"),
        requirements=_requirements,
    )
