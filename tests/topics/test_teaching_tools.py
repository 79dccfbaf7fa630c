"""Every method has drawing, upload, a sweep and a scikit-learn counterpart, or is listed with the reason.

Lessons, compare, share, export and the check have no exceptions; the other tests in this folder cover them.
"""

import pytest

from playground.topics import catalog
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.staging import stage, sweepable
from playground.topics.topic import Setup
from tests.topics.common import METHODS

NO_POINTS = {
    "optimizers/formula": "the surface is a formula",
    "kernels/structures": "the examples are typed strings, trees and graphs",
    "bayes/discrete": "the example is a table of counts",
    "estimation/coin": "the data is coin tosses",
    "pca-images/patches": "it takes an image",
    "pca-images/faces": "it takes images",
    "reinforcement/q-learning": "the agent learns from a grid world, which is edited by clicking",
    "reinforcement/value-iteration": "it solves that grid world",
}
NO_DRAWING = {
    "decision-tree/table": "it shows a table of categories",
    "bayes/line": "its plot has one feature, against density",
    "embeddings/tsne": "its plot is the embedding, which has no way back to the data",
}
NO_SWEEP = {"estimation/gaussian": "the maximum-likelihood fit has no setting"}
NO_COUNTERPART = {
    "optimizers/formula": "checked against finite differences and SciPy",
    "optimizers/regression": "checked against finite differences and SciPy",
    "multiclass/codes": "scikit-learn draws random real-valued codes",
    "decision-tree/table": "scikit-learn has no many-way splits",
    "estimation/coin": "checked against SciPy and numerical integration",
    "estimation/mean": "checked against SciPy and numerical integration",
    "estimation/gaussian": "checked against SciPy",
    "adaboost/three": "scikit-learn lacks the three-classifier scheme",
    "combining/weighted": "scikit-learn's voting does not learn its weights",
    "combining/gating": "scikit-learn has no gate",
    "combining/stacking": "its members are this app's own classifiers",
    "k-means/k-medoids": "checked by brute force",
    "hierarchical/divisive": "checked by brute force",
    "semi-supervised/self-training": "its learner is this app's own classifier",
    "reinforcement/q-learning": "checked against value iteration",
    "reinforcement/value-iteration": "scikit-learn has no reinforcement learning",
}


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_a_method_has_each_tool_unless_it_is_listed(slug, method):
    topic, setup, name = catalog.load(slug), Setup(method=method), f"{slug}/{method}"
    plan, staged = Plan.of(topic, setup), stage(topic, Experiment(setup))
    run, problem = staged.current.run, staged.current.problem
    drawable = any(getattr(panel, "drawable", False) for panel in staged.scene.panels)
    counterpart = plan.method.oracle.counterpart(run, problem.X, problem.y if run.algorithm.target else None)
    assert bool(plan.method.own_problem) == (name in NO_POINTS)
    assert drawable != (name in NO_POINTS | NO_DRAWING)
    assert bool(sweepable(plan)) != (name in NO_SWEEP)
    assert bool(counterpart) != (name in NO_COUNTERPART)
