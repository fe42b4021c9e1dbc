"""How a fault is entered in the catalogue: one wrong method of the plain engine."""

from attrs import frozen

from tests.conformance.catalogue.plain import Bare, Plain


@frozen
class Bug:
    clause: str
    text: str
    engine: type
    needs: str | None
    """The feature without which it cannot show."""
    methods: frozenset[str]


FAULTS = []


def fault(clause, text, needs=None, **methods):
    """Enter the plain engine with these methods in place of its own."""
    FAULTS.append(Bug(clause, text, type("Faulty", (Plain,), methods), needs, frozenset(methods)))


def called(*texts):
    by_text = {each.text: each for each in FAULTS}
    return [by_text[text] for text in texts]


def combined(faults, is_bare=False):
    """An engine with all these faults, which must lie in different methods."""
    bases = [each.engine for each in faults] or [Plain]
    return type("Faulty", (Bare, *bases) if is_bare else tuple(bases), {})


def when(condition, name, wrong):
    """The method `name`, but `wrong` whenever the condition holds before the call."""

    def method(self, *arguments):
        return (wrong if condition(self, *arguments) else getattr(Plain, name))(self, *arguments)

    return method


def then(name, more):
    """The method `name`, and then `more`."""

    def method(self, *arguments):
        getattr(Plain, name)(self, *arguments)
        more(self, *arguments)

    return method


def first(more, name):
    def method(self, *arguments):
        more(self, *arguments)
        return getattr(Plain, name)(self, *arguments)

    return method


def nothing(self, *arguments):
    return None


def is_combo(self, move):
    return move["type"] == "scout_and_show"


def add(counts, seat, amount=1):
    counts[seat] += amount
