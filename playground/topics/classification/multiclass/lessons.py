"""The lessons of the multi-class page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.multiclass import codes
from playground.arrays import Floats
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.scene.query_point import query_point
from playground.topics.classification.multiclass.captions import undecided
from playground.wording import count, percent


def votes_at(fit: FitResult, X: Floats) -> Floats:
    scheme, final = fit.run.algorithm, fit.run.final
    return scheme.votes(final.code, scheme.outputs(final, X))


def unclaimed(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y = fit.problem.X, fit.problem.y
    middle = X[y == 1]
    claimed = int(votes_at(fit, middle).any(axis=1).sum())
    rescued = int((fit.run.predict(middle) == 1).sum())
    return Finding(
        claimed <= 0.05 * len(middle) and rescued > len(middle) / 2,
        f"Of B’s {count(len(middle), 'point')}, {claimed or 'none'} got a claim from any classifier. No "
        "line cuts a middle class off from both sides, so its classifier says “the rest” everywhere. "
        f"Taking the highest score rescues {rescued} of them: there, B’s is the least negative.",
    )


def tied(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    query = query_point(fit)
    tally = votes_at(fit, query)
    return Finding(
        bool(undecided(tally)[0] and (tally == 1).all()),
        f"At the query the votes are {', '.join(f'{v:.0f}' for v in tally[0])}: each class beats one rival "
        "and loses to the other, as in rock, paper, scissors. The three lines were trained apart, so they "
        "need not meet in a point. Summed scores give the tie to "
        f"{fit.problem.classes[fit.run.predict(query)[0]]}.",
    )


def corrected(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y, code = fit.problem.X, fit.problem.y, fit.run.final.code
    wrong_bits = code.shape[1] - votes_at(fit, X)[np.arange(len(X)), y]
    right, d = fit.run.predict(X) == y, codes.least_distance(code)
    return Finding(
        d == 4
        and votes_at(fit, query_point(fit)).max() == code.shape[1] - 1
        and bool((wrong_bits == 1).mean() > 0.3 and right[wrong_bits == 1].all()),
        "One problem pairs opposite groups, which no line can learn, so "
        f"{count(int((wrong_bits == 1).sum()), 'point')} get one wrong bit. Code words differ in {d} bits, "
        f"so each is still nearest to its own class, and {percent(right.mean())} are right. With only "
        "three classes there would be 3 bits, too few to correct any.",
    )


def _pinwheel() -> Source:
    rng, y = np.random.default_rng(0), np.arange(90) % 3
    arms = rng.uniform(-2, 4, len(y)) + 1j * rng.normal(1.8, 0.12, len(y))
    points = arms * np.exp(2j * np.pi * y / 3)
    return example("Pinwheel", np.column_stack([points.real, points.imag]).round(2), y)


LESSONS = {
    "middle": Lesson(
        "Nobody claims the middle class",
        Setup(generated("anisotropic", classes=3, noise=0.1), "one-vs-rest", {"query": (0.0, 0.0)}),
        predict="B lies between A and C. Where will the line for “B against the rest” go?",
        watch="Problem 2, and then the blank band when the three are put together.",
        explain=unclaimed,
        next_try="Switch to one-vs-one or softmax, or raise the polynomial degree to 2.",
    ),
    "tie": Lesson(
        "Votes can tie",
        Setup(_pinwheel(), "one-vs-one", {"query": (0.0, 0.0)}),
        predict="Three classifiers cast one vote each. Must some class get two?",
        watch="The votes at the query, and the triangle in the middle.",
        explain=tied,
        next_try="Drag the query out of the triangle. Then switch to softmax: can it tie over a whole area?",
    ),
    "codes": Lesson(
        "Codes correct an error",
        # Which classes the impossible problem gets wrong depends on the exact training points.
        Setup(generated("blobs", classes=4, noise=0.1), "codes", {"query": (-1.2, 1.8), "test_share": 0.2}),
        predict="One of these seven problems is impossible for a line. Will its wrong answers spoil "
        "the result?",
        watch="Problem 3, and the wrong bits of the query’s own class, D.",
        explain=corrected,
        next_try="Shorten the code to 2 or 3 bits. Can it still afford a wrong bit?",
    ),
}
