"""An SVM on lifted points, against scikit-learn's SVC."""

from typing import Any

from playground.algorithms.features import LIFTS
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle import svm
from playground.oracle.check import Check, Estimator, Oracle


def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator | None:
    svc, name = svm.counterpart(run, X, y), run.algorithm.feature_map
    if svc is None:
        return None
    if name == "cone":
        return Estimator(svc.path, svc.arguments | {"kernel": "poly", "degree": 2, "gamma": 1.0})
    powers = {"degree": 2, "include_bias": False, "interaction_only": name == "saddle"}
    steps = [("powers", Estimator("sklearn.preprocessing.PolynomialFeatures", powers))]
    if name == "bowl":
        # Of x₁, x₂, x₁², x₁x₂ and x₂², keep the first two and twice the mean of the squares.
        mean = Estimator("sklearn.cluster.FeatureAgglomeration", {"n_clusters": 1})
        mix = {
            "transformers": [("plane", "passthrough", [0, 1]), ("height", mean, [2, 4])],
            "transformer_weights": {"height": 2},
        }
        steps.append(("mix", Estimator("sklearn.compose.ColumnTransformer", mix)))
    return Estimator("sklearn.pipeline.Pipeline", {"steps": [*steps, ("svc", svc)]})


def compare(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    return svm.compare(run, fitted, X, y, LIFTS[run.algorithm.feature_map](X))


ORACLE = Oracle(
    counterpart,
    compare,
    "For the bowl and the saddle, a linear `SVC` gets the same three features. For the cone it gets the "
    "original points and the kernel (u·v)², so agreement shows that the kernel trick works.",
    svm.ORACLE.result,
    requirements=svm.requirements,
)
