"""Checks on the deals that a caller supplies, and on a game that was built by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scout_rules._wording import counted
from scout_rules.rules.cards import Deal
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.hidden_hands import fits_one_two_start
from scout_rules.rules.passage import rounds_in_game, starter_of
from scout_rules.rules.round import Round, in_play
from scout_rules.rules.setup import (
    check_deal,
    check_players,
    hand_size,
    is_untouched,
    reserve_after,
)
from scout_rules.rules.two_players import check_from_reserve, has_reserve

if TYPE_CHECKING:
    from scout_rules.rules.game import Game


def check_deals(deals: tuple[Deal, ...], players: int | None, short_hands: bool) -> None:
    if not deals:
        raise InvalidPosition("GAME-1", "a game needs a deal for each round, and none is given")
    players = check_players(len(deals[0]) if players is None else players)
    _check_rounds(list(map(len, deals)), players)
    for deal in deals:
        check_deal(deal, short_hands)
    if has_reserve(players, 0) and not short_hands:
        check_from_reserve(deals[1], reserve_after(deals[0]))


def _check_rounds(seats_by_round: list[int], players: int) -> None:
    if set(seats_by_round) != {players}:
        raise InvalidPosition("GAME-1", f"every round must have the same {players} players")
    if len(seats_by_round) != rounds_in_game(players):
        rounds = counted(len(seats_by_round), "round")
        raise InvalidPosition("GAME-1", f"{players} players play {players} rounds, not {rounds}")


def check_game(game: Game) -> None:
    if not all(position.is_over for position in game.finished):
        raise InvalidPosition("GAME-1", "a finished round must be over")
    if game.round.is_over and (game.deals or game.finished[-1:] != (game.round,)):
        raise InvalidPosition(
            "GAME-1", "a round that is over rolls into the next, or ends the game"
        )
    begun = game.finished if game.round.is_over else (*game.finished, game.round)
    _check_rounds([*(position.players for position in begun), *map(len, game.deals)], game.players)
    if len({position.emptied_table for position in begun}) > 1:
        raise InvalidPosition("END-3", "one reading holds for the whole game")
    for deal in game.deals:
        check_deal(deal, game.short_hands)
    _check_cards(game, begun)
    _check_starter(game, begun[0])


def _check_cards(game: Game, begun: tuple[Round, ...]) -> None:
    players = game.players
    for number, position in enumerate(begun):
        if bool(position.reserve) != (has_reserve(players, number) and not game.short_hands):
            raise InvalidPosition("DUO-2", "round 1 of a full two-player game alone has a reserve")
        if not game.short_hands and is_untouched(position):
            check_deal(position.hands, short_hands=False)
        if not game.short_hands and len(in_play(position)) != players * hand_size(players):
            raise InvalidPosition(
                "SETUP-3",
                f"round {number + 1} must have {players * hand_size(players)} cards in play",
            )
    if begun[0].reserve:
        check_from_reserve(game.deals[0] if game.deals else (in_play(begun[1]),), begun[0].reserve)


def _check_starter(game: Game, first_round: Round) -> None:
    position, players = game.round, game.players
    starter = starter_of(game.first, len(game.finished), players)
    if is_untouched(position) and position.turn != (starter - position.opening) % players:
        raise InvalidPosition("GAME-2", f"seat {starter} starts this round")
    if game.one_two_starts and not fits_one_two_start(first_round, game.first):
        raise InvalidPosition("SETUP-6", f"seat {game.first} was not dealt the 1/2 card")
