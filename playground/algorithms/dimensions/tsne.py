"""t-SNE: move points on a flat map until they have the same neighbours there as in the data."""

from dataclasses import dataclass

import numpy as np

from playground.algorithms.dimensions.pca import PCA
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats
from playground.data.distances import squared_distances
from playground.data.scaling import constant_columns
from playground.errors import InputError
from playground.settings import choice, number, random_seed
from playground.wording import count, num

EARLY_ITERATIONS = 100
START_SPREAD = 1e-4
MAX_POINTS = 5000  # every pair is held in memory


@dataclass(frozen=True)
class TSNEStep:
    """The map after some iterations of gradient descent."""

    iteration: int
    embedding: Floats  # y: each point's place on the map
    kl_divergence: float  # KL(P ‖ Q), always without exaggeration
    exaggeration: float  # α, in the move that led here


@dataclass(frozen=True)
class TSNE(Algorithm[TSNEStep]):
    """Lays points out in two dimensions so that near neighbours in the data stay near."""

    perplexity: float = number(
        30.0,
        "Perplexity",
        "Roughly how many neighbours each point tries to keep.",
        slider_values=(2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 140.0),
        low=1,
    )
    init: str = choice(
        "random",
        "Initialisation",
        "Where the points start on the map. Starting from the PCA projection keeps more of the overall "
        "layout.",
        {"random": "Random", "pca": "PCA"},
    )
    early_exaggeration: float = number(
        4.0,
        "Early exaggeration α",
        f"For the first {EARLY_ITERATIONS} iterations, neighbours attract this many times more strongly.",
        slider_values=(1.0, 2.0, 4.0, 8.0, 12.0, 20.0),
        low=1,
        high=1000,
        advanced=True,
    )
    max_iter: int = number(
        300,
        "Iterations",
        "How many gradient descent steps to take.",
        slider_values=(150, 200, 300, 500, 750, 1000),
        low=1,
    )
    seed: int = random_seed("A different seed gives different starting positions.", advanced=True)

    def learn(self, X: Floats, y: None) -> Learning[TSNEStep]:
        self.check_input(X)
        P = joint_probabilities(X, self.perplexity)
        entropy = -(P * np.log(P)).sum(dtype=float)
        Y, alpha = self._start(X), self.early_exaggeration
        velocity, gains = np.zeros_like(Y), np.ones_like(Y)

        for iteration in range(self.max_iter + 1):
            cross_entropy, attraction, repulsion = forces(P, Y)
            kl_divergence = max(float(cross_entropy - entropy), 0.0)
            yield TSNEStep(iteration, Y, kl_divergence, alpha)

            # Gradient descent with momentum, on KL(αP ‖ Q).
            alpha, momentum, learning_rate = self.schedule(iteration, len(X))
            gradient = 4 * (alpha * attraction - repulsion)
            gains = adapted_gains(gains, velocity, gradient)
            velocity = momentum * velocity - learning_rate * gains * gradient
            Y = recentred(Y + velocity)
        limit = count(self.max_iter, "iteration")
        return Ending("capped", f"Stopped at the limit of {limit}.")

    def schedule(self, iteration: int, n: int) -> tuple[float, float, float]:
        """The exaggeration α, the momentum, and a learning rate at which points do not overshoot."""
        alpha, momentum = (self.early_exaggeration, 0.5) if iteration < EARLY_ITERATIONS else (1.0, 0.8)
        return alpha, momentum, n / (4 * alpha)

    def _start(self, X: Floats) -> Floats:
        Y = np.random.default_rng(self.seed).normal(size=(len(X), 2))
        if self.init == "pca":
            Z = PCA().fit(X).predict(X)[:, :2]
            Y *= 0.01  # a little jitter, without which points on a line could never leave it
            Y[:, : Z.shape[1]] += Z / Z[:, 0].std()
        return START_SPREAD * Y

    def check_input(self, X: Floats) -> None:
        if not 3 <= len(X) <= MAX_POINTS:
            raise InputError(f"t-SNE needs from 3 to {MAX_POINTS:,} points, and there are {len(X):,}.")
        if constant_columns(X).all():
            raise InputError("All the points are the same, so there is nothing to map. Add different points.")
        if self.perplexity > len(X) - 1:
            raise InputError(
                f"A perplexity of {num(self.perplexity)} asks for more neighbours than the {len(X) - 1} that "
                "each point has. Lower it, or add points."
            )


def adapted_gains(gains: Floats, velocity: Floats, gradient: Floats) -> Floats:
    """A coordinate that keeps going the same way speeds up; one that turns back slows down."""
    return np.maximum(np.where(velocity * gradient < 0, gains + 0.2, gains * 0.8), 0.01)


def recentred(Y: Floats) -> Floats:
    """The map, centred on 0. It is kept as wide as at the start, or exaggeration could collapse it."""
    Y = Y - Y.mean(axis=0)
    return Y * max(START_SPREAD / Y.std(), 1)


def joint_probabilities(X: Floats, perplexity: float) -> Floats:
    """pᵢⱼ = (p(j | i) + p(i | j)) / 2n. Single precision halves the time, and a floor keeps ln p finite."""
    conditional = conditional_probabilities(squared_distances(X, X), perplexity)
    return np.maximum((conditional + conditional.T) / (2 * len(X)), 1e-20).astype(np.float32)


def conditional_probabilities(squared: Floats, perplexity: float) -> Floats:
    """p(j | i) ∝ exp(−βᵢ‖xᵢ − xⱼ‖²), with each βᵢ = 1/2σᵢ² bisected until its row has this perplexity."""
    others = ~np.eye(len(squared), dtype=bool)
    D = squared[others].reshape(len(squared), -1)
    D -= D.min(axis=1, keepdims=True)  # cancels in the ratio, and the nearest can no longer underflow
    D /= D.max() or 1
    log_beta, stride = np.full((len(D), 1), 30.0), 32.0
    for _ in range(26):
        energy = np.minimum(np.exp(log_beta) * D, 100)
        weights = np.exp(-energy)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + (weights * energy).sum(axis=1, keepdims=True) / total
        log_beta += np.where(entropy > np.log(perplexity), stride, -stride)
        stride /= 2
    probabilities = np.zeros(squared.shape)
    probabilities[others] = (weights / total).ravel()
    return probabilities


def forces(P: Floats, Y: Floats) -> tuple[float, Floats, Floats]:
    """−Σ pᵢⱼ ln qᵢⱼ, and the two parts of its gradient: Σⱼ pᵢⱼwᵢⱼ(yᵢ − yⱼ) and Σⱼ qᵢⱼwᵢⱼ(yᵢ − yⱼ)."""
    Y = Y.astype(P.dtype)
    spread = squared_distances(Y, Y)
    spread += 1
    W = 1 / spread  # Student's t: its heavy tail leaves room between clusters
    np.fill_diagonal(W, 0)
    total = W.sum()  # qᵢⱼ = wᵢⱼ / total
    cross_entropy = float(np.vdot(P, np.log(spread, out=spread))) + np.log(float(total))

    def pull(strength: Floats) -> Floats:
        return strength.sum(axis=1, keepdims=True) * Y - strength @ Y

    return cross_entropy, pull(P * W), pull(W * W) / total
