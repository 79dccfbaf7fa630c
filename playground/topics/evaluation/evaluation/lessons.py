"""The lessons of the page on thresholds, the confusion matrix and ROC curves."""

from collections.abc import Sequence

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.evaluation.evaluation.timeline import ThresholdTimeline
from playground.wording import num, percent


def rare_class(fits: Sequence[FitResult]) -> Finding:
    timeline = ThresholdTimeline(fits[0])
    lazy, own = timeline.confusion.at(0), timeline.confusion.at(-1)
    return Finding(
        lazy.accuracy > 0.9
        and abs(own.accuracy - lazy.accuracy) < 0.03
        and own.sensitivity < 0.4
        and timeline.curve.auc > 0.85,
        f"Calling every point A scores {percent(lazy.accuracy)} and finds no B at all. The classifier scores "
        f"{percent(own.accuracy)}, yet finds only {own.tp} of {own.tp + own.fn}. Its ranking is good (AUC "
        f"{num(timeline.curve.auc, 2)}): the threshold is too high for so rare a class, and "
        "accuracy hides that.",
    )


def chance(fits: Sequence[FitResult]) -> Finding:
    curve = ThresholdTimeline(fits[0]).curve
    fpr, tpr = curve.roc
    return Finding(
        abs(curve.auc - 0.5) < 0.06 and abs(tpr - fpr).max() < 0.15,
        "Position says nothing about class here, so any threshold catches about the same share of positives "
        f"as of negatives. The curve stays within {num(abs(tpr - fpr).max(), 2)} of the diagonal, and "
        f"the AUC "
        f"is {num(curve.auc, 2)}: a coin’s would be 0.5, not 0.",
    )


def flattered(fits: Sequence[FitResult]) -> Finding:
    training, test = ThresholdTimeline(fits[0], "training"), ThresholdTimeline(fits[0], "test")
    return Finding(
        training.curve.auc > 0.99 and test.curve.auc < training.curve.auc - 0.1,
        f"On the points that the forest learnt from, the AUC is "
        f"{num(training.curve.auc, 3)} and the accuracy {percent(training.confusion.accuracy[-1])}. On new "
        f"points they are {num(test.curve.auc, 3)} and {percent(test.confusion.accuracy[-1])}. It memorised "
        "the noise, and only held-out points can show that.",
    )


LESSONS = {
    "rare": Lesson(
        "Accuracy misleads on rare classes",
        Setup(generated("anisotropic", n=500, noise=1.0, balance=0.05, seed=2)),
        predict="One point in 21 is a B. What accuracy do you get by never predicting B?",
        watch="The accuracy at the first step and at the last, and the top row of the matrix.",
        explain=rare_class,
        next_try="Set the final threshold to Balanced. Then open Precision to see what that costs.",
        view="confusion",
    ),
    "chance": Lesson(
        "Chance is the diagonal",
        Setup(generated("uniform", n=500)),
        predict="These classes are scattered at random. What will the ROC curve look like?",
        watch="The two histograms, which mirror each other, and the curve.",
        explain=chance,
        next_try="Try a random forest. Which of the two curves leaves the diagonal?",
    ),
    "flattery": Lesson(
        "Training scores flatter",
        Setup(generated("moons", noise=0.6, label_noise=0.1), settings={"model": "random-forest"}),
        predict="The forest gets its training points right. How will it do on new ones?",
        watch="The test points’ ROC curve, against the dotted one of the training points.",
        explain=flattered,
        next_try="Judge on the training points. Then see if logistic regression flatters itself as much.",
    ),
}
