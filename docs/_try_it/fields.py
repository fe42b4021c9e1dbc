"""The fields of a link. Anyone may have typed them, so each is checked as it is read."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from attrs import frozen

from scout_rules.formats.errors import quoted

_MOST_DIGITS = 15
Choice = TypeVar("Choice", bound=str)


class DamagedLink(Exception):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


@frozen
class Fields:
    """An empty field is the same as none."""

    given: Mapping[str, str]

    def text(self, name: str) -> str:
        return self.given.get(name, "")

    def choice(self, name: str, choices: Collection[Choice]) -> Choice | None:
        if self.text(name) and self.text(name) not in choices:
            raise self._damaged(name)
        return next((each for each in choices if each == self.text(name)), None)

    def flag(self, name: str) -> bool:
        return self.choice(name, ["yes"]) is not None

    def number(self, name: str, allowed: Collection[int]) -> int | None:
        return self._number(name, self.text(name), allowed) if self.text(name) else None

    def numbers(self, name: str, allowed: Collection[int]) -> tuple[int, ...]:
        words = self.text(name).split(".") if self.text(name) else []
        return tuple(self._number(name, word, allowed) for word in words)

    def _number(self, name: str, word: str, allowed: Collection[int]) -> int:
        if not word.isdecimal() or len(word) > _MOST_DIGITS or int(word) not in allowed:
            raise self._damaged(name)
        return int(word)

    def _damaged(self, name: str) -> DamagedLink:
        return DamagedLink(name, f'"{name}" cannot be {quoted(self.text(name))} here')


def dotted(numbers: Iterable[int]) -> str:
    """As `Fields.numbers` reads them."""
    return ".".join(map(str, numbers))
