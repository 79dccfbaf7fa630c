"""The data by itself."""

from dataclasses import replace

from playground.data import pd
from playground.data.points import MAX_CLASSES, Points
from playground.data.problem import DataRequirements
from playground.data.source import Source, Table, generated
from playground.errors import InputError
from playground.experiments.building import SceneResult, unfitted
from playground.experiments.plan import points_of, problem_of
from playground.experiments.topic import Topic
from playground.topics.preparation.overview import NO_LABEL, overview_scene

TOPIC = Topic(generated("blobs", classes=3), {}, {})


def build_data_scene(source: Source) -> SceneResult:
    try:
        problem = problem_of(source, _points(source), DataRequirements())
    except InputError as error:
        return unfitted(None, str(error))
    return SceneResult(overview_scene(problem, source.label), problem)


def _points(source: Source) -> Points:
    """Rows whose label is empty are shown as a group of their own, beside the classes."""
    points = points_of(source, DataRequirements())
    if points.classes or not (source.table and source.label):
        return points
    labels = source.frame[source.label]
    if not 0 < labels.nunique() < MAX_CLASSES:
        return points
    codes, names = pd.factorize(labels, sort=True)
    codes[codes < 0] = len(names)
    coded = source.frame.copy(deep=False)
    coded[source.label] = codes
    found = points_of(replace(source, origin=Table(source.name, coded)), DataRequirements())
    if source.label in found.names:  # the label is also on an axis, where its gaps have no place
        return points
    every = [*(str(name).removesuffix(".0" * (labels.dtype.kind == "f")) for name in names), NO_LABEL]
    return replace(points, codes=found.codes, classes=tuple(every[int(code)] for code in found.classes))
