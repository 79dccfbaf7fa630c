"""In a sweep, the tabs and the exports describe the value that the player is at."""

from functools import partial

from playground.experiments.building import at_swept_value, build_scene
from playground.experiments.time_limits import build_in_time
from playground.ui.encoded_scene import EncodedScene, SceneKey
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_scene
from playground.wording import num


def run_on_screen(page: PageState) -> EncodedScene:
    """The page's picture, or in a sweep that of the single run at the player's step."""
    scene = current_scene()
    if not scene.swept:
        return scene
    single = at_swept_value(page.experiment, scene.swept, page.swept_step)
    key = SceneKey(page.slug, single)
    if not scene.single_run or scene.single_run.key != key:
        build = partial(build_scene, page.topic, single)
        scene.single_run = EncodedScene(key, build_in_time(build), 0, build)
    return scene.single_run


def value_on_screen(page: PageState) -> str:
    """Such as "Cost of slack C = 10", or nothing outside a sweep."""
    if not (swept := current_scene().swept):
        return ""
    setting = next(
        control.setting for control in page.plan().controls() if control.name == page.experiment.sweep
    )
    return f"{setting.label} = {num(swept[min(page.swept_step, len(swept) - 1)])}"
