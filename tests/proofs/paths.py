"""Following a function down every path, when its branches depend on unknowns.

The function runs until it tests a condition that is still open. It is then run again from the
start, once with the condition true and once with it false, unless Z3 rules that way out. So the
paths divide the cases between them, and each case is on exactly one.
"""

from contextlib import contextmanager
from contextvars import ContextVar

import z3

from tests.proofs.logic import has_solution, remembered

MOST_BRANCHES = 100

_decided = ContextVar("decided")
_opposite = remembered(z3.Not)
_id_of = remembered(z3.ExprRef.get_id)


class Unsupported(BaseException):
    """The code did something that the proof cannot follow. `except Exception` does not hide it."""


class _Undecided(BaseException):
    def __init__(self, condition):
        self.condition = condition


def decide(condition):
    """Whether the condition holds on the path that is being followed."""
    decided = _decided.get(None)
    if decided is None:
        raise Unsupported("an unknown was tested outside `paths`")
    if (way := decided.get(_id_of(condition))) is None:
        raise _Undecided(condition)
    return way


def paths(solver, run, decided=None):
    """Yield what `run` returns on each path. Meanwhile the solver holds that path's conditions."""
    decided = decided or {}
    if len(decided) > MOST_BRANCHES:
        raise Unsupported(f"a path has over {MOST_BRANCHES} branches: is it a loop on an unknown?")
    token = _decided.set(decided)
    try:
        result, condition = run(), None
    except _Undecided as branch:
        condition = branch.condition
    finally:
        _decided.reset(token)

    if condition is None:
        yield result
        return
    with assuming(solver, condition):
        if may_be_true := has_solution(solver):
            yield from paths(solver, run, decided | {_id_of(condition): True})
    with assuming(solver, _opposite(condition)):
        if not may_be_true or has_solution(solver):
            yield from paths(solver, run, decided | {_id_of(condition): False})


@contextmanager
def assuming(solver, *facts):
    solver.push()
    try:
        solver.add(*facts)
        yield
    finally:
        solver.pop()
