"""A linear SVM on features that are written out: the long way to do what a kernel does."""

from dataclasses import dataclass
from typing import Any

from playground.algorithms.features import LIFTS
from playground.algorithms.run import Learning
from playground.algorithms.svm.kernels import Kernel
from playground.algorithms.svm.svm import MarginClassifier
from playground.arrays import Floats, Ints
from playground.settings import Settings, choice


@dataclass(frozen=True)
class LinearSVM(MarginClassifier):
    def learn(self, X: Floats, y: Ints) -> Learning[Any]:
        return self.learn_with(Kernel("linear"), X, y)


@dataclass(frozen=True)
class LiftSettings(Settings):
    feature_map: str = choice(
        "bowl",
        "Feature map φ",
        "Gives each point of the plane three coordinates. A flat cut there is a curve here.",
        {name: lift.label for name, lift in LIFTS.items()},
    )


@dataclass(frozen=True)
class LiftedSVM(LinearSVM, LiftSettings):
    """f(x) = w·φ(x) + b: a plane among the lifted points."""

    def learn(self, X: Floats, y: Ints) -> Learning[Any]:
        return super().learn(LIFTS[self.feature_map](X), y)

    def scores(self, step: Any, X: Floats) -> Floats:
        return super().scores(step, LIFTS[self.feature_map](X))
