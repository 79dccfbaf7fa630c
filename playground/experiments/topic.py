"""What a topic declares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

from playground.algorithms.run import Algorithm
from playground.arrays import Floats
from playground.data.problem import DataRequirements, Problem
from playground.data.scaling import Scaler
from playground.data.source import Source
from playground.oracle.check import Oracle
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture, Scene
from playground.scene.prediction import HIDE_QUERY, QUERY, OptionalQuery, placed_query, query_changes
from playground.settings import Settings

# (value, units, new problem) -> the value in the new model units, to which `units.undo` takes a point.
Conversion = Callable[[Floats, Scaler, Problem], Floats]


class View(NamedTuple):
    label: str
    scene: Callable[[FitResult], Scene]


class Score(NamedTuple):
    """What a sweep plots and the arena ranks by."""

    name: str
    values: Mapping[str, float]  # such as {"training": 0.97, "validation": 0.94}
    best: Literal["highest", "lowest"] | None = "highest"  # None where no value is better than another
    ranked_by: str = ""  # which of `values` picks a sweep's best; by default the last one that varies


@dataclass(frozen=True, eq=False)
class Method:
    """An algorithm as a page offers it."""

    label: str
    algorithm: Algorithm[Any]  # with the page's default settings
    requirements: DataRequirements
    views: Mapping[str, View]  # the first is the default
    numbers: Callable[[FitResult], Mapping[str, Any]]  # the columns of the table of steps
    oracle: Oracle
    # Settings that change the picture but not the fit. Their names must differ from the algorithm's.
    options: Settings = field(default_factory=Settings)
    on_gesture: Callable[[FitResult, Gesture], Mapping[str, Any]] | None = (
        None  # gives the settings to change
    )
    score: Callable[[FitResult], Score] | None = None  # by default accuracy, RMSE or silhouette
    # Replaces the user's data, where the algorithm does not learn from points: (algorithm, options) -> data.
    make_problem: Callable[[Any, Any], Problem] | None = None
    # Its entries in the arena, as label -> settings. Classifiers and clusterers have at least one.
    arena_presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    options_for_data: Callable[[Source], Settings] | None = None  # `options`, where they depend on the data
    # A fit's query points, placed or not, as option -> position. A comparison uses run 2's for both.
    queries: Callable[[FitResult], Mapping[str, Any]] | None = None
    # For each placed setting that holds anything but points of the plane: how it follows a change of units.
    conversions: Mapping[str, Conversion] = field(default_factory=dict)
    numbers_note: str = ""  # shown above the table of steps
    # Buttons below the settings, as label -> the settings to change, or a function that finds them.
    actions: Mapping[str, Mapping[str, Any] | Callable[[FitResult], Mapping[str, Any]]] = field(
        default_factory=dict
    )
    source: Source | None = None  # default data, where the topic's would not suit this method
    # Changes the data before a fit, such as by adding columns: (problem, options) -> data.
    transform_problem: Callable[[Problem, Any], Problem] | None = None
    # (view, number of classes) -> settings of the algorithm, and `actions`, that have no effect there.
    hidden_settings: Callable[[str, int], Collection[str]] | None = None
    at_most_n_features: str = ""  # the name of a setting that cannot exceed the number of features
    quadratic_memory: bool = False  # the fit or its check needs O(n²) memory

    def __post_init__(self) -> None:
        if isinstance(self.options, OptionalQuery):
            object.__setattr__(self, "queries", partial(_with_optional_query, self.queries))
            object.__setattr__(self, "on_gesture", partial(_query_or_own_gesture, self.on_gesture))

    def working_bytes(self, problem: Problem) -> float:
        """A rough figure for the memory that a fit, its picture or its check takes."""
        n = len(problem.X) + len(problem.X_test)
        return max(n * (8000 + 100 * problem.X.shape[1]), 8 * n**2 * self.quadratic_memory)


def _with_optional_query(own: Any, fit: FitResult) -> Mapping[str, Any]:
    return {**(own(fit) if own else {}), QUERY: placed_query(fit)}


def _query_or_own_gesture(own: Any, fit: FitResult, gesture: Gesture) -> Mapping[str, Any]:
    if gesture.name in (QUERY, HIDE_QUERY):
        return query_changes(gesture)
    return own(fit, gesture) if own else {}


@dataclass(frozen=True)
class Setup:
    """All that determines a picture. What is left out is the page's default."""

    source: Source | None = None
    method: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)


class Finding(NamedTuple):
    holds: bool  # does the lesson's claim hold in these runs? Tests assert it.
    text: str  # what happened, with the runs' own numbers


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    setup: Setup
    predict: str  # a question to answer before playing
    watch: str
    # Given the fit; with `against`, run 1's and then run 2's; with `sweep`, one per value.
    explain: Callable[[Sequence[FitResult]], Finding]
    next_try: str
    view: str = ""
    against: Setup | None = None  # shown as run 1, beside `setup` as run 2
    sweep: str = ""  # the setting that becomes the timeline
    panels: str = ""  # as in `Experiment`; "1,2,3" shows a comparison's curve


@dataclass(frozen=True, eq=False)
class Topic:
    source: Source  # the default data
    methods: Mapping[str, Method]  # the first is the default
    lessons: Mapping[str, Lesson]

    def default_source(self, method: str) -> Source:
        return (self.methods[method].source if method in self.methods else None) or self.source
