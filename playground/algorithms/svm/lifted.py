"""A linear SVM on features that are written out: the long way to do what a kernel does."""

from dataclasses import dataclass
from typing import Any

from playground.algorithms.features import LIFTS
from playground.algorithms.svm.kernels import Kernel
from playground.algorithms.svm.svm import MarginClassifier
from playground.arrays import Floats
from playground.settings import Settings, choice


@dataclass(frozen=True)
class LinearSVM(MarginClassifier):
    """A support vector classifier with the linear kernel, trained by SMO."""


@dataclass(frozen=True)
class LiftSettings(Settings):
    feature_map: str = choice(
        "bowl",
        "Feature map φ",
        "It gives each point three coordinates. A plane in that space is a curve in the original plot.",
        {name: lift.label for name, lift in LIFTS.items()},
    )


@dataclass(frozen=True)
class LiftedSVM(LinearSVM, LiftSettings):
    """A linear SVM on two features that a feature map φ has lifted into 3-D: f(x) = w·φ(x) + b."""

    def features_and_kernel(self, X: Floats) -> tuple[Floats, Kernel]:
        return super().features_and_kernel(LIFTS[self.feature_map](X))

    def scores(self, step: Any, X: Floats) -> Floats:
        return super().scores(step, LIFTS[self.feature_map](X))
