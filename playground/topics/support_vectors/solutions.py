"""What the SVM and kernel pages share: the solution's regions, and which updates to show."""

from typing import Any

import numpy as np

from playground.algorithms.svm.solution import Solutions
from playground.algorithms.svm.svm import binary_svms
from playground.arrays import Floats
from playground.scene.facts import field_reading
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Field
from playground.scene.prediction import Prediction, rest_note, sign_reason, weighted_sum
from playground.wording import vec

MAX_TERMS = 5000  # support vectors, over all pairs of classes, that the finer grid can afford


def score_grid(fit: FitResult, columns: int) -> Grid:
    """Contours are interpolated between nodes, so a function that bends gently needs fewer."""
    bounds, kernel = fit.problem.bounds, binary_svms(fit.run.final)[0, 1].problem.kernel
    spacing = (bounds[1] - bounds[0]) / 35
    gentle = kernel.name == "linear" or (kernel.name == "rbf" and kernel.gamma * spacing**2 < 0.04)
    columns //= 2 if gentle else 1
    return Grid(bounds, columns, round(columns / 1.4))


def result_field(fit: FitResult, **style: Any) -> Field:
    """The last step's regions, on a finer grid than an animation can afford."""
    problem, final = fit.problem, fit.run.final
    terms = sum(len(step.support) for step in binary_svms(final).values())
    columns = 126 if terms <= MAX_TERMS else 70
    grid = (
        score_grid(fit, columns)
        if len(problem.classes) == 2
        else Grid(problem.bounds, columns, round(columns / 1.4))
    )
    scores = [step.solution.scores(grid.points)[0] for step in binary_svms(final).values()]
    if len(scores) == 1:
        return signed_field(
            grid, scores[0], problem.palette[:2], levels=(1,), reading=field_reading("f(x)"), **style
        )
    winner = final.tally(scores).argmax(axis=1)
    # Votes jump, so tint by the winner's closest contest, which falls smoothly to 0 at a border.
    contests = [
        np.where(np.isin(winner, pair), np.abs(s), np.inf)
        for pair, s in zip(final.pairs, scores, strict=True)
    ]
    lead = np.zeros((len(winner), len(problem.classes)))
    lead[np.arange(len(winner)), winner] = np.min(contests, axis=0) + 1e-9
    return class_field(grid, lead, problem.palette, **style)


def log_spaced(last: int, most: int) -> list[int]:
    """At most `most` counts from 0 to `last`, closer together at first, when the most changes."""
    if last < most:
        return list(range(last + 1))
    return sorted({0, last, *np.geomspace(1, last, max(most - 1, 0)).round().astype(int).tolist()})


def kernel_sum(
    fit: FitResult, solutions: Solutions, at: int, pair: tuple[int, int], query: Floats
) -> Prediction:
    """f(x) term by term, for the two classes of `pair`."""
    problem, alpha = solutions.problem, solutions.alpha[at]
    used = np.flatnonzero(alpha)
    similarities = problem.kernel(problem.X[used], query[None])[:, 0] if len(used) else np.empty(0)
    f, line = weighted_sum(alpha[used] * problem.y[used], similarities, solutions.b[at])
    winner, names = pair[f > 0], fit.problem.classes
    between = f" between {names[pair[0]]} and {names[pair[1]]}" * (len(names) > 2)
    return Prediction(
        winner,
        sign_reason("f", f) + between,
        "f(x) = b + Σ α_{i}y_{i} × K(x_{i}, x)" + rest_note(len(used)),
        f"f = {line}",
    )


def vote(fit: FitResult, step: Any, query: Floats) -> Prediction:
    """One against one, with every pair's SVM."""
    scores = [float(model.solution.scores(query[None])[0, 0]) for model in step.models]
    names, winner = fit.problem.classes, int(fit.run.algorithm.answer(step, query[None])[0])
    votes = np.bincount(
        [pair[f > 0] for pair, f in zip(step.pairs, scores, strict=False)], minlength=len(names)
    )
    tied = " and has the higher total score" * bool((votes == votes.max()).sum() > 1)
    return Prediction(
        winner,
        f"class {names[winner]} wins {votes[winner]} of its {len(names) - 1} pairs{tied}",
        "each pair of classes votes by the sign of its f(x)",
        f"votes = {vec(votes)}" + f";  f = {vec(scores)}" * (len(scores) <= 6),
    )
