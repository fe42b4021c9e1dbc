"""The invariants that need no engine to ask, gathered for a position, a move and a deal."""

from scout_rules.rules.cards import Deal
from scout_rules.rules.game import Game, round_of
from scout_rules.rules.moves import Move
from scout_rules.rules.round import Round
from scout_rules.testing import effects, invariants, legality


def assert_position(state: Game | Round) -> None:
    """Raise `InvariantError` unless all 45 cards are there once and the table is empty or a set."""
    position = round_of(state)
    invariants.cards_are_conserved(position)
    invariants.table_is_a_set(position)


def assert_move(before: Game | Round, move: Move, after: Game | Round) -> None:
    """Raise `InvariantError` unless the move is legal, and `after` is what the clauses make of it.

    The engine is not asked: the invariants state those clauses again.
    """
    start, end = round_of(before), invariants.position_after(before, after)
    assert_position(end)
    invariants.hands_keep_their_order(start, move, end)
    invariants.nobody_scouts_their_own_set(start, move)
    legality.no_illegal_move_is_accepted(start, move, start.turn)
    effects.cards_go_where_the_move_says(start, move, end)
    effects.chips_balance(start, move, end)
    effects.turn_passes_clockwise(start, move, end)
    effects.round_ends_when_it_should(start, move, end)
    if end.ending is not None:
        effects.round_is_scored(end)
    if isinstance(before, Game) and isinstance(after, Game):
        effects.game_keeps_its_rounds(before, end, after)
        if end.ending is not None:
            effects.totals_are_the_sums_of_the_scores(after)
        if end.ending is not None and before.deals:
            assert_deal(after, before.deals[0], start.emptied_table)


def assert_deal(game: Game, deal: Deal, emptied_table: str) -> None:
    """`game` is at the start of a round."""
    effects.round_starts_afresh(game, deal, emptied_table)
    assert_position(game)
    if not game.short_hands:
        effects.full_deal_uses_the_deck(game)
