"""The data by itself."""

from playground.data.source import generated
from playground.experiments.topic import Topic

TOPIC = Topic(generated("blobs", classes=3), {}, {})
