"""What Hypothesis draws for a game, and the deal or the move that it stands for.

It is all drawn so as to shrink. A hand is plain values, and its cards are found afterwards. A move
is a number modulo the moves that there are, so deleting a step spoils no later one. And a rule for
a move has at most two arguments, as Hypothesis seldom deletes a step that has more.
"""

from itertools import product
from typing import Any

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

from scout_rules.rules.cards import Cards
from scout_rules.rules.moves import Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS, READINGS
from scout_rules.rules.round import Round
from scout_rules.rules.setup import PLAYER_COUNTS, check_players
from scout_rules.testing import legality

WHICH = st.sampled_from([*[0] * 7, *range(16)])  # Often the longest set.
SEEDS = st.integers(0, 4095)
SCOUTS = st.sampled_from(
    [Scout(end, flip, at) for at, end, flip in product(range(24), ENDS, (False, True))]
)

_SIZES = st.sampled_from([1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9])
_SETS = st.tuples(_SIZES, st.integers(1, 10), st.sampled_from(["match", "rising", "falling"]))


def _values(size: int, lowest: int, kind: str) -> list[int]:
    if kind == "match":
        return [lowest] * size
    run = range(min(lowest, 11 - size), 11)[:size]
    return sorted(run, reverse=kind == "falling")


@st.composite
def _hands(draw: st.DrawFn, players: int | None) -> list[list[int]]:
    """The values that each hand begins with, from the starter on."""
    counts = PLAYER_COUNTS if players is None else [check_players(players)]
    drawn = draw(st.lists(st.lists(_SETS, max_size=4), min_size=min(counts), max_size=max(counts)))
    return [[value for each in sets for value in _values(*each)] for sets in drawn]


SETUP: dict[str, Any] = {
    "hands": st.runner().flatmap(lambda machine: _hands(machine.players)),
    "shuffle": st.integers(0, 255),
    "first": st.integers(0, 4),
    "one_two_starts": st.sampled_from([False, False, False, True]),
    "emptied_table": st.runner().flatmap(
        lambda machine: st.sampled_from([machine.emptied_table or each for each in READINGS])
    ),
    "short_hands": st.runner().flatmap(
        lambda machine: st.sampled_from([machine.short_hands, False, False])
    ),
}
"""The arguments of `stacked_game`, within what the running machine allows."""


def leave_out_explaining(machine: type[RuleBasedStateMachine]) -> None:
    """That phase traces every line, which makes shrinking several times slower."""
    usual = machine.TestCase.settings
    machine.TestCase.settings = settings(usual, phases=set(usual.phases) - {Phase.explain})


def show(position: Round, which: int) -> Show:
    return _show(position.hands[position.turn], position.table, which)


def _show(hand: Cards, table: Cards, which: int) -> Show:
    """A set that wins, counting from the longest. If there is none, the first card."""
    winning = sorted(legality.winning_sets(hand, table), key=lambda span: -span[1])
    return Show(*winning[which % len(winning)]) if winning else Show(0, 1)


def scout(position: Round, drawn: Scout) -> Scout:
    return Scout(drawn.end, drawn.flip, drawn.at % (len(position.hands[position.turn]) + 1))


def scout_and_show(position: Round, drawn: Scout, which: int) -> ScoutAndShow:
    hand, table, taken = position.hands[position.turn], position.table, scout(position, drawn)
    shown = _show(*(legality.after_scout(hand, table, taken) if table else (hand, table)), which)
    return ScoutAndShow(taken.end, taken.flip, taken.at, shown.start, shown.count)
