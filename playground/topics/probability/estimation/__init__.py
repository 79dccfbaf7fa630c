"""The page on estimating parameters."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.algorithms.probability.estimation import CoinEstimation, GaussianEstimation, MeanEstimation
from playground.data.problem import DataRequirements, Problem
from playground.data.scaling import Scaler
from playground.data.source import generated
from playground.errors import InputError
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.estimation import GAUSSIAN_ORACLE, POSTERIOR_ORACLE
from playground.scene.fit_result import FitResult
from playground.settings import Settings, even_steps, flag, number, random_seed, text
from playground.topics.probability.estimation.derivation import derivation_scene
from playground.topics.probability.estimation.gaussian_mle import gaussian_estimates, gaussian_scene
from playground.topics.probability.estimation.lessons import LESSONS
from playground.topics.probability.estimation.views import likelihood_scene, posterior_scene


def _simulated(page: Any) -> bool:
    return not page.tosses.strip()


@dataclass(frozen=True)
class CoinOptions(Settings):
    chance: float = number(
        0.75,
        "True probability of heads",
        "The simulated coin uses this probability. The estimates do not know it.",
        slider_values=even_steps(0, 1, 0.05),
        low=0,
        high=1,
        when=_simulated,
    )
    n_tosses: int = number(
        40,
        "Tosses",
        "The number of times that the coin is tossed.",
        slider_values=(1, 3, 10, 20, 40, 100, 300, 1000),
        low=1,
        when=_simulated,
    )
    tosses: str = text("", "Or type the tosses", "H for heads and T for tails, such as HHTH.")
    seed: int = random_seed("Another seed gives other tosses.", when=_simulated, advanced=True)


def tossed(algorithm: CoinEstimation, options: CoinOptions) -> Problem:
    letters = "".join(options.tosses.upper().replace(",", " ").split())
    if _simulated(options):
        heads = np.random.default_rng(options.seed).random(options.n_tosses) < options.chance
    elif letters and set(letters) <= {"H", "T"}:
        heads = np.array(list(letters)) == "H"
    else:
        raise InputError("Type only H for heads and T for tails, such as HHTH, or clear the box.")
    return Problem(heads[:, None].astype(float), names=("heads",), scaler=Scaler.identity(1))


@dataclass(frozen=True)
class OrderOptions(Settings):
    shuffle: bool = flag(
        True,
        "Shuffle",
        "Use the points in a random order. The first rows of a sorted table are not a random sample.",
    )


def shuffled(problem: Problem, options: OrderOptions) -> Problem:
    if not options.shuffle:
        return problem
    order = np.random.default_rng(0).permutation(len(problem.X))
    return replace(problem, X=problem.X[order], raw=problem.raw[order], y=None, classes=())


COLUMNS = {"MLE": "mle", "MAP": "map", "posterior mean": "mean"}


def posterior_numbers(fit: FitResult) -> dict[str, Any]:
    """In the data's own units."""
    steps, offset, scale = fit.run.steps, fit.problem.scaler.offset[0], fit.problem.scaler.scale[0]
    return {
        "n": [step.n for step in steps],
        **{
            column: [offset + scale * getattr(step, name) for step in steps]
            for column, name in COLUMNS.items()
        },
        "posterior standard deviation": [scale * step.deviation for step in steps],
    }


def gaussian_numbers(fit: FitResult) -> dict[str, Any]:
    """In the data's own units."""
    found, scaler = gaussian_estimates(fit), fit.problem.scaler
    for mean, deviation, offset, scale in zip(
        ("μ₁", "μ₂"), ("σ₁", "σ₂"), scaler.offset, scaler.scale, strict=True
    ):
        found |= {mean: offset + scale * found[mean], deviation: scale * found[deviation]}
    return {"n": [step.n for step in fit.run.steps], **found}


def estimates(fit: FitResult) -> Score:
    found = posterior_numbers(fit)
    return Score("Estimate", {"MLE": found["MLE"][-1], "MAP": found["MAP"][-1]}, best=None)


def fit_quality(fit: FitResult) -> Score:
    per_sample = fit.run.final.gaussian.log_density(fit.problem.X).mean()
    return Score("Log-likelihood", {"per sample": float(per_sample)})


def unused_prior(view: str, n_classes: int) -> tuple[str, ...]:
    return ("a", "b", "prior_mean", "prior_deviation") if view == "derivation" else ()


VIEWS = {
    "posterior": View("Posterior", posterior_scene),
    "likelihood": View("Likelihood", likelihood_scene),
    "derivation": View("Derive the MLE", derivation_scene),
}


TOPIC = Topic(
    source=generated("cloud", n=60, noise=0.25),
    methods={
        "coin": Method(
            "Coin",
            CoinEstimation(),
            DataRequirements(),
            VIEWS,
            posterior_numbers,
            POSTERIOR_ORACLE,
            CoinOptions(),
            score=estimates,
            hidden_settings=unused_prior,
            make_problem=tossed,
        ),
        "mean": Method(
            "Mean",
            MeanEstimation(),
            DataRequirements(),
            VIEWS,
            posterior_numbers,
            POSTERIOR_ORACLE,
            OrderOptions(),
            score=estimates,
            hidden_settings=unused_prior,
            transform_problem=shuffled,
        ),
        "gaussian": Method(
            "2-D Gaussian",
            GaussianEstimation(),
            DataRequirements(),
            {"fit": View("Fit", gaussian_scene)},
            gaussian_numbers,
            GAUSSIAN_ORACLE,
            OrderOptions(),
            score=fit_quality,
            transform_problem=shuffled,
        ),
    },
    lessons=LESSONS,
)
