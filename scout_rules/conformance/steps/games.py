"""Games in which players begin a Scout & Show and think better of it.

What a cancel leaves behind may show only if the player then does something else, or only in a move
that should now be refused. So both are put into a sampled game. A rejected move changes nothing, so
the game stays what it was.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from random import Random

from attrs import evolve, frozen

from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.conformance.steps.detours import is_combo, may_begin, place_of
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record
from scout_rules.formats.steps import MoveStep, move_step, walk
from scout_rules.generate.near_misses import doubtful_moves
from scout_rules.rules.moves import ScoutAndShow
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip

_FALSE_STARTS = (0, 0, 0, 0, 0, 0, 1, 1, 2)
"""Before a move."""
_ILLEGAL_MOVES = (0, 0, 0, 2, 6)
"""After a Scout & Show, finished or not."""


@frozen
class FalseStarts:
    features: Collection[str]
    avoids: Callable[[MoveStep], bool]
    """Whether an illegal move is to be left out."""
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
        # Once the chip is spent, these ask whether something has given it back.
        has_chip = holds_scout_and_show_chip(step.before.round)
        combos = (each for each in self._illegal(step.before, are_combos=True) if each.scout)
        wanted = (each for each in combos if may_begin(each) == has_chip and not self.avoids(each))
        number = self.rng.choice(_FALSE_STARTS if has_chip else (0, 1))
        # What counts towards the ending is in no state, and shows only if the round ends now.
        for false_start in islice(wanted, number or step.after.round.is_over):
            yield false_start.source
            yield from self._after(false_start)

    def _after(self, step: MoveStep) -> Iterator[Entry]:
        if not is_combo(step) or not may_begin(step) or step.after.round.is_over:
            return
        others = self._illegal(step.after, are_combos=False)
        wanted = (each.source for each in others if not self.avoids(each))
        yield from islice(wanted, self.rng.choice(_ILLEGAL_MOVES))

    def _illegal(self, game: GameSoFar, are_combos: bool) -> Iterator[MoveStep]:
        for seat, move in doubtful_moves(game.round, self.rng):
            if isinstance(move, ScoutAndShow) == are_combos:
                step = move_step(game, Entry(move, seat, rejected=True))
                if step.refusal and not obstacle(step, self.features, moves_made=1):
                    yield step
