"""The data by itself."""

from playground.data.source import generated
from playground.experiments.topic import Topic
from playground.topics.preparation.data.lessons import LESSONS

TOPIC = Topic(generated("blobs", classes=3), {}, LESSONS)
