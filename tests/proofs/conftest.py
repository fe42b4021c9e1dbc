import sys

import pytest

from tests.proofs.contracts import replace_everywhere


@pytest.fixture
def as_rules(monkeypatch):
    """Have the prover treat the module of a test's function as one of the rules, and read it."""

    def count_in(function):
        module = sys.modules[function.__module__]
        monkeypatch.setitem(sys.modules, "scout_rules.rules.planted", module)

    return count_in


@pytest.fixture
def plant(monkeypatch, as_rules):
    """Put a bug in the place of a function of the rules. It is given the true function first."""

    def plant(function, bug):
        def planted(*arguments, **named):
            return bug(function, *arguments, **named)

        replace_everywhere(monkeypatch, {function: planted})
        as_rules(bug)

    return plant
