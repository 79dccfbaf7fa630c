"""A scene is what the player shows: panels, and a caption for each step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from playground.scene.colors import INK
from playground.scene.layers import Fact, Layer


@dataclass(frozen=True)
class Axis:
    """Layers use the model's units; ticks show `offset + scale * value`, the data's own."""

    title: str
    low: float
    high: float
    log: bool = False
    offset: float = 0.0
    scale: float = 1.0
    ticks: Mapping[float, str] | None = None  # empty for none
    whole: bool = False  # ticks on whole numbers only


class Key(NamedTuple):
    """An entry of a legend."""

    label: str
    color: int = INK
    mark: Literal["point", "hollow", "line", "dash", "dot", "area"] = "point"
    symbol: int | None = None


@dataclass(frozen=True, eq=False)
class Handle:
    """Something to drag, or to focus and move with the arrow keys. Release sends a `Gesture`.

    `x_edges` and `y_edges` (ascending) cut the panel into the cells that `Dragged` tables are indexed by:
    cell = row · (len(x_edges) + 1) + column, where column is the number of x edges below the pointer.
    """

    name: str
    label: str
    x: float
    y: float
    index: int = 0  # tells apart handles of one name
    color: int = INK
    moves: Literal["xy", "x", "y"] = "xy"
    x_edges: Any = ()
    y_edges: Any = ()
    since: int = 0  # shown from this step on
    rewinds: bool = False  # moving it goes to the first step, where what it sets is shown


class Gesture(NamedTuple):
    """A handle's release, or a click on a panel with `click`, in the model's units."""

    name: str
    x: float
    y: float
    item: int = 0  # the handle's index
    stops: Sequence[float] = ()  # of the page's slider for the setting called `name`, if there is one


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    x: Any
    y: Any
    color: int = INK
    dash: Literal["solid", "dash", "dot"] = "solid"


@dataclass(frozen=True, eq=False)
class Records:
    """What hover says of each data point: the training points, and then the test points."""

    numbers: Any  # each one's row in the table
    names: Any  # UTF-8 bytes, equally many for each point, or None
    facts: Sequence[Fact]
    named: Any = ()  # the points that the step's sentence names, as `Steps`; they get a halo in every panel


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    z: Axis | None = None  # makes a 3-D panel, which the user can turn
    camera: Any = (-35.0, 22.0)  # azimuth and elevation in degrees; may be a `Tween`
    relabel: Any = None  # `Steps` of {"x": Axis, ...}: the same ranges under other titles and ticks
    equal: bool = False  # one unit is equally long on every axis
    aspect: float = 1.35  # width over height where panels stack, unless `equal` settles it
    bare: bool = False  # no axes: a diagram
    legend: Sequence[Key] = ()
    note: Any = ""  # a few words beside the title, such as a score; may be `Steps` or `Dragged`
    handles: Sequence[Handle] = ()
    click: str = ""  # a click sends a `Gesture` of this name
    seek: Any = None  # each step's x: a click goes to the nearest step
    drawable: bool = False  # shows the data where it is, so the user may draw on it
    movable: Sequence[tuple[Any, Any]] = ()  # the x and y of data points to drag, if it is `drawable`
    curves: Sequence[Curve] = field(default=(), metadata={"sent": False})  # what a comparison overlays
    clock: Any = None  # the panel's own step at each of the scene's steps
    href: str = ""  # the title links here
    records: Any = None  # `Records`; a panel without them uses those of the first panel that has some
    askable: bool = False  # has a button that shows and hides a query point
    prediction: Any = None  # at the query point: a `Caption`, or `Steps` of them


@dataclass(frozen=True, eq=False)
class TablePanel:
    title: str
    header: Any  # a list of texts, or `Steps`
    rows: Any  # lists of texts, or `Steps`
    marks: Any = ()  # (row, column, colour) of cells to tint, or `Steps`
    note: Any = ""
    clock: Any = None


class Caption(NamedTuple):
    """`rule` and `worked` are Unicode formulas with `_{…}` and `^{…}`; single letters are set in italics."""

    sentence: str  # plain text: what this step did, with this run's numbers
    rule: str = ""  # in symbols
    worked: str = ""  # with the step's numbers


class LazyCaptions(Sequence[Caption]):
    """Captions that are written when they are read. That can take a third of a scene's time."""

    def __init__(self, n_steps: int, write: Callable[[int], Caption]) -> None:
        self._steps, self._write = range(n_steps), write

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: Any) -> Any:
        steps = self._steps[index]
        return list(map(self._write, steps)) if isinstance(steps, range) else self._write(steps)

    def only(self, step: int) -> list[Caption]:
        """For a picture that stays at one step. Past the end, that is the last."""
        step = self._steps[min(step, len(self) - 1)]
        return [self[step] if other == step else Caption("") for other in self._steps]


@dataclass(frozen=True)
class MarkedLines:
    ran: Sequence[int]  # since the previous step
    returned: Sequence[int]  # what ended the run
    latest: int | None  # the one to keep in view


@dataclass(frozen=True, eq=False)
class Listing:
    """An algorithm's source, with the lines to mark at each step. Lines count on through its functions."""

    functions: Sequence[str]  # each as JSON, which the player reads only when it shows the code
    marks: Sequence[MarkedLines]
    at: Any  # for each of the scene's steps, which of `marks`
    title: str = ""


@dataclass(frozen=True, eq=False)
class Scene:
    panels: Sequence[Panel | TablePanel]  # the main one first; at most three, except in a grid
    captions: Sequence[Caption]  # one per step
    ticks: Any = None  # each step's true number; by default 0, 1, 2 and so on
    unit: str = "Step"
    ending: str | None = None  # shown at the last step; by default why the run ended
    lead: int = 0  # the panel that stands for the run in a comparison or a sweep
    main_share: float = 0.62  # of the width
    layout: Literal["main", "pair", "grid"] = "main"
    pace: float | None = None  # steps per second at normal speed; by default a run takes about 8 seconds
    # For each step, the one of `run.steps` that it shows, or None if it shows none of them.
    # The "Code" switch marks that step's lines. A view that does not follow `learn` leaves this empty.
    run_steps: Sequence[Any] = field(default=(), metadata={"sent": False})
    listings: Sequence[Listing] = ()  # made from `run_steps`, not by a view; one for each run
