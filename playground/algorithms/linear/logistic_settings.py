"""The hyperparameters of logistic regression."""

from dataclasses import dataclass
from math import log
from typing import Any

from playground.algorithms.descent.optimizers import OPTIMIZER_NAMES
from playground.settings import Settings, choice, even_steps, log_steps, number, random_seed


def _descends(model: Any) -> bool:
    return bool(model.solver != "newton")


@dataclass(frozen=True)
class LogisticSettings(Settings):
    degree: int = number(
        1,
        "Polynomial degree",
        "Degree 2 adds the features x₁², x₁x₂ and x₂², so the boundary can curve. Higher degrees add more.",
        slider_values=range(1, 7),
        low=1,
    )
    penalty: str = choice(
        "none",
        "Penalty",
        "L2 adds (λ/2)‖w‖² to the cost and shrinks the weights. L1 adds λ‖w‖₁ and sets some to exactly 0.",
        {"none": "None", "l2": "L2", "l1": "L1"},
    )
    lam: float = number(
        0.01,
        "Penalty λ",
        "A larger λ keeps the weights smaller. In scikit-learn, C = 1/(nλ).",
        slider_values=log_steps(1e-4, 10),
        low=0,
        when=lambda m: m.penalty != "none",
    )
    solver: str = choice(
        "newton",
        "Optimiser",
        "The rule that updates the weights. Newton's method also uses the curvature, and needs few steps.",
        OPTIMIZER_NAMES | {"newton": "Newton's method"},
    )
    learning_rate: Any = number(
        "auto",
        "Learning rate α",
        "A larger α gives longer steps. Auto chooses a rate that suits this optimiser and data.",
        slider_values=("auto", *log_steps(0.001, 50)),
        positive=True,
        when=_descends,
    )
    loss: str = choice(
        "log",
        "Loss",
        "If the actual class gets probability q, the log loss is −ln q and the squared loss is ½(1 − q)².",
        {"log": "Log", "squared": "Squared"},
        when=_descends,
        advanced=True,
    )
    init: str = choice(
        "zero",
        "Initial weights",
        "The weights can start at 0, at random values, or at values that predict the wrong classes.",
        {"zero": "Zero", "random": "Random", "wrong": "Wrong"},
        advanced=True,
    )
    batch_size: Any = number(
        "all",
        "Batch size",
        "The number of points that each step uses. A size of 1 gives stochastic gradient descent.",
        slider_values=(1, 2, 5, 10, 20, 50, "all"),
        low=1,
        when=_descends,
        advanced=True,
    )
    max_iter: int = number(
        500,
        "Maximum iterations",
        "Training stops after this many steps. Each step updates θ once.",
        slider_values=(10, 20, 50, 100, 200, 500, 1000, 2000),
        low=1,
        when=_descends,
        advanced=True,
    )
    tol: float = number(
        1e-6,
        "Tolerance",
        "Training stops when no entry of the gradient, on standardised features, is larger than this.",
        slider_values=log_steps(1e-8, 0.01, (1,)),
        low=0,
        advanced=True,
    )
    threshold: float = number(
        0.5,
        "Threshold",
        "The second class is predicted where its probability is above this. The weights do not change.",
        slider_values=(0.01, *even_steps(0.05, 0.95, 0.05), 0.99),
        low=1e-9,
        high=1 - 1e-9,
        advanced=True,
    )
    seed: int = random_seed(when=lambda m: m.init == "random" or m.batch_size != "all", advanced=True)

    @property
    def cut(self) -> float:
        """The threshold as log-odds."""
        return log(self.threshold / (1 - self.threshold))
