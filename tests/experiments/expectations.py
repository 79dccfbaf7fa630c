"""What the tests that run over all topics expect of one topic, from `tests/topics/<family>/<topic>.toml`.

That file is optional. Without it, or without a table `[methods.<name>]` in it, a method gets the checks that
need no such knowledge. With the table, the checks are exact: a refusal or a missing tool must be listed.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache

from playground.experiments import catalog
from tests.driving import ROOT


@dataclass(frozen=True)
class Expectations:
    """The keys of a method's table. A key above the first table holds for every method."""

    listed: bool  # whether the method has a table
    # Awkward data (see test_pages.py), or "<data> in <view>" -> words of the message that refuses it.
    refuses: dict = field(default_factory=dict)
    awkward_settings: dict = field(default_factory=dict)  # in place of defaults that need more points
    refused_settings: list = field(default_factory=list)  # pairs of settings and words of the message
    # "points", "drawing", "sweep" or "counterpart" (in scikit-learn) -> why the method has none.
    lacks: dict = field(default_factory=dict)
    views_without_arithmetic: list = field(default_factory=list)  # their worked lines only state values
    holds_out: bool = False  # it holds test points out by default
    max_scene_bytes: int = 370_000
    quick_settings: dict = field(default_factory=dict)  # these make a fit on 40 points and its check quick
    checked_fields: list = field(default_factory=list)  # the check must notice each in a spoilt last step
    checked_settings: dict = field(default_factory=dict)  # the check must notice a run that ignores each


def path_of(slug):
    folder = catalog.entries()[slug].folder
    return ROOT / "tests" / "topics" / folder.parent.name / f"{folder.name}.toml"


@cache
def expected(slug, method):
    path = path_of(slug)
    common = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    methods = common.pop("methods", {})
    return Expectations(method in methods, **common | methods.get(method, {}))
