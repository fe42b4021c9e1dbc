"""Small helps for the sentences that refusals are made of."""

from reprlib import Repr


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


class _Brief(Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 80

    def repr_int(self, number: int, level: int) -> str:
        # Python refuses to write out a number of thousands of digits.
        return str(number) if abs(number) < 10**20 else "a number of more than 20 digits"


def brief(value: object) -> str:
    """What a caller passed, as `repr` gives it but always short."""
    return _Brief().repr(value)
