"""The preprocessing page."""

from playground.experiments.cleaning_settings import (
    CleaningTopic,
)
from playground.topics.preparation.preprocessing.building import DEFAULT_SOURCE
from playground.topics.preparation.preprocessing.lessons import LESSONS

TOPIC = CleaningTopic(
    DEFAULT_SOURCE,
    {},
    lessons=LESSONS,
)
