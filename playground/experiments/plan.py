"""From a setup, which lists only what the user changed, to the exact data and settings of a fit."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from types import SimpleNamespace
from typing import Any, NamedTuple

from playground.algorithms.dimensions.pca import PCA
from playground.arrays import Floats
from playground.data.points import PointSet, feature_names, select_points
from playground.data.problem import (
    MIN_POINTS_TO_SPLIT,
    REST,
    DataRequirements,
    Pair,
    Problem,
    default_test_share,
    prepare,
    require_suitable,
)
from playground.data.source import Source
from playground.data.ties import rounded
from playground.errors import InputError
from playground.experiments.controls import (
    Control,
    algorithm_controls,
    configured,
    placed_settings,
    valid_or_default,
    with_values,
)
from playground.experiments.data_scale import model_columns, scaled_defaults, with_scaled_stops
from playground.experiments.topic import Method, Setup, Topic
from playground.scene.fit_result import FitResult
from playground.server.memory_queue import claim_memory
from playground.settings import Choice, Number, Setting, declared, even_steps

VALIDATION_SHARE = 0.2
TEST_SHARE = Number(
    "Test share",
    "The share of the points that are kept out of training, to test the model. They are drawn hollow. "
    "Points that you add by hand are always used for training.",
    even_steps(0, 0.5, 0.05),
    0,
    0.9,
    False,
    advanced=True,
)


class _ClassChoice(NamedTuple):
    label: str
    pair: Pair | None  # None for all the classes


@dataclass(frozen=True, eq=False)
class Plan:
    source: Source
    method_name: str
    method: Method
    settings: Mapping[str, Any]

    @classmethod
    def of(cls, topic: Topic, setup: Setup) -> "Plan":
        name, source = setup.method, setup.source
        if name not in topic.methods:
            textual = source and source.table and source.frame[source.x].dtype.kind not in "iuf"
            suitable = [
                name for name, method in topic.methods.items() if textual and method.requirements.categorical
            ]
            name = [*suitable, *topic.methods][0]
        return cls(source or topic.default_source(name), name, topic.methods[name], setup.settings)

    @cached_property
    def algorithm(self) -> Any:
        """The settings may still contradict each other; `fit` says so, while the controls stay usable."""
        name, settings = self.method.at_most_n_features, self.settings
        if name in settings and not self._within_features(settings[name]):
            settings = {**settings, name: self._n_features}
        return configured(self._default_algorithm, settings)

    @cached_property
    def options(self) -> Any:
        return with_values(self._default_options, self.settings)

    @cached_property
    def points(self) -> PointSet:
        return points_of(self.source, self.method.requirements)

    def hidden_in(self, view: str) -> Collection[str]:
        """The settings and the actions that have no effect in this view."""
        find = self.method.hidden_settings
        return find(view, self._classes_in_play()) if find else ()

    def controls(self, view: str | None = None) -> list[Control]:
        """The settings that have an effect (in this view, if one is named), in the page's order."""
        found = self._data_controls[:1] if self._pairs else []
        found += map(
            self._adapted, algorithm_controls(self.algorithm, self._default_algorithm, self.settings)
        )
        if view and (hidden := self.hidden_in(view)):
            found = [control for control in found if control.name not in hidden]
        everything = SimpleNamespace(**vars(self.algorithm), **vars(self.options), view=view)
        found += [
            Control(name, setting, getattr(self.options, name), getattr(self._default_options, name))
            for name, setting in declared(type(self.options)).items()
            if not (setting.when and view) or setting.when(everything)
        ]
        return found + [control for control in self._data_controls if control.name == "test_share"]

    def values(self) -> dict[str, Any]:
        return {control.name: control.value for control in self.controls()}

    def same_as(self, other: "Plan") -> bool:
        return (self.source, self.method_name, self.values()) == (
            other.source,
            other.method_name,
            other.values(),
        )

    def placed(self) -> list[str]:
        """The settings that hold coordinates on the present data."""
        return placed_settings(self.algorithm) + placed_settings(self.options)

    def problem(self) -> Problem:
        if self.method.make_problem:
            return self.method.make_problem(self.algorithm, self.options)
        share = next((control.value for control in self._data_controls if control.name == "test_share"), 0)
        return problem_of(self.source, self.points, self.method.requirements, share, self._pair)

    def validation_problem(self) -> Problem | None:
        """A classifier's points with some held out, if the page can do that. It serves a score only."""
        requirements = self.method.requirements
        if (
            requirements.target != "classes"
            or requirements.test_share is None
            or len(self.points.X) < MIN_POINTS_TO_SPLIT
        ):
            return None
        points = dataclasses.replace(self.points, added=0)
        return problem_of(self.source, points, requirements, VALIDATION_SHARE, self._pair)

    def fit(self, problem: Problem | None = None) -> FitResult:
        algorithm, options = dataclasses.replace(self.algorithm), dataclasses.replace(self.options)
        problem = problem or self.problem()
        if not self.method.make_problem:
            require_suitable(problem, self.method.requirements)
        if self.method.transform_problem:
            problem = self.method.transform_problem(problem, options)
        claim_memory(self.method.working_bytes(problem))
        if self.method.requirements.categorical:
            columns = tuple(j for j, values in enumerate(problem.categories) if values)
            algorithm = dataclasses.replace(algorithm, categorical=columns)
        return FitResult(problem, algorithm.fit(problem.X, problem.y if algorithm.target else None), options)

    @property
    def _n_features(self) -> int:
        return len(feature_names(self.source, self.method.requirements.wide))

    def _within_features(self, value: Any) -> bool:
        return not isinstance(value, int) or value <= self._n_features

    @cached_property
    def _columns(self) -> Floats | None:
        """What sliders take their scale from, if the page has usable data."""
        with suppress(InputError):
            if not self.method.make_problem and len(self.points.X):
                return model_columns(self.points, self.method.requirements, self.source.standardize)
        return None

    @cached_property
    def _default_algorithm(self) -> Any:
        default = self.method.algorithm
        return (
            default
            if self._columns is None
            else with_values(default, scaled_defaults(default, self._columns))
        )

    @cached_property
    def _default_options(self) -> Any:
        return (
            self.method.options_for_data(self.source) if self.method.options_for_data else self.method.options
        )

    def _adapted(self, control: Control) -> Control:
        """With the stops that suit the data."""
        if self._columns is not None:
            control = with_scaled_stops(control, self._columns)
        if control.name != self.method.at_most_n_features or not isinstance(control.setting, Number):
            return control
        slider_values = tuple(filter(self._within_features, control.setting.slider_values))
        return control._replace(setting=dataclasses.replace(control.setting, slider_values=slider_values))

    @property
    def _pair(self) -> Pair | None:
        return self._pairs[self._data_controls[0].value].pair if self._pairs else None

    def _classes_in_play(self) -> int:
        if self._pair:
            return 2
        try:
            return len(self.points.classes)
        except InputError:
            return 0

    @cached_property
    def _pairs(self) -> dict[str, _ClassChoice]:
        """The ways to make two classes of more, by name."""
        names: tuple[str, ...] = ()
        if self.method.requirements.classes != "all" and not self.method.make_problem:
            with suppress(InputError):
                names = self.points.classes
        if len(names) <= 2:
            return {}
        pairs: dict[str, _ClassChoice] = {}
        if self.method.requirements.classes == "all or two":
            pairs["all"] = _ClassChoice(f"All {len(names)} classes", None)
        for (i, first), (j, second) in combinations(enumerate(names), 2):
            pairs[f"{i}-{j}"] = _ClassChoice(f"{first} against {second}", (i, j))
        return pairs | {
            f"{i}-rest": _ClassChoice(f"{name} against the rest", (i, REST)) for i, name in enumerate(names)
        }

    @cached_property
    def _data_controls(self) -> list[Control]:
        offered: list[tuple[str, Setting, Any]] = []
        if self._pairs:
            labels = {name: choice.label for name, choice in self._pairs.items()}
            offered.append(
                (
                    "pair",
                    Choice("Classes", "The classes that the model must separate.", labels),
                    next(iter(labels)),
                )
            )
        if (share := self.method.requirements.test_share) is not None:
            with suppress(InputError):
                share = share and default_test_share(self.points, self.method.requirements)
            offered.append(("test_share", TEST_SHARE, share))
        return [
            Control(name, s, valid_or_default(s, name, self.settings, default), default)
            for name, s, default in offered
        ]


def points_of(source: Source, requirements: DataRequirements) -> PointSet:
    wide, labelled = requirements.wide or source.components, requirements.target == "classes"
    return select_points(source, wide=wide, need_labels=labelled, categorical=requirements.categorical)


def problem_of(
    source: Source,
    points: PointSet,
    requirements: DataRequirements,
    test_share: float = 0,
    pair: Pair | None = None,
) -> Problem:
    def principal_plane(X: Floats) -> Callable[[Floats], Floats]:
        run = PCA(n_components=2).fit(X)
        return lambda Z: rounded(run.predict(Z))  # so that every processor gives a page the same points

    problem = prepare(
        points,
        requirements,
        standardize=source.standardize,
        test_share=test_share,
        pair=pair,
        canvas=source.canvas,
        reduce=principal_plane if source.components and not requirements.wide else None,
    )
    return dataclasses.replace(problem, generator=None if source.table else source.origin)  # type: ignore[arg-type]
