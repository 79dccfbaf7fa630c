"""The message that the player receives: the scene, and the page's state around it."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import Any

from playground.experiments.building import Progress, SceneResult
from playground.experiments.clock import built_again
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Topic
from playground.oracle.check import Check
from playground.player.offline import offline_page
from playground.scene.encoding import encode, framed
from playground.server import run_cache
from playground.server.sizes import bytes_held


class EncodedScene:
    """A staged scene, encoded once however many reruns send it."""

    def __init__(
        self, key: Any, built: SceneResult, seconds: float, build: Callable[[Progress], SceneResult]
    ) -> None:
        self.key = key  # all that it depends on
        self._built: SceneResult | None = built
        self.problem, self.error = built.problem, built.error  # every rerun needs these, so they stay
        self.swept = built.swept
        self.single: EncodedScene | None = None  # in a sweep, the run at one value
        self.seconds, self._build = seconds, build  # the processor time that it took, and what made it
        self.check: Check | str = ""  # once made, or why it could not be

    @property
    def built(self) -> SceneResult:
        """Built again if a crowded server has dropped it. The same inputs give the same run."""
        if (built := self._built) is None:
            built = self._built = built_again(self._build)
            self.cache()
        return built

    @property
    def held(self) -> SceneResult | None:
        """As `built`, but nothing is built."""
        return self._built

    def cache(self) -> None:
        if (built := self._built) and not built.error:
            run_cache.add(self, bytes_held(built))

    def drop(self) -> None:
        self._built = None

    @cached_property
    def encoded(self) -> bytes:
        return encode(self.built.scene)

    @cached_property
    def digest(self) -> str:
        """Names the run. Other settings are another run, even where they give the same picture."""
        settings = repr([(fit.run.algorithm, fit.options) for fit in self.built.fits])
        return hashlib.sha1(self.encoded + settings.encode(), usedforsecurity=False).hexdigest()[:16]

    def message(self, title: str, cue: dict[str, Any], **page: Any) -> bytes:
        header = {"run": self.digest, "title": title, "cue": cue, "notes": self.problem.notes, **page}
        return framed(header, self.encoded)

    def offline_page(self, title: str, lesson: Any = None) -> str:
        cue = {"id": 0, "play": False, "step": 0}
        return offline_page(title, self.message(title, cue, lesson=lesson, offline=True))


def lesson_card(topic: Topic, experiment: Experiment, picture: EncodedScene) -> dict[str, Any] | None:
    """Paragraphs as (lead, text), for before the last step and for at it. The player shows them as text."""
    own = [(experiment.title, experiment.prompt)] if experiment.title or experiment.prompt else []
    if experiment.lesson not in topic.lessons:
        return {"before": own, "after": []} if own else None
    lesson = topic.lessons[experiment.lesson]
    if picture.error or not experiment.follows_lesson(topic):
        changed = (
            f"{lesson.title}.",
            f"You have changed the setup, so now it is your experiment. {lesson.next_try}",
        )
        return {"before": [*own, changed], "after": []}
    return {
        "before": [*own, (f"{lesson.title}. Predict:", lesson.predict), ("Watch:", lesson.watch)],
        "after": [
            *own,
            ("What happened:", lesson.explain(picture.built.fits).text),
            ("Try next:", lesson.next_try),
        ],
    }
