"""Proving a statement about the engine: no claim of it can be false on any path."""

import z3
from z3 import And, Not

from tests.proofs import contracts
from tests.proofs.allowed import Watch
from tests.proofs.counterexample import Disagreement, FailingPath
from tests.proofs.logic import has_solution
from tests.proofs.model import ANY, AT, COUNT, FIRST, PLAYERS, START
from tests.proofs.paths import assuming, paths
from tests.proofs.ranking import same_answers
from tests.proofs.theorems import is_seat, is_well_formed

ENOUGH_FAILURES = 6
"""How many failing paths a counterexample is chosen from."""

# All that every statement assumes. A move's constructor refuses negative numbers.
ASSUMED = And(
    is_well_formed(ANY), Not(ANY.half_way), is_seat(FIRST), START >= 0, COUNT >= 0, AT >= 0
)


def prove(statement, players, *premises, asked_by_the_model=(), run=(), kind=None, numbers=None):
    """Return the number of paths, or raise `Disagreement` or `Unsupported`.

    The helpers in `run` are run, though they have contracts. A counterexample prints the position
    and a move of this `kind`, or else the `numbers`: lists of terms, by name.
    """
    solver = z3.Solver()
    solver.add(ASSUMED, players == PLAYERS, *premises)
    assert has_solution(solver), "the premises cannot all be true"
    count, failures, watch = 0, [], Watch()
    with contracts.in_force(but=run):
        for claims in paths(solver, lambda: _claims(statement, watch)):
            watch.check()
            count += 1
            asked = contracts.RANKING.asked
            some_claim_is_false = Not(And([claim for _, claim in claims]))
            with assuming(solver, some_claim_is_false, *same_answers(asked, asked_by_the_model)):
                if has_solution(solver):
                    facts, questions = list(solver.assertions()), [*asked, *asked_by_the_model]
                    failures.append(FailingPath(facts, claims, questions))
            if len(failures) == ENOUGH_FAILURES:
                break
    if failures:
        raise Disagreement(failures, players, kind, numbers)
    return count


def _claims(statement, watch):
    """Each claim once, as most are made many times. An error is a claim that is false."""
    contracts.begin_path()
    try:
        with watch:
            made = list(statement())
    except Exception as error:
        made = [(f"an error, {error!r}", False)]
    claims = {}
    for about, claim in made + contracts.NEEDS:
        claims.setdefault(id(claim), (about, claim))
    return list(claims.values())
