"""Games in which players begin a Scout & Show and think better of it.

What a cancel leaves behind may show only if the player then does something else, or only in a move
that should now be refused. So both are put into a sampled game. A rejected move changes nothing, so
the game stays what it was.
"""

from collections.abc import Collection, Iterator
from itertools import islice
from random import Random

from attrs import evolve, frozen

from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.conformance.protocol.two_steps import is_combo, may_begin
from scout_rules.conformance.steps.detours import place_of
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record
from scout_rules.formats.steps import MoveStep, move_step, walk
from scout_rules.generate.near_misses import doubtful_moves
from scout_rules.rules.moves import ScoutAndShow
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip
from scout_rules.rules.sets import beats_table

_FALSE_STARTS = (0, 0, 0, 0, 0, 0, 1, 1, 2)
"""Before a move."""
_ILLEGAL_MOVES = (0, 0, 0, 2, 6)
"""After a Scout & Show, finished or not."""
_OUT_OF_TURN_SHARE = 0.3


@frozen
class FalseStarts:
    features: Collection[str]
    rng: Random

    def added_to(self, record: Record) -> Record:
        moves: list[list[Entry]] = [[] for _ in record.rounds]
        for step in walk(record):
            if isinstance(step, MoveStep):
                moves[place_of(step)[0]] += [*self._before(step), step.source, *self._after(step)]
        rounds = zip(record.rounds, moves, strict=True)
        return evolve(record, rounds=tuple(evolve(old, moves=tuple(new)) for old, new in rounds))

    def _before(self, step: MoveStep) -> Iterator[Entry]:
        if step.refusal or not step.before.round.table:
            return
        has_chip = holds_scout_and_show_chip(step.before.round)
        wanted = filter(_has_one_flaw, self._illegal(step.before, are_combos=True))
        number = self.rng.choice(_FALSE_STARTS if has_chip else (0, 1))
        # What counts towards the ending is in no state, and shows only if the round ends now.
        for false_start in islice(wanted, number or step.after.round.is_over):
            yield from self._out_of_turn(false_start)
            yield false_start.source
            yield from self._after(false_start)

    def _out_of_turn(self, false_start: MoveStep) -> Iterator[Entry]:
        seat = self.rng.randrange(false_start.before.round.players)
        if seat != false_start.before.round.turn and self.rng.random() < _OUT_OF_TURN_SHARE:
            step = move_step(false_start.before, Entry(false_start.move, seat, rejected=True))
            if not obstacle(step, self.features, moves_made=1):
                yield step.source

    def _after(self, step: MoveStep) -> Iterator[Entry]:
        if is_combo(step) and may_begin(step) and not step.after.round.is_over:
            others = (each.source for each in self._illegal(step.after, are_combos=False))
            yield from islice(others, self.rng.choice(_ILLEGAL_MOVES))

    def _illegal(self, game: GameSoFar, are_combos: bool) -> Iterator[MoveStep]:
        for seat, move in doubtful_moves(game.round, self.rng, only_combos=are_combos):
            if isinstance(move, ScoutAndShow) == are_combos:
                step = move_step(game, Entry(move, seat, rejected=True))
                if step.refusal and not obstacle(step, self.features, moves_made=1):
                    yield step


def _has_one_flaw(step: MoveStep) -> bool:
    """If the first step is illegal, as once the chip is spent, the show must be one that wins."""
    show = step.show
    return may_begin(step) or bool(show and beats_table(show.cards, show.beaten))
