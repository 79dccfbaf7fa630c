"""The message that the player receives: the scene, and the page's state around it."""

import base64
import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from playground.data.source import Bounds
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.building import Progress, SceneResult, redraw
from playground.experiments.experiment import Experiment
from playground.experiments.term_marks import wording_of
from playground.experiments.time_limits import build_in_time
from playground.oracle.check import Check
from playground.player.offline import offline_page
from playground.scene.detail import zoomed_fields
from playground.scene.encoding import encode, framed
from playground.scene.panels import Scene
from playground.server import run_cache
from playground.server.sizes import bytes_held


class SceneKey(NamedTuple):
    slug: str
    inputs: Any  # all that the scene depends on


def encode_result(result: SceneResult) -> tuple[bytes, str]:
    """The scene, and a name for the run. Other settings are another run, even with the same picture."""
    encoded, settings = encode(result.scene), repr([(fit.run.algorithm, fit.options) for fit in result.fits])
    return encoded, hashlib.sha1(encoded + settings.encode(), usedforsecurity=False).hexdigest()[:16]


class EncodedScene:
    """A scene as bytes, with the runs behind it for as long as the run cache has space for them."""

    def __init__(
        self, key: SceneKey, result: SceneResult, seconds: float, build: Callable[[Progress], SceneResult]
    ) -> None:
        self.key, self._build = key, build
        self.seconds = seconds  # the processor time that it took
        self.problem, self.error, self.swept = result.problem, result.error, result.swept
        # Lazy captions are written once, for both of their readers.
        result = replace(result, scene=replace(result.scene, captions=list(result.scene.captions)))
        self.encoded, self.digest = encode_result(result)
        self.wording = wording_of(result.scene)
        self.single_run: EncodedScene | None = None  # in a sweep, the run at one value
        self.check: Check | str = ""  # once made, or why it could not be
        self.cached_result: SceneResult | None = None
        self._zoomed_areas: dict[Bounds, Bounds] = {}  # asked for, and not yet computed
        self._detail: str | None = None
        self._cache(result)

    @property
    def result(self) -> SceneResult:
        """Without its scene. If a crowded server has dropped it, it is built again, with no time limit."""
        return self.cached_result or self._cache(build_in_time(self._build, seconds=math.inf))

    def _cache(self, result: SceneResult) -> SceneResult:
        self.cached_result = result = replace(result, scene=Scene([], []))
        if not result.error:
            run_cache.add(self, bytes_held(result))
        return result

    def drop(self) -> None:
        self.cached_result = None

    def zoom_to(self, areas: Sequence[Sequence[Bounds]]) -> None:
        """Each pair is a plot's bounds, and the part of it that is in view."""
        self._zoomed_areas = {_checked_bounds(whole): _checked_bounds(part) for whole, part in areas}

    def detail(self, report: Progress, on_wait: Callable[[], object]) -> str | None:
        """The fields of the zoomed plots, encoded as text. If that takes too long, they stay coarse."""
        if areas := self._zoomed_areas:
            result = self.result  # outside the block below, since it may have to be built again

            def draw() -> Scene:
                # A sweep keeps only the last step of each run, and the other pages keep no runs.
                if isinstance(self.key.inputs, Experiment) and result.fits and not result.swept:
                    return redraw(catalog.load(self.key.slug), self.key.inputs, result.fits)
                return self._build(lambda share: None).scene

            def build(progress: Progress) -> SceneResult:
                self._detail = base64.b64encode(encode({"fields": zoomed_fields(draw, areas)})).decode()
                return result

            build_in_time(build, report, on_wait)
            self._zoomed_areas = {}
        return self._detail

    def message(self, title: str, cue: dict[str, Any], **page: Any) -> bytes:
        header = {"run": self.digest, "title": title, "cue": cue, "notes": self.problem.notes, **page}
        return framed(header, self.encoded)

    def offline_page(self, title: str, **page: Any) -> str:
        cue = {"id": 0, "play": False, "step": 0}
        return offline_page(title, self.message(title, cue, offline=True, **page))


def _checked_bounds(edges: Sequence[float]) -> Bounds:
    left, right, bottom, top = map(float, edges)
    if not (0 < right - left < math.inf and 0 < top - bottom < math.inf):
        raise InputError("The zoomed area is empty or has no end. Reset the axes.")
    return left, right, bottom, top
