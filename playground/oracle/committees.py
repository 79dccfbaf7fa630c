"""A committee in three parts: the held-out predictions, the way they are combined, and each member."""

from typing import Any

import numpy as np

from playground.algorithms.committees import rules
from playground.algorithms.committees.committee import CommitteeStep
from playground.algorithms.run import Run
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle
from playground.oracle.wrapped import OracleOf, in_scikit_learn, own_check, scaled_counterpart, verdict_with


def _held_out_answers(run: Run[CommitteeStep], X: Floats, y: Ints) -> Ints:
    answers = np.empty((len(X), len(run.final.members)), dtype=int)
    for m, member in enumerate(run.final.members):
        for fold in run.final.folds:
            rows = run.algorithm.rows_for(m, X, fold.train)
            answers[fold.test, m] = in_scikit_learn(member.model).fit(X[rows], y[rows]).predict(X[fold.test])
    return answers


def _combination(run: Run[CommitteeStep], X: Floats, y: Ints) -> Measure:
    from scipy import optimize, special, stats
    from sklearn.linear_model import LogisticRegression

    step, committee = run.final, run.algorithm
    if isinstance(committee, rules.Stacking):
        H, true = rules.stacked_examples(step, y)
        stacker = LogisticRegression(C=1 / (len(H) * rules.STACKER.lam), solver="newton-cholesky", tol=1e-10)
        stacker.fit(H, true)
        return Measure("The stacker's weights", step.combiner, [*stacker.intercept_, *stacker.coef_[0]], 1e-3)
    if isinstance(committee, rules.Gating):
        gate, credit = run.steps[len(step.members) + 1].combiner, rules.credit_of(step)

        def cost(V: Floats) -> float:
            shares = special.log_softmax(gate.inputs(X) @ V.reshape(gate.V.shape), axis=1)
            return -special.logsumexp(shares, axis=1, b=credit).mean() + rules.GATE_PENALTY / 2 * V @ V

        slope = optimize.approx_fprime(gate.V.ravel(), cost, 1e-7)
        ours, theirs = (
            [gate.cost(X, credit)[0], *gate.cost(X, credit)[1].flat],
            [cost(gate.V.ravel()), *slope],
        )
        return Measure("The gate's cost and gradient", ours, theirs, 1e-4)
    if isinstance(committee, rules.WeightedAverage):
        odds = special.logit(((~step.wrong).sum(axis=0) + 0.5) / (len(y) + 1))
        odds = (odds + np.log(y.max())).clip(min=0)
        average = np.average(step.opinions(X), axis=-1, weights=odds if odds.any() else None)
        return Measure("Combined scores", committee.scores(step, X), average, 1e-9)
    answers = [member.fitted.predict(X) for member in step.members]
    return Measure("Winners of the votes", committee.answer(step, X), stats.mode(answers).mode, 0)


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
        measures = [Measure("Held-out mistakes", run.final.wrong, wrong, 0), _combination(run, X, y)]
        return verdict_with(measures, lambda: [c for part in parts(run, X, y) for c in own_check(*part)])

    return Oracle(
        counterpart,
        compare,
        "The held-out predictions are made again by scikit-learn pipelines round this project's classifiers, "
        "and each member gets the check of its own page. The stacker is compared with `LogisticRegression`; "
        "the vote, the average and the gate's gradient with SciPy.",
        result=("(run.predict(X) == y).mean()", "model.score(X, y)"),
    )
