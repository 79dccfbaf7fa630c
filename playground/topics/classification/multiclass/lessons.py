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
        f"Of the {count(len(middle), 'point')} in class B, {claimed or 'none'} had a positive score from any "
        "classifier. No line separates B from both neighbours, so its classifier answers “the rest” "
        f"everywhere. The highest score is still correct for {rescued} of them, because B’s score is the "
        "least negative.",
    )


def tied(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    query = query_point(fit)
    tally = votes_at(fit, query)
    return Finding(
        bool(undecided(tally)[0] and (tally == 1).all()),
        f"At the query point the votes are {', '.join(f'{v:.0f}' for v in tally[0])}. Each class wins one "
        "pair and loses the other. The three lines were trained separately, so they do not meet in one "
        "point. The largest total score decides the tie, and the prediction is "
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
        "One problem puts opposite clusters on the same side, which no line can learn. So "
        f"{count(int((wrong_bits == 1).sum()), 'point')} get one wrong bit. Code words differ in {d} bits, "
        f"so these points are still nearest to their own class. The accuracy is {percent(right.mean())}. "
        "Three classes would give only 3 bits, which cannot correct an error.",
    )


def _pinwheel() -> Source:
    rng, y = np.random.default_rng(0), np.arange(90) % 3
    arms = rng.uniform(-2, 4, len(y)) + 1j * rng.normal(1.8, 0.12, len(y))
    points = arms * np.exp(2j * np.pi * y / 3)
    return example("Pinwheel", np.column_stack([points.real, points.imag]).round(2), y)


LESSONS = {
    "middle": Lesson(
        "One-vs-rest misses the middle class",
        Setup(generated("anisotropic", classes=3, noise=0.1), "one-vs-rest", {"query": (0.0, 0.0)}),
        predict="Class B lies between A and C. Where will the line for “B against the rest” go?",
        watch="Classifier 2, and then the band where no class is chosen.",
        explain=unclaimed,
        next_try="Switch to one-vs-one or softmax, or increase the polynomial degree to 2.",
    ),
    "tie": Lesson(
        "Votes can tie",
        Setup(_pinwheel(), "one-vs-one", {"query": (0.0, 0.0)}),
        predict="Three classifiers cast one vote each. Must some class get two?",
        watch="The votes at the query point, and the triangle in the middle.",
        explain=tied,
        next_try="Drag the query point out of the triangle. Then try softmax. Can it tie over an area?",
    ),
    "codes": Lesson(
        "Codes correct an error",
        # Which classes the impossible problem gets wrong depends on the exact training points.
        Setup(generated("blobs", classes=4, noise=0.1), "codes", {"query": (-1.2, 1.8), "test_share": 0.2}),
        predict="One of these seven problems is impossible for a line. Will its wrong answers spoil "
        "the result?",
        watch="Classifier 3, and the Hamming distance to class D, where the query point lies.",
        explain=corrected,
        next_try="Shorten the code to 2 or 3 bits. Can it still correct a wrong bit?",
    ),
}
