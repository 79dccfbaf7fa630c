"""One training point that the visitor chooses, followed from its score to its probability and its loss."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.descent.losses import sigmoid
from playground.algorithms.linear.logistic_regression import LogisticStep
from playground.arrays import Floats
from playground.data.ties import first_min
from playground.errors import InputError
from playground.scene.colors import ACCENT
from playground.scene.fit_result import FitResult
from playground.scene.layers import Lines, Points, Tween
from playground.scene.panels import Caption, Handle, Key, Panel
from playground.scene.prediction import OptionalQuery
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.settings import placed
from playground.topics.classification.logistic_captions import progress
from playground.topics.classification.logistic_panels import LogisticPlots, logistic_prediction
from playground.wording import num, shortened

POINT = "point"  # the name of the option and of its handle
USUAL_PROBABILITY = 0.8  # the point that is marked at first ends near this, where the sigmoid bends


@dataclass(frozen=True)
class LogisticOptions(OptionalQuery):
    point: Any = placed(
        "Marked point",
        "The score, probability and loss are shown for the training point nearest to this place.",
        when=lambda o: o.view != "weights",
    )


class MarkedPoint:
    def __init__(self, plots: LogisticPlots) -> None:
        problem, self.place = plots.problem, marked_place(plots.fit)
        self.row = int(first_min(np.hypot(*(problem.X - self.place).T)))
        self.x, self.y = problem.X[self.row], int(problem.y[self.row])
        self.margins = plots.margins_of(np.array([self.row]))[:, 0]
        self._own_probabilities = dict(zip(plots.ticks, sigmoid(self.margins).tolist(), strict=True))
        J, only = plots.model.cost_on(problem.X, problem.y), [self.row]
        self._cost = replace(J, design=J.design[only], y=J.y[only], l1=0 * J.l1, l2=0 * J.l2)

    def loss(self, step: LogisticStep) -> float:
        return self._cost.cost(step.theta)

    def shown_on(self, panel: Panel) -> Panel:
        """The data's panel, with a ring round the point and a handle that chooses another."""
        x, y = self.place.tolist()
        link = Lines(*np.column_stack([self.x, self.place]), color=ACCENT, follows=POINT, pull=[0, 1])
        return replace(
            panel,
            layers=[*panel.layers, link, ring(*self.x.tolist())],
            handles=[*panel.handles, Handle(POINT, "Marked point", x, y, color=ACCENT)],
            legend=[*panel.legend, Key("marked point (drag it)", ACCENT, "hollow", 0)],
        )

    def caption(self, fit: FitResult, step: LogisticStep) -> Caption:
        binary, loss, squared = step.theta.ndim == 1, self.loss(step), fit.run.algorithm.loss == "squared"
        own = ("p" if self.y else "1 − p") if binary else f"p_{{{self.y + 1}}}"
        own = f"({own})" if " " in own else own
        p = self._own_probabilities[step.iteration]
        rule, formula = (f"½ (1 − {own})²", "½ (1 − {})²") if squared else (f"−ln {own}", "−ln({})")
        # Closer to 0 or 1, p would need too many digits.
        line = worked(formula, p, equals=loss) if 1e-6 < p < 1 - 1e-6 else num(loss, 3)
        prediction = logistic_prediction(fit, step, self.x)
        name = shortened(fit.problem.classes[self.y])
        return Caption(
            f"{progress(fit, step)} The marked point (class {name}) has loss {num(loss, 3)}.",
            f"{prediction.rule};  loss = {rule}",
            in_model_units(fit.problem, f"{prediction.worked};  loss = {line}"),
        )


def ring(x: float | Tween, y: float | Tween) -> Points:
    return Points(x, y, color=ACCENT, symbol=0, hollow=True, size=16)


def marked_place(fit: FitResult) -> Floats:
    """Until it is placed, the handle is on a point of the second class, whose probability is p itself."""
    problem, place = fit.problem, fit.options.point
    if place is None:
        X = problem.X[problem.y == 1]
        p = fit.run.algorithm.probabilities(fit.run.final, X)[:, 1]
        return X[first_min(np.abs(p - USUAL_PROBABILITY))]
    if np.shape(place) != (2,):
        raise InputError("The marked point must be two numbers. Reset it in the settings.")
    return np.clip(place, problem.bounds[::2], problem.bounds[1::2])
