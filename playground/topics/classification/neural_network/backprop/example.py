"""The network and the point that the view works through, and the order of its steps."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from playground.algorithms.descent.losses import sigmoid, softmax
from playground.algorithms.networks.architecture import available_features, widths_in
from playground.algorithms.networks.neural_network import Network
from playground.algorithms.networks.single_update import PointPass, single_update
from playground.arrays import Floats
from playground.data.ties import first_min
from playground.scene.fit_result import FitResult
from playground.scene.prediction import placed_query

MAX_LAYERS, MAX_NEURONS = 2, 4  # a larger network has too many numbers to read
SMALL_NETWORK = "2"  # the hidden layers that are shown in its place
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Stage(NamedTuple):
    """One step of the view. Layer 0 is the first after the inputs."""

    kind: Literal["inputs", "forward", "loss", "delta", "edge", "update", "result"]
    layer: int = -1
    neuron: int = -1
    source: int = -1  # of an edge: its neuron in the layer before


class WorkedExample:
    """One update of a network's starting weights, for one training point."""

    def __init__(self, fit: FitResult) -> None:
        self.problem = problem = fit.problem
        self.network: Network = fit.run.algorithm
        widths, start = widths_in(self.network.hidden_layer_sizes), fit.run.steps[0]
        self.reduced = len(widths) > MAX_LAYERS or max(widths, default=0) > MAX_NEURONS
        if self.reduced:
            self.network = replace(self.network, hidden_layer_sizes=SMALL_NETWORK)
            start = next(self.network.learn(problem.X, problem.y))
        self.sizes, self.task = start.sizes, start.task
        self.row = self._chosen_row(placed_query(fit))
        self.before, self.after = single_update(
            self.network, start, problem.X[[self.row]], problem.y[[self.row]]
        )
        self.names, self.stages = self._names(), self._stages()

    def _chosen_row(self, query: Floats | None) -> int:
        """The training point nearest to the query point."""
        X = self.problem.X
        if query is None:  # near the middle, where no neuron is saturated, but with no input close to 0
            query = np.diag(np.quantile(X, [0.3, 0.7][: X.shape[1]], axis=0))
        return int(first_min(np.linalg.norm(X - query, axis=1)))

    def _names(self) -> list[list[str]]:
        """For the inputs and then each layer. Hidden neurons are numbered through the whole network."""
        features = available_features(self.problem.X.shape[1])
        names, first = [[label for name, label in features.items() if name in self.network.features]], 1
        for width in self.sizes[1:-1]:
            names.append([f"h{first + j}".translate(_SUBSCRIPTS) for j in range(width)])
            first += width
        outputs = [f"o{k + 1}".translate(_SUBSCRIPTS) for k in range(self.sizes[-1])]
        return [*names, outputs if len(outputs) > 1 else ["o"]]

    def _stages(self) -> list[Stage]:
        layers = list(enumerate(self.sizes[1:]))
        stages = [Stage("inputs")]
        stages += [Stage("forward", layer, j) for layer, width in layers for j in range(width)]
        stages.append(Stage("loss"))
        for layer, width in reversed(layers):
            for j in range(width):
                stages.append(Stage("delta", layer, j))
                stages += [Stage("edge", layer, j, i) for i in range(self.sizes[layer])]
        return [*stages, Stage("update"), Stage("result")]

    def is_output(self, layer: int) -> bool:
        return layer == len(self.sizes) - 2

    def values(self, found: PointPass) -> list[Floats]:
        """What the inputs and each layer pass on. A classifier's outputs are its probabilities."""
        z = found.z[-1]
        outputs = z if self.task.scaler else softmax(z[None])[0] if len(z) > 1 else sigmoid(z)
        return [found.inputs, *found.a[:-1], outputs]

    @property
    def targets(self) -> Floats:
        """The value y that each output should have."""
        y = self.task.targets(self.problem.y[[self.row]])[0]
        return np.eye(self.sizes[-1])[y] if self.sizes[-1] > 1 else y
