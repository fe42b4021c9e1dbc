"""One game on an engine, in which each of the engine's answers is held to the invariants."""

from functools import reduce
from itertools import combinations
from random import Random
from typing import cast

from attrs import evolve

from scout_rules.formats import Entry, record_game, to_text
from scout_rules.generate.near_misses import Try, doubtful_moves
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.game import Game, State, apply
from scout_rules.rules.moves import Attempt, Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS
from scout_rules.rules.round import Round
from scout_rules.testing import invariants, legality
from scout_rules.testing.assertions import assert_move
from scout_rules.testing.legality import every_legal_move, is_set, values_up


class CheckedGame:
    def __init__(self, engine: invariants.Engine, game: Game) -> None:
        if game.finished or game.round.opening != game.players:
            raise ValueError("the machine starts from a new game, before its first opening choice")
        self._engine, self._beginning, self.game = engine, game, game
        self._moves: list[Move] = []
        self._trying: tuple[Attempt, int | None] | None = None

    def answer(self, state: State, move: Attempt, seat: int | None = None) -> State | IllegalMove:
        """What the engine makes of a move, legal or not, in the game or in its round alone."""
        position, mover = self.game.round, self.game.turn if seat is None else seat
        self._trying = move, seat
        answer = invariants.answer(self._engine, state, move, seat)
        if isinstance(answer, IllegalMove):
            legality.no_legal_move_is_refused(position, move, mover, answer)
        else:
            legality.no_illegal_move_is_accepted(position, move, mover)
            assert_move(state, cast(Move, move), answer)
        self._trying = None
        return answer

    def play(self, move: Move) -> None:
        after = self.answer(self.game, move)
        if isinstance(after, IllegalMove):
            raise after
        self.game, position = after, after.round
        self._moves.append(move)
        invariants.unfinished_game_has_a_move(self._engine, after)
        # Scout & Show with a large hand makes a list too long to check after every move.
        may_combine = position.table and position.can_scout_and_show[after.turn]
        if not may_combine or len(position.hands[after.turn]) < 5:
            legality.listed_moves_are_the_legal_ones(position, self._engine.legal_moves(after))

    def try_moves(self, rng: Random) -> None:
        """Try moves from both sides of each rule. The game stays where it is."""
        game, tries = self.game, moves_to_try(self.game.round, rng)
        listed = self._engine.legal_moves(rng.choice((game, game.round)))
        legality.listed_moves_are_the_legal_ones(game.round, listed, tries)
        invariants.apply_leaves_its_input(self._engine, game, tries[::8])
        for seat, move in tries:
            if rng.random() < 0.75:
                self.answer(game, move, seat)
            else:
                self.answer(game.round, move, seat)

    def text(self) -> str:
        """The game as the reference plays it. It ends with the move being tried, if any."""
        game, moves, rejected = reduce(apply, self._moves, self._beginning), self._moves, None
        if self._trying:
            try:
                game, moves = apply(game, *self._trying), [*moves, cast(Move, self._trying[0])]
            except IllegalMove as refusal:
                rejected = Entry(*self._trying, rejected=True, clause=refusal.clause)
        # A record holds no half-made opening, so those who have yet to choose keep their hands.
        record = record_game(self._beginning, [*moves, *[Keep()] * game.round.opening])
        if rejected and rejected.move != Keep() and not game.round.opening:
            *earlier, last = record.rounds
            record = evolve(record, rounds=[*earlier, evolve(last, moves=[*last.moves, rejected])])
        return to_text(record)


def moves_to_try(position: Round, rng: Random) -> list[Try]:
    """Legal moves and nearly legal ones, in a choice that the engine's own list has no say in."""
    hand, table = position.hands[position.turn], position.table
    # Every set, and any other cards that are about as many as the table's.
    shows = [
        Show(start, stop - start)
        for start, stop in combinations(range(len(hand) + 1), 2)
        if 0 <= stop - start - len(table) <= 2 or is_set(values_up(hand[start:stop]))
    ]
    moves: list[Attempt] = [Keep(), Flip(), Show(0, 0), *shows]
    for kind in (Scout, ScoutAndShow):
        legal = [move for move in every_legal_move(position) if type(move) is kind]
        moves += rng.sample(legal, min(6, len(legal)))

    end, flip, at = rng.choice(ENDS), rng.random() < 0.5, rng.randint(0, len(hand))
    moves.append(Scout(end, flip, at))
    for show in rng.sample(shows, min(9, len(shows))):
        moves.append(ScoutAndShow(end, flip, at, show.start, show.count))

    tries = [(position.turn, move) for move in moves]
    return tries if position.ending else [*tries, *doubtful_moves(position, rng)]
