"""t-SNE against scikit-learn's. No two runs give the same map, so their quality is compared."""

from typing import Any

import numpy as np

from playground.algorithms.dimensions.tsne import EARLY_ITERATIONS, TSNEStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.evaluation.trustworthiness import neighbours_judged, trustworthiness
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly

THEIR_EXAGGERATED = 250  # iterations


def counterpart(run: Run[TSNEStep], X: Floats, y: Any) -> Estimator:
    ours = run.algorithm
    arguments = {
        "perplexity": ours.perplexity,
        "early_exaggeration": ours.early_exaggeration,
        "max_iter": THEIR_EXAGGERATED + max(ours.max_iter - EARLY_ITERATIONS, 50),
        "init": ours.init,
        "random_state": ours.seed,
    }
    return Estimator("sklearn.manifold.TSNE", arguments)


def compare(run: Run[TSNEStep], fitted: Any, X: Floats, y: Any) -> Check:
    from sklearn import manifold

    Y = run.final.embedding
    # A run that starts at our map and cannot move reports scikit-learn's cost for that map.
    standing = manifold.TSNE(
        perplexity=run.algorithm.perplexity,
        init=np.array(Y),
        method="exact",
        learning_rate=1e-20,
        early_exaggeration=1,
        min_grad_norm=1e9,
    ).fit((X - X.mean(axis=0)) / X.std(axis=0).max())
    # exp(−KL) makes the tolerance absolute, as it must be for a cost that may be 0.
    cost = Measure(
        "exp(−KL) of our map", np.exp(-run.final.kl_divergence), np.exp(-standing.kl_divergence_), 2e-3
    )
    theirs = manifold.trustworthiness(
        X - X.mean(axis=0), fitted.embedding_, n_neighbors=neighbours_judged(len(X))
    )
    trust = Measure("Trustworthiness", trustworthiness(X, Y), theirs, 0.02)
    if not cost.close:
        return Check("disagrees", [trust, cost])
    if trust.close:
        return Check("agrees", [trust, cost])
    if trust.ours > trust.theirs:
        return Check("tie or convention", [trust, cost], "The cost is the same, and ours found a better map.")
    remark = "The cost is the same, but our map is less trustworthy. Try more iterations or another seed."
    return Check("not converged", [trust, cost], remark)


def requirements(run: Run[TSNEStep], X: Floats, y: Any) -> list[Measure]:
    Y = run.final.embedding
    return [
        exactly("Iterations", run.final.iteration, run.algorithm.max_iter),
        exactly("Points with a place on the map", np.isfinite(Y).all(axis=1).sum(), len(X)),
        exactly("Moved from its start (1 is yes)", not np.allclose(Y, run.steps[0].embedding, 1e-9, 0), True),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "Different t-SNE runs give different maps. So the trustworthiness must agree within 0.02, and "
    "scikit-learn must compute the same cost for this map. Its early exaggeration lasts "
    f"{THEIR_EXAGGERATED} iterations, not {EARLY_ITERATIONS}. It also approximates distant pairs "
    "(Barnes–Hut), while this page computes every pair.",
    result=("run.final.kl_divergence", "model.kl_divergence_"),
    requirements=requirements,
)
