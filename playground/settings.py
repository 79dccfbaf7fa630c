"""Settings, declared once as dataclass fields.

The widget, its help, the link parameter, validation, the sweep and exported code all derive from the field.
"""

import dataclasses
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict, Unpack

import numpy as np

from playground.errors import InputError
from playground.wording import num, shortened, vec

MAX_PLACED_NUMBERS = 400
MAX_UNIT = 1e30  # the largest factor, up or down, by which a slider follows the data


class Display(TypedDict, total=False):
    when: Callable[[Any], bool]  # given the dataclass: has the setting any effect?
    advanced: bool  # folded away under "More settings"


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    when: Callable[[Any], bool] | None = dataclasses.field(default=None, kw_only=True)
    advanced: bool = dataclasses.field(default=False, kw_only=True)

    def checked(self, name: str, value: Any) -> Any:
        """The value in its normal form, if the algorithm can take it."""
        raise NotImplementedError

    def checked_for_page(self, name: str, value: Any) -> Any:
        """As `checked`, within the tighter limits of a page, which bound the server's work."""
        return self.checked(name, value)

    def describe(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Setting):
    slider_values: tuple[Any, ...]  # the slider's stops, which may include words such as "scale" or None
    low: float
    high: float
    positive: bool
    # For a number whose useful range depends on the data: its columns -> the factor for `slider_values`.
    unit: Callable[[Any], float] | None = dataclasses.field(default=None, kw_only=True)

    @cached_property
    def stops(self) -> tuple[float, ...]:
        return tuple(value for value in self.slider_values if isinstance(value, int | float))

    @cached_property
    def is_integer(self) -> bool:
        return all(isinstance(value, int) for value in self.stops)

    def checked(self, name: str, value: Any) -> Any:
        if (value is None or isinstance(value, str)) and value in self.slider_values:
            return value
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, bool) or not isinstance(value, int | float) or not -1e300 < value < 1e300:
            if value == math.inf and value in self.slider_values:
                return math.inf
            raise InputError(f"{name} must be a finite number, not {_brief(value)}.")
        number = float(value)
        if self.is_integer and not number.is_integer():
            raise InputError(f"{name} must be a whole number, not {value}.")
        if self.positive and number <= 0:
            raise InputError(f"{name} must be above 0, not {value}.")
        if number < self.low:
            raise InputError(f"{name} must be at least {self.low:g}, not {value}.")
        if number > self.high:
            raise InputError(f"{name} must be at most {self.high:g}, not {value}.")
        return int(value) if self.is_integer else number

    def checked_for_page(self, name: str, value: Any) -> Any:
        value = self.checked(name, value)
        low, high = min(self.stops), max(self.stops)
        if self.unit:  # it may have been chosen on other data, and its size costs no work
            low, high = min(low * MAX_UNIT, low / MAX_UNIT), high * MAX_UNIT
        if value not in self.slider_values and not low <= value <= high:
            raise InputError(f"{name} must be between {low:g} and {high:g} on this page, not {value:g}.")
        return value

    def describe(self, value: Any) -> str:
        return "none" if value is None else value if isinstance(value, str) else num(value)


@dataclass(frozen=True)
class Placed(Setting):
    """Coordinates that a gesture sets, or None. They belong to the data that they were placed on."""

    def checked(self, name: str, value: Any) -> Any:
        if value is None:
            return None
        try:
            array = np.asarray(value, dtype=float)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"{name} must be numbers, not {_brief(value)}.") from None
        if array.ndim > 2 or not array.size or not (np.abs(array) < 1e100).all():
            raise InputError(f"{name} must be a finite number, a point or a list of points.")
        if array.ndim == 0:
            return float(array)
        return tuple(array.tolist()) if array.ndim == 1 else tuple(map(tuple, array.tolist()))

    def checked_for_page(self, name: str, value: Any) -> Any:
        value = self.checked(name, value)
        if value is not None and np.size(value) > MAX_PLACED_NUMBERS:
            raise InputError(f"{name} may hold at most {MAX_PLACED_NUMBERS} numbers on this page.")
        return value

    def describe(self, value: Any) -> str:
        if value is None:
            return "automatic"
        return vec(np.ravel(value)) if np.size(value) <= 3 else "placed by hand"


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, str]  # value -> label
    or_placed: bool = False

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(value, str) and value in self.options:
            return value
        if self.or_placed and isinstance(value, tuple | list | np.ndarray):
            return Placed(self.label, self.help).checked(name, value)
        raise InputError(f"{name} must be one of {', '.join(map(repr, self.options))}, not {_brief(value)}.")

    def describe(self, value: Any) -> str:
        return self.options[value] if isinstance(value, str) else "placed by hand"


@dataclass(frozen=True)
class Flag(Setting):
    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, bool | np.bool_):
            raise InputError(f"{name} must be true or false, not {_brief(value)}.")
        return bool(value)

    def describe(self, value: Any) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class MultiChoice(Setting):
    options: Mapping[str, str]  # value -> label

    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, tuple | list) or not all(
            isinstance(v, str) and v in self.options for v in value
        ):
            raise InputError(
                f"{name} must be a list from {', '.join(map(repr, self.options))}, not {_brief(value)}."
            )
        return tuple(option for option in self.options if option in value)

    def describe(self, value: Any) -> str:
        return " + ".join(self.options[option] for option in value) or "none"


@dataclass(frozen=True)
class Text(Setting):
    max_length: int
    lines: int  # of its box

    def checked(self, name: str, value: Any) -> Any:
        if not isinstance(value, str) or len(value) > self.max_length:
            raise InputError(f"{name} must be text of at most {self.max_length} characters.")
        return value.encode(errors="replace").decode()

    def describe(self, value: Any) -> str:
        return _brief(value)


@dataclass(frozen=True)
class Model(Setting):
    """Another classifier. A page offers every one in the app, each with its own settings."""

    start: str  # the arena preset that a page opens with, as "svm-rbf" for "SVM, RBF"; or "none"
    optional: bool
    start_settings: Mapping[str, Any]  # settings of `start` that differ from the preset's own

    def checked(self, name: str, value: Any) -> Any:
        if getattr(value, "target", None) != "classes" and not (value is None and self.optional):
            raise InputError(f"{name} must be a classifier, such as pg.SVM(), not {_brief(value)}.")
        return value


@dataclass(frozen=True)
class Files(Setting):
    """Uploads other than tables, as (name, text) pairs. Saved with an experiment, never in a link."""

    read: Callable[[str, bytes], str]  # (name, content) -> the short text that is kept of a file
    extensions: tuple[str, ...]
    max_files: int

    def checked(self, name: str, value: Any) -> Any:
        pairs = isinstance(value, tuple | list) and all(
            isinstance(p, tuple | list) and len(p) == 2 for p in value
        )
        if not pairs or not all(isinstance(part, str) for pair in value for part in pair):
            raise InputError(f"{name} must be a list of (name, text) pairs.")
        if len(value) > self.max_files:
            raise InputError(
                f"You chose {len(value)} files, and the limit is {self.max_files}. Choose fewer."
            )
        return tuple(map(tuple, value))

    def describe(self, value: Any) -> str:
        return f"{len(value)} uploaded" if value else "generated"


def _brief(value: Any) -> str:
    return shortened(repr(value), 40)


def declare(default: Any, setting: Setting) -> Any:
    return dataclasses.field(default=default, metadata={"setting": setting})


def number(
    default: Any,
    label: str,
    help: str,
    *,
    slider_values: Iterable[Any],
    low: float = -math.inf,
    high: float = math.inf,
    positive: bool = False,
    unit: Callable[[Any], float] | None = None,
    **display: Unpack[Display],
) -> Any:
    """A number, whole if all `slider_values` are ints. `low`, `high` and `positive` limit the API."""
    return declare(
        default, Number(label, help, tuple(slider_values), low, high, positive, unit=unit, **display)
    )


def choice(
    default: str,
    label: str,
    help: str,
    options: Mapping[str, str],
    *,
    or_placed: bool = False,
    **display: Unpack[Display],
) -> Any:
    return declare(default, Choice(label, help, options, or_placed, **display))


def flag(default: bool, label: str, help: str, **display: Unpack[Display]) -> Any:
    return declare(default, Flag(label, help, **display))


def placed(label: str, help: str, **display: Unpack[Display]) -> Any:
    return declare(None, Placed(label, help, **display))


def multi_choice(
    default: tuple[str, ...], label: str, help: str, options: Mapping[str, str], **display: Unpack[Display]
) -> Any:
    return declare(default, MultiChoice(label, help, options, **display))


def text(
    default: str, label: str, help: str, *, max_length: int = 400, lines: int = 1, **display: Unpack[Display]
) -> Any:
    return declare(default, Text(label, help, max_length, lines, **display))


def model(
    default: Any,
    label: str,
    help: str,
    *,
    start: str,
    optional: bool = False,
    start_settings: Mapping[str, Any] | None = None,
    **display: Unpack[Display],
) -> Any:
    return declare(default, Model(label, help, start, optional, start_settings or {}, **display))


def random_seed(
    help: str = "The same seed gives the same random choices.", **display: Unpack[Display]
) -> Any:
    return number(0, "Seed", help, slider_values=range(100), low=0, **display)


def log_steps(low: float, high: float, mantissas: tuple[float, ...] = (1, 2, 5)) -> tuple[float, ...]:
    """Round stops for a logarithmic slider: 0.1, 0.2, 0.5, 1, 2 and so on."""
    exponents = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    stops = (float(f"{mantissa}e{exponent}") for exponent in exponents for mantissa in mantissas)
    return tuple(stop for stop in stops if low <= stop <= high)


def even_steps(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(float(low + i * step), 10) for i in range(round((high - low) / step) + 1))


def declared(cls: type) -> dict[str, Setting]:
    return {f.name: f.metadata["setting"] for f in dataclasses.fields(cls) if f.metadata}


@dataclass(frozen=True)
class Settings:
    """A frozen dataclass whose declared fields are validated on construction."""

    def __post_init__(self) -> None:
        for name, setting in declared(type(self)).items():
            object.__setattr__(self, name, setting.checked(name, getattr(self, name)))
