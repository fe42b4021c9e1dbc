"""Writing the record of a game that was played with the engine."""

from collections.abc import Iterable

from attrs import evolve

from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.rules.game import Game, apply
from scout_rules.rules.moves import Flip, Move


def record_game(game: Game, moves: Iterable[Move]) -> Record:
    """The record of a new game in which these moves are made, opening choices included.

    A record holds no half-made opening, so a later round that has not got past it is left out.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game from new_game, not a {type(game).__name__}")
    if game.finished or game.round.opening != game.players:
        raise ValueError("a record starts from a new game, before its first opening choice")
    rounds: list[RoundRecord] = []
    hands, flip, entries = game.round.hands, set[int](), list[Entry]()
    for move in moves:
        before, game = game, apply(game, move)
        if not before.round.opening:
            entries.append(Entry(move, seat=before.turn))
        elif isinstance(move, Flip):
            flip.add(before.turn)
        if len(game.finished) > len(rounds):
            scores = game.finished[-1].scores
            rounds.append(RoundRecord(hands, tuple(sorted(flip)), tuple(entries), scores))
            hands, flip, entries = game.round.hands, set(), []
    if not game.is_over and not game.round.opening:
        rounds.append(RoundRecord(hands, tuple(sorted(flip)), tuple(entries)))
    if not rounds:
        raise ValueError("a record holds no half-made opening: every player must keep or flip")
    record = Record(
        tuple(rounds),
        first=game.first,
        short_hands=game.short_hands,
        emptied_table="continues" if game.round.emptied_table == "continues" else None,
        one_two_starts=game.one_two_starts,
    )
    return evolve(record, totals=game.totals, winners=game.winners) if game.is_over else record
