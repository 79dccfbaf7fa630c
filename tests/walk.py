"""A seeded random walk through the app, checked after each action against a model of what the visitor did.

The browser tests take a short one, and the benchmarks a long one.
"""

import random
from dataclasses import dataclass, field, replace

from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from tests.browser.samples import table

# On each page, the setting whose slider the visitor moves.
SETTINGS = {"k-means": "n_clusters", "gaussian-mixture": "n_components", "knn": "n_neighbors", "svm": "C"}
SIZES_OF_LAYERS = """root => root.player.scene.panels.find(panel => panel.drawable).layers
  .filter(layer => layer.kind === "Points").map(layer => layer.x.length)"""


@dataclass(frozen=True)
class Data:
    name: str
    rows: int
    made: int  # tells two drawings of one size apart


@dataclass(frozen=True)
class Shown:
    """What one page shows. None stands for the page's default."""

    slug: str
    data: Data | None = None
    stop: int | None = None  # the slider's position
    pinned: tuple | None = None
    lesson: bool = False


@dataclass
class Model:
    history: list[Shown]
    at: int = 0
    own: Data | None = None
    latest: dict[str, Shown] = field(default_factory=dict)  # each page as it was left
    followed: dict[str, Data] = field(default_factory=dict)
    before_lesson: dict[str, Shown] = field(default_factory=dict)

    @property
    def now(self):
        return self.history[self.at]

    def show(self, shown):
        if shown.lesson and not (before := self.latest.get(shown.slug, Shown(shown.slug))).lesson:
            self.before_lesson[shown.slug] = before
        self.history[self.at] = self.latest[shown.slug] = shown

    def resume(self, shown):
        if self.own and not shown.lesson and self.followed.get(shown.slug) != self.own:
            self.followed[shown.slug], shown = self.own, replace(shown, data=self.own)
        self.show(shown)

    def choose(self, data):
        self.own = self.followed[self.now.slug] = data
        self.show(replace(self.now, data=data))


def control(slug):
    return next(c for c in Plan.of(catalog.load(slug), Setup()).controls() if c.name == SETTINGS[slug])


class Walk:
    def __init__(self, app, line, seed):
        self.app, self.line, self.random = app, line, random.Random(seed)
        self.model = Model([Shown("k-means")])
        self.runs, self.log = {}, []  # the picture that each state gave when it was first seen

    def take(self, length):
        """Every action is tried once before any is tried again."""
        self.app.open("k-means")
        self.check()
        waiting = []
        while len(self.log) < length:
            if not any(self.is_possible(action) for action in waiting):
                waiting += self.random.sample(ACTIONS, len(ACTIONS))
            action = next(action for action in waiting if self.is_possible(action))
            waiting.remove(action)
            self.log.append(action)
            getattr(self, action)()
            self.check()

    def is_possible(self, action):
        model, now = self.model, self.model.now
        return {
            "back": model.at > 0,
            "forward": model.at < len(model.history) - 1,
            "upload": not now.lesson,
            "draw": not now.lesson and not now.pinned and now.data,
            "draw_offline": not now.lesson and not now.pinned and now.data,
            "slide": not now.lesson,
            "pin": not now.lesson,
            "start_lesson": not now.lesson,
            "leave_lesson": now.lesson,
        }.get(action, True)

    def check(self):
        app, now = self.app, self.model.now
        story = f"after {', '.join(self.log)}: expected {now}"
        try:
            app.settle()
        except Exception as error:
            error.add_note(story)
            raise
        assert app.slug == now.slug and not app.notice, story
        assert app.page.evaluate("history.length") == 1 + len(self.model.history), story
        assert app.page.locator("h1").inner_text() == catalog.entries()[now.slug].title, story
        if now.lesson:
            assert app.query == {"lesson": next(iter(catalog.load(now.slug).lessons))}, story
        else:
            name, setting, _, default = control(now.slug)
            value = default if now.stop is None else setting.slider_values[now.stop]
            assert app.controls()[setting.label] == setting.describe(value), story
            assert float(app.query.get(name, default)) == value, story
            assert app.data_name == (now.data or catalog.load(now.slug).source).name, story
            assert ("data.id" in app.query) == bool(now.data), story
            assert ("a.method" in app.query) == bool(now.pinned), story
            if now.data and not now.pinned:
                assert now.data.rows in app.player.evaluate(SIZES_OF_LAYERS), story
            now = replace(now, stop=value)
        first_seen = self.runs.setdefault(now, app.run)
        assert first_seen == app.run, f"{story}, which gave {first_seen}; found {app.run} at {app.page.url}"
        assert list(self.runs.values()).count(app.run) == 1 or now.pinned, story

    # The actions

    def change_page(self):
        model = self.model
        slug = self.random.choice([slug for slug in SETTINGS if slug != model.now.slug])
        self.app.go(slug)
        model.history[model.at + 1 :] = [Shown(slug)]
        model.at += 1
        model.resume(model.latest.get(slug, Shown(slug)))

    def back(self, by=-1):
        self.app.page.evaluate(f"history.go({by})")
        self.model.at += by
        self.model.show(self.model.now)

    def forward(self):
        self.back(+1)

    def reload(self):
        self.app.page.reload()

    def upload(self):
        data = Data(f"table{len(self.log)}.csv", 30 + len(self.log), len(self.log))
        with self.app.new_run():
            self.app.upload(data.name, table(data.rows))
        self.model.choose(data)

    def draw(self):
        count = self.random.randint(1, 3)
        self.app.click_points(
            *[(self.random.uniform(0.3, 0.7), self.random.uniform(0.3, 0.7)) for _ in range(count)]
        )
        self.model.choose(Data("Drawn points", self.model.now.data.rows + count, len(self.log)))

    def draw_offline(self):
        self.line.swallowing.add(self.random.choice(["up", "down"]))
        self.draw()
        self.cut()

    def slide(self):
        _, setting, _, default = control(self.model.now.slug)
        stop = setting.slider_values.index(default) if self.model.now.stop is None else self.model.now.stop
        presses = self.random.randint(1, 3)
        up = stop < 4 or (stop < 6 and self.random.random() < 0.5)
        for _ in range(presses):
            self.app.page.get_by_role("slider", name=setting.label).press("ArrowRight" if up else "ArrowLeft")
            self.app.page.wait_for_timeout(self.random.choice([0, 150, 300]))
        self.model.show(replace(self.model.now, stop=stop + (presses if up else -presses)))

    def pin(self):
        now = self.model.now
        self.app.menu("Compare").get_by_role("button", name="Stop comparing" if now.pinned else "Pin").click()
        self.model.show(replace(now, pinned=None if now.pinned else (now.data, now.stop)))

    def start_lesson(self):
        self.app.menu("Lessons").get_by_role("button").first.click()
        self.model.show(Shown(self.model.now.slug, lesson=True))

    def leave_lesson(self):
        self.app.menu("Lessons").get_by_role("button", name="Leave the lesson").click()
        self.model.resume(self.model.before_lesson[self.model.now.slug])

    def cut(self, meanwhile=lambda: None):
        self.line.cut()
        self.app.page.get_by_text("There is no connection").wait_for()
        meanwhile()
        self.line.mend()

    def restart(self):
        self.cut(self.line.server.restart)


ACTIONS = [
    *2 * ["change_page", "back", "slide"],
    *[
        "forward",
        "reload",
        "upload",
        "draw",
        "draw_offline",
        "pin",
        "start_lesson",
        "leave_lesson",
        "restart",
    ],
]
