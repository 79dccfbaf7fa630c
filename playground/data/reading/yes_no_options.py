"""The options that are True or False, which the reader decides unless the user has."""

from dataclasses import dataclass, field

from playground.errors import InputError


@dataclass
class YesNoOptions:
    """`given` has the user's choices. `decided` has the options that mattered: True if so for any column."""

    given: dict[str, bool | None]
    decided: dict[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, value in self.given.items():
            if not isinstance(value, bool | None):
                raise InputError(f"{name} must be True, False or None, not {value!r}.")

    def decide(self, name: str, likely: bool) -> bool:
        given = self.given[name]
        value = likely if given is None else given
        self.decided[name] = value or self.decided.get(name, False)
        return value
