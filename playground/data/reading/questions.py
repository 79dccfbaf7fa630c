"""Yes-or-no questions about a file, which the reader answers unless the user has."""

from dataclasses import dataclass, field

from playground.errors import InputError


@dataclass
class Questions:
    """`given` has the user's answers. `answers` has those that arose: True if so for any column."""

    given: dict[str, bool | None]
    answers: dict[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, answer in self.given.items():
            if not isinstance(answer, bool | None):
                raise InputError(f"{name} must be True, False or None, not {answer!r}.")

    def settle(self, name: str, likely: bool) -> bool:
        given = self.given[name]
        answer = likely if given is None else given
        self.answers[name] = answer or self.answers.get(name, False)
        return answer
