"""The data by itself."""

from playground.data.problem import Needs
from playground.data.source import Source, generated
from playground.errors import InputError
from playground.topics.plan import points_of, problem_of
from playground.topics.staging import Staged, unfitted
from playground.topics.topic import Topic
from playground.views.overview import overview_scene

TOPIC = Topic(generated("blobs", classes=3), {}, {})


def stage_data(source: Source) -> Staged:
    try:
        problem = problem_of(source, points_of(source, Needs()), Needs())
    except InputError as error:
        return unfitted(None, str(error))
    return Staged(overview_scene(problem), problem)
