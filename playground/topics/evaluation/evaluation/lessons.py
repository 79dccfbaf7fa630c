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
        f"Always predicting A gives an accuracy of {percent(lazy.accuracy)}. The classifier reaches "
        f"{percent(own.accuracy)}, but finds only {own.tp} of the {own.tp + own.fn} points of class B. Its "
        f"AUC is good ({num(timeline.curve.auc, 2)}), so the problem is that the threshold is too high.",
    )


def chance(fits: Sequence[FitResult]) -> Finding:
    curve = ThresholdTimeline(fits[0]).curve
    fpr, tpr = curve.roc
    return Finding(
        abs(curve.auc - 0.5) < 0.06 and abs(tpr - fpr).max() < 0.15,
        f"The features say nothing about the class, so the true and false positive rates are about equal at "
        f"every threshold. The curve stays within {num(abs(tpr - fpr).max(), 2)} of the diagonal, and the "
        f"AUC is {num(curve.auc, 2)}. Random guessing gives 0.5, not 0.",
    )


def flattered(fits: Sequence[FitResult]) -> Finding:
    training, test = ThresholdTimeline(fits[0], "training"), ThresholdTimeline(fits[0], "test")
    return Finding(
        training.curve.auc > 0.99 and test.curve.auc < training.curve.auc - 0.1,
        f"On the training points, the AUC is {num(training.curve.auc, 3)} and the accuracy is "
        f"{percent(training.confusion.accuracy[-1])}. On the test points they are {num(test.curve.auc, 3)} "
        f"and {percent(test.confusion.accuracy[-1])}. The forest has overfitted, and only the test points "
        f"show this.",
    )


LESSONS = {
    "rare": Lesson(
        "Accuracy misleads on rare classes",
        Setup(generated("anisotropic", n=500, noise=1.0, balance=0.05, seed=2)),
        predict="Only one point in 21 is in class B. What accuracy do you get by never predicting B?",
        watch="Compare the accuracy at the first and last steps, and look at the top row of the confusion "
        "matrix.",
        explain=rare_class,
        next_try="Set the final threshold to Balanced. Then open the Precision view to see how the "
        "precision changes.",
        view="confusion",
    ),
    "chance": Lesson(
        "Random guessing gives the diagonal",
        Setup(generated("uniform", n=500)),
        predict="These classes are scattered at random. What will the ROC curve look like?",
        watch="The two histograms have almost the same shape. See where the ROC curve goes.",
        explain=chance,
        next_try="Try a random forest. Which of the two curves leaves the diagonal?",
    ),
    "flattery": Lesson(
        "Training scores are optimistic",
        Setup(generated("moons", noise=0.6, label_noise=0.1), settings={"model": "random-forest"}),
        predict="This random forest classifies its training points correctly. How well will it do on new "
        "points?",
        watch="Compare the solid ROC curve of the test points with the dotted curve of the training points.",
        explain=flattered,
        next_try="Choose logistic regression. Is the gap between the two curves as large?",
    ),
}
