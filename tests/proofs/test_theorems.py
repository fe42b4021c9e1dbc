"""Z3 proves each obligation, and no proof is vacuous."""

from functools import cache

import pytest

from tests.proofs.broken import BROKEN, BeatenSetVanishes, ScoutedCardStaysOnTheTable
from tests.proofs.logic import follows, satisfiable
from tests.proofs.model import ANY, PLAYERS, STEPS, Rules
from tests.proofs.theorems import (
    DECK_SIZE,
    INDEX_OF,
    PILES,
    TABLE,
    THEOREMS,
    ZONE_OF,
    cards_are_conserved,
    total,
)

each_theorem = pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.__name__)


@cache
def obligations(theorem, rules=Rules):
    return dict(theorem(rules()))


def an_example(theorem, step):
    """Z3 does not find a pairing of cards and places by itself, so it is given one to check."""
    if theorem is not cards_are_conserved:
        return []
    zones = {seat: (ANY.hand(seat), 1) for seat in range(3)}
    zones |= {PILES + seat: (ANY.captured(seat), 0) for seat in range(3)}
    zones[TABLE] = ANY.table, 0 if step == "choose" else 1
    facts, card = [PLAYERS == 3, ANY.turn == 0, ANY.aside.size == 0], 0
    for zone, (row, size) in zones.items():
        facts.append(row.size == size)
        if size:
            facts += [row.card(0) == card, ZONE_OF(card) == zone, INDEX_OF(card) == 0]
            card += 1
    return [*facts, card == DECK_SIZE]


@each_theorem
def test_the_theorem_is_proved(theorem):
    assert set(STEPS) <= set(obligations(theorem))
    for step, due in obligations(theorem).items():
        assert follows(due.premises, due.conclusion), f"Z3 has a counterexample at {step}"


@each_theorem
def test_the_premises_can_all_be_true(theorem):
    for step, due in obligations(theorem).items():
        assert satisfiable(*due.premises, *an_example(theorem, step)), step


@pytest.mark.parametrize(
    ("rules", "theorem", "step"), BROKEN, ids=lambda part: getattr(part, "__name__", part)
)
def test_a_broken_rule_gives_a_counterexample(rules, theorem, step):
    due = obligations(theorem, rules)[step]
    assert not follows([*due.premises, *an_example(theorem, step)], due.conclusion)


@pytest.mark.parametrize(
    ("rules", "step"), [(BeatenSetVanishes, "show"), (ScoutedCardStaysOnTheTable, "scout")]
)
def test_no_other_hint_would_conserve_the_cards_under_a_broken_rule(rules, step):
    legal, after = getattr(rules(), step)(ANY)
    held = total(lambda seat: after.hand(seat).size + after.captured(seat).size)
    places = held + after.table.size + after.aside.size
    assert satisfiable(*an_example(cards_are_conserved, step), legal, places != DECK_SIZE)


def test_every_theorem_has_a_broken_rule():
    assert {theorem for _, theorem, _ in BROKEN} == set(THEOREMS)
