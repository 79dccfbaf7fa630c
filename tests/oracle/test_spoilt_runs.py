"""Each check must reject runs that are spoilt on purpose, and not excuse them as ties or as unfinished."""

from dataclasses import replace

import numpy as np
import pytest

from playground.algorithms.descent import optimizers
from tests.experiments.common import LISTED_METHODS, METHODS
from tests.experiments.expectations import expected
from tests.oracle.small_runs import small_run


def spoilt(value):
    if np.asarray(value).dtype.kind == "f":
        return {"off": 1.2 * value + 0.05, "not a number": np.nan * value}
    return {"shifted": np.roll(value, 1)}


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_sound_run_passes(slug, method):
    case = small_run(slug, method)
    assert case.verdict(case.run) != "disagrees"


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_run_that_ends_where_it_began_is_rejected(slug, method):
    case = small_run(slug, method)
    assert case.verdict(replace(case.run, steps=case.run.steps[:1], indices=(0,))) == "disagrees"


@pytest.mark.parametrize(("slug", "method"), LISTED_METHODS)
def test_a_wrong_result_or_an_ignored_setting_is_rejected(slug, method):
    case, expectations = small_run(slug, method), expected(slug, method)
    runs = {
        f"{name} is {how}": case.ending_with(**{name: value})
        for name in expectations.checked_fields
        for how, value in spoilt(getattr(case.run.final, name)).items()
    }
    for name, value in expectations.checked_settings.items():
        runs[f"{name} is ignored"] = replace(case.fitted_with(**{name: value}), algorithm=case.run.algorithm)
    assert [name for name, run in runs.items() if case.verdict(run) != "disagrees"] == []


@pytest.mark.parametrize(
    ("slug", "method"),
    [("gradient-descent", "linear-regression"), ("perceptron", "hinge"), ("logistic-regression", "logistic")],
)
def test_reaching_the_limit_of_steps_does_not_excuse_a_run_that_never_moved(slug, method):
    case = small_run(slug, method)
    unfinished = case.fitted_with(max_iter=2)
    assert case.verdict(unfinished) == "not converged"
    assert case.verdict(replace(unfinished, steps=unfinished.steps[:1] * 3)) == "disagrees"


DESCENTS = [
    ("neural-network", "classify"),
    ("neural-network", "regress"),
    ("optimizers", "formula"),
    ("combining", "gating"),
]


@pytest.mark.parametrize(
    ("slug", "method", "share"),
    [
        *((*descent, share) for descent in DESCENTS for share in (0, -1, 0.9)),
        ("logistic-regression", "logistic", 0),
    ],
)
def test_an_optimiser_that_takes_the_wrong_share_of_each_step_is_rejected(slug, method, share, monkeypatch):
    def with_share(rule):
        def faulty(*arguments):
            direction, state = rule(*arguments)
            return share * direction, state

        return faulty

    case = small_run(slug, method)
    for name, rule in list(optimizers.RULES.items()):
        monkeypatch.setitem(optimizers.RULES, name, with_share(rule))
    assert case.verdict(case.fitted_with()) == "disagrees"


def test_a_wrapper_whose_own_classifier_is_wrong_is_rejected():
    def mislabelled(fitted, case):
        return replace(fitted, run=fitted.run.algorithm.fit(fitted.scaler.apply(case.X), 1 - case.y))

    committee = small_run("combining", "weighted")
    first, *others = committee.run.final.members
    members = (replace(first, fitted=mislabelled(first.fitted, committee)), *others)
    assert committee.verdict(committee.ending_with(members=members)) == "disagrees"

    search = small_run("cross-validation", "search")
    assert (
        search.verdict(search.ending_with(refitted=mislabelled(search.run.final.refitted, search)))
        == "disagrees"
    )

    training = small_run("semi-supervised", "self-training")
    backwards = training.run.algorithm.model.fit(training.X, 1 - training.run.final.labels)
    assert training.verdict(training.ending_with(fitted=backwards.final)) == "disagrees"
